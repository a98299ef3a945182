// The overview's sharing of one bit rate, with streams whose frames have known sizes.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { StreamBudget } from '../../client-web/src/ui/class/stream-budget.js';

const STEPS_A_SECOND = 5;
const MAX_BYTES_A_SECOND = 2e6 / 8;

/** `sizes(i, second)` gives a stream's keyframe and other frames, in bytes. */
function simulate(count, seconds, sizes) {
  const budget = new StreamBudget();
  const streams = Array.from({ length: count }, () => ({
    frames: Array(seconds).fill(0),
    start(rate) {
      Object.assign(this, { rate, keyframe: true });
    },
    stop() {
      this.rate = 0;
    },
  }));
  const bytes = Array(seconds).fill(0);
  for (const stream of streams) budget.add(stream);
  for (let step = 0; step < seconds * STEPS_A_SECOND; step++) {
    const second = Math.floor(step / STEPS_A_SECOND);
    streams.forEach((stream, i) => {
      const { rate, keyframe } = stream;
      if (!rate || (!keyframe && (step + i) % (STEPS_A_SECOND / rate) !== 0)) return;
      const size = sizes(i, second)[keyframe ? 0 : 1];
      stream.keyframe = false;
      stream.frames[second]++;
      bytes[second] += size;
      budget.spendOnFrame(stream, size, { keyframe, resting: false });
    });
    budget.refill(1 / STEPS_A_SECOND);
  }
  assert.ok(Math.max(...bytes) < MAX_BYTES_A_SECOND, `${bytes}`);
  const framesInLast = (span) => streams.map(({ frames }) => frames.slice(-span).reduce((a, b) => a + b));
  return framesInLast;
}

test('light worlds get five frames a second, and heavier ones one', () => {
  assert.deepEqual(simulate(30, 10, () => [1200, 200])(1), Array(30).fill(5));
  assert.deepEqual(simulate(30, 10, () => [4000, 2000])(1), Array(30).fill(1));
});

test('worlds too heavy for any rate all get their turn', () => {
  assert.ok(Math.min(...simulate(30, 60, () => [40_000, 30_000])(15)) >= 1);
});

test('one heavy world costs the others nothing', () => {
  const [heavy, ...light] = simulate(30, 20, (i) => (i === 0 ? [60_000, 50_000] : [1200, 200]))(5);
  assert.ok(heavy >= 5, `${heavy}`);
  assert.deepEqual(light, Array(29).fill(25));
});

test('a world that calms down gets its rate back', () => {
  const sizes = (_, second) => [10_000, second < 10 ? 8000 : 100];
  assert.deepEqual(simulate(30, 60, sizes)(1), Array(30).fill(5));
});

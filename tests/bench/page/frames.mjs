import { openPage } from '../../support/browser.mjs';

export const PIXEL_RATIOS = [1, 2];
/** For the page's code to be compiled. */
const WARM_UP_MS = 1500;
const MEASURE_MS = 3000;

/** Runs in the page. Gives the time from each frame to the next. */
async function timeFrames(ms) {
  const gaps = [];
  for (let last = performance.now(), end = last + ms; last < end; last += gaps.at(-1)) {
    await new Promise(requestAnimationFrame);
    gaps.push(performance.now() - last);
  }
  return gaps;
}

/**
 * Opens a paused room and watches it run. Script time takes in decoding, interpolating and the drawing calls. It and
 * the painting are the processor time of the page's thread, which other work on the machine does not lengthen.
 */
export async function measureFrames(browser, room, pixelRatio) {
  const page = await openPage(browser, room.url, { deviceScaleFactor: pixelRatio });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const read = async () => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
  };

  await room.call('world.resume');
  await page.evaluate(timeFrames, WARM_UP_MS);
  const before = await read();
  const gaps = await page.evaluate(timeFrames, MEASURE_MS);
  const after = await read();
  await room.call('world.pause');
  await page.context().close();
  const msAFrame = (name) => Number(((1000 * (after[name] - before[name])) / gaps.length).toFixed(1));
  return {
    'script ms a frame': msAFrame('ScriptDuration'),
    'with painting': msAFrame('TaskDuration'),
    'worst frame, ms': Math.round(Math.max(...gaps)),
    'frames a second': Math.round((1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap)),
  };
}

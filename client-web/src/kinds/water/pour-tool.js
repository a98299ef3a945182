import { inside, plus, tidy } from '../../core/geometry.js';
import { objectsOf } from '../../core/world.js';
import { drawPreview } from '../preview.js';
import { rectWithin } from '../shared/sizing.js';

/** @import { Vec2 } from '../../core/types.js' */
/** @import { App } from '../../tools/app.js' */
/** @import { Gesture, Pointer, Tool } from '../../tools/tool.js' */
/** @import { Kind } from '../kind.js' */

/** A jet 0.25 m wide, which fills a bucket in a second or two. */
const JET = { velocity: [0, -2.4], rate: 0.6 };
/** A click pours for this long. */
const LEAST_MS = 250;
/** Each move of the tap is an edit that is stored. */
const MOVE_MS = 30;
/** Half the side of the splash that a press leaves while time stands still. */
const SPLASH = 0.3;

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** What is poured is as fine as the water that is there, so that the two are one pool. @param {App} app */
const newWater = ({ picture }) => ({
  kind: 'water',
  spacing: picture && objectsOf(picture, 'water')[0]?.spacing,
});

/**
 * A tap that follows the pointer. It pours into a water of its own, so that one step of undo takes it all away.
 * @param {App} app @param {Vec2} start @param {(at: Vec2) => Vec2} within @returns {Gesture}
 */
function beginJet(app, start, within) {
  const { session } = app;
  const edit = app.beginEdit();
  const { gesture } = edit;
  let at = within(start);
  let [held, cancelled] = [true, false];
  /** The tap's id, once it has poured for long enough. */
  let removable = 0;
  const epoch = session.latest?.epoch;
  const isSameWorld = () => session.latest?.epoch === epoch;
  /** For calls that fail when someone has removed the tap, which needs no notice. @param {string} method @param {object} params */
  const quietly = (method, params) => session.call(method, params).catch(() => undefined);
  const isOffline = () => session.connection === 'reconnecting';

  /** A lost connection must not leave it running. In another world its id may be another object's. @param {number} id */
  async function shutOff(id) {
    do {
      while (isOffline()) await sleep(LEAST_MS);
      const tap = await quietly('object.get', { id });
      if (tap?.kind === 'tap' && tap.rate === JET.rate) await quietly('object.remove', { id, gesture });
    } while (isOffline());
  }

  async function pour() {
    // In a world that has all the waters that it may, the tap adds to the first.
    const water = await quietly('spawn', { ...newWater(app), from: at, to: at, gesture });
    if (cancelled) return;
    let sent = at;
    const tap = await edit('spawn', { kind: 'tap', at, ...JET, water: water?.id });
    if (!tap) return edit.giveUp();
    const { id } = tap;
    const endMs = performance.now() + LEAST_MS;
    while (!cancelled && isSameWorld() && (held || performance.now() < endMs)) {
      if (performance.now() >= endMs) removable = id;
      const moved = sent !== at && quietly('object.set', { id, at: (sent = at), gesture });
      await Promise.all([moved, sleep(MOVE_MS)]);
    }
    await shutOff(id);
  }

  pour();
  // Both ends act at once, since the page may be closing. `shutOff` makes sure.
  return {
    move: (pointer) => (at = within(pointer.at)),
    end() {
      held = false;
      if (removable && isSameWorld()) quietly('object.remove', { id: removable, gesture });
    },
    cancel() {
      cancelled = true;
      edit.giveUp();
    },
  };
}

/** @param {() => Kind<any>} kind @returns {Tool} */
export const pourTool = (kind) => ({
  name: 'pour',
  label: 'Pour',
  hint: 'Hold to pour water, and move to pour it elsewhere.',
  icon: 'M12 3c3.5 4.5 6 7.8 6 11.5a6 6 0 0 1-12 0C6 10.8 8.5 7.5 12 3zM9 15a3 3 0 0 0 3 3',
  begin(app, start) {
    const bounds = app.picture?.space.bounds ?? [0, 0, 0, 0];
    if (!app.session.status?.paused)
      return beginJet(app, start.at, (at) => tidy(inside(at, bounds, SPLASH / 2)));
    const splash = (/** @type {Pointer} */ { at }) => {
      const area = rectWithin(plus(at, [-SPLASH, -SPLASH]), plus(at, [SPLASH, SPLASH]), bounds);
      return { ...newWater(app), from: area.slice(0, 2), to: area.slice(2) };
    };
    return {
      draw: (paint, pointer) => drawPreview(paint, kind(), splash(pointer)),
      end: (pointer) => app.spawn(splash(pointer), {}),
    };
  },
});

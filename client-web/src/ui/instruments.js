// The readings and the handles of rulers and protractors, over the canvas.
import { clamp, minus, plus, times } from '../core/geometry.js';
import { drawEnd, PROTRACTOR, RULER } from '../render/instruments.js';
import { endAt, instruments, placeOf } from '../tools/instruments.js';
import { el, setText } from './dom.js';
import { onDrag, pixelIn } from './drag.js';
import { mountForces } from './forces.js';
import { here } from './key-store.js';
import { followDisplay } from './measure-buttons.js';
import { mountStopwatch } from './stopwatch.js';
import { tabStorage } from './visitor.js';
import { iconButton } from './widgets.js';

/** @import { Paint } from '../canvas/paint.js' */
/** @import { Vec2 } from '../core/types.js' */
/** @import { App } from '../tools/app.js' */
/** @import { End, Instrument } from '../tools/instruments.js' */

const STORED = `instruments:${here}`;
/** In pixels: half the size of a reading, and how far it keeps from what it stands beside. */
const READING_HALF = [46, 15];
const READING_GAP = 18;
/** In pixels. @type {Record<string, Vec2>} */
const KEY_STEPS = { ArrowLeft: [-2, 0], ArrowRight: [2, 0], ArrowUp: [0, 2], ArrowDown: [0, -2] };

/** @param {HTMLElement} element @param {number[]} pixel */
function moveTo({ style }, [x, y]) {
  const transform = `translate(${Math.round(x)}px, ${Math.round(y)}px)`;
  if (style.transform !== transform) style.transform = transform;
}

/** @param {App} app @param {Instrument} instrument @param {number} index */
function handle(app, instrument, index) {
  const { camera, renderer } = app;
  const put = (/** @type {End} */ end) => {
    instrument.ends[index] = end;
    renderer.wake();
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (!(event.key in KEY_STEPS)) return;
    event.preventDefault();
    put({ at: plus(instrument.ends[index].at, times(KEY_STEPS[event.key], 1 / camera.scale)) });
  };
  const name = `${instrument.face.name} ${instrument.face.ends[index]}`;
  const element = el('button', { type: 'button', class: 'end', 'aria-label': name, onkeydown });
  onDrag(element, () => ({
    move(event) {
      const pixel = pixelIn(renderer.canvas, event);
      const at = camera.toWorld(pixel);
      put(endAt(app, { pixel, at, free: at, touch: event.pointerType === 'touch' }));
    },
  }));
  return element;
}

/** @param {App} app @param {Instrument} instrument */
function controlsOf(app, instrument) {
  const { camera, renderer } = app;
  const { face } = instrument;
  const handles = face.ends.map((_, i) => handle(app, instrument, i));
  const output = el('output', { 'aria-live': 'off' });
  onDrag(output, (down) => {
    const placeOfPointer = (/** @type {PointerEvent} */ event) =>
      camera.toWorld(pixelIn(renderer.canvas, event));
    const arms = instrument.ends.map(({ at }) => minus(at, placeOfPointer(down)));
    return {
      move(event) {
        instrument.ends = instrument.ends.map(({ by }, i) => ({
          by,
          at: plus(placeOfPointer(event), arms[i]),
        }));
        renderer.wake();
      },
    };
  });
  const remove = iconButton('close', `Remove ${face.name.toLowerCase()}`, () => {
    instruments.delete(instrument);
    renderer.wake();
  });
  const reading = el('div', { class: 'reading panel' }, output, remove);

  const show = (/** @type {Vec2[]} */ pixels) => {
    const { ends } = instrument;
    setText(output, face.read(ends.map(({ at }) => at)));
    const { at, away } = face.labelAt(pixels);
    const beside = (/** @type {number} */ side, /** @type {number} */ i) =>
      clamp(at[i] + away[i] * (READING_HALF[i] + READING_GAP), READING_HALF[i], side - READING_HALF[i]);
    moveTo(reading, [camera.width, camera.height].map(beside));
    handles.forEach((element, i) => {
      moveTo(element, pixels[i]);
      // Other tools reach through it, and so do Grab and Select where it lies on something that they could take.
      const { name } = app.tool;
      const usable =
        name === face.name.toLowerCase() ||
        (['grab', 'select'].includes(name) && !(ends[i].ref && app.canPlay));
      element.toggleAttribute('disabled', !usable);
    });
  };
  return { show, element: el('div', { role: 'group', 'aria-label': face.name }, reading, ...handles) };
}

/** Moves the ends along with what they hold. One whose object has gone stays where it was. @param {Paint} paint @param {End[]} ends */
function follow(paint, ends) {
  for (const end of ends) {
    const at = end.by ? plus(ends[0].at, end.by) : end.ref && placeOf(paint, end.ref);
    if (at) end.at = at;
    else if (end.ref) letGo(end);
  }
}

/** @param {End} end */
const letGo = (end) => Object.assign(end, { ref: undefined, holds: false });

/** In another world an id means another object, so the ends then keep only their places. @param {App} app */
function keepPlaces({ session }) {
  session.on('world.replaced', ({ cause }) => {
    if (cause === 'load' || cause === 'undo') for (const { ends } of instruments) ends.forEach(letGo);
  });
  for (const ends of tabStorage.get(STORED) ?? [])
    instruments.add({ face: ends.length === RULER.ends.length ? RULER : PROTRACTOR, ends });
  const store = () =>
    tabStorage.set(
      STORED,
      Array.from(instruments, ({ ends }) => ends.map(({ at, by }) => ({ at, by }))),
    );
  addEventListener('pagehide', store);
  document.addEventListener('visibilitychange', store);
}

/** Force arrows, rulers, protractors and the stopwatch. @param {App} app */
export function mountInstruments(app) {
  const layer = el('div', { id: 'instruments' });
  app.renderer.canvas.after(layer);
  /** @type {Map<Instrument, ReturnType<typeof controlsOf>>} */
  const shown = new Map();
  followDisplay(app);
  mountStopwatch(app, layer);
  keepPlaces(app);

  app.overlays.push((paint) => {
    for (const [instrument, { element }] of shown) {
      if (!instruments.has(instrument) && shown.delete(instrument)) element.remove();
    }
    for (const instrument of instruments) {
      const { face, ends } = instrument;
      const controls = shown.get(instrument) ?? controlsOf(app, instrument);
      if (!shown.has(instrument)) layer.append(controls.element);
      shown.set(instrument, controls);
      follow(paint, ends);
      const pixels = ends.map(({ at }) => paint.camera.toScreen(at));
      face.draw(paint, pixels);
      for (const { at, holds = false } of ends) drawEnd(paint, at, holds);
      controls.show(pixels);
    }
  });
  // Last, so that no ruler crosses their labels.
  mountForces(app);
}

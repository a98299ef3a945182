import { ring } from '../canvas/icon-path.js';
import { distance } from '../core/geometry.js';
import { CONSERVED, CONTACT_FORCES, quantitiesOf } from '../core/quantities.js';
import { isBody, pointKey, positionOf } from '../core/world.js';
import { kindOf } from '../kinds/index.js';
import { highlightObject } from '../render/objects.js';
import { hoverPoint, pickMarked } from './hit.js';
import { protractor, ruler, stopwatch } from './instruments.js';

/** @import { PointRef, WorldObject } from '../core/types.js' */
/** @import { App, Quantity } from './app.js' */
/** @import { PointHit } from './hit.js' */
/** @import { Option, Pointer, Tool } from './tool.js' */

const SAME_PLACE_PX = 16;

/** Each object's forces are asked for in turn, so with more their arrows would lag. A scene may list as many. */
const MAX_WITH_FORCES = 12;
const WATER_PRESSURE = 'Water pressure';
const BOUNDS_PRESSURE = 'Pressure on the bounds';

/** The values are the labels of objects' plots. @type {Option} */
const WHAT_TO_PLOT = {
  label: 'Quantity',
  value: '',
  choices: [
    '',
    ...['Position', 'Velocity', 'Speed', 'Angle', 'Turn rate'],
    ...Object.keys({ ...CONSERVED, ...CONTACT_FORCES }),
    WATER_PRESSURE,
    BOUNDS_PRESSURE,
  ].map((label) => [label, label || 'Automatic']),
};

/** @param {number} metres */
const toCentimetres = (metres) => Math.round(100 * metres) / 100;

/** @param {App} app @param {PointRef} ref */
export function isTraced({ renderer }, ref) {
  return renderer.display.tracers.some((traced) => pointKey(traced) === pointKey(ref));
}

/** @param {App} app @param {PointRef} ref */
export function toggleTracer(app, ref) {
  const others = app.renderer.display.tracers.filter((traced) => pointKey(traced) !== pointKey(ref));
  app.show({ tracers: isTraced(app, ref) ? others : [...others, ref] });
}

/** @param {App} app @param {number} id */
export function toggleForces(app, id) {
  const { forces } = app.renderer.display;
  const others = forces.filter((other) => other !== id && app.picture?.objects.has(other));
  if (forces.includes(id)) app.show({ forces: others });
  else if (others.length < MAX_WITH_FORCES) app.show({ forces: [...others, id] });
  else app.emit('problem', `${MAX_WITH_FORCES} objects show their forces, which is the most.`);
}

/** No two presses find the very same place on a rigid body. @param {App} app @param {PointHit} hit */
function tracedNear({ picture, camera, renderer }, { ref, at }) {
  return renderer.display.tracers.find((traced) => {
    const place = traced.offset && traced.id === ref.id && picture && positionOf(picture, traced);
    return place && distance(place, at) * camera.scale <= SAME_PLACE_PX;
  });
}

/** The object, if it is plotted as a whole and not by a point. @param {WorldObject | undefined} object */
const ifMeasuredWhole = (object) =>
  object && kindOf(object).measure && !isBody(object) ? object : undefined;

/** Marks are drawn over all else, and so come first. @param {App} app @param {Pointer} pointer */
function markedUnder(app, pointer) {
  const probe = app.probe(pointer);
  return ifMeasuredWhole(probe && pickMarked(probe));
}

/** The chosen plot of whatever is under the pointer, or else its first. @param {App} app @param {Pointer} pointer @returns {Quantity[]} */
function quantitiesUnder(app, pointer) {
  const choice = WHAT_TO_PLOT.value;
  const whole =
    markedUnder(app, pointer) ?? ifMeasuredWhole(app.picture?.objects.get(app.objectUnder(pointer)?.id ?? 0));
  const hit = app.pointUnder(pointer);
  const object = whole ?? hit?.body;
  if (choice === BOUNDS_PRESSURE) return [{ quantity: 'pressure' }];
  if (choice === WATER_PRESSURE || (!choice && object && kindOf(object).liquid))
    return [{ quantity: 'pressure', at: [toCentimetres(pointer.at[0]), toCentimetres(pointer.at[1])] }];
  /** @type {Record<string, string[]>} */
  const plots = (object && kindOf(object).measure?.plots(object)) ?? CONSERVED;
  return quantitiesOf(plots[choice] ?? Object.values(plots)[0], whole ? { id: whole.id } : (hit?.ref ?? {}));
}

/** @type {Tool} */
const plot = {
  name: 'plot',
  label: 'Plot',
  key: 'm',
  hint: 'Press an object, water or empty space.',
  option: WHAT_TO_PLOT,
  icon: 'M4 4v16h16M7 14c2-9 4-8 6-3s4 5 7-3',
  forViewers: true,
  hover(app, paint, pointer) {
    const marked = markedUnder(app, pointer);
    if (marked) highlightObject(paint, marked, paint.theme.ink);
    else hoverPoint(app, paint, pointer);
  },
  begin(app, pointer) {
    const quantities = quantitiesUnder(app, pointer);
    return { end: () => app.emit('plot', quantities) };
  },
};

/** @type {Tool} */
const trace = {
  name: 'trace',
  label: 'Trace',
  hint: 'Press a point to draw its path, and again to stop.',
  icon: `${ring(18, 6, 2.2)}M4 19h.1M8 18.5h.1M11.5 16.5h.1M13.5 13.3h.1M15 10h.1`,
  forViewers: true,
  hover: hoverPoint,
  begin(app, pointer) {
    const hit = app.pointUnder(pointer);
    return { end: () => hit && toggleTracer(app, tracedNear(app, hit) ?? hit.ref) };
  },
};

/** @type {Tool} */
const forces = {
  name: 'forces',
  label: 'Forces',
  hint: 'Press an object to show the forces on it, and again to hide them.',
  icon: 'M9 9h6v6H9zM12 15v7M9.5 19.5L12 22l2.5-2.5M12 9V2M9.5 4.5L12 2l2.5 2.5M15 12h7M19.5 9.5L22 12l-2.5 2.5',
  forViewers: true,
  hover: (app, paint, pointer) => highlightObject(paint, app.pointUnder(pointer)?.body, paint.theme.ink),
  begin(app, pointer) {
    const hit = app.pointUnder(pointer);
    return { end: () => hit && toggleForces(app, hit.ref.id) };
  },
};

const family = {
  name: 'measure',
  label: 'Measure',
  hint: 'Plots, paths, forces, lengths, angles and times.',
};

export const MEASURING_TOOLS = [plot, trace, forces, ruler, protractor, stopwatch].map((tool) => ({
  ...tool,
  family,
}));

import { hoverPoint, objectUnder, pointUnder } from './hit.js';
import { hoverObject } from './select.js';

/** @import { PointRef } from '../wire/types.js' */
/** @import { Pointer, Tool } from './tool.js' */
/** @import { Workbench } from './workbench.js' */

export const ENERGIES = ['kinetic', 'potential', 'energy'].map((quantity) => ({ quantity }));

/** @param {Workbench} bench @param {PointRef} ref */
export function isTraced({ renderer }, { id, point }) {
  return renderer.display.tracers.some((traced) => traced.id === id && traced.point === point);
}

/** @param {Workbench} bench @param {PointRef} ref */
export function toggleTracer(bench, ref) {
  const others = bench.renderer.display.tracers.filter(
    ({ id, point }) => id !== ref.id || point !== ref.point,
  );
  bench.show({ tracers: isTraced(bench, ref) ? others : [...others, ref] });
}

/** The axes that an object of this kind moves along. @param {string} kind */
export const axesOf = (kind) => (kind === 'particle' ? ['x', 'y', 'z'] : ['x', 'y']);

/** The formula particle under the pointer, which is drawn over all else. @param {Workbench} bench @param {Pointer} pointer */
function particleUnder({ picture, camera, renderer }, { pixel }) {
  const object = picture?.objects.get(renderer.particles.pick(picture, camera, pixel) ?? 0);
  return object?.kind === 'particle' ? object : undefined;
}

/** @type {Tool} */
export const plot = {
  name: 'plot',
  label: 'Plot',
  key: 'm',
  hint: 'Press a point or particle to plot its position, a link for its tension, or empty space for the energy.',
  forViewers: true,
  hover(bench, paint, pointer) {
    const particle = particleUnder(bench, pointer);
    if (particle) hoverObject(bench, paint, particle, paint.theme.ink);
    else hoverPoint(bench, paint, pointer);
  },
  begin(bench, pointer) {
    const particle = particleUnder(bench, pointer);
    const object = particle ?? bench.picture?.objects.get(objectUnder(bench, pointer)?.id ?? 0);
    const ref = particle ? { id: particle.id } : pointUnder(bench, pointer)?.ref;
    const axes = axesOf(particle?.kind ?? '');
    return {
      end() {
        if (object?.kind === 'link') bench.emit('plot', [{ quantity: 'tension', id: object.id }]);
        else bench.emit('plot', ref ? axes.map((quantity) => ({ quantity, ...ref })) : ENERGIES);
      },
    };
  },
};

/** @type {Tool} */
export const trace = {
  name: 'trace',
  label: 'Trace',
  hint: 'Press a point to draw its path, and again to stop.',
  forViewers: true,
  hover: hoverPoint,
  begin(bench, pointer) {
    const hit = pointUnder(bench, pointer);
    return { end: () => hit && toggleTracer(bench, hit.ref) };
  },
};

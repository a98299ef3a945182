import { hoverPoint, objectUnder, pointUnder } from './hit.js';

/** @import { PointRef } from '../wire/types.js' */
/** @import { Tool } from './tool.js' */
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

/** @type {Tool} */
export const plot = {
  name: 'plot',
  label: 'Plot',
  key: 'm',
  hint: 'Press a point to plot its position, a link for its tension, or empty space for the energy.',
  forViewers: true,
  hover: hoverPoint,
  begin(bench, pointer) {
    const object = bench.picture?.objects.get(objectUnder(bench, pointer)?.id ?? 0);
    const ref = pointUnder(bench, pointer)?.ref;
    return {
      end() {
        if (object?.kind === 'link') bench.emit('plot', [{ quantity: 'tension', id: object.id }]);
        else bench.emit('plot', ref ? ['x', 'y'].map((quantity) => ({ quantity, ...ref })) : ENERGIES);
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

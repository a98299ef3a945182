import { hoverPoint, pointUnder } from './hit.js';

/** @type {import('./tool.js').Tool} */
export const pin = {
  name: 'pin',
  label: 'Pin',
  key: 'p',
  hint: 'Press a point to pin it in place, or a pin to set it free.',
  hover: hoverPoint,
  begin(bench, pointer) {
    const hit = pointUnder(bench, pointer);
    return { end: () => hit && bench.command('pin', hit.ref) };
  },
};

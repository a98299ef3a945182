// One plotted quantity: its samples, and what it is called.
import { KIND_BY_NAME } from '../kinds/index.js';
import { countUpTo } from '../render/chart.js';
import { words } from './format.js';

/** @import { Run } from '../render/chart.js' */
/** @import { Quantity } from '../tools/app.js' */
/** @import { Rows } from './sampler.js' */

/**
 * @typedef {object} Series
 * @property {Quantity} quantity
 * @property {Run} run
 * @property {Run} last The run before the last restart or reset. It is never altered.
 * @property {string} [kind] Its object's.
 * @property {string} [name] Its object's.
 * @property {boolean} [gone] Its object is not in the world.
 * @property {string} [dropped] How it came to be in a world that never had its object, where the id may go to another.
 */
/** @typedef {Series[]} Plot */

/** Ten minutes; the oldest tenth goes when it is full. */
const MAX_SAMPLES = 36_000;

/** Of an object's quantities that are not places or speeds. @type {Record<string, string>} */
const UNITS = {
  tension: 'N',
  angle: '°',
  angular_velocity: '°/s',
  momentum_x: 'kg·m/s',
  momentum_y: 'kg·m/s',
  angular_momentum: 'kg·m²/s',
  kinetic: 'J',
  potential: 'J',
  energy: 'J',
};

/** @returns {Run} */
export const emptyRun = () => ({ ticks: [], values: [] });

/** @param {Run} run @param {number} [start] @param {number} [end] @returns {Run} */
export const sliceRun = ({ ticks, values }, start, end) => ({
  ticks: ticks.slice(start, end),
  values: values.slice(start, end),
});

/** @param {Run} run @param {Rows} rows @param {number} column */
export function append({ ticks, values }, rows, column) {
  // After a rewind, what lay ahead never happened.
  ticks.length = values.length = countUpTo(ticks, Number(rows[0][0]) - 1);
  for (const row of rows) {
    const value = row[column];
    if (value === null) continue;
    ticks.push(Number(row[0]));
    values.push(value);
  }
  if (ticks.length <= MAX_SAMPLES) return;
  const excess = ticks.length - 0.9 * MAX_SAMPLES;
  for (const list of [ticks, values]) list.splice(0, excess);
}

/** @param {Series} series */
export function unitOf({ quantity: { quantity, id } }) {
  if (!id) return 'J';
  return UNITS[quantity] ?? (quantity.length === 1 ? 'm' : 'm/s');
}

/**
 * An object's name comes before the label that a scene gave its plot, since only the name can be changed.
 * @param {Series} series @param {Series[]} all Objects that share a name are told apart by their ids.
 */
export function labelOf({ quantity: { quantity, id, point = 0, name: label }, kind = 'object', name }, all) {
  if (label && !name) return label;
  if (!id) return quantity === 'energy' ? 'Total' : words(quantity);
  const unique = name && all.every((other) => other.name !== name || other.quantity.id === id);
  const subject = unique ? name : `${name || words(kind)} ${id}`;
  const body = KIND_BY_NAME.get(kind)?.body;
  return `${subject}${body && !body.single ? ` point ${point}` : ''} ${quantity.replaceAll('_', ' ')}`;
}

// The part of the inspector that shows how an object is at this moment.
import { el } from './dom.js';
import { hasManyPoints } from './format.js';
import { schemaForm } from './schema-form.js';

/** @import { PointRef } from '../wire/types.js' */
/** @import { Schema } from './schema-form.js' */

/** @typedef {Record<string, any>} Values */

/** Each row's name, label and unit. @param {string} kind @param {number} point */
function rowsOf(kind, point) {
  if (kind === 'link') return [['tension', 'Tension', 'N']];
  const many = hasManyPoints(kind);
  return [
    ['at', many ? 'Centre' : 'Position', 'm'],
    ['velocity', 'Velocity', 'm/s'],
    ['speed', 'Speed', 'm/s'],
    ...(kind === 'particle' ? [['t', 'Its time', 's']] : []),
    ...(many ? [['point', `Point ${point}`, 'm']] : []),
  ];
}

/** @param {Values} object @param {number} point @returns {Values} */
function valuesOf({ now, positions, t, tension, broken }, point) {
  if (!now) return { tension: broken ? 'broken' : tension };
  return {
    at: now.at,
    velocity: now.velocity,
    speed: Math.hypot(...now.velocity),
    t,
    point: positions?.[point],
  };
}

/** To a millimetre, below which a resting thing's numbers are noise. @param {any} value @returns {any} */
function rounded(value) {
  if (Array.isArray(value)) return value.map(rounded);
  return typeof value === 'number' ? Number(value.toFixed(3)) + 0 : value;
}

/**
 * Nothing for an object that has no such state.
 * @param {PointRef} ref @param {Values} object @param {Record<string, Schema>} fields The live ones can be typed in.
 * @param {(changes: object) => Promise<unknown>} apply @param {() => Promise<Values>} read
 */
export function presentState({ point }, object, fields, apply, read) {
  if (!object.now && object.kind !== 'link') return undefined;
  const form = schemaForm(
    rowsOf(object.kind, point).map(([name, title, unit]) => [
      name,
      { ...fields[name], title, 'x-unit': unit, description: undefined },
    ]),
    apply,
    async () => valuesOf(await read(), point),
  );
  const show = (/** @type {Values} */ current) => {
    const values = Object.entries(valuesOf(current, point));
    form.show(Object.fromEntries(values.map(([name, value]) => [name, rounded(value)])));
  };
  const element = el(
    'div',
    { class: 'state', role: 'group', 'aria-label': 'Now' },
    el('h3', {}, 'Now'),
    form.element,
  );
  return { element, show };
}

// The part of the inspector that shows how an object is at this moment.
import { kindOf } from '../kinds/index.js';
import { el } from './dom.js';
import { schemaForm } from './schema-form.js';

/** @import { Fields, PointRef } from '../core/types.js' */
/** @import { Schema } from '../state/schemas.js' */

/** To a millimetre, below which a resting thing's numbers are noise. @param {any} value @returns {any} */
function rounded(value) {
  if (Array.isArray(value)) return value.map(rounded);
  return typeof value === 'number' ? Number(value.toFixed(3)) + 0 : value;
}

/**
 * Nothing for an object that has no such state.
 * @param {PointRef} ref @param {Fields} object @param {Record<string, Schema>} fields The live ones can be typed in.
 * @param {(changes: object) => Promise<unknown>} apply @param {() => Promise<Fields>} read
 */
export function presentState({ point }, object, fields, apply, read) {
  const { measure } = kindOf(object);
  if (!measure) return undefined;
  const form = schemaForm(
    measure
      .rows(point, object)
      .map(([name, title, unit]) => [
        name,
        { ...fields[name], title, 'x-unit': unit, description: undefined },
      ]),
    apply,
    async () => measure.values(await read(), point),
  );
  const show = (/** @type {Fields} */ current) => {
    const values = Object.entries(measure.values(current, point));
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

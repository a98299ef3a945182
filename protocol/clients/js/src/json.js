import { InvalidParams } from './errors.js';

/** JSON would send NaN as null, which some fields take for "none". @param {string} name @param {unknown} value */
function toJsonValue(name, value) {
  if (typeof value === 'number' && !Number.isFinite(value))
    throw new InvalidParams(`${name} is ${value}; it must be a finite number`);
  return ArrayBuffer.isView(value) ? Array.from(/** @type {Float64Array} */ (value)) : value;
}

/** @param {unknown} params */
export const toJson = (params) => JSON.stringify(params, toJsonValue);

import { withRoom } from '../core/arrays.js';

/** @import { Reader } from './reader.js' */

/** So many numbers share one Rice parameter. */
const BLOCK = 32;
/** This quotient marks a code that is written in full, which bounds the cost of an outlier. */
const ESCAPE = 16;

/** A word that starts within a byte has at least this many bits. */
const PEEKED = 25;

/** The next `PEEKED` bits or more; zeros past the end. @param {DataView} view @param {number} bit */
function peek(view, bit) {
  const byte = bit >>> 3;
  if (byte + 4 <= view.byteLength) return view.getInt32(byte, true) >> (bit & 7);
  let word = 0;
  for (let at = view.byteLength - 1; at >= byte; at--) word = (word << 8) | view.getUint8(at);
  return word >> (bit & 7);
}

/** The number of zeros before the first one. @param {number} word */
function unary(word) {
  if (word === 0) throw new RangeError('the frame has a broken series');
  return 31 - Math.clz32(word & -word);
}

/**
 * Reads whole numbers that are packed as Rice codes.
 * @param {Reader} reader
 * @param {number} count
 * @param {Int32Array} [reused] Returned if it is long enough.
 */
export function readSeries(reader, count, reused = new Int32Array(0)) {
  const { view } = reader;
  if (count > 4 * BLOCK * (reader.end - reader.at)) throw new RangeError('the frame is cut short');
  const values = withRoom(reused, count);
  let bit = 8 * reader.at;
  let last = 0;
  let beforeLast = 0;
  for (let first = 0; first < count; first += BLOCK) {
    const order = unary(peek(view, bit));
    bit += order + 1;
    const lowBits = unary(peek(view, bit)) - 1;
    bit += lowBits + 2;
    const lowMask = (1 << lowBits) - 1;

    for (let i = first, end = Math.min(count, first + BLOCK); i < end; i++) {
      let code = 0;
      if (lowBits >= 0) {
        const word = peek(view, bit);
        const quotient = unary(word);
        bit += quotient + 1;
        if (quotient < ESCAPE) {
          const low = quotient + lowBits < PEEKED ? word >> (quotient + 1) : peek(view, bit);
          code = (quotient << lowBits) | (low & lowMask);
          bit += lowBits;
        } else {
          code = (peek(view, bit) & 0xffff) | (peek(view, bit + 16) << 16);
          bit += 32;
        }
      }
      const predicted = order === 0 ? 0 : order === 1 ? last : 2 * last - beforeLast;
      beforeLast = last;
      values[i] = last = (predicted + ((code >>> 1) ^ -(code & 1))) | 0;
    }
  }
  reader.skip(Math.ceil(bit / 8) - reader.at);
  return values;
}

// Other ways to send the same frames. Each frame is a flat list of coordinates; each function gives total bytes.
import { Encoder, schema, t } from '@colyseus/schema';

/** Rounded to millimetres. */
export function jsonBytes(frames) {
  const text = (frame, tick) => {
    const points = Array.from({ length: frame.length / 2 }, (_, i) => [
      +frame[2 * i].toFixed(3),
      +frame[2 * i + 1].toFixed(3),
    ]);
    return JSON.stringify({ tick, points });
  };
  return frames.reduce((sum, frame, tick) => sum + text(frame, tick).length, 0);
}

/** As 16-bit numbers on Weft's own grid. It sends only those that changed. */
function colyseusBytes(state, store, frames, step) {
  Encoder.BUFFER_SIZE = 1 << 17;
  const encoder = new Encoder(state);
  let bytes = 0;
  for (const frame of frames) {
    frame.forEach((coordinate, i) => store(i, Math.round(coordinate / step)));
    bytes += encoder.encode().length;
    encoder.discardChanges();
  }
  return bytes;
}

export function colyseusPointsBytes(frames, step) {
  const Point = schema({ x: t.int16(), y: t.int16() }, 'Point');
  const state = new (schema({ points: t.array(Point) }, 'Points'))();
  const store = (i, value) => {
    if (i === 2 * state.points.length) state.points.push(new Point());
    state.points[i >> 1][i % 2 === 0 ? 'x' : 'y'] = value;
  };
  return colyseusBytes(state, store, frames, step);
}

export function colyseusArrayBytes(frames, step) {
  const state = new (schema({ coordinates: t.array('int16') }, 'Coordinates'))();
  const store = (i, value) => {
    if (state.coordinates[i] !== value) state.coordinates[i] = value;
  };
  return colyseusBytes(state, store, frames, step);
}

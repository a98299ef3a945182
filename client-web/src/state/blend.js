import { resize } from '../wire/arrays.js';
import { emptyEmitter, emptyParticle, emptyVolcano, reservePoints, resizeSwarm } from '../wire/snapshot.js';

/** @import { Snapshot, Swarm } from '../wire/types.js' */
/** @import { Picture } from './types.js' */

/**
 * Moves both ends of each motion back by a share of it.
 * @param {Float64Array} to @param {Float64Array} from @param {number} length @param {number} back
 * @param {Float64Array} outTo @param {Float64Array} outFrom
 */
function rewind(to, from, length, back, outTo, outFrom) {
  for (let i = 0; i < length; i++) {
    const shift = (to[i] - from[i]) * back;
    outTo[i] = to[i] - shift;
    outFrom[i] = from[i] - shift;
  }
}

/** @param {Swarm} swarm @param {number} back @param {Swarm} out */
function blendSwarm({ count, positions, previous, ages, spent }, back, out) {
  resizeSwarm(out, count);
  rewind(positions, previous, 2 * count, back, out.positions, out.previous);
  out.ages.set(ages.subarray(0, count));
  out.spent.set(spent.subarray(0, count));
}

/**
 * Makes `out` the snapshot as it was part of the way through its motion.
 * @param {Snapshot} snapshot
 * @param {number} progress From 0 to 1.
 * @param {Picture} out
 */
export function blend(snapshot, progress, out) {
  const { positions, previous, emitters, volcanoes, particles, ...shared } = snapshot;
  const back = 1 - progress;
  Object.assign(out, shared);
  reservePoints(out, snapshot.pointCount);
  rewind(positions, previous, 2 * snapshot.pointCount, back, out.positions, out.previous);

  resize(out.emitters, emitters.length, emptyEmitter);
  emitters.forEach((emitter, i) => {
    out.emitters[i].object = emitter.object;
    blendSwarm(emitter.particles, back, out.emitters[i].particles);
  });

  resize(out.volcanoes, volcanoes.length, emptyVolcano);
  volcanoes.forEach(({ lava, ash, ...gauge }, i) => {
    const volcano = Object.assign(out.volcanoes[i], gauge);
    blendSwarm(lava, back, volcano.lava);
    blendSwarm(ash, back, volcano.ash);
  });

  resize(out.particles, particles.length, emptyParticle);
  particles.forEach((particle, i) => {
    const shown = out.particles[i];
    rewind(particle.position, particle.previous, 3, back, shown.position, shown.previous);
    shown.object = particle.object;
    shown.trail = particle.trail;
    shown.trailStart = particle.trailStart;
    // The trail must not run ahead of its particle.
    shown.trailEnd = particle.trailEnd - Math.ceil(particle.trailAdded * back);
    shown.trailAdded = particle.trailAdded;
  });
}

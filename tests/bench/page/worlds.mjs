// The large worlds that the page is timed in. Each is what `scene.load` takes.
import { DAM_BREAK } from '../../wire/water-bytes.mjs';

/** It is 9.9 m across, and hangs in gusts. */
const cloth = (side, view = {}) => ({
  format: 'weft-scene',
  version: 1,
  settings: { bounds: [-10, 0, 10, 12], substeps: 8, gust: 6, sleep: false, tear_ratio: 0 },
  view,
  objects: [
    {
      kind: 'cloth',
      from: [-4.95, 11.5],
      to: [4.95, 1.6],
      columns: side,
      rows: side,
      pin: 'edge',
      shear: false,
    },
  ],
});

/** These meet nothing, so that the server leaves the processor to the page. */
const adrift = (length, objectAt) => ({
  settings: { gravity_enabled: false, damping: 1 },
  objects: Array.from({ length }, (_, i) => ({ layers: [], ...objectAt(i) })),
});

const BODIES = adrift(5000, (i) => ({
  kind: 'body',
  at: [0.158 * (i % 100) - 7.82, 0.17 * Math.floor(i / 100) + 0.3],
  angular_velocity: 30 + (i % 97),
  ...(i % 3 ? { size: [0.13, 0.1] } : { shape: 'disc', radius: 0.07 }),
}));

const BALLS = adrift(10_000, (i) => ({
  kind: 'ball',
  at: [0.125 * (i % 125) - 7.75, 0.11 * Math.floor(i / 125) + 0.15],
  radius: 0.05,
  velocity: [0.1 * Math.cos(i), 0.1 * Math.sin(i)],
}));

export const WORLDS = {
  playground: { name: 'playground' },
  bodies: { scene: BODIES },
  balls: { scene: BALLS },
  cloth: { scene: cloth(100) },
  'cloth-lines': { scene: cloth(100, { cloth: 'lines' }) },
  'cloth-stress': { scene: cloth(100, { stress: true }) },
  'large-cloth': { scene: cloth(500) },
  dam: { scene: DAM_BREAK },
};

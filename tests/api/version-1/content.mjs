// What the stored rooms and the recording in this folder were given.
export const SETTINGS = { gravity: 5, wind: 0.5, substeps: 8, seed: 42, particle_integrator: 'rk4' };

export const OBJECTS = [
  { id: 1, kind: 'rope', from: [-7, 8], to: [-5, 8], points: 10, color: '#ff8800' },
  { id: 2, kind: 'cloth', from: [-4, 8], to: [-3, 7], columns: 5, rows: 5, pin: 'edge' },
  { id: 3, kind: 'soft_body', at: [-1, 7], shape: 'blob', radius: 0.4 },
  { id: 4, kind: 'ball', at: [1, 8], radius: 0.1, pinned: true },
  { id: 5, kind: 'circle', at: [-6, 2], radius: 0.5 },
  { id: 6, kind: 'box', at: [-4, 2], size: [1, 0.5] },
  { id: 7, kind: 'ramp', from: [-3, 3], to: [-1, 2], thickness: 0.2 },
  { id: 8, kind: 'ball', at: [2, 8], radius: 0.1, mass: 2 },
  { id: 9, kind: 'link', a: { id: 4, point: 0 }, b: { id: 8, point: 0 }, type: 'spring', k: 50 },
  { id: 10, kind: 'emitter', at: [5, 7], rate: 60, spinning: 2 },
  { id: 11, kind: 'volcano', at: [4, 0], power: 2, max_particles: 200 },
  {
    id: 12,
    kind: 'particle',
    p0_fis: [0, 5, 0],
    fx: '-x + sin(t)',
    forces: [{ id: 'lift', vec: ['0', '5', '0'] }],
    events: [
      {
        id: 'late',
        name: 'Late',
        conditions: [{ variable: 't', operator: '>', value: 100 }],
        conditionLogic: 'AND',
        actions: [{ type: 'changeColor', payload: '#00ff00' }],
        triggered: false,
        enabled: true,
      },
    ],
  },
  { id: 13, kind: 'field', ax: '0.1 * y', ay: '0', bounds: [0, 5, 3, 9] },
];

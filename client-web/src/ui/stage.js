import { Crosshair } from '../tools/crosshair.js';
import { listenToPointers } from '../tools/pointer-input.js';
import { part } from './widgets.js';

/** @import { Hands } from '../tools/hands.js' */
/** @import { Workbench } from '../tools/workbench.js' */

/** Fits the camera to the canvas, less the strips that the style sheet keeps for the hint and the badges. @param {Workbench} bench */
export function fitCamera({ camera, renderer }) {
  const whole = renderer.canvas.getBoundingClientRect();
  const free = part('free-area').getBoundingClientRect();
  const area = {
    x: free.left - whole.left,
    y: free.top - whole.top,
    width: Math.max(1, free.width),
    height: Math.max(1, free.height),
  };
  const size = [Math.max(1, whole.width), Math.max(1, whole.height)];
  if (JSON.stringify([size, area]) !== JSON.stringify([[camera.width, camera.height], camera.area]))
    camera.resize(size[0], size[1], area);
}

/** Shows the whole world, and the formula particles that have left it. @param {Workbench} bench */
export function fitView({ picture, camera, renderer }) {
  if (picture) renderer.particles.fit(picture, camera);
}

/** A new formula particle is selected before it is drawn, and may then lie anywhere. @param {Workbench} bench */
function revealNewParticles(bench) {
  /** @type {Set<number>} */
  const awaited = new Set();
  bench.on('selection', () => (bench.selection ? awaited.add(bench.selection.id) : awaited.clear()));
  bench.on('frame', () => {
    const { picture, camera, renderer } = bench;
    for (const id of awaited) {
      if (!picture?.objects.has(id)) continue;
      awaited.delete(id);
      if (renderer.particles.isOutOfSight(picture, camera, id)) fitView(bench);
    }
  });
}

/** The canvas: its size, its input and its frames. @param {Workbench} bench @param {Hands} hands */
export function mountStage(bench, hands) {
  const { session, renderer } = bench;
  const crosshair = new Crosshair(bench, hands);
  listenToPointers(bench, hands);
  fitCamera(bench);
  new ResizeObserver(() => fitCamera(bench)).observe(renderer.canvas);
  session.on('snapshot', (snapshot) => renderer.record(snapshot));
  bench.on('display', () => renderer.particles.setView(renderer.display.camera));
  revealNewParticles(bench);

  requestAnimationFrame(function frame(nowMs) {
    requestAnimationFrame(frame);
    bench.picture = session.picture(performance.now());
    if (hands.busy) renderer.wake();
    else if (bench.picture) renderer.particles.follow(bench.picture, bench.camera);
    renderer.draw(bench.picture, nowMs, (paint) => {
      hands.draw(paint);
      crosshair.draw(paint);
    });
    bench.emit('frame', nowMs);
  });
}

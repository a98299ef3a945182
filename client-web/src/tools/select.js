import { outlineObject } from '../render/outline.js';
import { tidy } from './geometry.js';
import { beginHold } from './grab.js';
import { objectUnder, pointUnder } from './hit.js';
import { beginPan } from './pan.js';
import { beginMove, beginReshape } from './reshape.js';

/** @import { Paint } from '../render/layer.js' */
/** @import { WorldObject } from '../wire/types.js' */
/** @import { Hold } from '../state/hold.js' */
/** @import { Tool } from './tool.js' */
/** @import { Workbench } from './workbench.js' */

/** @param {Workbench} bench @param {Paint} paint @param {WorldObject | undefined} object @param {string} color @param {(point: number) => boolean} [within] */
export function hoverObject({ picture, renderer }, paint, object, color, within) {
  if (picture && object) outlineObject(paint, picture, renderer.particles, object, color, within);
}

/**
 * Puts a body down without a throw. A ball counts as placed there, so that Restart keeps it there, and in a paused
 * world it keeps its velocity.
 * @param {Workbench} bench @param {Hold} hold @param {ReturnType<Workbench['beginEdit']>} edit
 */
async function putDown({ session }, hold, edit) {
  const { id } = hold;
  if (hold.ended || session.latest?.objects.get(id)?.kind !== 'ball') return hold.release([0, 0]);
  const ball = () => session.call('object.get', { id }).catch(() => undefined);
  hold.release((session.status?.paused && (await ball())?.now.velocity) || [0, 0]);
  await hold.ready.catch(() => {});
  const now = (await ball())?.now;
  if (now) edit('object.set', { id, at: tidy(now.at) });
}

/** @type {Tool} */
export const select = {
  name: 'select',
  label: 'Select',
  key: 'v',
  hint: 'Choose an object to edit it. Drag it to move it, or a handle to resize or turn it.',
  cursor: 'default',
  forViewers: true,
  hover: (bench, paint, pointer) =>
    hoverObject(
      bench,
      paint,
      bench.picture?.objects.get(objectUnder(bench, pointer)?.id ?? 0),
      paint.theme.muted,
    ),
  begin(bench, pointer) {
    const reshape = beginReshape(bench, pointer);
    if (reshape) return reshape;
    const chosen = objectUnder(bench, pointer) ?? null;
    bench.select(chosen);
    const hit = bench.canEdit && pointUnder(bench, pointer);
    const gesture =
      hit && hit.ref.id === chosen?.id
        ? beginHold(bench, hit, (hold, edit) => putDown(bench, hold, edit))
        : (beginMove(bench, pointer) ?? beginPan(bench, pointer));
    return {
      ...gesture,
      // On a phone the inspector shrinks the canvas, which must not happen under a finger.
      end(last, dragged) {
        gesture.end?.(last, dragged);
        if (chosen && !dragged) bench.select(chosen, true);
      },
    };
  },
};

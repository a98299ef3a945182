import { erase, slice, tear } from './cut.js';
import { grab } from './grab.js';
import { link } from './link.js';
import { plot, trace } from './measure.js';
import { pin } from './pin.js';
import { select } from './select.js';
import {
  ball,
  blob,
  box,
  circle,
  cloth,
  emitter,
  field,
  particle,
  ramp,
  rope,
  softBox,
  volcano,
} from './spawn.js';

/** The toolbar, in order. A new tool needs an entry here and an icon. */
export const TOOL_GROUPS = {
  Handle: [grab, select, slice, tear, pin, erase],
  Bodies: [rope, cloth, blob, softBox, ball, link],
  Shapes: [circle, box, ramp],
  Systems: [emitter, volcano, particle, field],
  Measure: [plot, trace],
};

export const TOOLS = Object.values(TOOL_GROUPS).flat();

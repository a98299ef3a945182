// The package's jsconfig.json includes this: what its declarations promise, the page's decoder must have.
import type { Snapshot as Decoded } from '../../../client-web/src/core/types.js';
import type { Kind } from '../../../client-web/src/kinds/kind.js';
import type { Snapshot, StreamKinds } from '../../../protocol/clients/js/types/index.js';

interface PageKinds {
  rope: typeof import('../../../client-web/src/kinds/rope.js').rope;
  cloth: typeof import('../../../client-web/src/kinds/cloth.js').cloth;
  soft_body: typeof import('../../../client-web/src/kinds/soft-body.js').softBody;
  ball: typeof import('../../../client-web/src/kinds/ball.js').ball;
  body: typeof import('../../../client-web/src/kinds/body.js').body;
  circle: typeof import('../../../client-web/src/kinds/circle.js').circle;
  box: typeof import('../../../client-web/src/kinds/box.js').box;
  ramp: typeof import('../../../client-web/src/kinds/ramp.js').ramp;
  link: typeof import('../../../client-web/src/kinds/link.js').link;
  joint: typeof import('../../../client-web/src/kinds/joint.js').joint;
  force: typeof import('../../../client-web/src/kinds/force.js').force;
  water: typeof import('../../../client-web/src/kinds/water.js').water;
  tap: typeof import('../../../client-web/src/kinds/tap.js').tap;
  drain: typeof import('../../../client-web/src/kinds/drain.js').drain;
  emitter: typeof import('../../../client-web/src/kinds/emitter.js').emitter;
  volcano: typeof import('../../../client-web/src/kinds/volcano.js').volcano;
  particle: typeof import('../../../client-web/src/kinds/particle.js').particle;
  field: typeof import('../../../client-web/src/kinds/field.js').field;
  label: typeof import('../../../client-web/src/kinds/label.js').label;
}

declare const described: { [Name in keyof PageKinds]: PageKinds[Name] extends Kind<infer T> ? T : never };
declare const decoded: Decoded;

described satisfies StreamKinds;
decoded satisfies Omit<Snapshot, 'objects'>;

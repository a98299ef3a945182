// Compiled in a folder that has installed the package. Right calls must compile, and wrong ones must not.
import { BatchError, Decoder, NotFound, Room, listPoses } from 'weft-client';
import type { Call, Params, Quantity, Snapshot, SpawnParams } from 'weft-client';

const room = new Room('http://127.0.0.1:8080/r/main/', undefined, { callTimeoutMs: 1000 });
const height: Quantity = { quantity: 'y', id: 1 };

const ball: SpawnParams = { kind: 'ball', at: [0, 8], radius: 0.3 };
const { id } = await room.spawn(ball);
await room.spawn({ kind: 'joint', type: 'hinge', a: id, motor_speed: 'sin(t)', gesture: 'g' });
await room.spawn({ p0_fis: [0, 1, 0] });
await room.call('spawn', { kind: 'rope', from: [0, 8], to: [2, 8] } as const);
await room.call('world.get');
await room.world.set({ gravity: 1.62, static_friction: null });
await room.object.set({ id, radius: 1 });
await room.object.paste({ objects: (await room.object.copy({ ids: [id] })).objects });
await room.scene.load({ scene: await room.scene.export() });
(await room.room.get()).you.role satisfies string;
(await room.world.step({ ticks: 60, record: [height], until: 'contact' })).series?.rows[0][2] satisfies
  number | null | undefined;

const object = await room.object.get({ id });
object.now?.angle satisfies number | undefined;
if (object.kind === 'ball') await room.spawn({ kind: 'ball', at: object.at, radius: 2 * object.radius });
if (object.kind === 'joint') object.torque satisfies number;

const [spawned, stepped] = await room.batch([['spawn', ball], ['world.step', { ticks: 2 }], ['ping']]);
spawned.id + stepped.tick;
const many: Call[] = [1, 2].map((x) => ['spawn', { kind: 'ball', at: [x, 1] }]);
const balls = [1, 2].map((x) => ['spawn', { kind: 'ball', at: [x, 1] }] as const);
(await room.batch(balls))[0].id satisfies number;
await room.batch([...balls, ['world.step']]);
await room.batch(many).catch((error) => error instanceof BatchError && error.errors[0] instanceof NotFound);

for await (const { tick, values } of await room.subscribe({ quantities: [height] })) tick + (values.y_1 ?? 0);
await room.unsubscribe(await room.subscribe({ events: ['contact'] }, ({ impulse }) => impulse));
await room.subscribe({ quantities: [height], events: 'tear' }, (item) =>
  item.type === 'sample' ? item.row : item.id,
);

const snapshot: Snapshot = new Decoder().decode(new Uint8Array());
for (const each of snapshot.objects.values()) if (each.kind === 'label') each.text satisfies string;
await room.snapshots({ rate: 15 }, (next) => listPoses(next)[0].angle + next.pools[0].drops.count);
room.on('state', (state) => state === 'reconnecting');

// @ts-expect-error no such command
room.call('world.stpe');
// @ts-expect-error no such command
room.world.stpe();
// @ts-expect-error a count is a number
room.world.step({ ticks: '60' });
// @ts-expect-error no such param
room.call('world.step', { tick: 60 });
// @ts-expect-error it takes no params
room.world.pause({ now: true });
// @ts-expect-error `id` is required
room.call('object.get');
// @ts-expect-error no such kind
room.spawn({ kind: 'bal', at: [0, 8] });
// @ts-expect-error a ball needs `at`
room.spawn({ kind: 'ball' });
// @ts-expect-error a field of another kind
room.spawn({ kind: 'ball', at: [0, 8], text: 'A' });
// @ts-expect-error a place has two numbers
room.spawn({ kind: 'ball', at: [0, 8, 0] });
// @ts-expect-error no such quantity
room.subscribe({ quantities: [{ quantity: 'height' }] });
// @ts-expect-error a batch's params are checked
room.batch([['world.step', { ticks: '1' }]]);
// @ts-expect-error also for a misspelling
room.batch([['world.step', { ticks: 1, evry: 2 }]]);
// @ts-expect-error and for what is required
room.batch([['ping'], ['object.get']]);
// @ts-expect-error each result of a batch has its own type
stepped.id;
// @ts-expect-error only a joint has it
object.torque;
// @ts-expect-error only a label has it
snapshot.objects.get(1)?.text;
// @ts-expect-error no such access
({ access: 'secret' }) satisfies Params<'room.create'>;

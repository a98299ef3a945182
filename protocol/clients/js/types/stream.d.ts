// What the stream decodes to. Lengths are metres and y is up. A list of positions is flat: x0, y0, x1, y1...
// Such a list may be longer than it need be, so go by the counts.

export type Vec2 = [number, number];
/** xmin, ymin, xmax, ymax. */
export type Bounds = readonly number[];

/** A point of an object: by its index, or on what turns by an `offset` in its own frame. */
export interface PointRef {
  id: number;
  point: number;
  offset?: Vec2;
}

interface Described {
  id: number;
  /** A CSS colour, or '' for the kind's own. */
  color: string;
}

/** What may turn or move as a whole: a ball that rolls, or a shape that moves. */
interface MayHavePose extends Described {
  /** If it has a pose, its x, y and angle start at `poses[3 * slot]`. A ball's place is in `positions`. */
  slot?: number;
}

/** What is made of points. Their indices are its own, as in commands. */
export interface PointBody extends Described {
  /** Point i is at `positions[2 * (first + i)]`. */
  first: number;
  count: number;
  /** Each point's. */
  radius: number;
  /** The points in a row of a cloth; else 0. */
  columns: number;
  /** The outline of each part that is still joined, counter-clockwise. */
  pieces: Uint32Array[];
  /** Pairs of points. Torn links stay. */
  links: Uint32Array;
  /** Each link's rest length. */
  rest: Float32Array;
  /** 1 or 0 for each link. */
  intact: Uint8Array;
  pins: Uint32Array;
  /** Points that keep their places in `positions`, but are gone from the world. */
  erased: Set<number>;
}

export interface RigidBody extends Described {
  /** The x and y of its centre of mass, and its angle, start at `poses[3 * slot]`. */
  slot: number;
  /** Its centre of mass, in its own frame. */
  centre: Vec2;
  fixed: boolean;
  /** Its shape, as the fields of `spawn`. */
  form: Record<string, any>;
  /** Outlines and their holes, in its own frame. With a radius, one corner is a disc and two are a capsule. */
  parts: { rings: Vec2[][]; radius: number; color?: string }[];
  rigidPins: PointRef[];
}

export interface Link extends Described {
  type: 'rod' | 'string' | 'spring';
  a: PointRef;
  b: PointRef;
  length: number;
  broken: boolean;
  /** Above 0 if it is solid. */
  beamRadius?: number;
  driven?: boolean;
}

export interface Joint extends Described {
  /** `hinge`, `slider`, `weld`, `pulley` or `gear`. */
  type: string;
  a: PointRef;
  b?: PointRef;
  /** A place in the world, in place of `b`. */
  ground?: Vec2;
  broken: boolean;
  motor: boolean;
  keys: string[];
  /** A slider's, in the frame of `b`. */
  axis?: Vec2;
  limits?: Vec2;
  /** A pulley's wheels. */
  over?: Vec2[];
}

/** What the stream tells of each kind. */
export interface StreamKinds {
  rope: PointBody;
  cloth: PointBody;
  soft_body: PointBody & { corners: Set<number> };
  ball: PointBody & MayHavePose;
  body: RigidBody;
  circle: MayHavePose & { at: Vec2; radius: number };
  /** `angle` is in degrees. */
  box: MayHavePose & { at: Vec2; size: Vec2; angle: number };
  ramp: MayHavePose & { from: Vec2; to: Vec2; thickness: number };
  link: Link;
  joint: Joint;
  force: Described & { on: PointRef; local: boolean; keys: string[] };
  water: Described & { spacing: number };
  tap: Described & { at: Vec2; velocity: Vec2; rate: number };
  drain: Described & { at: Vec2; radius: number };
  emitter: Described & { at: Vec2; radius: number; lifetime: number; history: number };
  /** `heights` are those of the terrain, at even steps from `left` to `right`. */
  volcano: Described & { at: Vec2; power: number; left: number; right: number; heights: Float32Array };
  particle: Described;
  /** Without `bounds` it acts everywhere. */
  field: Described & { bounds: Bounds | null };
  label: Described & { at: Vec2; size: number; text: string };
}

/** An object in a snapshot. Test `kind` to reach the fields of one kind. */
export type StreamObject = {
  [Kind in keyof StreamKinds]: { kind: Kind } & StreamKinds[Kind];
}[keyof StreamKinds];

/** Oldest first. */
export interface Particles {
  count: number;
  positions: Float64Array;
  /** The share of its life that is over, 0 to 1. */
  spent: Float32Array;
}

export interface FormulaParticle {
  object: StreamKinds['particle'];
  /** x, y and z. */
  position: Float64Array;
  /** Triples, oldest first, from point `trailStart` up to but not including `trailEnd`. */
  trail: Float64Array;
  trailStart: number;
  trailEnd: number;
}

/** Waters that are alike, as a grid of nodes from `origin`, one `spacing` apart, and their lone drops. */
export interface Pool {
  object: StreamKinds['water'];
  origin: Vec2;
  spacing: number;
  /**
   * Tiles of 8 by 8 nodes, by 65,536 × row + column. `levels` go from 0 to 15, row by row from the bottom, and the
   * surface is at 10. `vx` and `vy` are in spacings a second.
   */
  tiles: Map<number, { levels: Uint8Array; vx: number; vy: number }>;
  drops: { count: number; positions: Float64Array };
}

/** The world at one moment. Parts of it are shared with other snapshots, so change nothing in it. */
export interface Snapshot {
  tick: number;
  /** It rises with a reset, a load or a rewind. */
  epoch: number;
  /** The server's clock, in milliseconds from some start. */
  time: number;
  keyframe: boolean;
  paused: boolean;
  /** No frame is due until something changes. */
  resting: boolean;
  /** False if it repeats the last one's tick and motion. */
  moved: boolean;
  /** The server's time for one tick. */
  stepMs: number;
  space: { bounds: Bounds; step: number; up: 'y' | 'z'; ground: boolean };
  /** Every object by its id, in id order. */
  objects: Map<number, StreamObject>;
  /** Ropes, cloth, soft bodies and balls. */
  bodies: (PointBody & { kind: string })[];
  pointCount: number;
  linkCount: number;
  particleCount: number;
  /** The points of all `bodies`. */
  positions: Float64Array;
  /** Where they were one frame earlier. */
  previous: Float64Array;
  /** Centres, and angles in radians, by `slot`. `listPoses` reads them. */
  poses: Float64Array;
  previousPoses: Float64Array;
  /** Four numbers for each force, driven link and tap, as the stream's specification lists them. */
  readings: Map<number, number[]>;
  /** What each link and joint carries and what would break it, in newtons and to within 7%. */
  loads: Map<number, { force: number; limit: number }>;
  emitters: { object: StreamKinds['emitter']; particles: Particles }[];
  volcanoes: {
    object: StreamKinds['volcano'];
    pressure: number;
    erupting: boolean;
    lava: Particles;
    ash: Particles;
  }[];
  particles: FormulaParticle[];
  pools: Pool[];
  cursors: { person: number; x: number; y: number }[];
  grabs: (PointRef & { grab: number; person: number })[];
  /** The positions of the links that tore or broke in this frame. */
  tears: number[];
}

/** The version of the stream that `Decoder` reads. */
export const STREAM_VERSION: number;

/** Turns a socket's binary messages, all of them and in order, into snapshots. */
export class Decoder {
  /**
   * Throws if the message is damaged, and then needs a keyframe.
   * @param out A snapshot that is no longer needed, whose arrays are then used again.
   */
  decode(message: ArrayBuffer | ArrayBufferView, out?: Snapshot): Snapshot;
}

/** Every point of `bodies` that is not erased, objects in id order. */
export function listPoints(snapshot: Snapshot): { x: number; y: number; pinned: boolean }[];

/** The centre, and the angle in degrees, of each rigid body, rolling ball and moving shape. */
export function listPoses(snapshot: Snapshot): { id: number; x: number; y: number; angle: number }[];

/** Where a point is, if it exists. Point 0 of a rigid body is its centre of mass. */
export function positionOf(snapshot: Snapshot, point: PointRef): Vec2 | undefined;

export {};

import type {
  Commands,
  Methods,
  RoomGetResult,
  StreamStartParams,
  SubscribeParams,
  WorldStepResult,
} from './commands.js';
import type { Snapshot } from './stream.js';

export type * from './commands.js';
export * from './errors.js';
export * from './stream.js';

export type Method = keyof Methods;
export type Params<M extends Method> = Methods[M]['params'];
export type Result<M extends Method> = Methods[M]['result'];
type Arguments<M extends Method> = {} extends Params<M> ? [params?: Params<M>] : [params: Params<M>];

/** A command in a batch. */
export type Call = { [M in Method]: readonly [method: M, ...Arguments<M>] }[Method];
type Calls<Names extends readonly Method[]> = {
  [I in keyof Names]: readonly [Names[I], ...Arguments<Names[I]>];
};
type Results<Names extends readonly Method[]> = { -readonly [I in keyof Names]: Result<Names[I]> };

/** What `world.step` records, `subscribe` follows and a plot shows. */
export type Quantity = NonNullable<SubscribeParams['quantities']>[number];
export type WorldEvent = NonNullable<WorldStepResult['event']>;

/** A subscription's quantities at one tick. */
export interface Sample {
  type: 'sample';
  tick: number;
  /** In seconds. */
  time: number;
  /** It rises with a reset, a load or a rewind. */
  epoch: number;
  /** By their columns' names. One that the world cannot give now is null. */
  values: Record<string, number | null>;
  /** In the order of `columns`. */
  row: [tick: number, time: number, ...values: (number | null)[]];
}

/** Items as they come. Without a callback, read them with `for await`; leaving that loop closes the feed. */
export interface Feed<T> extends AsyncIterable<T> {
  /** The next item. It throws the error that ended the feed, once all before it have been read. */
  next(): Promise<IteratorResult<T, undefined>>;
  /** Ends it. What has come can still be read. */
  close(): Promise<void>;
  /** Resolves when it has ended, with the error if that was not by `close`. It never rejects. */
  readonly closed: Promise<Error | undefined>;
  /** How often the connection was lost. What happened meanwhile is missing. */
  readonly gaps: number;
  /** How many items were dropped because they were not read in time. */
  readonly missed: number;
}

export interface Subscription<T = Sample | WorldEvent> extends Feed<T> {
  /** The server's number for it, which changes with each connection. */
  readonly subscription: number;
  /** `tick`, `time`, and a name for each quantity. */
  readonly columns: string[];
}

export interface SubscribeOptions {
  /** How many items may wait to be read. Past that the oldest go, and the next read throws `Overflow`. @default 100000 */
  buffer?: number;
}

export type RoomState = 'connecting' | 'open' | 'reconnecting' | 'closed';

export interface RoomOptions {
  /** The secret by which the server knows this caller again, with its role, name and undo list. Random if left out. */
  client?: string;
  /** How long a call waits for a connection. @default 10000 */
  connectTimeoutMs?: number;
  /** How long a call waits in all. No limit if left out. */
  callTimeoutMs?: number;
  /** How long a server that is pinged may be silent before the connection counts as lost: 10 s in Node, 60 s in a browser. */
  silenceMs?: number;
  /** A class to use in place of the platform's WebSocket. */
  WebSocket?: new (url: string) => any;
}

/** What `on` tells of. From `room.changed` on, they come only while the stream is on. */
export interface RoomEvents {
  state: RoomState;
  snapshot: Snapshot;
  samples: { subscription: number; epoch: number; rows: Sample['row'][] };
  event: WorldEvent;
  'room.changed': Partial<RoomGetResult>;
  'object.changed': { id: number };
  'world.replaced': { cause: string; scene: string; tick: number; [field: string]: unknown };
  'scenes.changed': {};
  'keys.changed': {};
  'roles.changed': {};
}

type Subscribing = SubscribeParams & SubscribeOptions;

export interface Room extends Omit<Commands, 'subscribe'> {}

/** A room on a Weft server. It connects at once, and again whenever the connection is lost, until `close()`. */
export class Room {
  /**
   * @param url The room's, such as `http://127.0.0.1:8080/r/main/`. A server's own address means its room `main`.
   * @param key One of the room's keys, or the admin key. The URL's `#key=` if left out.
   */
  constructor(url: string | { readonly href: string }, key?: string | null, options?: RoomOptions);

  /** The room's page, without any key. */
  readonly url: string;
  readonly state: RoomState;
  /** Resolves once it is connected and the key is accepted. Calls wait for that by themselves. */
  readonly ready: Promise<void>;
  /** Resolves when it has ended, with the error if that was not by `close`. It never rejects. */
  readonly closed: Promise<Error | undefined>;

  /** Runs a command. A refusal rejects with the `RpcError` of its code. */
  call<M extends Method>(method: M, ...params: Arguments<M>): Promise<Result<M>>;

  /** Runs commands in order, in one round trip. If any is refused, it rejects with a `BatchError` that has all results. */
  batch<const Names extends readonly Method[]>(calls: Calls<Names>): Promise<Results<Names>>;

  /** Follows quantities and events, also across reconnections. */
  subscribe(
    params: Subscribing & { events?: never },
    callback?: (sample: Sample) => void,
  ): Promise<Subscription<Sample>>;
  subscribe(
    params: Subscribing & { quantities?: never },
    callback?: (event: WorldEvent) => void,
  ): Promise<Subscription<WorldEvent>>;
  subscribe(params: Subscribing, callback?: (item: Sample | WorldEvent) => void): Promise<Subscription>;

  /** Starts the stream, and gives it decoded. A reader that falls behind gets the newest 8, and `missed` counts the rest. */
  snapshots(params?: StreamStartParams, callback?: (snapshot: Snapshot) => void): Promise<Feed<Snapshot>>;
  snapshots(callback: (snapshot: Snapshot) => void): Promise<Feed<Snapshot>>;

  /** Gives the function that ends the listening. */
  on<Type extends keyof RoomEvents>(type: Type, listener: (detail: RoomEvents[Type]) => void): () => void;

  /** Ends the connection and all feeds. Calls that have no reply yet reject with `RoomClosed`. */
  close(): void;
}

export {};

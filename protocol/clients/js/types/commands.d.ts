// Generated from protocol/openrpc.json by `node tests/reference/update.mjs`.

/** A function for each command, under the parts of its name. */
export interface Commands {
  readonly world: {
    /** The world's clock, settings, counts, energy and list of objects. Needs the role `view`. */
    get(params?: WorldGetParams): Promise<WorldGetResult>;
    /** Changes the settings that are given, and gives all of them. Needs the role `edit`. */
    set(params?: WorldSetParams): Promise<WorldSetResult>;
    /** Stops the world. Commands still take effect. Needs the role `edit`. */
    pause(params?: WorldPauseParams): Promise<WorldPauseResult>;
    /** Lets the world run. Needs the role `edit`. */
    resume(params?: WorldResumeParams): Promise<WorldResumeResult>;
    /** Goes back to the scene's start, paused. Needs the role `edit`. */
    reset(params?: WorldResetParams): Promise<WorldResetResult>;
    /** Pauses, then steps as fast as it can. A pause (also by a formula event), reset, load or shutdown ends it early. Needs the role `edit`. */
    step(params?: WorldStepParams): Promise<WorldStepResult>;
    /** What lies at a point or in a box. Needs the role `view`. */
    query(params?: WorldQueryParams): Promise<WorldQueryResult>;
    /** Slow motion: fewer ticks a second, each the same as ever. Needs the role `edit`. */
    set_speed(params: WorldSetSpeedParams): Promise<WorldSetSpeedResult>;
  };
  /** Takes back your own last edit, reset or load, and leaves other people's work alone. Needs the role `edit`. */
  undo(params?: UndoParams): Promise<UndoResult>;
  /** Repeats what you last undid. Needs the role `edit`. */
  redo(params?: RedoParams): Promise<RedoResult>;
  readonly rpc: {
    /** The OpenRPC document that describes every method and every kind of object. Needs the role `view`. */
    discover(params?: RpcDiscoverParams): Promise<RpcDiscoverResult>;
  };
  /** Makes an object from its kind's fields. Needs the role `edit`. */
  spawn(params: SpawnParams): Promise<SpawnResult>;
  readonly object: {
    /** An object's id and kind, followed by its fields and its state. Needs the role `view`. */
    get(params: ObjectGetParams): Promise<ObjectGetResult>;
    /** Changes an object's live fields, and answers as `object.get` does. Needs the role `edit`. */
    set(params: ObjectSetParams): Promise<ObjectSetResult>;
    /** Removes an object, and the links, joints and forces that are tied to it. Needs the role `edit`. */
    remove(params?: ObjectRemoveParams): Promise<ObjectRemoveResult>;
    /** Objects as they stand, with the links, joints and forces between them, for `object.paste` in any room. Needs the role `view`. */
    copy(params: ObjectCopyParams): Promise<ObjectCopyResult>;
    /** Adds a list of objects under new ids: once, in a row or in a grid. Needs the role `edit`. */
    paste(params: ObjectPasteParams): Promise<ObjectPasteResult>;
    /** Mirrors, then turns, then moves objects, with the links, joints and forces between them. They count as placed there. Needs the role `edit`. */
    transform(params: ObjectTransformParams): Promise<ObjectTransformResult>;
    /** Changes any of an object's fields, and makes it afresh with its id and all that is tied to it. It answers as `object.get` does. Needs the role `edit`. */
    rebuild(params: ObjectRebuildParams): Promise<ObjectRebuildResult>;
    /** Gives a point an impulse at once, or a force for some ticks. Needs the role `edit`. */
    push(params?: ObjectPushParams): Promise<ObjectPushResult>;
    /** The forces on an object, as means over the last tick. Needs the role `view`. */
    forces(params: ObjectForcesParams): Promise<ObjectForcesResult>;
  };
  /** Takes hold of a point, from whoever held it. With a water's `id` and `at`, or `at` in water with no point in reach, it stirs the water. A grab ends with its socket, or over HTTP after 10 s without a `drag`. Needs the role `edit`. */
  grab(params?: GrabParams): Promise<GrabResult>;
  /** Moves a held point, never through a solid. While paused it moves at once. Needs the role `edit`. */
  drag(params: DragParams): Promise<DragResult>;
  /** Lets go of a held point. Needs the role `edit`. */
  release(params: ReleaseParams): Promise<ReleaseResult>;
  /** Cuts the links of ropes and cloth, and `link` objects, in one of three ways, and divides soft bodies into pieces. The first also slices bodies. Needs the role `edit`. */
  tear(params?: TearParams): Promise<TearResult>;
  /** Fixes a point in place, or frees it. A body turns about a single pin. Needs the role `edit`. */
  pin(params?: PinParams): Promise<PinResult>;
  readonly water: {
    /** Takes away the particles of all waters within a circle. The objects stay. Needs the role `edit`. */
    erase(params: WaterEraseParams): Promise<WaterEraseResult>;
  };
  readonly scene: {
    /** The built-in scenes, the room's named saves, and the worlds that were replaced. Needs the role `view`. */
    list(params?: SceneListParams): Promise<SceneListResult>;
    /** Replaces the world with a scene, which becomes the start that Reset comes back to. An automatic save brings its own start. Needs the role `edit`. */
    load(params?: SceneLoadParams): Promise<SceneLoadResult>;
    /** Reads a file's text without loading it, to tell a whole scene from objects that can be spawned. Needs the role `edit`. */
    parse(params: SceneParseParams): Promise<SceneParseResult>;
    /** A scene file that restores this exact state. Needs the role `view`. */
    export(params?: SceneExportParams): Promise<SceneExportResult>;
    /** Makes Reset come back to this moment. Needs the role `edit`. */
    set_start(params?: SceneSetStartParams): Promise<SceneSetStartResult>;
    /** Replaces the given parts of what the scene shows, and gives all of them. Reset comes back to those of the start. Needs the role `edit`. */
    set(params?: SceneSetParams): Promise<SceneSetResult>;
    /** Keeps this moment in the room under a name, in place of any save of that name. Needs the role `edit`. */
    save(params: SceneSaveParams): Promise<SceneSaveResult>;
    /** Deletes a named or an automatic save. Needs the role `edit`. */
    delete(params: SceneDeleteParams): Promise<SceneDeleteResult>;
    /** The world that Reset comes back to, and that copies are made from. Needs the role `view`. */
    get_start(params?: SceneGetStartParams): Promise<SceneGetStartResult>;
  };
  readonly formula: {
    /** Tells whether a formula is valid, and if not, what is wrong and where. Needs the role `view`. */
    check(params: FormulaCheckParams): Promise<FormulaCheckResult>;
  };
  readonly outline: {
    /** The outline of what a round brush covers along a path. Needs the role `view`. */
    stroke(params: OutlineStrokeParams): Promise<OutlineStrokeResult>;
  };
  readonly history: {
    /** The ticks that `history.seek` and `room.fork` can reach. Needs the role `view`. */
    get(params?: HistoryGetParams): Promise<HistoryGetResult>;
    /** Pauses after that tick's commands. The next step or edit discards the future. Needs the role `edit`. */
    seek(params: HistorySeekParams): Promise<HistorySeekResult>;
  };
  /** Shows a key. Over HTTP, send `Authorization: Bearer KEY`. */
  auth(params: AuthParams): Promise<AuthResult>;
  readonly access: {
    /** Says what keys would give, without using them, and why a caller is shut out. */
    check(params?: AccessCheckParams): Promise<AccessCheckResult>;
  };
  readonly room: {
    /** Makes the caller the host of this room, if nobody has edited it or hosts it. */
    create(params: RoomCreateParams): Promise<RoomCreateResult>;
    /** Copies a moment into a new, paused room. It has keys unless it is open and hostless. Needs the role `view`. */
    fork(params: RoomForkParams): Promise<RoomForkResult>;
    /** Keeps a moment for `room.fork`, whatever happens to the room. Sockets only. Needs the role `view`. */
    hold(params?: RoomHoldParams): Promise<RoomHoldResult>;
    /** Changes what people without a key may do. Needs the role `host`. */
    set_access(params: RoomSetAccessParams): Promise<RoomSetAccessResult>;
    /** Chooses what editors may do. Copies follow, unless they have their own choice. Needs the role `host`. */
    set_editing(params: RoomSetEditingParams): Promise<RoomSetEditingResult>;
    /** Keys to hand out. They are the same each time for one host key or token. Needs the role `host`. */
    get_keys(params?: RoomGetKeysParams): Promise<RoomGetKeysResult>;
    /** Makes new keys. Everyone but the caller loses what the old ones gave. Needs the role `host`. */
    replace_keys(params?: RoomReplaceKeysParams): Promise<RoomReplaceKeysResult>;
    /** Promotes or demotes a person. Needs the role `host`. */
    set_role(params: RoomSetRoleParams): Promise<RoomSetRoleResult>;
    /** Closes a person's sockets, and refuses their token until `room.readmit`. Needs the role `host`. */
    kick(params: RoomKickParams): Promise<RoomKickResult>;
    /** Gives a removed person what the access or their key allows, and at least view. Needs the role `host`. */
    readmit(params: RoomReadmitParams): Promise<RoomReadmitResult>;
    /** Everyone whom a host has promoted, demoted or removed, here or away. Needs the role `host`. */
    get_roles(params?: RoomGetRolesParams): Promise<RoomGetRolesResult>;
    /** Deletes this room for good, with its saves and keys, and closes its sockets. Needs the role `host`. */
    delete(params?: RoomDeleteParams): Promise<RoomDeleteResult>;
    /** The server's rooms, stored or loaded. For the admin alone, from any room. Needs the role `host`. */
    list(params?: RoomListParams): Promise<RoomListResult>;
    /** Keeps the room's changes in memory only, or stores them again. For its host, if it has one. Needs the role `edit`. */
    set_saving(params: RoomSetSavingParams): Promise<RoomSetSavingResult>;
    /** The copies of this room. Its hosts are hosts in each. Needs the role `host`. */
    copies(params?: RoomCopiesParams): Promise<RoomCopiesResult>;
    /** The room's access, people and status. `room.changed` tells viewers of changes. Needs the role `view`. */
    get(params?: RoomGetParams): Promise<RoomGetResult>;
  };
  readonly copy: {
    /** Gives the caller a private, paused room made from this one's start, with its named saves. A token that has one gets the same again. Needs the role `view`. */
    create(params?: CopyCreateParams): Promise<CopyCreateResult>;
    /** The copies of this room that the caller's token has made. Needs the role `view`. */
    find(params?: CopyFindParams): Promise<CopyFindResult>;
    /** In a copy: the lesson's other copies, if its host shares them. Needs the role `view`. */
    peers(params?: CopyPeersParams): Promise<CopyPeersResult>;
  };
  readonly copies: {
    /** Gives copies this room's start and named saves, paused. What each had stays in it as a save. Needs the role `host`. */
    send(params?: CopiesSendParams): Promise<CopiesSendResult>;
    /** Deletes copies of this room for good. Needs the role `host`. */
    delete(params?: CopiesDeleteParams): Promise<CopiesDeleteResult>;
    /** Lets pupils look at each other's copies of this room, or not. Needs the role `host`. */
    set(params: CopiesSetParams): Promise<CopiesSetResult>;
  };
  readonly plots: {
    /** In a copy: the samples of the lesson's plots, and of all that its pupils plotted. Needs the role `view`. */
    get(params?: PlotsGetParams): Promise<PlotsGetResult>;
  };
  readonly person: {
    /** Changes the caller's name or colour. Needs the role `view`. */
    set(params?: PersonSetParams): Promise<PersonSetResult>;
  };
  readonly cursor: {
    /** Shows the caller's pointer to the others. Sockets only. Needs the role `view`. */
    move(params?: CursorMoveParams): Promise<CursorMoveResult>;
  };
  readonly keyboard: {
    /** Tells which keys the caller holds, for the `keys` of joints and forces. They are let go with the socket, or over HTTP after 10 s, and when the world is replaced. Needs the role `edit`. */
    set(params: KeyboardSetParams): Promise<KeyboardSetResult>;
  };
  readonly share: {
    /** Draws a QR code. Needs the role `view`. */
    qr(params: ShareQrParams): Promise<ShareQrResult>;
  };
  /** Does nothing, for timing a round trip. */
  ping(params?: PingParams): Promise<PingResult>;
  readonly stream: {
    /** Starts this socket's snapshots, with a keyframe. Needs the role `view`. */
    start(params?: StreamStartParams): Promise<StreamStartResult>;
    /** Stops this socket's snapshots. Needs the role `view`. */
    stop(params?: StreamStopParams): Promise<StreamStopResult>;
    /** A notification, due at least every sixth snapshot, that keeps the stream flowing. Needs the role `view`. */
    ack(params: StreamAckParams): Promise<StreamAckResult>;
  };
  /** Follows quantities and events. Sockets only. Needs the role `view`. */
  subscribe(params?: SubscribeParams): Promise<SubscribeResult>;
  /** Ends a subscription. Needs the role `view`. */
  unsubscribe(params: UnsubscribeParams): Promise<UnsubscribeResult>;
}

/** Each command's params and result, by its name. */
export interface Methods {
  'world.get': { params: WorldGetParams; result: WorldGetResult };
  'world.set': { params: WorldSetParams; result: WorldSetResult };
  'world.pause': { params: WorldPauseParams; result: WorldPauseResult };
  'world.resume': { params: WorldResumeParams; result: WorldResumeResult };
  'world.reset': { params: WorldResetParams; result: WorldResetResult };
  undo: { params: UndoParams; result: UndoResult };
  redo: { params: RedoParams; result: RedoResult };
  'rpc.discover': { params: RpcDiscoverParams; result: RpcDiscoverResult };
  'world.step': { params: WorldStepParams; result: WorldStepResult };
  spawn: { params: SpawnParams; result: SpawnResult };
  'object.get': { params: ObjectGetParams; result: ObjectGetResult };
  'object.set': { params: ObjectSetParams; result: ObjectSetResult };
  'object.remove': { params: ObjectRemoveParams; result: ObjectRemoveResult };
  'object.copy': { params: ObjectCopyParams; result: ObjectCopyResult };
  'object.paste': { params: ObjectPasteParams; result: ObjectPasteResult };
  'object.transform': { params: ObjectTransformParams; result: ObjectTransformResult };
  'object.rebuild': { params: ObjectRebuildParams; result: ObjectRebuildResult };
  grab: { params: GrabParams; result: GrabResult };
  drag: { params: DragParams; result: DragResult };
  release: { params: ReleaseParams; result: ReleaseResult };
  tear: { params: TearParams; result: TearResult };
  pin: { params: PinParams; result: PinResult };
  'object.push': { params: ObjectPushParams; result: ObjectPushResult };
  'water.erase': { params: WaterEraseParams; result: WaterEraseResult };
  'world.query': { params: WorldQueryParams; result: WorldQueryResult };
  'object.forces': { params: ObjectForcesParams; result: ObjectForcesResult };
  'scene.list': { params: SceneListParams; result: SceneListResult };
  'scene.load': { params: SceneLoadParams; result: SceneLoadResult };
  'scene.parse': { params: SceneParseParams; result: SceneParseResult };
  'scene.export': { params: SceneExportParams; result: SceneExportResult };
  'scene.set_start': { params: SceneSetStartParams; result: SceneSetStartResult };
  'scene.set': { params: SceneSetParams; result: SceneSetResult };
  'formula.check': { params: FormulaCheckParams; result: FormulaCheckResult };
  'outline.stroke': { params: OutlineStrokeParams; result: OutlineStrokeResult };
  'scene.save': { params: SceneSaveParams; result: SceneSaveResult };
  'scene.delete': { params: SceneDeleteParams; result: SceneDeleteResult };
  'world.set_speed': { params: WorldSetSpeedParams; result: WorldSetSpeedResult };
  'history.get': { params: HistoryGetParams; result: HistoryGetResult };
  'history.seek': { params: HistorySeekParams; result: HistorySeekResult };
  auth: { params: AuthParams; result: AuthResult };
  'access.check': { params: AccessCheckParams; result: AccessCheckResult };
  'room.create': { params: RoomCreateParams; result: RoomCreateResult };
  'room.fork': { params: RoomForkParams; result: RoomForkResult };
  'room.hold': { params: RoomHoldParams; result: RoomHoldResult };
  'room.set_access': { params: RoomSetAccessParams; result: RoomSetAccessResult };
  'room.set_editing': { params: RoomSetEditingParams; result: RoomSetEditingResult };
  'room.get_keys': { params: RoomGetKeysParams; result: RoomGetKeysResult };
  'room.replace_keys': { params: RoomReplaceKeysParams; result: RoomReplaceKeysResult };
  'room.set_role': { params: RoomSetRoleParams; result: RoomSetRoleResult };
  'room.kick': { params: RoomKickParams; result: RoomKickResult };
  'room.readmit': { params: RoomReadmitParams; result: RoomReadmitResult };
  'room.get_roles': { params: RoomGetRolesParams; result: RoomGetRolesResult };
  'room.delete': { params: RoomDeleteParams; result: RoomDeleteResult };
  'room.list': { params: RoomListParams; result: RoomListResult };
  'room.set_saving': { params: RoomSetSavingParams; result: RoomSetSavingResult };
  'copy.create': { params: CopyCreateParams; result: CopyCreateResult };
  'copy.find': { params: CopyFindParams; result: CopyFindResult };
  'copy.peers': { params: CopyPeersParams; result: CopyPeersResult };
  'room.copies': { params: RoomCopiesParams; result: RoomCopiesResult };
  'copies.send': { params: CopiesSendParams; result: CopiesSendResult };
  'copies.delete': { params: CopiesDeleteParams; result: CopiesDeleteResult };
  'copies.set': { params: CopiesSetParams; result: CopiesSetResult };
  'scene.get_start': { params: SceneGetStartParams; result: SceneGetStartResult };
  'plots.get': { params: PlotsGetParams; result: PlotsGetResult };
  'room.get': { params: RoomGetParams; result: RoomGetResult };
  'person.set': { params: PersonSetParams; result: PersonSetResult };
  'cursor.move': { params: CursorMoveParams; result: CursorMoveResult };
  'keyboard.set': { params: KeyboardSetParams; result: KeyboardSetResult };
  'share.qr': { params: ShareQrParams; result: ShareQrResult };
  ping: { params: PingParams; result: PingResult };
  'stream.start': { params: StreamStartParams; result: StreamStartResult };
  'stream.stop': { params: StreamStopParams; result: StreamStopResult };
  'stream.ack': { params: StreamAckParams; result: StreamAckResult };
  subscribe: { params: SubscribeParams; result: SubscribeResult };
  unsubscribe: { params: UnsubscribeParams; result: UnsubscribeResult };
}

export type WorldGetParams = {
  /** Gives each object's `name` and `now` too. @default false */
  detail?: boolean;
};

export type WorldGetResult = {
  /** Ticks of 1/60 s since the scene's start. */
  tick: number;
  /** The same in seconds. */
  time: number;
  /** Whether the world stands still. */
  paused: boolean;
  /** The name of the scene that was last loaded. */
  scene: string;
  /** Covers the simulated state and the settings. It compares only within one version. */
  hash: string;
  /** How long a tick has lately taken. */
  step_ms: number;
  /** All settings. */
  settings: Settings;
  /** How much there is. */
  counts: {
    /** Points of ropes, cloth, soft bodies and balls. */
    points: number;
    /** Intact links. */
    links: number;
    /** Emitter, volcano, formula and water particles. */
    particles: number;
    /** Points being held, and hands in water. */
    grabs: number;
  };
  /** The world's energy. */
  energy: {
    /** In joules. */
    kinetic: number;
    /** In joules. */
    potential: number;
  };
  /** Every object, in id order. */
  objects: {
    /** The object's id. */
    id: number;
    /** Its kind. */
    kind:
      | 'rope'
      | 'cloth'
      | 'soft_body'
      | 'ball'
      | 'body'
      | 'circle'
      | 'box'
      | 'ramp'
      | 'link'
      | 'joint'
      | 'force'
      | 'water'
      | 'tap'
      | 'drain'
      | 'emitter'
      | 'volcano'
      | 'particle'
      | 'field'
      | 'label';
    /** With `detail`: what people call it, or empty. */
    name?: string;
    /** With `detail`: how it stands at present, if it can move. */
    now?: Now;
  }[];
};

export type WorldSetParams = {
  /** Downward acceleration. In m/s². */
  gravity?: number;
  /** The switch for `gravity`. */
  gravity_enabled?: boolean;
  /** A steady acceleration along x. In m/s². */
  wind?: number;
  /** Adds `gust * sin(t - y)` to the wind. In m/s². */
  gust?: number;
  /** The switch for `wind` and `gust`. */
  wind_enabled?: boolean;
  /** Gives a drag of `air_density * width * speed² / 2`, and lifts by the weight of the air that is displaced. In kg/m². */
  air_density?: number;
  /** How fast that air moves along x. In m/s. */
  air_velocity?: number;
  /** Share of velocity kept each tick, whatever the substeps. 1 gives textbook answers. */
  damping?: number;
  /** Solver steps a tick. */
  substeps?: number;
  /** Solver passes a substep. */
  iterations?: number;
  /** Share of a link's error corrected each pass. */
  stiffness?: number;
  /** Length over rest length at which a link tears, from 1.01. At 0 nothing gives way by itself but a `link` with a `break_force`. */
  tear_ratio?: number;
  /** The floor, walls and ceiling. In m. */
  bounds?: readonly [number, number, number, number];
  /** Friction coefficient of the bounds. */
  friction?: number;
  /** Theirs until something slips. The same as `friction` if null. */
  static_friction?: number | null;
  /** Whether what has come to rest is left out of the solver. */
  sleep?: boolean;
  /** Seeds all randomness. */
  seed?: number;
  /** How formula particles are integrated; `rk4` is the accurate one. */
  particle_integrator?: 'euler' | 'rk4';
  /** A formula particle's time step a tick. In s. */
  particle_dt?: number;
  /** The axis that is height for formula particles. */
  particle_up?: 'y' | 'z';
  /** Whether formula particles meet the ground. */
  particle_ground?: boolean;
  /** Friction coefficient of that ground. */
  particle_friction?: number;
  /** To what the stream rounds places, for small things within wide bounds. It is never coarser than if null: 1/4096 of their longer side. In m. */
  stream_step?: number | null;
  /** G in `G m m' / r²`, between balls and bodies. They repel if it is negative. In N·m²/kg². */
  attraction?: number;
  /** Your edits in a row that have the same gesture are undone as one. */
  gesture?: string;
};

export type WorldSetResult = Settings;

export type WorldPauseParams = Record<string, never>;

export type WorldPauseResult = {
  /** The world's tick afterwards. */
  tick: number;
};

export type WorldResumeParams = Record<string, never>;

export type WorldResumeResult = {
  /** The world's tick afterwards. */
  tick: number;
};

export type WorldResetParams = {
  /** Keeps all that was spawned, removed, set or pinned since, each as it was placed. Only motion and tears are undone. @default false */
  keep?: boolean;
};

export type WorldResetResult = {
  /** The world's tick afterwards. */
  tick: number;
};

export type UndoParams = {
  /** Gives up this gesture: takes it back only if it is your last, and leaves nothing to redo. */
  gesture?: string;
};

export type UndoResult = {
  /** The method that made the edit. */
  method: string;
  /** True if later edits had left nothing of it to change. */
  skipped?: boolean;
};

export type RedoParams = Record<string, never>;

export type RedoResult = {
  /** The method that made the edit. */
  method: string;
  /** True if later edits had left nothing of it to change. */
  skipped?: boolean;
};

export type RpcDiscoverParams = Record<string, never>;

export type RpcDiscoverResult = Record<string, unknown>;

export type WorldStepParams = {
  /** How many ticks of 1/60 s. @default 1 */
  ticks?: number;
  /** Quantities to record. */
  record?: readonly {
    /** A point's position (m), velocity or speed (m/s); a link's tension (N); an object's angle (°) or angular velocity (°/s); energy (J), momentum (kg·m/s), or angular momentum about [0, 0] (kg·m²/s); the size of the normal force or the friction on an object (N); or pressure (N/m). */
    quantity:
      | 'x'
      | 'y'
      | 'z'
      | 'vx'
      | 'vy'
      | 'vz'
      | 'speed'
      | 'tension'
      | 'angle'
      | 'angular_velocity'
      | 'kinetic'
      | 'potential'
      | 'energy'
      | 'momentum_x'
      | 'momentum_y'
      | 'angular_momentum'
      | 'normal_force'
      | 'friction_force'
      | 'pressure';
    /** The object. Without it, an energy or a momentum is the whole world's. */
    id?: number;
    /** The index of the body's point, 0 if left out. */
    point?: number;
    /** A place in the frame of a body or a ball. Its centre of mass if left out. In m. */
    offset?: readonly [number, number];
    /** For `pressure`: a place in water. Without it, the pressure is that on the bounds. In m. */
    at?: readonly [number, number];
    /** For `normal_force` and `friction_force`: counts only what this object exerts, or with 0 the bounds. */
    other?: number;
    /** The column's name. */
    name?: string;
  }[];
  /** Records after every n-th tick. @default 1 */
  every?: number;
  /** Whether the record comes as `series` or as `csv`. @default "json" */
  format?: 'json' | 'csv';
  /** Stops after the first tick that has an event of such a type, or in which a condition holds. */
  until?:
    | 'tear'
    | 'break'
    | 'eruption'
    | 'formula'
    | 'formula_error'
    | 'tap_stopped'
    | 'contact'
    | {
        /** A point's position (m), velocity or speed (m/s); a link's tension (N); an object's angle (°) or angular velocity (°/s); energy (J), momentum (kg·m/s), or angular momentum about [0, 0] (kg·m²/s); the size of the normal force or the friction on an object (N); or pressure (N/m). */
        quantity:
          | 'x'
          | 'y'
          | 'z'
          | 'vx'
          | 'vy'
          | 'vz'
          | 'speed'
          | 'tension'
          | 'angle'
          | 'angular_velocity'
          | 'kinetic'
          | 'potential'
          | 'energy'
          | 'momentum_x'
          | 'momentum_y'
          | 'angular_momentum'
          | 'normal_force'
          | 'friction_force'
          | 'pressure';
        /** The object. Without it, an energy or a momentum is the whole world's. */
        id?: number;
        /** The index of the body's point, 0 if left out. */
        point?: number;
        /** A place in the frame of a body or a ball. Its centre of mass if left out. In m. */
        offset?: readonly [number, number];
        /** For `pressure`: a place in water. Without it, the pressure is that on the bounds. In m. */
        at?: readonly [number, number];
        /** For `normal_force` and `friction_force`: counts only what this object exerts, or with 0 the bounds. */
        other?: number;
        /** The column's name. */
        name?: string;
        /** `==` also holds when the value was crossed within the tick. */
        operator: '==' | '!=' | '<' | '<=' | '>' | '>=';
        /** What the quantity is compared with. */
        value: number;
      }
    | readonly (
        | 'tear'
        | 'break'
        | 'eruption'
        | 'formula'
        | 'formula_error'
        | 'tap_stopped'
        | 'contact'
        | {
            /** A point's position (m), velocity or speed (m/s); a link's tension (N); an object's angle (°) or angular velocity (°/s); energy (J), momentum (kg·m/s), or angular momentum about [0, 0] (kg·m²/s); the size of the normal force or the friction on an object (N); or pressure (N/m). */
            quantity:
              | 'x'
              | 'y'
              | 'z'
              | 'vx'
              | 'vy'
              | 'vz'
              | 'speed'
              | 'tension'
              | 'angle'
              | 'angular_velocity'
              | 'kinetic'
              | 'potential'
              | 'energy'
              | 'momentum_x'
              | 'momentum_y'
              | 'angular_momentum'
              | 'normal_force'
              | 'friction_force'
              | 'pressure';
            /** The object. Without it, an energy or a momentum is the whole world's. */
            id?: number;
            /** The index of the body's point, 0 if left out. */
            point?: number;
            /** A place in the frame of a body or a ball. Its centre of mass if left out. In m. */
            offset?: readonly [number, number];
            /** For `pressure`: a place in water. Without it, the pressure is that on the bounds. In m. */
            at?: readonly [number, number];
            /** For `normal_force` and `friction_force`: counts only what this object exerts, or with 0 the bounds. */
            other?: number;
            /** The column's name. */
            name?: string;
            /** `==` also holds when the value was crossed within the tick. */
            operator: '==' | '!=' | '<' | '<=' | '>' | '>=';
            /** What the quantity is compared with. */
            value: number;
          }
      )[];
  /** Also records a row before the first tick. @default false */
  from_start?: boolean;
};

export type WorldStepResult = {
  /** The world's tick afterwards. */
  tick: number;
  /** The record. */
  series?: {
    /** `tick`, `time`, then each quantity's name. */
    columns: string[];
    /** Null where the object has gone. */
    rows: (number | null)[][];
  };
  /** The record as CSV, with a header. */
  csv?: string;
  /** The event that stopped it. */
  event?: {
    /** The tick that it happened in. */
    tick: number;
    /** What happened. */
    type:
      | 'tear'
      | 'break'
      | 'eruption'
      | 'formula'
      | 'formula_error'
      | 'tap_stopped'
      | 'contact'
      | 'spawn'
      | 'remove';
    /** The object that it happened to. */
    id: number;
    /** For `tear`: `[i, j]` of each link that gave way. */
    links?: number[][];
    /** For `formula`: the event's name. */
    name?: string;
    /** For `formula`: whether it paused the world. */
    pauses?: boolean;
    /** For `formula_error` and `tap_stopped`: what went wrong. */
    message?: string;
    /** For `tear` of a rigid body: what it was sliced into. */
    pieces?: number[];
    /** For `contact`: the object that it met, or 0 for the bounds. */
    other?: number;
    /** For `contact` with the bounds: which side. */
    side?: 'left' | 'right' | 'bottom' | 'top';
    /** For `contact`: that of the hit along the normal, in N·s. */
    impulse?: number;
    /** For `spawn` and `remove`: the object's kind. */
    kind?: string;
  };
  /** The condition that stopped it. */
  condition?: {
    /** Its place in `until`, from 0. */
    index: number;
    /** What its quantity had come to. */
    value: number;
  };
};

export type SpawnParams = ObjectFields & {
  /** Your edits in a row that have the same gesture are undone as one. */
  gesture?: string;
};

export type SpawnResult = {
  /** The object's id. */
  id: number;
};

export type ObjectGetParams = {
  /** The object. */
  id: number;
};

export type ObjectGetResult = {
  /** The object's id. */
  id: number;
  /** Its kind. */
  kind:
    | 'rope'
    | 'cloth'
    | 'soft_body'
    | 'ball'
    | 'body'
    | 'circle'
    | 'box'
    | 'ramp'
    | 'link'
    | 'joint'
    | 'force'
    | 'water'
    | 'tap'
    | 'drain'
    | 'emitter'
    | 'volcano'
    | 'particle'
    | 'field'
    | 'label';
  /** What people call it. */
  name?: string;
  /** Whether only a host may change it. */
  locked?: boolean;
  /** How it stands at present, if it can move. */
  now?: Now;
} & (
  | RopeResult
  | ClothResult
  | SoftBodyResult
  | BallResult
  | BodyResult
  | CircleResult
  | BoxResult
  | RampResult
  | LinkResult
  | JointResult
  | ForceResult
  | WaterResult
  | TapResult
  | DrainResult
  | EmitterResult
  | VolcanoResult
  | ParticleResult
  | FieldResult
  | LabelResult
);

export type ObjectSetParams = {
  /** The object. */
  id: number;
  /** A CSS colour, or empty for the kind's own. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked?: boolean;
  /** A field of: rope, link. */
  k?: number | null | number;
  /** A field of: rope, cloth, soft_body, ball, body, particle. */
  mass?: number | number | null;
  /** A field of: rope, cloth, soft_body, ball, body, circle, box, ramp, emitter. */
  friction?: number;
  /** A field of: rope, cloth, soft_body, ball, body, circle, box, ramp. */
  static_friction?: number | null;
  /** A field of: rope, cloth, soft_body, ball, body, circle, box, ramp, link, water, volcano. */
  layers?: readonly number[];
  /** A field of: cloth. */
  bulk?: number;
  /** A field of: soft_body, ball, body, circle, box, ramp, tap. */
  velocity?: readonly [number, number];
  /** A field of: soft_body. */
  softness?: number;
  /** A field of: soft_body, ball, body. */
  restitution?: number;
  /** A field of: soft_body. */
  cuts?: readonly (readonly (readonly [number, number])[])[];
  /** A field of: ball, body, circle, box, tap, drain, emitter, volcano, label. */
  at?: readonly [number, number];
  /** A field of: ball, body, circle, drain, emitter. */
  radius?: number;
  /** A field of: ball. */
  pinned?: boolean;
  /** A field of: ball. */
  rolls?: boolean;
  /** A field of: ball, body, circle, box, ramp. */
  angular_velocity?: number;
  /** A field of: body, box. */
  angle?: number;
  /** A field of: body, box, label. */
  size?: readonly [number, number] | number;
  /** A field of: body. */
  points?: readonly (readonly [number, number])[];
  /** A field of: body, water. */
  density?: number | null | number;
  /** A field of: body. */
  inertia?: number | null;
  /** A field of: body. */
  fixed?: boolean;
  /** A field of: ramp. */
  from?: readonly [number, number];
  /** A field of: ramp. */
  to?: readonly [number, number];
  /** A field of: ramp. */
  thickness?: number;
  /** A field of: link. */
  type?: 'rod' | 'string' | 'spring';
  /** A field of: link. */
  length?: number;
  /** A field of: link, joint. */
  break_force?: number | null;
  /** A field of: link. */
  damper?: number;
  /** A field of: link. */
  solid?: boolean;
  /** A field of: link. */
  drive?: string | number | null;
  /** A field of: joint. */
  ratio?: number;
  /** A field of: joint. */
  limits?: readonly [number, number] | null;
  /** A field of: joint. */
  motor_speed?: string | number;
  /** A field of: joint. */
  motor_max?: number;
  /** A field of: joint, force. */
  keys?: {
    /** It acts while this key is held, such as "d", "ArrowRight" or "Space". */
    forward?: string;
    /** It acts in reverse while this key is held. */
    back?: string;
  } | null;
  /** A field of: joint. */
  brake?: boolean | null;
  /** A field of: force, particle. */
  fx?: string | number;
  /** A field of: force, particle. */
  fy?: string | number;
  /** A field of: force. */
  torque?: string | number;
  /** A field of: force. */
  local?: boolean;
  /** A field of: water. */
  viscosity?: number;
  /** A field of: tap, emitter. */
  rate?: number;
  /** A field of: tap. */
  water?: number | null;
  /** A field of: emitter. */
  speed?: number;
  /** A field of: emitter. */
  lifetime?: number;
  /** A field of: emitter. */
  rotate?: number;
  /** A field of: emitter. */
  force?: number;
  /** A field of: emitter. */
  spinning?: number;
  /** A field of: emitter. */
  history?: number;
  /** A field of: volcano. */
  power?: number;
  /** A field of: volcano. */
  max_particles?: number;
  /** A field of: particle. */
  p0_fis?: readonly [number, number, number];
  /** A field of: particle. */
  v0_fis?: readonly [number, number, number];
  /** A field of: particle. */
  a0_fis?: readonly [number, number, number];
  /** A field of: particle. */
  fz?: string | number;
  /** A field of: particle. */
  forces?: readonly {
    /** A label of the caller's own. */
    id?: number | string;
    /** The force along x, y and z. In N. */
    vec: readonly [string | number, string | number, string | number];
  }[];
  /** A field of: particle. */
  isMassless?: boolean;
  /** A field of: particle. */
  kinematicMode?: 'position' | 'velocity' | 'acceleration' | null;
  /** A field of: particle. */
  non_finite?: 'stop' | 'zero' | null;
  /** A field of: particle. */
  events?: readonly {
    /** A label of the caller's own. */
    id?: number | string;
    /** What every client is told. @default "" */
    name?: string;
    /** With none, the event never fires. @default [] */
    conditions?: readonly {
      /** What is tested; `v` is the speed. */
      variable: 't' | 'x' | 'y' | 'z' | 'vx' | 'vy' | 'vz' | 'v';
      /** `==` also holds when the value was crossed within the tick. */
      operator: '==' | '!=' | '<' | '<=' | '>' | '>=';
      /** What it is compared with. */
      value: number;
      /** `multi` fires the event each time that the condition turns true. `once` if left out. */
      triggerMode?: 'once' | 'multi';
    }[];
    /** Whether all conditions must hold, or any. @default "AND" */
    conditionLogic?: 'AND' | 'OR';
    /** What happens when it fires. @default [] */
    actions?: readonly {
      /** Recolours the particle, or pauses the room. */
      type: 'changeColor' | 'pause';
      /** The CSS colour, for `changeColor`. */
      payload?: string;
    }[];
    /** Whether it is checked. @default true */
    enabled?: boolean;
    /** State: whether it has fired. Ignored as input. */
    triggered?: unknown;
  }[];
  /** A field of: field. */
  ax?: string | number;
  /** A field of: field. */
  ay?: string | number;
  /** A field of: field. */
  bounds?: readonly [number, number, number, number] | null;
  /** A field of: label. */
  text?: string;
  /** Your edits in a row that have the same gesture are undone as one. */
  gesture?: string;
};

export type ObjectSetResult = {
  /** The object's id. */
  id: number;
  /** Its kind. */
  kind:
    | 'rope'
    | 'cloth'
    | 'soft_body'
    | 'ball'
    | 'body'
    | 'circle'
    | 'box'
    | 'ramp'
    | 'link'
    | 'joint'
    | 'force'
    | 'water'
    | 'tap'
    | 'drain'
    | 'emitter'
    | 'volcano'
    | 'particle'
    | 'field'
    | 'label';
  /** What people call it. */
  name?: string;
  /** Whether only a host may change it. */
  locked?: boolean;
  /** How it stands at present, if it can move. */
  now?: Now;
} & (
  | RopeResult
  | ClothResult
  | SoftBodyResult
  | BallResult
  | BodyResult
  | CircleResult
  | BoxResult
  | RampResult
  | LinkResult
  | JointResult
  | ForceResult
  | WaterResult
  | TapResult
  | DrainResult
  | EmitterResult
  | VolcanoResult
  | ParticleResult
  | FieldResult
  | LabelResult
);

export type ObjectRemoveParams = {
  /** The object. Give this or `ids`. */
  id?: number;
  /** Several, which go together or not at all. */
  ids?: readonly number[];
  /** Removes only the piece that has this point, and the object with its last piece. */
  point?: number;
  /** Your edits in a row that have the same gesture are undone as one. */
  gesture?: string;
};

export type ObjectRemoveResult = {
  /** The object's id. */
  id: number;
};

export type ObjectCopyParams = {
  /** The objects. */
  ids: readonly number[];
};

export type ObjectCopyResult = {
  /** Params of `spawn`, each with a `state` if it needs one. */
  objects: {
    /** How it stands, beyond what its fields say. */
    state?: {
      /** Of its points or particles. */
      positions?: [number, number][];
      /** Likewise. */
      velocities?: [number, number][];
      /** Of a body or a ball. */
      angular_velocity?: number;
      /** Indices of the pinned points. */
      pins?: number[];
      /** A body's pins. */
      pin_offsets?: [number, number][];
      /** The links that are torn. */
      torn?: [number, number][];
      /** Indices of the erased points. */
      erased?: number[];
      /** Of a link or a joint. */
      broken?: boolean;
    };
  }[];
  /** `[xmin, ymin, xmax, ymax]` round them. */
  box: number[];
};

export type ObjectPasteParams = {
  /** As `object.copy` gives them, or any params of `spawn`. */
  objects: readonly {
    /** How it stands, beyond what its fields say. */
    state?: {
      /** Of its points or particles. */
      positions?: readonly (readonly [number, number])[];
      /** Likewise. */
      velocities?: readonly (readonly [number, number])[];
      /** Of a body or a ball. */
      angular_velocity?: number;
      /** Indices of the pinned points. */
      pins?: readonly number[];
      /** A body's pins. */
      pin_offsets?: readonly (readonly [number, number])[];
      /** The links that are torn. */
      torn?: readonly (readonly [number, number])[];
      /** Indices of the erased points. */
      erased?: readonly number[];
      /** Of a link or a joint. */
      broken?: boolean;
    };
    [field: string]: unknown;
  }[];
  /** How far from where they were. In m. @default [0,0] */
  by?: readonly [number, number];
  /** Copies side by side. @default 1 */
  columns?: number;
  /** Copies above each other. @default 1 */
  rows?: number;
  /** From one column to the next, and from one row to the next. In m. */
  pitch?: readonly [number, number];
  /** Your edits in a row that have the same gesture are undone as one. */
  gesture?: string;
};

export type ObjectPasteResult = {
  /** In the list's order, for each copy from the first row on. */
  ids: number[];
};

export type ObjectTransformParams = {
  /** The objects. */
  ids: readonly number[];
  /** `x` swaps left and right, and `y` up and down. */
  mirror?: 'x' | 'y';
  /** Counter-clockwise. In °. @default 0 */
  turn?: number;
  /** The centre of the mirror and the turn. The middle of their box if left out. In m. */
  about?: readonly [number, number];
  /** How far they move. In m. @default [0,0] */
  by?: readonly [number, number];
  /** Your edits in a row that have the same gesture are undone as one. */
  gesture?: string;
};

export type ObjectTransformResult = {
  /** `[xmin, ymin, xmax, ymax]` round them. */
  box: number[];
};

export type ObjectRebuildParams = {
  /** The object. */
  id: number;
  /** A CSS colour, or empty for the kind's own. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked?: boolean;
  /** A field of: rope, cloth, ramp, water. */
  from?: readonly [number, number];
  /** A field of: rope, cloth, ramp, water. */
  to?: readonly [number, number];
  /** A field of: rope. */
  path?: readonly (readonly [number, number])[];
  /** A field of: rope, link. */
  length?: number;
  /** A field of: rope, link. */
  k?: number | null | number;
  /** A field of: rope, soft_body, body, water. */
  points?: number | readonly (readonly [number, number])[];
  /** A field of: rope, cloth. */
  pin?: 'start' | 'both' | 'none' | 'corners' | 'edge' | 'none' | 'left' | number;
  /** A field of: rope, cloth, soft_body, ball, body, particle. */
  mass?: number | number | null;
  /** A field of: rope, cloth, soft_body, ball, body, circle, box, ramp, emitter. */
  friction?: number;
  /** A field of: rope, cloth, soft_body, ball, body, circle, box, ramp. */
  static_friction?: number | null;
  /** A field of: rope, cloth, soft_body, ball, body, circle, box, ramp, link, water, volcano. */
  layers?: readonly number[];
  /** A field of: cloth, soft_body, body, box. */
  angle?: number;
  /** A field of: cloth. */
  columns?: number;
  /** A field of: cloth. */
  rows?: number;
  /** A field of: cloth. */
  shear?: boolean;
  /** A field of: cloth. */
  bulk?: number;
  /** A field of: soft_body, ball, body, circle, box, joint, tap, drain, emitter, volcano, label. */
  at?: readonly [number, number];
  /** A field of: soft_body, body. */
  shape?: 'blob' | 'box' | 'polygon' | 'box' | 'capsule' | 'disc' | 'polygon' | 'compound';
  /** A field of: soft_body, ball, body, circle, drain, emitter. */
  radius?: number;
  /** A field of: soft_body, body, box, label. */
  size?: readonly [number, number] | number;
  /** A field of: soft_body, ball, body, circle, box, ramp, tap. */
  velocity?: readonly [number, number];
  /** A field of: soft_body. */
  softness?: number;
  /** A field of: soft_body, ball, body. */
  restitution?: number;
  /** A field of: soft_body. */
  cuts?: readonly (readonly (readonly [number, number])[])[];
  /** A field of: ball. */
  pinned?: boolean;
  /** A field of: ball. */
  rolls?: boolean;
  /** A field of: ball, body, circle, box, ramp. */
  angular_velocity?: number;
  /** A field of: body. */
  holes?: readonly (readonly (readonly [number, number])[])[];
  /** A field of: body. */
  parts?: readonly {
    /** Its place in the body's frame. In m. @default [0,0] */
    at?: readonly [number, number];
    /** Its turn in the body's frame. In °. @default 0 */
    angle?: number;
    /** Its shape. @default "box" */
    shape?: 'box' | 'capsule' | 'disc' | 'polygon';
    /** A box's or a capsule's size. In m. @default [1,1] */
    size?: readonly [number, number];
    /** A disc's radius. In m. @default 0.5 */
    radius?: number;
    /** A polygon's corners about `at`, either way round. Its edges must not cross. In m. @default [] */
    points?: readonly (readonly [number, number])[];
    /** The outlines of a polygon's holes, each like `points`. In m. @default [] */
    holes?: readonly (readonly (readonly [number, number])[])[];
    /** A CSS colour. The body's if left out or empty. */
    color?: string;
    /** How dense it is against the other parts. The body's `density` is their mean. @default 1 */
    relative_density?: number;
  }[];
  /** A field of: body, water. */
  density?: number | null | number;
  /** A field of: body. */
  inertia?: number | null;
  /** A field of: body. */
  fixed?: boolean;
  /** A field of: ramp. */
  thickness?: number;
  /** A field of: link, joint. */
  a?:
    | {
        /** A rope, cloth, soft body, ball or body. Give this or `at`. */
        id?: number;
        /** With `id`: the point's index, 0 if left out. */
        point?: number;
        /** With the `id` of a body or a ball: a place in its own frame. Its centre of mass if left out. In m. */
        offset?: readonly [number, number];
        /** Takes the point nearest to here, or this very place on a body. In m. */
        at?: readonly [number, number];
        /** With `at`: how far to look, 0.3 if left out. In m. */
        radius?: number;
      }
    | number
    | {
        /** A rope, cloth, soft body, ball or body. Give this or `at`. */
        id?: number;
        /** With `id`: the point's index, 0 if left out. */
        point?: number;
        /** With the `id` of a body or a ball: a place in its own frame. Its centre of mass if left out. In m. */
        offset?: readonly [number, number];
        /** Takes the point nearest to here, or this very place on a body. In m. */
        at?: readonly [number, number];
        /** With `at`: how far to look, 0.3 if left out. In m. */
        radius?: number;
      };
  /** A field of: link, joint. */
  b?:
    | {
        /** A rope, cloth, soft body, ball or body. Give this or `at`. */
        id?: number;
        /** With `id`: the point's index, 0 if left out. */
        point?: number;
        /** With the `id` of a body or a ball: a place in its own frame. Its centre of mass if left out. In m. */
        offset?: readonly [number, number];
        /** Takes the point nearest to here, or this very place on a body. In m. */
        at?: readonly [number, number];
        /** With `at`: how far to look, 0.3 if left out. In m. */
        radius?: number;
      }
    | number
    | {
        /** A rope, cloth, soft body, ball or body. Give this or `at`. */
        id?: number;
        /** With `id`: the point's index, 0 if left out. */
        point?: number;
        /** With the `id` of a body or a ball: a place in its own frame. Its centre of mass if left out. In m. */
        offset?: readonly [number, number];
        /** Takes the point nearest to here, or this very place on a body. In m. */
        at?: readonly [number, number];
        /** With `at`: how far to look, 0.3 if left out. In m. */
        radius?: number;
      };
  /** A field of: link, joint. */
  type?: 'rod' | 'string' | 'spring' | 'hinge' | 'slider' | 'weld' | 'pulley' | 'gear';
  /** A field of: link, joint. */
  break_force?: number | null;
  /** A field of: link. */
  damper?: number;
  /** A field of: link. */
  solid?: boolean;
  /** A field of: link. */
  drive?: string | number | null;
  /** A field of: joint. */
  axis?: readonly [number, number];
  /** A field of: joint. */
  over?: readonly [readonly [number, number], readonly [number, number]];
  /** A field of: joint. */
  ratio?: number;
  /** A field of: joint. */
  limits?: readonly [number, number] | null;
  /** A field of: joint. */
  motor_speed?: string | number;
  /** A field of: joint. */
  motor_max?: number;
  /** A field of: joint, force. */
  keys?: {
    /** It acts while this key is held, such as "d", "ArrowRight" or "Space". */
    forward?: string;
    /** It acts in reverse while this key is held. */
    back?: string;
  } | null;
  /** A field of: joint. */
  brake?: boolean | null;
  /** A field of: joint. */
  pose_a?: {
    /** Where it was. In m. */
    at?: readonly [number, number];
    /** How it was turned. In °. */
    angle?: number;
  };
  /** A field of: joint. */
  pose_b?: {
    /** Where it was. In m. */
    at?: readonly [number, number];
    /** How it was turned. In °. */
    angle?: number;
  };
  /** A field of: force. */
  on?: {
    /** A rope, cloth, soft body, ball or body. Give this or `at`. */
    id?: number;
    /** With `id`: the point's index, 0 if left out. */
    point?: number;
    /** With the `id` of a body or a ball: a place in its own frame. Its centre of mass if left out. In m. */
    offset?: readonly [number, number];
    /** Takes the point nearest to here, or this very place on a body. In m. */
    at?: readonly [number, number];
    /** With `at`: how far to look, 0.3 if left out. In m. */
    radius?: number;
  };
  /** A field of: force, particle. */
  fx?: string | number;
  /** A field of: force, particle. */
  fy?: string | number;
  /** A field of: force. */
  torque?: string | number;
  /** A field of: force. */
  local?: boolean;
  /** A field of: water. */
  spacing?: number;
  /** A field of: water. */
  viscosity?: number;
  /** A field of: water. */
  point_velocities?: readonly (readonly [number, number])[];
  /** A field of: tap, emitter. */
  rate?: number;
  /** A field of: tap. */
  water?: number | null;
  /** A field of: emitter. */
  speed?: number;
  /** A field of: emitter. */
  lifetime?: number;
  /** A field of: emitter. */
  rotate?: number;
  /** A field of: emitter. */
  force?: number;
  /** A field of: emitter. */
  spinning?: number;
  /** A field of: emitter. */
  history?: number;
  /** A field of: volcano. */
  power?: number;
  /** A field of: volcano. */
  max_particles?: number;
  /** A field of: particle. */
  p0_fis?: readonly [number, number, number];
  /** A field of: particle. */
  v0_fis?: readonly [number, number, number];
  /** A field of: particle. */
  a0_fis?: readonly [number, number, number];
  /** A field of: particle. */
  fz?: string | number;
  /** A field of: particle. */
  forces?: readonly {
    /** A label of the caller's own. */
    id?: number | string;
    /** The force along x, y and z. In N. */
    vec: readonly [string | number, string | number, string | number];
  }[];
  /** A field of: particle. */
  isMassless?: boolean;
  /** A field of: particle. */
  kinematicMode?: 'position' | 'velocity' | 'acceleration' | null;
  /** A field of: particle. */
  non_finite?: 'stop' | 'zero' | null;
  /** A field of: particle. */
  events?: readonly {
    /** A label of the caller's own. */
    id?: number | string;
    /** What every client is told. @default "" */
    name?: string;
    /** With none, the event never fires. @default [] */
    conditions?: readonly {
      /** What is tested; `v` is the speed. */
      variable: 't' | 'x' | 'y' | 'z' | 'vx' | 'vy' | 'vz' | 'v';
      /** `==` also holds when the value was crossed within the tick. */
      operator: '==' | '!=' | '<' | '<=' | '>' | '>=';
      /** What it is compared with. */
      value: number;
      /** `multi` fires the event each time that the condition turns true. `once` if left out. */
      triggerMode?: 'once' | 'multi';
    }[];
    /** Whether all conditions must hold, or any. @default "AND" */
    conditionLogic?: 'AND' | 'OR';
    /** What happens when it fires. @default [] */
    actions?: readonly {
      /** Recolours the particle, or pauses the room. */
      type: 'changeColor' | 'pause';
      /** The CSS colour, for `changeColor`. */
      payload?: string;
    }[];
    /** Whether it is checked. @default true */
    enabled?: boolean;
    /** State: whether it has fired. Ignored as input. */
    triggered?: unknown;
  }[];
  /** A field of: particle. */
  curr_fis?: unknown;
  /** A field of: particle. */
  curr_vel?: unknown;
  /** A field of: particle. */
  t?: unknown;
  /** A field of: particle. */
  trail_three?: unknown;
  /** A field of: particle. */
  enSuelo?: unknown;
  /** A field of: particle. */
  error?: unknown;
  /** A field of: particle. */
  trailWidth?: unknown;
  /** A field of: particle. */
  trailLength?: unknown;
  /** A field of: field. */
  ax?: string | number;
  /** A field of: field. */
  ay?: string | number;
  /** A field of: field. */
  bounds?: readonly [number, number, number, number] | null;
  /** A field of: label. */
  text?: string;
  /** Your edits in a row that have the same gesture are undone as one. */
  gesture?: string;
};

export type ObjectRebuildResult = {
  /** The object's id. */
  id: number;
  /** Its kind. */
  kind:
    | 'rope'
    | 'cloth'
    | 'soft_body'
    | 'ball'
    | 'body'
    | 'circle'
    | 'box'
    | 'ramp'
    | 'link'
    | 'joint'
    | 'force'
    | 'water'
    | 'tap'
    | 'drain'
    | 'emitter'
    | 'volcano'
    | 'particle'
    | 'field'
    | 'label';
  /** What people call it. */
  name?: string;
  /** Whether only a host may change it. */
  locked?: boolean;
  /** How it stands at present, if it can move. */
  now?: Now;
} & (
  | RopeResult
  | ClothResult
  | SoftBodyResult
  | BallResult
  | BodyResult
  | CircleResult
  | BoxResult
  | RampResult
  | LinkResult
  | JointResult
  | ForceResult
  | WaterResult
  | TapResult
  | DrainResult
  | EmitterResult
  | VolcanoResult
  | ParticleResult
  | FieldResult
  | LabelResult
);

export type GrabParams = {
  /** A rope, cloth, soft body, ball or body. Give this or `at`. */
  id?: number;
  /** With `id`: the point's index, 0 if left out. */
  point?: number;
  /** With the `id` of a body or a ball: a place in its own frame. Its centre of mass if left out. In m. */
  offset?: readonly [number, number];
  /** Takes the point nearest to here, or this very place on a body. In m. */
  at?: readonly [number, number];
  /** With `at`: how far to look, 0.3 if left out. In m. */
  radius?: number;
  /** Makes the drag a step for `undo`, which puts things back. Without it only what the drag tears is one. */
  gesture?: string;
};

export type GrabResult = {
  /** For `drag` and `release`. */
  grab: number;
  /** The point's object. */
  id: number;
  /** The point's index. */
  point: number;
  /** Its place in a body's frame. */
  offset?: number[];
  /** True if it stirs the water `id`, and holds no point. */
  stirs?: boolean;
};

export type DragParams = {
  /** What `grab` gave you. */
  grab: number;
  /** Where to. In m. */
  to: readonly [number, number];
};

export type DragResult = Record<string, never>;

export type ReleaseParams = {
  /** What `grab` gave you. */
  grab: number;
  /** The throw. The pointer's motion over the last few ticks if left out. In m/s. */
  velocity?: readonly [number, number];
};

export type ReleaseResult = Record<string, never>;

export type TearParams = {
  /** With `to`: tears the links that cross this segment, and divides each body that it goes right through. In m. */
  from?: readonly [number, number];
  /** The segment's other end. In m. */
  to?: readonly [number, number];
  /** Where the blade was before `from`, oldest first. A body that this segment leaves is divided from where the trail went in. In m. */
  trail?: readonly (readonly [number, number])[];
  /** Tears the links whose middle is within `radius` of here, and cuts off that much of a soft body. In m. */
  at?: readonly [number, number];
  /** With `at`; 0.3 if left out. In m. */
  radius?: number;
  /** With `between`: tears one link of this object. */
  id?: number;
  /** The indices of that link's points. */
  between?: readonly [number, number];
  /** Your edits in a row that have the same gesture are undone as one. */
  gesture?: string;
};

export type TearResult = {
  /** How many links and bodies it cut. */
  torn: number;
  /** The ids of the new bodies, if any. */
  pieces?: number[];
};

export type PinParams = {
  /** A rope, cloth, soft body, ball or body. Give this or `at`. */
  id?: number;
  /** With `id`: the point's index, 0 if left out. */
  point?: number;
  /** With the `id` of a body or a ball: a place in its own frame. Its centre of mass if left out. In m. */
  offset?: readonly [number, number];
  /** Takes the point nearest to here, or this very place on a body. In m. */
  at?: readonly [number, number];
  /** With `at`: how far to look, 0.3 if left out. In m. */
  radius?: number;
  /** Toggles if left out. */
  pinned?: boolean;
  /** Your edits in a row that have the same gesture are undone as one. */
  gesture?: string;
};

export type PinResult = {
  /** The point's object. */
  id: number;
  /** The point's index. */
  point: number;
  /** Its place in a body's frame. */
  offset?: number[];
  /** Whether it is pinned now. */
  pinned: boolean;
};

export type ObjectPushParams = {
  /** A rope, cloth, soft body, ball or body. Give this or `at`. */
  id?: number;
  /** With `id`: the point's index, 0 if left out. */
  point?: number;
  /** With the `id` of a body or a ball: a place in its own frame. Its centre of mass if left out. In m. */
  offset?: readonly [number, number];
  /** Takes the point nearest to here, or this very place on a body. In m. */
  at?: readonly [number, number];
  /** With `at`: how far to look, 0.3 if left out. In m. */
  radius?: number;
  /** Give this or `force`. In N·s. */
  impulse?: readonly [number, number];
  /** It acts from the next tick on. In N. */
  force?: readonly [number, number];
  /** With `force`: for how long, 1 if left out. */
  ticks?: number;
};

export type ObjectPushResult = Record<string, never>;

export type WaterEraseParams = {
  /** Its centre. In m. */
  at: readonly [number, number];
  /** Its radius. In m. @default 0.3 */
  radius?: number;
  /** Your edits in a row that have the same gesture are undone as one. */
  gesture?: string;
};

export type WaterEraseResult = {
  /** How many it took. */
  particles: number;
};

export type WorldQueryParams = {
  /** The point. Give this or `box`. In m. */
  at?: readonly [number, number];
  /** With `at`: also takes what is this near along both axes. In m. */
  radius?: number;
  /** The box. In m. */
  box?: readonly [number, number, number, number];
};

export type WorldQueryResult = {
  /** What is there, in id order. */
  objects: {
    /** The object's id. */
    id: number;
    /** Its kind. */
    kind:
      | 'rope'
      | 'cloth'
      | 'soft_body'
      | 'ball'
      | 'body'
      | 'circle'
      | 'box'
      | 'ramp'
      | 'link'
      | 'joint'
      | 'force'
      | 'water'
      | 'tap'
      | 'drain'
      | 'emitter'
      | 'volcano'
      | 'particle'
      | 'field'
      | 'label';
  }[];
  /** With `at`: the point that `grab` would take. */
  point?: {
    /** Its object. */
    id: number;
    /** Its index. */
    point: number;
    /** Its place in a body's frame. */
    offset?: number[];
  };
};

export type ObjectForcesParams = {
  /** A ball, a body, a soft body, a rope, a cloth or a static shape. */
  id: number;
};

export type ObjectForcesResult = {
  /** The world's tick. */
  tick: number;
  /** Its centre of mass, or the middle of a static shape. */
  at: number[];
  /** One for each type and other object. */
  forces: {
    /** What sort of force it is. */
    type: 'weight' | 'normal' | 'friction' | 'tension' | 'buoyancy' | 'drag' | 'joint' | 'applied';
    /** `[fx, fy]` in N. */
    force: number[];
    /** Where it acts. */
    at: number[];
    /** The object that exerts it, if one does. */
    other?: number;
  }[];
};

export type SceneListParams = Record<string, never>;

export type SceneListResult = {
  /** In that order, the replaced worlds newest first. */
  scenes: {
    /** For `scene.load`. */
    name: string;
    /** What a built-in scene shows. */
    description?: string;
    /** True for one of the room's named saves. */
    saved?: boolean;
    /** True for a world that was replaced. The rest are of such a world. */
    automatic?: boolean;
    /** load, reset, restart, rewind or undo. */
    cause?: string;
    /** The name of whoever replaced it. */
    by?: string;
    /** When, in seconds since 1970. */
    time?: number;
    /** The scene that it began as. */
    scene?: string;
    /** How far it had run. */
    tick?: number;
    /** How many objects it has. */
    objects?: number;
    /** False if it was built just as its successor or a built-in scene is. */
    holds_work?: boolean;
  }[];
};

export type SceneLoadParams = {
  /** A scene from `scene.list`. Give this or `scene`. */
  name?: string;
  /** A scene file, a Particle-Simulator file, or one PData or a list, as JSON or as the file's text; or the text of an Algodoo `.phn`. */
  scene?: object | readonly unknown[] | string;
  /** Whether it starts paused. As the room is now if left out. */
  paused?: boolean;
  /** What was lost in converting `scene` from another format. They lead the result's. @default [] */
  warnings?: readonly string[];
};

export type SceneLoadResult = {
  /** 0, or the tick that the file was exported at. */
  tick: number;
  /** What was not loaded just as written. */
  warnings: string[];
};

export type SceneParseParams = {
  /** As `scene.load` takes it. */
  text: string;
};

export type SceneParseResult = {
  /** Params for `spawn`, unchecked. Left out for a whole scene. */
  objects?: Record<string, unknown>[];
};

export type SceneExportParams = Record<string, never>;

export type SceneExportResult = Scene;

export type SceneSetStartParams = Record<string, never>;

export type SceneSetStartResult = {
  /** The world's tick afterwards. */
  tick: number;
};

export type SceneSetParams = {
  /** A sentence or two about the scene. */
  description?: string;
  /** What to do in it. Line breaks are kept. */
  instructions?: string;
  /** The sliders that the page shows. */
  controls?: readonly {
    /** What the slider is called. */
    label: string;
    /** The setting that it moves. Give this or `id`. */
    setting?:
      | 'gravity'
      | 'gravity_enabled'
      | 'wind'
      | 'gust'
      | 'wind_enabled'
      | 'air_density'
      | 'air_velocity'
      | 'damping'
      | 'substeps'
      | 'iterations'
      | 'stiffness'
      | 'tear_ratio'
      | 'bounds'
      | 'friction'
      | 'static_friction'
      | 'sleep'
      | 'seed'
      | 'particle_dt'
      | 'particle_ground'
      | 'particle_friction'
      | 'stream_step'
      | 'attraction';
    /** The object whose `field` it moves. */
    id?: number;
    /** A field that takes a number, or true and false. One that is not live rebuilds the object. */
    field?: string;
    /** Other objects whose `field` gets the same value. */
    also?: readonly number[];
    /** Whether a change makes the objects afresh even if the field is live. */
    rebuild?: boolean;
    /** Which number of a field or a setting that has several, such as 0 for the x of `velocity`. */
    component?: number;
    /** The slider's lowest value. A switch has none. */
    min?: number;
    /** The slider's highest value. */
    max?: number;
    /** The slider's step. */
    step?: number;
    /** The setting or field is the slider's value times this. */
    scale?: number;
    /** A setting to show as the slider's switch. */
    switch?: 'gravity_enabled' | 'wind_enabled' | 'sleep' | 'particle_ground';
    /** Shown after the value. */
    unit?: string;
  }[];
  /** How the page draws the scene at first. */
  view?: {
    /** How cloth is drawn. */
    cloth?: 'lines' | 'mesh';
    /** Whether things are coloured by their stretch or their load. */
    stress?: boolean;
    /** Whether the metre grid shows. */
    grid?: boolean;
    /** Whether velocity arrows show. */
    arrows?: boolean;
    /** Points whose paths are drawn. */
    tracers?: readonly {
      /** A rope, cloth, soft body, ball or body. */
      id: number;
      /** The point's index. @default 0 */
      point?: number;
      /** A place in a body's frame. */
      offset?: readonly [number, number];
    }[];
    /** How formula particles are seen. */
    camera?: 'front' | 'top' | 'side' | 'orbit';
    /** Whether motion trails show. */
    trails?: boolean;
    /** Whether the points of ropes and soft bodies show. */
    points?: boolean;
    /** Objects whose forces show as arrows. */
    forces?: readonly number[];
    /** The object that the camera follows. */
    follow?: number;
    /** What the camera shows at first, in place of the bounds. */
    area?: readonly [number, number, number, number];
  };
  /** The plots that the page opens, each a list of quantities. */
  plots?: readonly (readonly {
    /** A point's position (m), velocity or speed (m/s); a link's tension (N); an object's angle (°) or angular velocity (°/s); energy (J), momentum (kg·m/s), or angular momentum about [0, 0] (kg·m²/s); the size of the normal force or the friction on an object (N); or pressure (N/m). */
    quantity:
      | 'x'
      | 'y'
      | 'z'
      | 'vx'
      | 'vy'
      | 'vz'
      | 'speed'
      | 'tension'
      | 'angle'
      | 'angular_velocity'
      | 'kinetic'
      | 'potential'
      | 'energy'
      | 'momentum_x'
      | 'momentum_y'
      | 'angular_momentum'
      | 'normal_force'
      | 'friction_force'
      | 'pressure';
    /** The object. Without it, an energy or a momentum is the whole world's. */
    id?: number;
    /** The index of the body's point, 0 if left out. */
    point?: number;
    /** A place in the frame of a body or a ball. Its centre of mass if left out. In m. */
    offset?: readonly [number, number];
    /** For `pressure`: a place in water. Without it, the pressure is that on the bounds. In m. */
    at?: readonly [number, number];
    /** For `normal_force` and `friction_force`: counts only what this object exerts, or with 0 the bounds. */
    other?: number;
    /** The column's name. */
    name?: string;
    /** The plot's other quantities are drawn against this one, in place of time. */
    horizontal?: boolean;
  }[])[];
  /** What the scene is called. */
  name?: string;
  /** Your edits in a row that have the same gesture are undone as one. */
  gesture?: string;
};

export type SceneSetResult = {
  /** A sentence or two about the scene. */
  description?: string;
  /** What to do in it. Line breaks are kept. */
  instructions?: string;
  /** The sliders that the page shows. */
  controls?: {
    /** What the slider is called. */
    label: string;
    /** The setting that it moves. Give this or `id`. */
    setting?:
      | 'gravity'
      | 'gravity_enabled'
      | 'wind'
      | 'gust'
      | 'wind_enabled'
      | 'air_density'
      | 'air_velocity'
      | 'damping'
      | 'substeps'
      | 'iterations'
      | 'stiffness'
      | 'tear_ratio'
      | 'bounds'
      | 'friction'
      | 'static_friction'
      | 'sleep'
      | 'seed'
      | 'particle_dt'
      | 'particle_ground'
      | 'particle_friction'
      | 'stream_step'
      | 'attraction';
    /** The object whose `field` it moves. */
    id?: number;
    /** A field that takes a number, or true and false. One that is not live rebuilds the object. */
    field?: string;
    /** Other objects whose `field` gets the same value. */
    also?: number[];
    /** Whether a change makes the objects afresh even if the field is live. */
    rebuild?: boolean;
    /** Which number of a field or a setting that has several, such as 0 for the x of `velocity`. */
    component?: number;
    /** The slider's lowest value. A switch has none. */
    min?: number;
    /** The slider's highest value. */
    max?: number;
    /** The slider's step. */
    step?: number;
    /** The setting or field is the slider's value times this. */
    scale?: number;
    /** A setting to show as the slider's switch. */
    switch?: 'gravity_enabled' | 'wind_enabled' | 'sleep' | 'particle_ground';
    /** Shown after the value. */
    unit?: string;
  }[];
  /** How the page draws the scene at first. */
  view?: {
    /** How cloth is drawn. */
    cloth?: 'lines' | 'mesh';
    /** Whether things are coloured by their stretch or their load. */
    stress?: boolean;
    /** Whether the metre grid shows. */
    grid?: boolean;
    /** Whether velocity arrows show. */
    arrows?: boolean;
    /** Points whose paths are drawn. */
    tracers?: {
      /** A rope, cloth, soft body, ball or body. */
      id: number;
      /** The point's index. @default 0 */
      point?: number;
      /** A place in a body's frame. */
      offset?: [number, number];
    }[];
    /** How formula particles are seen. */
    camera?: 'front' | 'top' | 'side' | 'orbit';
    /** Whether motion trails show. */
    trails?: boolean;
    /** Whether the points of ropes and soft bodies show. */
    points?: boolean;
    /** Objects whose forces show as arrows. */
    forces?: number[];
    /** The object that the camera follows. */
    follow?: number;
    /** What the camera shows at first, in place of the bounds. */
    area?: [number, number, number, number];
  };
  /** The plots that the page opens, each a list of quantities. */
  plots?: {
    /** A point's position (m), velocity or speed (m/s); a link's tension (N); an object's angle (°) or angular velocity (°/s); energy (J), momentum (kg·m/s), or angular momentum about [0, 0] (kg·m²/s); the size of the normal force or the friction on an object (N); or pressure (N/m). */
    quantity:
      | 'x'
      | 'y'
      | 'z'
      | 'vx'
      | 'vy'
      | 'vz'
      | 'speed'
      | 'tension'
      | 'angle'
      | 'angular_velocity'
      | 'kinetic'
      | 'potential'
      | 'energy'
      | 'momentum_x'
      | 'momentum_y'
      | 'angular_momentum'
      | 'normal_force'
      | 'friction_force'
      | 'pressure';
    /** The object. Without it, an energy or a momentum is the whole world's. */
    id?: number;
    /** The index of the body's point, 0 if left out. */
    point?: number;
    /** A place in the frame of a body or a ball. Its centre of mass if left out. In m. */
    offset?: [number, number];
    /** For `pressure`: a place in water. Without it, the pressure is that on the bounds. In m. */
    at?: [number, number];
    /** For `normal_force` and `friction_force`: counts only what this object exerts, or with 0 the bounds. */
    other?: number;
    /** The column's name. */
    name?: string;
    /** The plot's other quantities are drawn against this one, in place of time. */
    horizontal?: boolean;
  }[][];
};

export type FormulaCheckParams = {
  /** Its text. */
  formula: string;
};

export type FormulaCheckResult = {
  /** Whether a particle or a field would take it. */
  valid: boolean;
  /** Where the mistake is, in characters from 1. */
  position?: number;
  /** What the mistake is. */
  fault?: string;
};

export type OutlineStrokeParams = {
  /** Where the middle of the brush goes. One point gives a disc. */
  path: readonly (readonly [number, number])[];
  /** The brush's diameter. */
  width: number;
};

export type OutlineStrokeResult = {
  /** Few enough corners for a polygon `body` or `soft_body`. */
  points: number[][];
  /** The largest that a `body` has room for. */
  holes: number[][][];
};

export type SceneSaveParams = {
  /** The save's name. */
  name: string;
  /** False refuses a name that is taken. @default true */
  replace?: boolean;
};

export type SceneSaveResult = {
  /** The save's name. */
  name: string;
};

export type SceneDeleteParams = {
  /** The save's name. */
  name: string;
};

export type SceneDeleteResult = {
  /** The save's name. */
  name: string;
};

export type WorldSetSpeedParams = {
  /** 1 is real time. */
  speed: number;
};

export type WorldSetSpeedResult = {
  /** As it is now. */
  speed: number;
};

export type HistoryGetParams = Record<string, never>;

export type HistoryGetResult = {
  /** The earliest. */
  first: number;
  /** The latest; after a seek it lies ahead. */
  last: number;
  /** Where the world is. */
  tick: number;
};

export type HistorySeekParams = {
  /** Where to go. */
  tick: number;
};

export type HistorySeekResult = {
  /** Where the world is. */
  tick: number;
};

export type AuthParams = {
  /** One of the room's keys, or the admin key. */
  key: string;
};

export type AuthResult = {
  /** The caller's role now. */
  role: string;
};

export type AccessCheckParams = {
  /** The keys to check. @default [] */
  keys?: readonly string[];
};

export type AccessCheckResult = {
  /** The caller's role. */
  role: string;
  /** For each key: none, view, edit, host or admin. */
  keys: string[];
  /** Why the role is none: private, removed, or reserved for the admin. */
  reason?: string;
};

export type RoomCreateParams = {
  /** open: anyone edits. watch: anyone looks, and key holders edit. private: only key holders look or edit. */
  access: 'open' | 'watch' | 'private';
};

export type RoomCreateResult = {
  /** Makes its holder a host. */
  host_key: string;
  /** Lets its holder edit. */
  edit_key: string;
  /** Lets its holder look, plot and export. */
  view_key: string;
  /** If the keys could not be stored. They work, but a crash would undo this. */
  warning?: string;
};

export type RoomForkParams = {
  /** The new room's name. */
  to: string;
  /** A moment of the history. Without it, now. */
  tick?: number;
  /** Without it, this room's. */
  access?: 'open' | 'watch' | 'private';
  /** Copies the moment that `room.hold` kept. @default false */
  held?: boolean;
};

export type RoomForkResult = {
  /** The new room's name. */
  room: string;
  /** Makes its holder a host. */
  host_key?: string;
  /** Lets its holder edit. */
  edit_key?: string;
  /** Lets its holder look, plot and export. */
  view_key?: string;
  /** If the keys could not be stored. They work, but a crash would undo this. */
  warning?: string;
};

export type RoomHoldParams = {
  /** A moment of the history. Without it, now. */
  tick?: number;
};

export type RoomHoldResult = {
  /** The moment that is held. */
  tick: number;
};

export type RoomSetAccessParams = {
  /** open: anyone edits. watch: anyone looks, and key holders edit. private: only key holders look or edit. */
  access: 'open' | 'watch' | 'private';
};

export type RoomSetAccessResult = {
  /** As it is now. */
  access: string;
};

export type RoomSetEditingParams = {
  /** all: everything. play: only play, grab and use the lesson's sliders. */
  editing: 'all' | 'play';
};

export type RoomSetEditingResult = {
  /** As it is now. */
  editing: string;
};

export type RoomGetKeysParams = Record<string, never>;

export type RoomGetKeysResult = {
  /** Lets its holder edit. */
  edit_key: string;
  /** Lets its holder look, plot and export. */
  view_key: string;
};

export type RoomReplaceKeysParams = Record<string, never>;

export type RoomReplaceKeysResult = {
  /** Makes its holder a host. */
  host_key: string;
  /** Lets its holder edit. */
  edit_key: string;
  /** Lets its holder look, plot and export. */
  view_key: string;
  /** If the keys could not be stored. They work, but a crash would undo this. */
  warning?: string;
};

export type RoomSetRoleParams = {
  /** As `room.get` lists them. */
  person: number;
  /** It holds whatever the room's access, and over an edit or view key. */
  role: 'none' | 'view' | 'edit' | 'host';
};

export type RoomSetRoleResult = {
  /** A public number; 0 for HTTP callers without a token. */
  person: number;
  /** What others see. */
  name: string;
  /** A CSS colour. */
  color: string;
  /** none, view, edit or host. */
  role: string;
};

export type RoomKickParams = {
  /** As `room.get` lists them. */
  person: number;
};

export type RoomKickResult = {
  /** A public number; 0 for HTTP callers without a token. */
  person: number;
  /** What others see. */
  name: string;
  /** A CSS colour. */
  color: string;
  /** none, view, edit or host. */
  role: string;
};

export type RoomReadmitParams = {
  /** As `room.get` lists them. */
  person: number;
};

export type RoomReadmitResult = {
  /** A public number; 0 for HTTP callers without a token. */
  person: number;
  /** What others see. */
  name: string;
  /** A CSS colour. */
  color: string;
  /** none, view, edit or host. */
  role: string;
};

export type RoomGetRolesParams = Record<string, never>;

export type RoomGetRolesResult = {
  /** The removed have the role none. */
  people: {
    /** A public number; 0 for HTTP callers without a token. */
    person: number;
    /** What others see. */
    name: string;
    /** A CSS colour. */
    color: string;
    /** none, view, edit or host. */
    role: string;
  }[];
};

export type RoomDeleteParams = Record<string, never>;

export type RoomDeleteResult = Record<string, never>;

export type RoomListParams = {
  /** Begins after this name. @default "" */
  after?: string;
  /** How many at most. @default 1000 */
  limit?: number;
};

export type RoomListResult = {
  /** By name. */
  rooms: {
    /** Its name. */
    room: string;
    /** What it takes in the store; 0 if it was never edited. */
    bytes: number;
    /** Whether this server has it in memory. */
    loaded: boolean;
    /** Its open sockets on this server. */
    sockets: number;
    /** When it was last stored or unloaded, in seconds since 1970. */
    used?: number;
    /** The bytes that it counts for while it is loaded. */
    memory?: number;
  }[];
  /** If there are more: `after` for the next call. */
  next?: string;
};

export type RoomSetSavingParams = {
  /** With false nothing waits for a disk, and a restart brings back what was stored before. True stores all before it replies. */
  saving: boolean;
};

export type RoomSetSavingResult = {
  /** As it is now. */
  saving: boolean;
};

export type CopyCreateParams = {
  /** Of the pupil or the group. Without it, the caller's. */
  name?: string;
  /** Makes a new one even if the caller's token has one. @default false */
  another?: boolean;
};

export type CopyCreateResult = {
  /** The copy's room. */
  room: string;
  /** Of its pupil or group. */
  name: string;
  /** Lets the rest of a group edit it. */
  edit_key: string;
  /** Only if this room has no host. */
  host_key?: string;
};

export type CopyFindParams = Record<string, never>;

export type CopyFindResult = {
  /** Oldest first. */
  copies: {
    /** The copy's room. */
    room: string;
    /** Of its pupil or group. */
    name: string;
    /** Lets the rest of a group edit it. */
    edit_key: string;
  }[];
};

export type CopyPeersParams = Record<string, never>;

export type CopyPeersResult = {
  /** Oldest first. */
  copies: {
    /** The copy's room. */
    room: string;
    /** Of its pupil or group. */
    name: string;
  }[];
};

export type RoomCopiesParams = Record<string, never>;

export type RoomCopiesResult = {
  /** Oldest first. */
  copies: {
    /** The copy's room. */
    room: string;
    /** Of its pupil or group. */
    name: string;
    /** How many are in it now, but for this room's hosts. */
    people: number;
  }[];
  /** Whether pupils may look at each other's copies. */
  shared: boolean;
};

export type CopiesSendParams = {
  /** From `room.copies`. Without it, all. */
  rooms?: readonly string[];
};

export type CopiesSendResult = {
  /** The rooms for which it worked. */
  sent: string[];
  /** The others. */
  failed: {
    /** The copy's room. */
    room: string;
    /** Why it failed. */
    message: string;
  }[];
};

export type CopiesDeleteParams = {
  /** From `room.copies`. Without it, all. */
  rooms?: readonly string[];
};

export type CopiesDeleteResult = {
  /** The rooms for which it worked. */
  deleted: string[];
  /** The others. */
  failed: {
    /** The copy's room. */
    room: string;
    /** Why it failed. */
    message: string;
  }[];
};

export type CopiesSetParams = {
  /** True lets anyone who has a copy's link look at it. */
  shared: boolean;
};

export type CopiesSetResult = {
  /** Whether pupils may look at each other's copies. */
  shared: boolean;
};

export type SceneGetStartParams = Record<string, never>;

export type SceneGetStartResult = {
  /** Its scene's name. */
  scene: string;
  /** How far it had run. */
  tick: number;
  /** How many objects it has. */
  objects: number;
  /** Whether the world has been built on or set otherwise since. */
  differs: boolean;
};

export type PlotsGetParams = Record<string, never>;

export type PlotsGetResult = {
  /** Oldest first. */
  runs: {
    /** From 1. A reset, a load or a rewind begins the next. */
    run: number;
    /** The name of the scene that ran. */
    scene: string;
    /** One for each quantity. */
    series: {
      /** As `subscribe` takes it. */
      quantity: {
        /** A point's position (m), velocity or speed (m/s); a link's tension (N); an object's angle (°) or angular velocity (°/s); energy (J), momentum (kg·m/s), or angular momentum about [0, 0] (kg·m²/s); the size of the normal force or the friction on an object (N); or pressure (N/m). */
        quantity:
          | 'x'
          | 'y'
          | 'z'
          | 'vx'
          | 'vy'
          | 'vz'
          | 'speed'
          | 'tension'
          | 'angle'
          | 'angular_velocity'
          | 'kinetic'
          | 'potential'
          | 'energy'
          | 'momentum_x'
          | 'momentum_y'
          | 'angular_momentum'
          | 'normal_force'
          | 'friction_force'
          | 'pressure';
        /** The object. Without it, an energy or a momentum is the whole world's. */
        id?: number;
        /** The index of the body's point, 0 if left out. */
        point?: number;
        /** A place in the frame of a body or a ball. Its centre of mass if left out. In m. */
        offset?: [number, number];
        /** For `pressure`: a place in water. Without it, the pressure is that on the bounds. In m. */
        at?: [number, number];
        /** For `normal_force` and `friction_force`: counts only what this object exerts, or with 0 the bounds. */
        other?: number;
        /** The column's name. */
        name?: string;
      };
      /** Its name, as in `columns`. */
      column: string;
      /** Its object's name, or empty. */
      name: string;
      /** Rising. A long run has only every n-th. */
      ticks: number[];
      /** One for each tick, to seven digits. */
      values: number[];
    }[];
  }[];
};

export type RoomGetParams = Record<string, never>;

export type RoomGetResult = {
  /** Its name. */
  room: string;
  /** The caller. */
  you: {
    /** A public number; 0 for HTTP callers without a token. */
    person: number;
    /** What others see. */
    name: string;
    /** A CSS colour. */
    color: string;
    /** none, view, edit or host. */
    role: string;
  };
  /** open, watch or private. */
  access: string;
  /** What editors may do: all, or play. */
  editing: string;
  /** Whether it has keys. */
  has_host: boolean;
  /** Whether it is paused. */
  paused: boolean;
  /** Below 1 in slow motion. */
  speed: number;
  /** The name of the scene that was loaded last. */
  scene: string;
  /** The scene's description, instructions, controls, view and plots. */
  presentation: Record<string, unknown>;
  /** As `world.set` gives them. */
  settings: Record<string, unknown>;
  /** It is too heavy for real time, or in a long `world.step`. */
  slow: boolean;
  /** ok, down (edits are refused) or off (changes are in memory only). */
  storage: string;
  /** Why the room gave up a tick and paused itself, or else empty. */
  halted: string;
  /** The ids of the objects that only a host may change. */
  locked: number[];
  /** Where others can reach this server. */
  urls: string[];
  /** The other sites that may frame and call it. */
  origins: string[];
  /** Who has a socket here and may look. */
  people: {
    /** A public number; 0 for HTTP callers without a token. */
    person: number;
    /** What others see. */
    name: string;
    /** A CSS colour. */
    color: string;
    /** none, view, edit or host. */
    role: string;
  }[];
  /** Only in a copy of a lesson. */
  copy?: {
    /** The room that it was made from. */
    lesson: string;
    /** Of its pupil or group. */
    name: string;
  };
};

export type PersonSetParams = {
  /** What others see. */
  name?: string;
  /** Of the cursor and of held points. */
  color?: string;
};

export type PersonSetResult = {
  /** A public number; 0 for HTTP callers without a token. */
  person: number;
  /** What others see. */
  name: string;
  /** A CSS colour. */
  color: string;
  /** none, view, edit or host. */
  role: string;
};

export type CursorMoveParams = {
  /** Without it, the cursor is hidden. In m. */
  at?: readonly [number, number];
};

export type CursorMoveResult = Record<string, never>;

export type KeyboardSetParams = {
  /** Their names. `[]` lets go of all. */
  keys: readonly string[];
};

export type KeyboardSetResult = {
  /** All that anybody holds now. */
  held: string[];
};

export type ShareQrParams = {
  /** Usually a link. */
  text: string;
};

export type ShareQrResult = {
  /** Modules a side, without the quiet border. */
  size: number;
  /** From the top; 1 is a dark module and 0 a light one. */
  rows: string[];
};

export type PingParams = Record<string, never>;

export type PingResult = Record<string, never>;

export type StreamStartParams = {
  /** Of the stream's format. @default 1 */
  version?: number;
  /** Snapshots a second. @default 60 */
  rate?: 60 | 30 | 15 | 5 | 1;
};

export type StreamStartResult = {
  /** Of the stream's format. */
  version: number;
  /** Snapshots a second, as granted. */
  rate: number;
};

export type StreamStopParams = Record<string, never>;

export type StreamStopResult = Record<string, never>;

export type StreamAckParams = {
  /** How many binary messages this socket has had. */
  received: number;
};

export type StreamAckResult = Record<string, never>;

export type SubscribeParams = {
  /** Sent as rows of the notification `samples`. @default [] */
  quantities?: readonly {
    /** A point's position (m), velocity or speed (m/s); a link's tension (N); an object's angle (°) or angular velocity (°/s); energy (J), momentum (kg·m/s), or angular momentum about [0, 0] (kg·m²/s); the size of the normal force or the friction on an object (N); or pressure (N/m). */
    quantity:
      | 'x'
      | 'y'
      | 'z'
      | 'vx'
      | 'vy'
      | 'vz'
      | 'speed'
      | 'tension'
      | 'angle'
      | 'angular_velocity'
      | 'kinetic'
      | 'potential'
      | 'energy'
      | 'momentum_x'
      | 'momentum_y'
      | 'angular_momentum'
      | 'normal_force'
      | 'friction_force'
      | 'pressure';
    /** The object. Without it, an energy or a momentum is the whole world's. */
    id?: number;
    /** The index of the body's point, 0 if left out. */
    point?: number;
    /** A place in the frame of a body or a ball. Its centre of mass if left out. In m. */
    offset?: readonly [number, number];
    /** For `pressure`: a place in water. Without it, the pressure is that on the bounds. In m. */
    at?: readonly [number, number];
    /** For `normal_force` and `friction_force`: counts only what this object exerts, or with 0 the bounds. */
    other?: number;
    /** The column's name. */
    name?: string;
  }[];
  /** Samples the ticks that are a multiple of this. @default 1 */
  every?: number;
  /** Sent as the notification `event`. Formula events and `tap_stopped` reach every socket anyway. @default [] */
  events?:
    | 'tear'
    | 'break'
    | 'eruption'
    | 'formula'
    | 'formula_error'
    | 'tap_stopped'
    | 'contact'
    | 'spawn'
    | 'remove'
    | readonly (
        | 'tear'
        | 'break'
        | 'eruption'
        | 'formula'
        | 'formula_error'
        | 'tap_stopped'
        | 'contact'
        | 'spawn'
        | 'remove'
      )[];
  /** False also takes quantities that the world cannot give now, which are null until it can. @default true */
  check?: boolean;
  /** Also gives a row at once, and one for the tick that a reset, a load or a rewind arrives at. @default false */
  from_start?: boolean;
};

export type SubscribeResult = {
  /** Names it in `samples` and for `unsubscribe`. */
  subscription: number;
  /** Of each row. */
  columns: string[];
};

export type UnsubscribeParams = {
  /** From `subscribe`. */
  subscription: number;
};

export type UnsubscribeResult = Record<string, never>;

export type Settings = {
  /** Downward acceleration. In m/s². @default 9.81 */
  gravity?: number;
  /** The switch for `gravity`. @default true */
  gravity_enabled?: boolean;
  /** A steady acceleration along x. In m/s². @default 0 */
  wind?: number;
  /** Adds `gust * sin(t - y)` to the wind. In m/s². @default 0 */
  gust?: number;
  /** The switch for `wind` and `gust`. @default true */
  wind_enabled?: boolean;
  /** Gives a drag of `air_density * width * speed² / 2`, and lifts by the weight of the air that is displaced. In kg/m². @default 0 */
  air_density?: number;
  /** How fast that air moves along x. In m/s. @default 0 */
  air_velocity?: number;
  /** Share of velocity kept each tick, whatever the substeps. 1 gives textbook answers. @default 0.995 */
  damping?: number;
  /** Solver steps a tick. @default 32 */
  substeps?: number;
  /** Solver passes a substep. @default 1 */
  iterations?: number;
  /** Share of a link's error corrected each pass. @default 1 */
  stiffness?: number;
  /** Length over rest length at which a link tears, from 1.01. At 0 nothing gives way by itself but a `link` with a `break_force`. @default 2 */
  tear_ratio?: number;
  /** The floor, walls and ceiling. In m. @default [-8,0,8,9] */
  bounds?: readonly [number, number, number, number];
  /** Friction coefficient of the bounds. @default 0.5 */
  friction?: number;
  /** Theirs until something slips. The same as `friction` if null. */
  static_friction?: number | null;
  /** Whether what has come to rest is left out of the solver. @default true */
  sleep?: boolean;
  /** Seeds all randomness. @default 1 */
  seed?: number;
  /** How formula particles are integrated; `rk4` is the accurate one. @default "euler" */
  particle_integrator?: 'euler' | 'rk4';
  /** A formula particle's time step a tick. In s. @default 0.016666666666666666 */
  particle_dt?: number;
  /** The axis that is height for formula particles. @default "y" */
  particle_up?: 'y' | 'z';
  /** Whether formula particles meet the ground. @default true */
  particle_ground?: boolean;
  /** Friction coefficient of that ground. @default 0.2 */
  particle_friction?: number;
  /** To what the stream rounds places, for small things within wide bounds. It is never coarser than if null: 1/4096 of their longer side. In m. */
  stream_step?: number | null;
  /** G in `G m m' / r²`, between balls and bodies. They repel if it is negative. In N·m²/kg². @default 0 */
  attraction?: number;
};

export type Now = {
  /** Its centre of mass. A particle's has three numbers. */
  at: number[];
  /** Of its centre of mass. */
  velocity: number[];
  /** In degrees, not wrapped. It starts at its `angle`, or else at 0. */
  angle: number;
  /** Degrees a second. */
  angular_velocity: number;
};

/** A chain of points, indexed from its start. */
export type RopeFields = {
  /** The object's kind. */
  kind: 'rope';
  /** An id that is not taken. The next automatic one if left out. */
  id?: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked?: boolean;
  /** Its start. Required without `path`. In m. */
  from?: readonly [number, number];
  /** Its end. Required without `path`. In m. */
  to?: readonly [number, number];
  /** Two or more places that it is laid along, in place of `from` and `to`. In m. */
  path?: readonly (readonly [number, number])[];
  /** Its rest length. Longer than `from` to `to`, it starts hanging slack; shorter, it needs `k` and starts stretched. In m. */
  length?: number;
  /** The spring rate of the whole rope. It does not stretch if left out or null. In N/m. */
  k?: number | null;
  /** How many points. Follows from its length if left out. */
  points?: number;
  /** Which ends start pinned. @default "start" */
  pin?: 'start' | 'both' | 'none';
  /** The whole object's. Follows from its size if left out. In kg. */
  mass?: number;
  /** Friction coefficient. A contact has the geometric mean of its two sides. @default 0.5 */
  friction?: number;
  /** The coefficient until it slips. The same as `friction` if left out or null. */
  static_friction?: number | null;
  /** Two objects collide if they share a layer. With none it meets only the bounds. @default [1] */
  layers?: readonly number[];
};

export type RopeState = {
  /** `{at, velocity, angle, angular_velocity}` of its centre of mass at present. */
  now: Now;
  /** `[x, y]` of each point, by index. */
  positions: number[][];
  /** `[vx, vy]` of each point. */
  velocities: number[][];
  /** Indices of the pinned points. */
  pins: number[];
  /** Indices of the erased points, which take part in nothing. */
  erased: number[];
  /** `[i, j, rest length]` of each intact link. */
  links: number[][];
  /** How many connected parts it is in. */
  pieces: number;
  /** Whether it rests, and costs nothing. */
  asleep: boolean;
  /** A soft body's outline before any cut: indices, counter-clockwise. */
  outline?: number[];
  /** Likewise that of each of its pieces, with their cut faces. */
  outlines?: number[][];
};

export type RopeResult = {
  kind: 'rope';
  id: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked: boolean;
  /** Its start. Required without `path`. In m. */
  from: [number, number];
  /** Its end. Required without `path`. In m. */
  to: [number, number];
  /** Two or more places that it is laid along, in place of `from` and `to`. In m. */
  path?: [number, number][];
  /** Its rest length. Longer than `from` to `to`, it starts hanging slack; shorter, it needs `k` and starts stretched. In m. */
  length?: number;
  /** The spring rate of the whole rope. It does not stretch if left out or null. In N/m. */
  k?: number | null;
  /** How many points. Follows from its length if left out. */
  points?: number;
  /** Which ends start pinned. @default "start" */
  pin: 'start' | 'both' | 'none';
  /** The whole object's. Follows from its size if left out. In kg. */
  mass?: number;
  /** Friction coefficient. A contact has the geometric mean of its two sides. @default 0.5 */
  friction: number;
  /** The coefficient until it slips. The same as `friction` if left out or null. */
  static_friction?: number | null;
  /** Two objects collide if they share a layer. With none it meets only the bounds. @default [1] */
  layers: number[];
  /** `{at, velocity, angle, angular_velocity}` of its centre of mass at present. */
  now: Now;
  /** `[x, y]` of each point, by index. */
  positions: number[][];
  /** `[vx, vy]` of each point. */
  velocities: number[][];
  /** Indices of the pinned points. */
  pins: number[];
  /** Indices of the erased points, which take part in nothing. */
  erased: number[];
  /** `[i, j, rest length]` of each intact link. */
  links: number[][];
  /** How many connected parts it is in. */
  pieces: number;
  /** Whether it rests, and costs nothing. */
  asleep: boolean;
  /** A soft body's outline before any cut: indices, counter-clockwise. */
  outline?: number[];
  /** Likewise that of each of its pieces, with their cut faces. */
  outlines?: number[][];
};

/** A grid of points, indexed row by row from the top left. */
export type ClothFields = {
  /** The object's kind. */
  kind: 'cloth';
  /** An id that is not taken. The next automatic one if left out. */
  id?: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked?: boolean;
  /** Its top left corner. In m. */
  from: readonly [number, number];
  /** Its bottom right corner. In m. */
  to: readonly [number, number];
  /** Its turn about its middle at the start. In °. @default 0 */
  angle?: number;
  /** Points across. Follows from its width if left out. */
  columns?: number;
  /** Points down. Follows from its height if left out. */
  rows?: number;
  /** Which top points start pinned. A number n pins every n-th, starting with the first. `left` pins the first column, as for a flag. @default "corners" */
  pin?: 'corners' | 'edge' | 'none' | 'left' | number;
  /** Whether it has diagonal links. @default true */
  shear?: boolean;
  /** The share of its area that it keeps when crushed. 0 lets it lie flat and fold over itself. @default 0.2 */
  bulk?: number;
  /** The whole object's. Follows from its size if left out. In kg. */
  mass?: number;
  /** Friction coefficient. A contact has the geometric mean of its two sides. @default 0.5 */
  friction?: number;
  /** The coefficient until it slips. The same as `friction` if left out or null. */
  static_friction?: number | null;
  /** Two objects collide if they share a layer. With none it meets only the bounds. @default [1] */
  layers?: readonly number[];
};

export type ClothState = {
  /** `{at, velocity, angle, angular_velocity}` of its centre of mass at present. */
  now: Now;
  /** `[x, y]` of each point, by index. */
  positions: number[][];
  /** `[vx, vy]` of each point. */
  velocities: number[][];
  /** Indices of the pinned points. */
  pins: number[];
  /** Indices of the erased points, which take part in nothing. */
  erased: number[];
  /** `[i, j, rest length]` of each intact link. */
  links: number[][];
  /** How many connected parts it is in. */
  pieces: number;
  /** Whether it rests, and costs nothing. */
  asleep: boolean;
  /** A soft body's outline before any cut: indices, counter-clockwise. */
  outline?: number[];
  /** Likewise that of each of its pieces, with their cut faces. */
  outlines?: number[][];
};

export type ClothResult = {
  kind: 'cloth';
  id: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked: boolean;
  /** Its top left corner. In m. */
  from: [number, number];
  /** Its bottom right corner. In m. */
  to: [number, number];
  /** Its turn about its middle at the start. In °. @default 0 */
  angle: number;
  /** Points across. Follows from its width if left out. */
  columns?: number;
  /** Points down. Follows from its height if left out. */
  rows?: number;
  /** Which top points start pinned. A number n pins every n-th, starting with the first. `left` pins the first column, as for a flag. @default "corners" */
  pin: 'corners' | 'edge' | 'none' | 'left' | number;
  /** Whether it has diagonal links. @default true */
  shear: boolean;
  /** The share of its area that it keeps when crushed. 0 lets it lie flat and fold over itself. @default 0.2 */
  bulk: number;
  /** The whole object's. Follows from its size if left out. In kg. */
  mass?: number;
  /** Friction coefficient. A contact has the geometric mean of its two sides. @default 0.5 */
  friction: number;
  /** The coefficient until it slips. The same as `friction` if left out or null. */
  static_friction?: number | null;
  /** Two objects collide if they share a layer. With none it meets only the bounds. @default [1] */
  layers: number[];
  /** `{at, velocity, angle, angular_velocity}` of its centre of mass at present. */
  now: Now;
  /** `[x, y]` of each point, by index. */
  positions: number[][];
  /** `[vx, vy]` of each point. */
  velocities: number[][];
  /** Indices of the pinned points. */
  pins: number[];
  /** Indices of the erased points, which take part in nothing. */
  erased: number[];
  /** `[i, j, rest length]` of each intact link. */
  links: number[][];
  /** How many connected parts it is in. */
  pieces: number;
  /** Whether it rests, and costs nothing. */
  asleep: boolean;
  /** A soft body's outline before any cut: indices, counter-clockwise. */
  outline?: number[];
  /** Likewise that of each of its pieces, with their cut faces. */
  outlines?: number[][];
};

/** A jelly that squashes, wobbles and comes back to shape. Its outline's points come first. */
export type SoftBodyFields = {
  /** The object's kind. */
  kind: 'soft_body';
  /** An id that is not taken. The next automatic one if left out. */
  id?: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked?: boolean;
  /** Its centre at the start, or the origin of its `points`. In m. */
  at: readonly [number, number];
  /** Its turn about `at` at the start. In °. @default 0 */
  angle?: number;
  /** Its shape. @default "blob" */
  shape?: 'blob' | 'box' | 'polygon';
  /** A blob's radius. In m. @default 0.5 */
  radius?: number;
  /** A box's size. In m. @default [1,1] */
  size?: readonly [number, number];
  /** A polygon's corners about `at`, either way round. Its edges must not cross. In m. @default [] */
  points?: readonly (readonly [number, number])[];
  /** Its velocity at the start, or when it was last set. In m/s. @default [0,0] */
  velocity?: readonly [number, number];
  /** The whole object's. Follows from its size if left out. In kg. */
  mass?: number;
  /** From 0, firm rubber, to 1, a sloppy jelly. @default 0.5 */
  softness?: number;
  /** Share of speed kept in a bounce. With more it also wobbles for longer. @default 0.3 */
  restitution?: number;
  /** Friction coefficient. A contact has the geometric mean of its two sides. @default 0.5 */
  friction?: number;
  /** The coefficient until it slips. The same as `friction` if left out or null. */
  static_friction?: number | null;
  /** Two objects collide if they share a layer. With none it meets only the bounds. @default [1] */
  layers?: readonly number[];
  /** Where it is cut through: `[from, to]` of each cut, in its own frame. `tear` adds to them. In m. @default [] */
  cuts?: readonly (readonly (readonly [number, number])[])[];
};

export type SoftBodyState = {
  /** `{at, velocity, angle, angular_velocity}` of its centre of mass at present. */
  now: Now;
  /** `[x, y]` of each point, by index. */
  positions: number[][];
  /** `[vx, vy]` of each point. */
  velocities: number[][];
  /** Indices of the pinned points. */
  pins: number[];
  /** Indices of the erased points, which take part in nothing. */
  erased: number[];
  /** `[i, j, rest length]` of each intact link. */
  links: number[][];
  /** How many connected parts it is in. */
  pieces: number;
  /** Whether it rests, and costs nothing. */
  asleep: boolean;
  /** A soft body's outline before any cut: indices, counter-clockwise. */
  outline?: number[];
  /** Likewise that of each of its pieces, with their cut faces. */
  outlines?: number[][];
};

export type SoftBodyResult = {
  kind: 'soft_body';
  id: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked: boolean;
  /** Its centre at the start, or the origin of its `points`. In m. */
  at: [number, number];
  /** Its turn about `at` at the start. In °. @default 0 */
  angle: number;
  /** Its shape. @default "blob" */
  shape: 'blob' | 'box' | 'polygon';
  /** A blob's radius. In m. @default 0.5 */
  radius: number;
  /** A box's size. In m. @default [1,1] */
  size: [number, number];
  /** A polygon's corners about `at`, either way round. Its edges must not cross. In m. @default [] */
  points: [number, number][];
  /** Its velocity at the start, or when it was last set. In m/s. @default [0,0] */
  velocity: [number, number];
  /** The whole object's. Follows from its size if left out. In kg. */
  mass?: number;
  /** From 0, firm rubber, to 1, a sloppy jelly. @default 0.5 */
  softness: number;
  /** Share of speed kept in a bounce. With more it also wobbles for longer. @default 0.3 */
  restitution: number;
  /** Friction coefficient. A contact has the geometric mean of its two sides. @default 0.5 */
  friction: number;
  /** The coefficient until it slips. The same as `friction` if left out or null. */
  static_friction?: number | null;
  /** Two objects collide if they share a layer. With none it meets only the bounds. @default [1] */
  layers: number[];
  /** Where it is cut through: `[from, to]` of each cut, in its own frame. `tear` adds to them. In m. @default [] */
  cuts: [number, number][][];
  /** `{at, velocity, angle, angular_velocity}` of its centre of mass at present. */
  now: Now;
  /** `[x, y]` of each point, by index. */
  positions: number[][];
  /** `[vx, vy]` of each point. */
  velocities: number[][];
  /** Indices of the pinned points. */
  pins: number[];
  /** Indices of the erased points, which take part in nothing. */
  erased: number[];
  /** `[i, j, rest length]` of each intact link. */
  links: number[][];
  /** How many connected parts it is in. */
  pieces: number;
  /** Whether it rests, and costs nothing. */
  asleep: boolean;
  /** A soft body's outline before any cut: indices, counter-clockwise. */
  outline?: number[];
  /** Likewise that of each of its pieces, with their cut faces. */
  outlines?: number[][];
};

/** One point with a radius. */
export type BallFields = {
  /** The object's kind. */
  kind: 'ball';
  /** An id that is not taken. The next automatic one if left out. */
  id?: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked?: boolean;
  /** Its centre at the start, or when it was last set. In m. */
  at: readonly [number, number];
  /** Its radius. In m. @default 0.2 */
  radius?: number;
  /** Its velocity at the start, or when it was last set. In m/s. @default [0,0] */
  velocity?: readonly [number, number];
  /** The whole object's. Follows from its size if left out. In kg. */
  mass?: number;
  /** Share of speed kept in a bounce. A contact has the greater of its two sides. @default 0.4 */
  restitution?: number;
  /** Friction coefficient. A contact has the geometric mean of its two sides. @default 0.5 */
  friction?: number;
  /** Whether it is fixed in place. @default false */
  pinned?: boolean;
  /** The coefficient until it slips. The same as `friction` if left out or null. */
  static_friction?: number | null;
  /** Two objects collide if they share a layer. With none it meets only the bounds. @default [1] */
  layers?: readonly number[];
  /** Whether it turns, like a solid disc. If not, it slides. @default false */
  rolls?: boolean;
  /** Its spin at the start, or when it was last set. In °/s. @default 0 */
  angular_velocity?: number;
};

export type BallState = {
  /** `{at, velocity, angle, angular_velocity}` of its centre of mass at present. */
  now: Now;
  /** `[x, y]` of each point, by index. */
  positions: number[][];
  /** `[vx, vy]` of each point. */
  velocities: number[][];
  /** Indices of the pinned points. */
  pins: number[];
  /** Indices of the erased points, which take part in nothing. */
  erased: number[];
  /** `[i, j, rest length]` of each intact link. */
  links: number[][];
  /** How many connected parts it is in. */
  pieces: number;
  /** Whether it rests, and costs nothing. */
  asleep: boolean;
  /** A soft body's outline before any cut: indices, counter-clockwise. */
  outline?: number[];
  /** Likewise that of each of its pieces, with their cut faces. */
  outlines?: number[][];
};

export type BallResult = {
  kind: 'ball';
  id: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked: boolean;
  /** Its centre at the start, or when it was last set. In m. */
  at: [number, number];
  /** Its radius. In m. @default 0.2 */
  radius: number;
  /** Its velocity at the start, or when it was last set. In m/s. @default [0,0] */
  velocity: [number, number];
  /** The whole object's. Follows from its size if left out. In kg. */
  mass?: number;
  /** Share of speed kept in a bounce. A contact has the greater of its two sides. @default 0.4 */
  restitution: number;
  /** Friction coefficient. A contact has the geometric mean of its two sides. @default 0.5 */
  friction: number;
  /** Whether it is fixed in place. @default false */
  pinned: boolean;
  /** The coefficient until it slips. The same as `friction` if left out or null. */
  static_friction?: number | null;
  /** Two objects collide if they share a layer. With none it meets only the bounds. @default [1] */
  layers: number[];
  /** Whether it turns, like a solid disc. If not, it slides. @default false */
  rolls: boolean;
  /** Its spin at the start, or when it was last set. In °/s. @default 0 */
  angular_velocity: number;
  /** `{at, velocity, angle, angular_velocity}` of its centre of mass at present. */
  now: Now;
  /** `[x, y]` of each point, by index. */
  positions: number[][];
  /** `[vx, vy]` of each point. */
  velocities: number[][];
  /** Indices of the pinned points. */
  pins: number[];
  /** Indices of the erased points, which take part in nothing. */
  erased: number[];
  /** `[i, j, rest length]` of each intact link. */
  links: number[][];
  /** How many connected parts it is in. */
  pieces: number;
  /** Whether it rests, and costs nothing. */
  asleep: boolean;
  /** A soft body's outline before any cut: indices, counter-clockwise. */
  outline?: number[];
  /** Likewise that of each of its pieces, with their cut faces. */
  outlines?: number[][];
};

/** Something that keeps its shape and turns: a box, capsule, disc, polygon or compound. */
export type BodyFields = {
  /** The object's kind. */
  kind: 'body';
  /** An id that is not taken. The next automatic one if left out. */
  id?: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked?: boolean;
  /** The origin of its frame at the start, or when it was last set. In m. */
  at: readonly [number, number];
  /** Its turn about `at` at the start, or when it was last set. In °. @default 0 */
  angle?: number;
  /** Its shape. @default "box" */
  shape?: 'box' | 'capsule' | 'disc' | 'polygon' | 'compound';
  /** A box's or a capsule's size. A capsule's shorter sides are round. In m. @default [1,1] */
  size?: readonly [number, number];
  /** A disc's radius. In m. @default 0.5 */
  radius?: number;
  /** A polygon's corners about `at`, either way round. Its edges must not cross. In m. @default [] */
  points?: readonly (readonly [number, number])[];
  /** The outlines of a polygon's holes, each like `points`. In m. @default [] */
  holes?: readonly (readonly (readonly [number, number])[])[];
  /** A compound's shapes. Where they overlap, each has its own weight. @default [] */
  parts?: readonly {
    /** Its place in the body's frame. In m. @default [0,0] */
    at?: readonly [number, number];
    /** Its turn in the body's frame. In °. @default 0 */
    angle?: number;
    /** Its shape. @default "box" */
    shape?: 'box' | 'capsule' | 'disc' | 'polygon';
    /** A box's or a capsule's size. In m. @default [1,1] */
    size?: readonly [number, number];
    /** A disc's radius. In m. @default 0.5 */
    radius?: number;
    /** A polygon's corners about `at`, either way round. Its edges must not cross. In m. @default [] */
    points?: readonly (readonly [number, number])[];
    /** The outlines of a polygon's holes, each like `points`. In m. @default [] */
    holes?: readonly (readonly (readonly [number, number])[])[];
    /** A CSS colour. The body's if left out or empty. */
    color?: string;
    /** How dense it is against the other parts. The body's `density` is their mean. @default 1 */
    relative_density?: number;
  }[];
  /** Give this or `density`. In kg. */
  mass?: number | null;
  /** Its mass over its area. In kg/m². @default 5 */
  density?: number | null;
  /** About its centre of mass. Follows from its shape and mass if left out or null. In kg·m². */
  inertia?: number | null;
  /** Its velocity at the start, or when it was last set. In m/s. @default [0,0] */
  velocity?: readonly [number, number];
  /** Its spin at the start, or when it was last set. In °/s. @default 0 */
  angular_velocity?: number;
  /** Friction coefficient. A contact has the geometric mean of its two sides. @default 0.5 */
  friction?: number;
  /** The coefficient until it slips. The same as `friction` if left out or null. */
  static_friction?: number | null;
  /** Share of speed kept in a bounce. A contact has the greater of its two sides. @default 0 */
  restitution?: number;
  /** Nothing pushes it, and it keeps the `velocity` and `angular_velocity` that it is given. @default false */
  fixed?: boolean;
  /** Two objects collide if they share a layer. With none it meets only the bounds. @default [1] */
  layers?: readonly number[];
};

export type BodyState = {
  /** `{at, velocity, angle, angular_velocity}` of its centre of mass at present. */
  now: Now;
  /** As given, or as it follows. */
  mass: number;
  /** Likewise. */
  density: number;
  /** Likewise. */
  inertia: number;
  /** The `offset` of each pin. */
  pins: number[][];
  /** Whether it rests, and costs nothing. */
  asleep: boolean;
};

export type BodyResult = {
  kind: 'body';
  id: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked: boolean;
  /** The origin of its frame at the start, or when it was last set. In m. */
  at: [number, number];
  /** Its turn about `at` at the start, or when it was last set. In °. @default 0 */
  angle: number;
  /** Its shape. @default "box" */
  shape: 'box' | 'capsule' | 'disc' | 'polygon' | 'compound';
  /** A box's or a capsule's size. A capsule's shorter sides are round. In m. @default [1,1] */
  size: [number, number];
  /** A disc's radius. In m. @default 0.5 */
  radius: number;
  /** A polygon's corners about `at`, either way round. Its edges must not cross. In m. @default [] */
  points: [number, number][];
  /** The outlines of a polygon's holes, each like `points`. In m. @default [] */
  holes: [number, number][][];
  /** A compound's shapes. Where they overlap, each has its own weight. @default [] */
  parts: {
    /** Its place in the body's frame. In m. @default [0,0] */
    at?: [number, number];
    /** Its turn in the body's frame. In °. @default 0 */
    angle?: number;
    /** Its shape. @default "box" */
    shape?: 'box' | 'capsule' | 'disc' | 'polygon';
    /** A box's or a capsule's size. In m. @default [1,1] */
    size?: [number, number];
    /** A disc's radius. In m. @default 0.5 */
    radius?: number;
    /** A polygon's corners about `at`, either way round. Its edges must not cross. In m. @default [] */
    points?: [number, number][];
    /** The outlines of a polygon's holes, each like `points`. In m. @default [] */
    holes?: [number, number][][];
    /** A CSS colour. The body's if left out or empty. */
    color?: string;
    /** How dense it is against the other parts. The body's `density` is their mean. @default 1 */
    relative_density?: number;
  }[];
  /** As given, or as it follows. */
  mass: number;
  /** Likewise. */
  density: number;
  /** Likewise. */
  inertia: number;
  /** Its velocity at the start, or when it was last set. In m/s. @default [0,0] */
  velocity: [number, number];
  /** Its spin at the start, or when it was last set. In °/s. @default 0 */
  angular_velocity: number;
  /** Friction coefficient. A contact has the geometric mean of its two sides. @default 0.5 */
  friction: number;
  /** The coefficient until it slips. The same as `friction` if left out or null. */
  static_friction?: number | null;
  /** Share of speed kept in a bounce. A contact has the greater of its two sides. @default 0 */
  restitution: number;
  /** Nothing pushes it, and it keeps the `velocity` and `angular_velocity` that it is given. @default false */
  fixed: boolean;
  /** Two objects collide if they share a layer. With none it meets only the bounds. @default [1] */
  layers: number[];
  /** `{at, velocity, angle, angular_velocity}` of its centre of mass at present. */
  now: Now;
  /** The `offset` of each pin. */
  pins: number[][];
  /** Whether it rests, and costs nothing. */
  asleep: boolean;
};

/** A disc that nothing pushes. */
export type CircleFields = {
  /** The object's kind. */
  kind: 'circle';
  /** An id that is not taken. The next automatic one if left out. */
  id?: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked?: boolean;
  /** Its centre. In m. */
  at: readonly [number, number];
  /** Its radius. In m. */
  radius: number;
  /** Friction coefficient. A contact has the geometric mean of its two sides. @default 0.5 */
  friction?: number;
  /** The coefficient until it slips. The same as `friction` if left out or null. */
  static_friction?: number | null;
  /** Two objects collide if they share a layer. With none it meets only the bounds. @default [1] */
  layers?: readonly number[];
  /** It moves steadily, and nothing stops it. In m/s. @default [0,0] */
  velocity?: readonly [number, number];
  /** It turns steadily about its centre. In °/s. @default 0 */
  angular_velocity?: number;
};

export type CircleResult = {
  kind: 'circle';
  id: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked: boolean;
  /** Its centre. In m. */
  at: [number, number];
  /** Its radius. In m. */
  radius: number;
  /** Friction coefficient. A contact has the geometric mean of its two sides. @default 0.5 */
  friction: number;
  /** The coefficient until it slips. The same as `friction` if left out or null. */
  static_friction?: number | null;
  /** Two objects collide if they share a layer. With none it meets only the bounds. @default [1] */
  layers: number[];
  /** It moves steadily, and nothing stops it. In m/s. @default [0,0] */
  velocity: [number, number];
  /** It turns steadily about its centre. In °/s. @default 0 */
  angular_velocity: number;
};

/** A rectangle that nothing pushes. */
export type BoxFields = {
  /** The object's kind. */
  kind: 'box';
  /** An id that is not taken. The next automatic one if left out. */
  id?: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked?: boolean;
  /** Its centre. In m. */
  at: readonly [number, number];
  /** Its size. In m. */
  size: readonly [number, number];
  /** Its turn, counter-clockwise. In °. @default 0 */
  angle?: number;
  /** Friction coefficient. A contact has the geometric mean of its two sides. @default 0.5 */
  friction?: number;
  /** The coefficient until it slips. The same as `friction` if left out or null. */
  static_friction?: number | null;
  /** Two objects collide if they share a layer. With none it meets only the bounds. @default [1] */
  layers?: readonly number[];
  /** It moves steadily, and nothing stops it. In m/s. @default [0,0] */
  velocity?: readonly [number, number];
  /** It turns steadily about its centre. In °/s. @default 0 */
  angular_velocity?: number;
};

export type BoxResult = {
  kind: 'box';
  id: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked: boolean;
  /** Its centre. In m. */
  at: [number, number];
  /** Its size. In m. */
  size: [number, number];
  /** Its turn, counter-clockwise. In °. @default 0 */
  angle: number;
  /** Friction coefficient. A contact has the geometric mean of its two sides. @default 0.5 */
  friction: number;
  /** The coefficient until it slips. The same as `friction` if left out or null. */
  static_friction?: number | null;
  /** Two objects collide if they share a layer. With none it meets only the bounds. @default [1] */
  layers: number[];
  /** It moves steadily, and nothing stops it. In m/s. @default [0,0] */
  velocity: [number, number];
  /** It turns steadily about its centre. In °/s. @default 0 */
  angular_velocity: number;
};

/** A thick segment that nothing pushes. */
export type RampFields = {
  /** The object's kind. */
  kind: 'ramp';
  /** An id that is not taken. The next automatic one if left out. */
  id?: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked?: boolean;
  /** One end. In m. */
  from: readonly [number, number];
  /** The other end. In m. */
  to: readonly [number, number];
  /** Its thickness. In m. @default 0.1 */
  thickness?: number;
  /** Friction coefficient. A contact has the geometric mean of its two sides. @default 0.5 */
  friction?: number;
  /** The coefficient until it slips. The same as `friction` if left out or null. */
  static_friction?: number | null;
  /** Two objects collide if they share a layer. With none it meets only the bounds. @default [1] */
  layers?: readonly number[];
  /** It moves steadily, and nothing stops it. In m/s. @default [0,0] */
  velocity?: readonly [number, number];
  /** It turns steadily about its centre. In °/s. @default 0 */
  angular_velocity?: number;
};

export type RampResult = {
  kind: 'ramp';
  id: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked: boolean;
  /** One end. In m. */
  from: [number, number];
  /** The other end. In m. */
  to: [number, number];
  /** Its thickness. In m. @default 0.1 */
  thickness: number;
  /** Friction coefficient. A contact has the geometric mean of its two sides. @default 0.5 */
  friction: number;
  /** The coefficient until it slips. The same as `friction` if left out or null. */
  static_friction?: number | null;
  /** Two objects collide if they share a layer. With none it meets only the bounds. @default [1] */
  layers: number[];
  /** It moves steadily, and nothing stops it. In m/s. @default [0,0] */
  velocity: [number, number];
  /** It turns steadily about its centre. In °/s. @default 0 */
  angular_velocity: number;
};

/** A rod, string or spring between two points. It goes when either end's object does. */
export type LinkFields = {
  /** The object's kind. */
  kind: 'link';
  /** An id that is not taken. The next automatic one if left out. */
  id?: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked?: boolean;
  /** One end. */
  a: {
    /** A rope, cloth, soft body, ball or body. Give this or `at`. */
    id?: number;
    /** With `id`: the point's index, 0 if left out. */
    point?: number;
    /** With the `id` of a body or a ball: a place in its own frame. Its centre of mass if left out. In m. */
    offset?: readonly [number, number];
    /** Takes the point nearest to here, or this very place on a body. In m. */
    at?: readonly [number, number];
    /** With `at`: how far to look, 0.3 if left out. In m. */
    radius?: number;
  };
  /** The other end. */
  b: {
    /** A rope, cloth, soft body, ball or body. Give this or `at`. */
    id?: number;
    /** With `id`: the point's index, 0 if left out. */
    point?: number;
    /** With the `id` of a body or a ball: a place in its own frame. Its centre of mass if left out. In m. */
    offset?: readonly [number, number];
    /** Takes the point nearest to here, or this very place on a body. In m. */
    at?: readonly [number, number];
    /** With `at`: how far to look, 0.3 if left out. In m. */
    radius?: number;
  };
  /** A rod keeps its length, a string may go slack, a spring obeys Hooke's law. @default "rod" */
  type?: 'rod' | 'string' | 'spring';
  /** A spring's rate. In N/m. @default 100 */
  k?: number;
  /** Its rest length. The distance between its ends if left out. In m. */
  length?: number;
  /** The force that breaks it. None if left out or null. In N. */
  break_force?: number | null;
  /** A spring also resists with this force for each m/s at which its length changes. In N·s/m. @default 0 */
  damper?: number;
  /** It collides, as a beam. @default false */
  solid?: boolean;
  /** A formula for its rest length, as a muscle, in place of `length`. None if left out, null or 0. In m. */
  drive?: string | number | null;
  /** Two objects collide if they share a layer. With none it meets only the bounds. @default [1] */
  layers?: readonly number[];
};

export type LinkState = {
  /** The force along it in newtons, positive when it is pulled. */
  tension: number;
  /** Whether it has broken or been cut. */
  broken: boolean;
};

export type LinkResult = {
  kind: 'link';
  id: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked: boolean;
  /** One end. */
  a: {
    /** A rope, cloth, soft body, ball or body. Give this or `at`. */
    id?: number;
    /** With `id`: the point's index, 0 if left out. */
    point?: number;
    /** With the `id` of a body or a ball: a place in its own frame. Its centre of mass if left out. In m. */
    offset?: [number, number];
    /** Takes the point nearest to here, or this very place on a body. In m. */
    at?: [number, number];
    /** With `at`: how far to look, 0.3 if left out. In m. */
    radius?: number;
  };
  /** The other end. */
  b: {
    /** A rope, cloth, soft body, ball or body. Give this or `at`. */
    id?: number;
    /** With `id`: the point's index, 0 if left out. */
    point?: number;
    /** With the `id` of a body or a ball: a place in its own frame. Its centre of mass if left out. In m. */
    offset?: [number, number];
    /** Takes the point nearest to here, or this very place on a body. In m. */
    at?: [number, number];
    /** With `at`: how far to look, 0.3 if left out. In m. */
    radius?: number;
  };
  /** A rod keeps its length, a string may go slack, a spring obeys Hooke's law. @default "rod" */
  type: 'rod' | 'string' | 'spring';
  /** A spring's rate. In N/m. @default 100 */
  k: number;
  /** Its rest length. The distance between its ends if left out. In m. */
  length?: number;
  /** The force that breaks it. None if left out or null. In N. */
  break_force?: number | null;
  /** A spring also resists with this force for each m/s at which its length changes. In N·s/m. @default 0 */
  damper: number;
  /** It collides, as a beam. @default false */
  solid: boolean;
  /** A formula for its rest length, as a muscle, in place of `length`. None if left out, null or 0. In m. */
  drive?: string | number | null;
  /** Two objects collide if they share a layer. With none it meets only the bounds. @default [1] */
  layers: number[];
  /** The force along it in newtons, positive when it is pulled. */
  tension: number;
  /** Whether it has broken or been cut. */
  broken: boolean;
};

/** A hinge, slider, weld, pulley or gear between two things, which then do not collide. It goes when either does. */
export type JointFields = {
  /** The object's kind. */
  kind: 'joint';
  /** An id that is not taken. The next automatic one if left out. */
  id?: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked?: boolean;
  /** A hinge lets `a` turn, a slider lets it move along a line, and a weld does neither. A pulley hangs `a` and `b` on one string, and a gear couples two hinges. @default "hinge" */
  type?: 'hinge' | 'slider' | 'weld' | 'pulley' | 'gear';
  /** A body, a ball or a point; for a gear, a hinge. */
  a:
    | number
    | {
        /** A rope, cloth, soft body, ball or body. Give this or `at`. */
        id?: number;
        /** With `id`: the point's index, 0 if left out. */
        point?: number;
        /** With the `id` of a body or a ball: a place in its own frame. Its centre of mass if left out. In m. */
        offset?: readonly [number, number];
        /** Takes the point nearest to here, or this very place on a body. In m. */
        at?: readonly [number, number];
        /** With `at`: how far to look, 0.3 if left out. In m. */
        radius?: number;
      };
  /** Likewise. The world if it is left out or is a shape. */
  b?:
    | number
    | {
        /** A rope, cloth, soft body, ball or body. Give this or `at`. */
        id?: number;
        /** With `id`: the point's index, 0 if left out. */
        point?: number;
        /** With the `id` of a body or a ball: a place in its own frame. Its centre of mass if left out. In m. */
        offset?: readonly [number, number];
        /** Takes the point nearest to here, or this very place on a body. In m. */
        at?: readonly [number, number];
        /** With `at`: how far to look, 0.3 if left out. In m. */
        radius?: number;
      };
  /** Where it is when it is made. If left out, at a point that `a` or `b` names, or else at the centre of `a`. In m. */
  at?: readonly [number, number];
  /** A slider's direction when it is made, which turns with `b`. Along x if left out. */
  axis?: readonly [number, number];
  /** Where a pulley's string turns, over `a` and `b`. In m. */
  over?: readonly [readonly [number, number], readonly [number, number]];
  /** In a gear or a pulley, how far `a` goes back as `b` goes on by one. 1 if left out; a gear's hinges turn the same way if it is negative. */
  ratio?: number;
  /** Of a hinge's or a slider's `position`, in degrees or metres. */
  limits?: readonly [number, number] | null;
  /** Of `a` against `b`, in °/s or m/s: a number or a formula. @default 0 */
  motor_speed?: string | number;
  /** The motor's greatest torque or force, in N·m or N. At 0 it is off. @default 0 */
  motor_max?: number;
  /** With these the motor runs only while one is held. */
  keys?: {
    /** It acts while this key is held, such as "d", "ArrowRight" or "Space". */
    forward?: string;
    /** It acts in reverse while this key is held. */
    back?: string;
  } | null;
  /** Whether a motor with `keys` holds still between presses, or coasts. If left out or null, only a hinge without `limits` coasts. */
  brake?: boolean | null;
  /** The force that breaks it, or for a gear the torque. None if left out or null. In N. */
  break_force?: number | null;
  /** How `a` stood when the joint was made, so that a file makes the same joint. As it stands now if left out. */
  pose_a?: {
    /** Where it was. In m. */
    at?: readonly [number, number];
    /** How it was turned. In °. */
    angle?: number;
  };
  /** Likewise for `b`. */
  pose_b?: {
    /** Where it was. In m. */
    at?: readonly [number, number];
    /** How it was turned. In °. */
    angle?: number;
  };
};

export type JointState = {
  /** Of `a` against `b`, in degrees or metres since it was made. A pulley's is the string let out to `a`, and a gear's is that of its hinge `a`. */
  position: number;
  /** `[x, y]` on `a` in newtons, as the mean over the last tick. */
  force: number[];
  /** Likewise in newton metres, from a motor, a limit, a weld or a gear. */
  torque: number;
  /** Whether it has broken. */
  broken: boolean;
};

export type JointResult = {
  kind: 'joint';
  id: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked: boolean;
  /** A hinge lets `a` turn, a slider lets it move along a line, and a weld does neither. A pulley hangs `a` and `b` on one string, and a gear couples two hinges. @default "hinge" */
  type: 'hinge' | 'slider' | 'weld' | 'pulley' | 'gear';
  /** A body, a ball or a point; for a gear, a hinge. */
  a:
    | number
    | {
        /** A rope, cloth, soft body, ball or body. Give this or `at`. */
        id?: number;
        /** With `id`: the point's index, 0 if left out. */
        point?: number;
        /** With the `id` of a body or a ball: a place in its own frame. Its centre of mass if left out. In m. */
        offset?: [number, number];
        /** Takes the point nearest to here, or this very place on a body. In m. */
        at?: [number, number];
        /** With `at`: how far to look, 0.3 if left out. In m. */
        radius?: number;
      };
  /** Likewise. The world if it is left out or is a shape. */
  b?:
    | number
    | {
        /** A rope, cloth, soft body, ball or body. Give this or `at`. */
        id?: number;
        /** With `id`: the point's index, 0 if left out. */
        point?: number;
        /** With the `id` of a body or a ball: a place in its own frame. Its centre of mass if left out. In m. */
        offset?: [number, number];
        /** Takes the point nearest to here, or this very place on a body. In m. */
        at?: [number, number];
        /** With `at`: how far to look, 0.3 if left out. In m. */
        radius?: number;
      };
  /** Where it is when it is made. If left out, at a point that `a` or `b` names, or else at the centre of `a`. In m. */
  at?: [number, number];
  /** A slider's direction when it is made, which turns with `b`. Along x if left out. */
  axis?: [number, number];
  /** Where a pulley's string turns, over `a` and `b`. In m. */
  over?: [[number, number], [number, number]];
  /** In a gear or a pulley, how far `a` goes back as `b` goes on by one. 1 if left out; a gear's hinges turn the same way if it is negative. */
  ratio?: number;
  /** Of a hinge's or a slider's `position`, in degrees or metres. */
  limits?: [number, number] | null;
  /** Of `a` against `b`, in °/s or m/s: a number or a formula. @default 0 */
  motor_speed: string | number;
  /** The motor's greatest torque or force, in N·m or N. At 0 it is off. @default 0 */
  motor_max: number;
  /** With these the motor runs only while one is held. */
  keys?: {
    /** It acts while this key is held, such as "d", "ArrowRight" or "Space". */
    forward?: string;
    /** It acts in reverse while this key is held. */
    back?: string;
  } | null;
  /** Whether a motor with `keys` holds still between presses, or coasts. If left out or null, only a hinge without `limits` coasts. */
  brake?: boolean | null;
  /** The force that breaks it, or for a gear the torque. None if left out or null. In N. */
  break_force?: number | null;
  /** How `a` stood when the joint was made, so that a file makes the same joint. As it stands now if left out. */
  pose_a?: {
    /** Where it was. In m. */
    at?: [number, number];
    /** How it was turned. In °. */
    angle?: number;
  };
  /** Likewise for `b`. */
  pose_b?: {
    /** Where it was. In m. */
    at?: [number, number];
    /** How it was turned. In °. */
    angle?: number;
  };
  /** Of `a` against `b`, in degrees or metres since it was made. A pulley's is the string let out to `a`, and a gear's is that of its hinge `a`. */
  position: number;
  /** `[x, y]` on `a` in newtons, as the mean over the last tick. */
  force: number[];
  /** Likewise in newton metres, from a motor, a limit, a weld or a gear. */
  torque: number;
  /** Whether it has broken. */
  broken: boolean;
};

/** A force and a torque on one point, such as a thruster's. It goes when that object does. */
export type ForceFields = {
  /** The object's kind. */
  kind: 'force';
  /** An id that is not taken. The next automatic one if left out. */
  id?: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked?: boolean;
  /** The point that it acts on. */
  on: {
    /** A rope, cloth, soft body, ball or body. Give this or `at`. */
    id?: number;
    /** With `id`: the point's index, 0 if left out. */
    point?: number;
    /** With the `id` of a body or a ball: a place in its own frame. Its centre of mass if left out. In m. */
    offset?: readonly [number, number];
    /** Takes the point nearest to here, or this very place on a body. In m. */
    at?: readonly [number, number];
    /** With `at`: how far to look, 0.3 if left out. In m. */
    radius?: number;
  };
  /** A formula for the force along x. It reads the point's place and velocity, and the whole object's mass `m`. In N. @default "" */
  fx?: string | number;
  /** Likewise along y. In N. @default "" */
  fy?: string | number;
  /** Likewise for a torque, counter-clockwise. A ball feels it only if it rolls. In N·m. @default "" */
  torque?: string | number;
  /** Whether `fx` and `fy` turn with the object. @default false */
  local?: boolean;
  /** With these it acts only while one is held. */
  keys?: {
    /** It acts while this key is held, such as "d", "ArrowRight" or "Space". */
    forward?: string;
    /** It acts in reverse while this key is held. */
    back?: string;
  } | null;
};

export type ForceResult = {
  kind: 'force';
  id: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked: boolean;
  /** The point that it acts on. */
  on: {
    /** A rope, cloth, soft body, ball or body. Give this or `at`. */
    id?: number;
    /** With `id`: the point's index, 0 if left out. */
    point?: number;
    /** With the `id` of a body or a ball: a place in its own frame. Its centre of mass if left out. In m. */
    offset?: [number, number];
    /** Takes the point nearest to here, or this very place on a body. In m. */
    at?: [number, number];
    /** With `at`: how far to look, 0.3 if left out. In m. */
    radius?: number;
  };
  /** A formula for the force along x. It reads the point's place and velocity, and the whole object's mass `m`. In N. @default "" */
  fx: string | number;
  /** Likewise along y. In N. @default "" */
  fy: string | number;
  /** Likewise for a torque, counter-clockwise. A ball feels it only if it rolls. In N·m. @default "" */
  torque: string | number;
  /** Whether `fx` and `fy` turn with the object. @default false */
  local: boolean;
  /** With these it acts only while one is held. */
  keys?: {
    /** It acts while this key is held, such as "d", "ArrowRight" or "Space". */
    forward?: string;
    /** It acts in reverse while this key is held. */
    back?: string;
  } | null;
};

/** A liquid of particles, which fills a rectangle round what is there. */
export type WaterFields = {
  /** The object's kind. */
  kind: 'water';
  /** An id that is not taken. The next automatic one if left out. */
  id?: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked?: boolean;
  /** A corner of the rectangle that it fills at first. In m. */
  from: readonly [number, number];
  /** The opposite corner. The same as `from` leaves it empty, for a tap to fill. In m. */
  to: readonly [number, number];
  /** Between its particles. Half of it takes four times as many. In m. @default 0.05 */
  spacing?: number;
  /** What is less dense floats in it. In kg/m². @default 10 */
  density?: number;
  /** How thick it is: 0 runs freely, and 1 is like syrup. @default 0.02 */
  viscosity?: number;
  /** Two objects collide if they share a layer. With none it meets only the bounds. @default [1] */
  layers?: readonly number[];
  /** Where its particles start, from the rectangle's lower left corner, in place of filling it. One that is outside the rectangle or crowds another is passed over. In m. @default [] */
  points?: readonly (readonly [number, number])[];
  /** How each of `points` moves at the start. Those past the list's end are at rest. In m/s. @default [] */
  point_velocities?: readonly (readonly [number, number])[];
};

export type WaterState = {
  /** `{at, velocity, angle, angular_velocity}` of its centre of mass, unless it is empty. The angle is 0. */
  now?: Now;
  /** Its particles. */
  count: number;
  /** `[x, y]` of each, oldest first. */
  positions: number[][];
  /** `[vx, vy]` of each. */
  velocities: number[][];
  /** Whether it rests, as all water of a world does together. */
  asleep: boolean;
};

export type WaterResult = {
  kind: 'water';
  id: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked: boolean;
  /** A corner of the rectangle that it fills at first. In m. */
  from: [number, number];
  /** The opposite corner. The same as `from` leaves it empty, for a tap to fill. In m. */
  to: [number, number];
  /** Between its particles. Half of it takes four times as many. In m. @default 0.05 */
  spacing: number;
  /** What is less dense floats in it. In kg/m². @default 10 */
  density: number;
  /** How thick it is: 0 runs freely, and 1 is like syrup. @default 0.02 */
  viscosity: number;
  /** Two objects collide if they share a layer. With none it meets only the bounds. @default [1] */
  layers: number[];
  /** Where its particles start, from the rectangle's lower left corner, in place of filling it. One that is outside the rectangle or crowds another is passed over. In m. @default [] */
  points: [number, number][];
  /** How each of `points` moves at the start. Those past the list's end are at rest. In m/s. @default [] */
  point_velocities: [number, number][];
  /** `{at, velocity, angle, angular_velocity}` of its centre of mass, unless it is empty. The angle is 0. */
  now?: Now;
  /** Its particles. */
  count: number;
  /** `[x, y]` of each, oldest first. */
  positions: number[][];
  /** `[vx, vy]` of each. */
  velocities: number[][];
  /** Whether it rests, as all water of a world does together. */
  asleep: boolean;
};

/** Pours water, until the world has its limit. */
export type TapFields = {
  /** The object's kind. */
  kind: 'tap';
  /** An id that is not taken. The next automatic one if left out. */
  id?: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked?: boolean;
  /** The middle of its mouth. In m. */
  at: readonly [number, number];
  /** Of the water as it leaves. In m/s. @default [0,-2] */
  velocity?: readonly [number, number];
  /** How much it pours; 0 is off. In m²/s. @default 0.2 */
  rate?: number;
  /** The id of the water that it adds to. Without such a one it is the water with the lowest id, which the tap makes if the world has none. */
  water?: number | null;
};

export type TapState = {
  /** `running`, `off`, `blocked` by what is at its mouth, or `at_limit` while the world may have no more water. */
  status: string;
};

export type TapResult = {
  kind: 'tap';
  id: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked: boolean;
  /** The middle of its mouth. In m. */
  at: [number, number];
  /** Of the water as it leaves. In m/s. @default [0,-2] */
  velocity: [number, number];
  /** How much it pours; 0 is off. In m²/s. @default 0.2 */
  rate: number;
  /** The id of the water that it adds to. Without such a one it is the water with the lowest id, which the tap makes if the world has none. */
  water?: number | null;
  /** `running`, `off`, `blocked` by what is at its mouth, or `at_limit` while the world may have no more water. */
  status: string;
};

/** Takes away the water that reaches it. Nothing else touches it. */
export type DrainFields = {
  /** The object's kind. */
  kind: 'drain';
  /** An id that is not taken. The next automatic one if left out. */
  id?: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked?: boolean;
  /** Its centre. In m. */
  at: readonly [number, number];
  /** It takes each particle that comes this near. In m. @default 0.3 */
  radius?: number;
};

export type DrainResult = {
  kind: 'drain';
  id: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked: boolean;
  /** Its centre. In m. */
  at: [number, number];
  /** It takes each particle that comes this near. In m. @default 0.3 */
  radius: number;
};

/** A source of short-lived particles that feel no gravity. */
export type EmitterFields = {
  /** The object's kind. */
  kind: 'emitter';
  /** An id that is not taken. The next automatic one if left out. */
  id?: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked?: boolean;
  /** Its centre. In m. */
  at: readonly [number, number];
  /** Particles are born within this distance, and feel `force` and `spinning` within it. In m. @default 0.5 */
  radius?: number;
  /** The greatest speed at birth. In m/s. @default 2 */
  speed?: number;
  /** How long a particle lives. In s. @default 2 */
  lifetime?: number;
  /** Births a second. In 1/s. @default 300 */
  rate?: number;
  /** How fast each velocity turns, counter-clockwise. In °/s. @default 0 */
  rotate?: number;
  /** Acceleration away from the centre; negative attracts. In m/s². @default 0 */
  force?: number;
  /** Acceleration round the centre, counter-clockwise. In m/s². @default 0 */
  spinning?: number;
  /** The share of its velocity that a particle loses a tick. @default 0 */
  friction?: number;
  /** How much of the last picture stays as a trail. @default 0.8 */
  history?: number;
};

export type EmitterState = {
  /** Live particles. */
  count: number;
  /** Where they are, oldest first. */
  positions: number[][];
};

export type EmitterResult = {
  kind: 'emitter';
  id: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked: boolean;
  /** Its centre. In m. */
  at: [number, number];
  /** Particles are born within this distance, and feel `force` and `spinning` within it. In m. @default 0.5 */
  radius: number;
  /** The greatest speed at birth. In m/s. @default 2 */
  speed: number;
  /** How long a particle lives. In s. @default 2 */
  lifetime: number;
  /** Births a second. In 1/s. @default 300 */
  rate: number;
  /** How fast each velocity turns, counter-clockwise. In °/s. @default 0 */
  rotate: number;
  /** Acceleration away from the centre; negative attracts. In m/s². @default 0 */
  force: number;
  /** Acceleration round the centre, counter-clockwise. In m/s². @default 0 */
  spinning: number;
  /** The share of its velocity that a particle loses a tick. @default 0 */
  friction: number;
  /** How much of the last picture stays as a trail. @default 0.8 */
  history: number;
  /** Live particles. */
  count: number;
  /** Where they are, oldest first. */
  positions: number[][];
};

/** A cone that things rest on, and that erupts in lava and ash. Hot lava burns rope and cloth. */
export type VolcanoFields = {
  /** The object's kind. */
  kind: 'volcano';
  /** An id that is not taken. The next automatic one if left out. */
  id?: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked?: boolean;
  /** The middle of its base. In m. */
  at: readonly [number, number];
  /** Scales an eruption's length, launch speed and emission. @default 1 */
  power?: number;
  /** Caps lava plus ash, and scales emission. @default 1500 */
  max_particles?: number;
  /** Two objects collide if they share a layer. With none it meets only the bounds. @default [1] */
  layers?: readonly number[];
};

export type VolcanoState = {
  /** From 0 to 1, where it erupts. */
  pressure: number;
  /** Whether it is erupting. */
  erupting: boolean;
  /** Where its lava is, oldest first. */
  lava: number[][];
  /** Where its ash is, oldest first. */
  ash: number[][];
};

export type VolcanoResult = {
  kind: 'volcano';
  id: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked: boolean;
  /** The middle of its base. In m. */
  at: [number, number];
  /** Scales an eruption's length, launch speed and emission. @default 1 */
  power: number;
  /** Caps lava plus ash, and scales emission. @default 1500 */
  max_particles: number;
  /** Two objects collide if they share a layer. With none it meets only the bounds. @default [1] */
  layers: number[];
  /** From 0 to 1, where it erupts. */
  pressure: number;
  /** Whether it is erupting. */
  erupting: boolean;
  /** Where its lava is, oldest first. */
  lava: number[][];
  /** Where its ash is, oldest first. */
  ash: number[][];
};

/** A point mass in 3D that formulas push, in the PData form. */
export type ParticleFields = {
  /** The object's kind. */
  kind?: 'particle';
  /** One that is taken or fractional is replaced. */
  id?: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked?: boolean;
  /** Its mass; 0 only with `isMassless`. In kg. @default 1 */
  mass?: number;
  /** Its start position. A change restarts it. In m. */
  p0_fis: readonly [number, number, number];
  /** Its start velocity. A change restarts it. In m/s. @default [0,0,0] */
  v0_fis?: readonly [number, number, number];
  /** A constant extra acceleration. In m/s². @default [0,0,0] */
  a0_fis?: readonly [number, number, number];
  /** A formula for the force along x. In N. @default "" */
  fx?: string | number;
  /** A formula for the force along y. In N. @default "" */
  fy?: string | number;
  /** A formula for the force along z. In N. @default "" */
  fz?: string | number;
  /** More forces, summed with `fx`, `fy` and `fz`. @default [] */
  forces?: readonly {
    /** A label of the caller's own. */
    id?: number | string;
    /** The force along x, y and z. In N. */
    vec: readonly [string | number, string | number, string | number];
  }[];
  /** Kinematic: it ignores forces and gravity, and keeps its velocity or follows `kinematicMode`. @default false */
  isMassless?: boolean;
  /** What `fx`, `fy` and `fz` give a massless particle. With none, it keeps its velocity. */
  kinematicMode?: 'position' | 'velocity' | 'acceleration' | null;
  /** Whether a formula's NaN or infinity stops it or counts as 0. `stop` if left out. */
  non_finite?: 'stop' | 'zero' | null;
  /** Actions that run when their conditions come to hold. @default [] */
  events?: readonly {
    /** A label of the caller's own. */
    id?: number | string;
    /** What every client is told. @default "" */
    name?: string;
    /** With none, the event never fires. @default [] */
    conditions?: readonly {
      /** What is tested; `v` is the speed. */
      variable: 't' | 'x' | 'y' | 'z' | 'vx' | 'vy' | 'vz' | 'v';
      /** `==` also holds when the value was crossed within the tick. */
      operator: '==' | '!=' | '<' | '<=' | '>' | '>=';
      /** What it is compared with. */
      value: number;
      /** `multi` fires the event each time that the condition turns true. `once` if left out. */
      triggerMode?: 'once' | 'multi';
    }[];
    /** Whether all conditions must hold, or any. @default "AND" */
    conditionLogic?: 'AND' | 'OR';
    /** What happens when it fires. @default [] */
    actions?: readonly {
      /** Recolours the particle, or pauses the room. */
      type: 'changeColor' | 'pause';
      /** The CSS colour, for `changeColor`. */
      payload?: string;
    }[];
    /** Whether it is checked. @default true */
    enabled?: boolean;
    /** State: whether it has fired. Ignored as input. */
    triggered?: unknown;
  }[];
  /** State. Ignored as input: a particle is born at its start. */
  curr_fis?: unknown;
  /** State. Ignored as input: a particle is born at its start. */
  curr_vel?: unknown;
  /** State. Ignored as input: a particle is born at its start. */
  t?: unknown;
  /** State. Ignored as input: a particle is born at its start. */
  trail_three?: unknown;
  /** State. Ignored as input: a particle is born at its start. */
  enSuelo?: unknown;
  /** State. Ignored as input: a particle is born at its start. */
  error?: unknown;
  /** Written by Particle-Simulator. Ignored. */
  trailWidth?: unknown;
  /** Written by Particle-Simulator. Ignored. */
  trailLength?: unknown;
};

export type ParticleState = {
  /** Its position and velocity, as other objects give them. */
  now: Now;
  /** Its position, [x, y, z]. */
  curr_fis: number[];
  /** Its velocity, [x, y, z]. */
  curr_vel: number[];
  /** Its own time. */
  t: number;
  /** Whether it touches the ground. */
  enSuelo: boolean;
  /** Why it was stopped, if it was. */
  error?: string;
  /** Its last positions, one a tick, oldest first. */
  trail_three: number[][];
};

export type ParticleResult = {
  kind: 'particle';
  id: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked?: boolean;
  /** Its mass; 0 only with `isMassless`. In kg. @default 1 */
  mass: number;
  /** Its start position. A change restarts it. In m. */
  p0_fis: [number, number, number];
  /** Its start velocity. A change restarts it. In m/s. @default [0,0,0] */
  v0_fis: [number, number, number];
  /** A constant extra acceleration. In m/s². @default [0,0,0] */
  a0_fis: [number, number, number];
  /** A formula for the force along x. In N. @default "" */
  fx: string | number;
  /** A formula for the force along y. In N. @default "" */
  fy: string | number;
  /** A formula for the force along z. In N. @default "" */
  fz: string | number;
  /** More forces, summed with `fx`, `fy` and `fz`. @default [] */
  forces: {
    /** A label of the caller's own. */
    id?: number | string;
    /** The force along x, y and z. In N. */
    vec: [string | number, string | number, string | number];
  }[];
  /** Kinematic: it ignores forces and gravity, and keeps its velocity or follows `kinematicMode`. @default false */
  isMassless: boolean;
  /** What `fx`, `fy` and `fz` give a massless particle. With none, it keeps its velocity. */
  kinematicMode?: 'position' | 'velocity' | 'acceleration' | null;
  /** Whether a formula's NaN or infinity stops it or counts as 0. `stop` if left out. */
  non_finite?: 'stop' | 'zero' | null;
  /** Actions that run when their conditions come to hold. @default [] */
  events: {
    /** A label of the caller's own. */
    id?: number | string;
    /** What every client is told. @default "" */
    name?: string;
    /** With none, the event never fires. @default [] */
    conditions?: {
      /** What is tested; `v` is the speed. */
      variable: 't' | 'x' | 'y' | 'z' | 'vx' | 'vy' | 'vz' | 'v';
      /** `==` also holds when the value was crossed within the tick. */
      operator: '==' | '!=' | '<' | '<=' | '>' | '>=';
      /** What it is compared with. */
      value: number;
      /** `multi` fires the event each time that the condition turns true. `once` if left out. */
      triggerMode?: 'once' | 'multi';
    }[];
    /** Whether all conditions must hold, or any. @default "AND" */
    conditionLogic?: 'AND' | 'OR';
    /** What happens when it fires. @default [] */
    actions?: {
      /** Recolours the particle, or pauses the room. */
      type: 'changeColor' | 'pause';
      /** The CSS colour, for `changeColor`. */
      payload?: string;
    }[];
    /** Whether it is checked. @default true */
    enabled?: boolean;
    /** State: whether it has fired. Ignored as input. */
    triggered?: unknown;
  }[];
  /** Its position, [x, y, z]. */
  curr_fis: number[];
  /** Its velocity, [x, y, z]. */
  curr_vel: number[];
  /** Its own time. */
  t: number;
  /** Its last positions, one a tick, oldest first. */
  trail_three: number[][];
  /** Whether it touches the ground. */
  enSuelo: boolean;
  /** Why it was stopped, if it was. */
  error?: string;
  /** Written by Particle-Simulator. Ignored. */
  trailWidth?: unknown;
  /** Written by Particle-Simulator. Ignored. */
  trailLength?: unknown;
  /** Its position and velocity, as other objects give them. */
  now: Now;
};

/** Two formulas that accelerate the ropes, cloth, soft bodies, balls, bodies and water in an area. */
export type FieldFields = {
  /** The object's kind. */
  kind: 'field';
  /** An id that is not taken. The next automatic one if left out. */
  id?: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked?: boolean;
  /** A formula for the acceleration along x. In m/s². @default "" */
  ax?: string | number;
  /** A formula for the acceleration along y. In m/s². @default "" */
  ay?: string | number;
  /** Its area; everywhere if there is none. In m. */
  bounds?: readonly [number, number, number, number] | null;
};

export type FieldResult = {
  kind: 'field';
  id: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked: boolean;
  /** A formula for the acceleration along x. In m/s². @default "" */
  ax: string | number;
  /** A formula for the acceleration along y. In m/s². @default "" */
  ay: string | number;
  /** Its area; everywhere if there is none. In m. */
  bounds?: [number, number, number, number] | null;
};

/** Text in the world. Nothing touches it. */
export type LabelFields = {
  /** The object's kind. */
  kind: 'label';
  /** An id that is not taken. The next automatic one if left out. */
  id?: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked?: boolean;
  /** Its centre. In m. */
  at: readonly [number, number];
  /** What it says. Line breaks are kept. */
  text: string;
  /** The height of its letters. In m. @default 0.3 */
  size?: number;
};

export type LabelResult = {
  kind: 'label';
  id: number;
  /** A CSS colour. The kind's own if left out or empty. */
  color?: string;
  /** What the inspector, plots and CSV call it. */
  name?: string;
  /** Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still work. */
  locked: boolean;
  /** Its centre. In m. */
  at: [number, number];
  /** What it says. Line breaks are kept. */
  text: string;
  /** The height of its letters. In m. @default 0.3 */
  size: number;
};

export type ObjectFields =
  | RopeFields
  | ClothFields
  | SoftBodyFields
  | BallFields
  | BodyFields
  | CircleFields
  | BoxFields
  | RampFields
  | LinkFields
  | JointFields
  | ForceFields
  | WaterFields
  | TapFields
  | DrainFields
  | EmitterFields
  | VolcanoFields
  | ParticleFields
  | FieldFields
  | LabelFields;

export type Scene = {
  /** Lets an editor find the schema. */
  $schema?: unknown;
  /** Marks the file as a scene. */
  format?: 'weft-scene';
  /** The version of the format. */
  version?: number;
  /** What `world.get` gives as `scene`. */
  name?: string;
  /** Those that are left out have their defaults. */
  settings?: Settings;
  /** Each as the params of `spawn`. */
  objects?: readonly ObjectFields[];
  /** A sentence or two about the scene. */
  description?: string;
  /** What to do in it. Line breaks are kept. */
  instructions?: string;
  /** The sliders that the page shows. */
  controls?: readonly {
    /** What the slider is called. */
    label: string;
    /** The setting that it moves. Give this or `id`. */
    setting?:
      | 'gravity'
      | 'gravity_enabled'
      | 'wind'
      | 'gust'
      | 'wind_enabled'
      | 'air_density'
      | 'air_velocity'
      | 'damping'
      | 'substeps'
      | 'iterations'
      | 'stiffness'
      | 'tear_ratio'
      | 'bounds'
      | 'friction'
      | 'static_friction'
      | 'sleep'
      | 'seed'
      | 'particle_dt'
      | 'particle_ground'
      | 'particle_friction'
      | 'stream_step'
      | 'attraction';
    /** The object whose `field` it moves. */
    id?: number;
    /** A field that takes a number, or true and false. One that is not live rebuilds the object. */
    field?: string;
    /** Other objects whose `field` gets the same value. */
    also?: readonly number[];
    /** Whether a change makes the objects afresh even if the field is live. */
    rebuild?: boolean;
    /** Which number of a field or a setting that has several, such as 0 for the x of `velocity`. */
    component?: number;
    /** The slider's lowest value. A switch has none. */
    min?: number;
    /** The slider's highest value. */
    max?: number;
    /** The slider's step. */
    step?: number;
    /** The setting or field is the slider's value times this. */
    scale?: number;
    /** A setting to show as the slider's switch. */
    switch?: 'gravity_enabled' | 'wind_enabled' | 'sleep' | 'particle_ground';
    /** Shown after the value. */
    unit?: string;
  }[];
  /** How the page draws the scene at first. */
  view?: {
    /** How cloth is drawn. */
    cloth?: 'lines' | 'mesh';
    /** Whether things are coloured by their stretch or their load. */
    stress?: boolean;
    /** Whether the metre grid shows. */
    grid?: boolean;
    /** Whether velocity arrows show. */
    arrows?: boolean;
    /** Points whose paths are drawn. */
    tracers?: readonly {
      /** A rope, cloth, soft body, ball or body. */
      id: number;
      /** The point's index. @default 0 */
      point?: number;
      /** A place in a body's frame. */
      offset?: readonly [number, number];
    }[];
    /** How formula particles are seen. */
    camera?: 'front' | 'top' | 'side' | 'orbit';
    /** Whether motion trails show. */
    trails?: boolean;
    /** Whether the points of ropes and soft bodies show. */
    points?: boolean;
    /** Objects whose forces show as arrows. */
    forces?: readonly number[];
    /** The object that the camera follows. */
    follow?: number;
    /** What the camera shows at first, in place of the bounds. */
    area?: readonly [number, number, number, number];
  };
  /** The plots that the page opens, each a list of quantities. */
  plots?: readonly (readonly {
    /** A point's position (m), velocity or speed (m/s); a link's tension (N); an object's angle (°) or angular velocity (°/s); energy (J), momentum (kg·m/s), or angular momentum about [0, 0] (kg·m²/s); the size of the normal force or the friction on an object (N); or pressure (N/m). */
    quantity:
      | 'x'
      | 'y'
      | 'z'
      | 'vx'
      | 'vy'
      | 'vz'
      | 'speed'
      | 'tension'
      | 'angle'
      | 'angular_velocity'
      | 'kinetic'
      | 'potential'
      | 'energy'
      | 'momentum_x'
      | 'momentum_y'
      | 'angular_momentum'
      | 'normal_force'
      | 'friction_force'
      | 'pressure';
    /** The object. Without it, an energy or a momentum is the whole world's. */
    id?: number;
    /** The index of the body's point, 0 if left out. */
    point?: number;
    /** A place in the frame of a body or a ball. Its centre of mass if left out. In m. */
    offset?: readonly [number, number];
    /** For `pressure`: a place in water. Without it, the pressure is that on the bounds. In m. */
    at?: readonly [number, number];
    /** For `normal_force` and `friction_force`: counts only what this object exerts, or with 0 the bounds. */
    other?: number;
    /** The column's name. */
    name?: string;
    /** The plot's other quantities are drawn against this one, in place of time. */
    horizontal?: boolean;
  }[])[];
  /** What `scene.export` adds to make the file exact. */
  state?: string;
};

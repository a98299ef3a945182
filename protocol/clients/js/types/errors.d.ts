/** What all errors of this package extend. */
export class WeftError extends Error {}

/** The server refused a command, which changed nothing. The message names the cause. */
export class RpcError extends WeftError {
  constructor(message: string, code: number);
  /** JSON-RPC's. */
  readonly code: number;
}

declare class Refusal<Code extends number> extends RpcError {
  constructor(message: string);
  readonly code: Code;
}

/** The message was no JSON that the server takes. */
export class ParseError extends Refusal<-32700> {}
/** It was no JSON-RPC request. */
export class InvalidRequest extends Refusal<-32600> {}
/** The server has no such command. */
export class UnknownMethod extends Refusal<-32601> {}
/** A field is wrong, missing or unknown. */
export class InvalidParams extends Refusal<-32602> {}
/** A fault in the server. */
export class InternalError extends Refusal<-32603> {}
/** There is no such object, point, grab or scene, or nothing to undo. */
export class NotFound extends Refusal<-32001> {}
/** The caller's role does not allow it, or the key is wrong. */
export class Forbidden extends Refusal<-32002> {}
/** It is over one of the server's limits. */
export class OverLimit extends Refusal<-32003> {}
/** It cannot be done for now. */
export class Unavailable extends Refusal<-32004> {}
/** The id or the name is taken. */
export class AlreadyExists extends Refusal<-32005> {}

/** There was no connection, and the call was not sent. */
export class ConnectionFailed extends WeftError {}
/** The connection was lost after the call was sent. It may or may not have run, and is not sent again. */
export class OutcomeUnknown extends WeftError {}
/** No reply came within `callTimeoutMs`. If the call had been sent, it may still run. */
export class CallTimeout extends WeftError {}
/** `close()` was called, or the host removed this caller. */
export class RoomClosed extends WeftError {}
/** The room was deleted. */
export class RoomDeleted extends RoomClosed {}

/** Some calls of a batch were refused. The others have run. */
export class BatchError extends WeftError {
  private constructor();
  /** For each call, in order, its result or its `RpcError`. */
  readonly results: unknown[];
  /** Those errors alone. */
  readonly errors: RpcError[];
}

/** A subscription's buffer was full, and its oldest items were dropped. Reading can go on. */
export class Overflow extends WeftError {
  constructor(missed: number);
  readonly missed: number;
}

export {};

// types/errors.d.ts says when each is thrown. Names are spelt out because a minifier renames classes.

export class WeftError extends Error {
  name = 'WeftError';
}

export class RpcError extends WeftError {
  name = 'RpcError';

  /** @param {string} message @param {number} code */
  constructor(message, code) {
    super(message);
    this.code = code;
  }

  /** @param {{ code: number, message: string }} error @returns {RpcError} */
  static from({ code, message }) {
    return new (BY_CODE.get(code) ?? RpcError)(message, code);
  }
}

/** @type {Map<number, typeof RpcError>} */
const BY_CODE = new Map();

/** @param {string} name @param {number} code */
function refusal(name, code) {
  class Refusal extends RpcError {
    name = name;

    /** @param {string} message */
    constructor(message) {
      super(message, code);
    }
  }
  BY_CODE.set(code, Object.defineProperty(Refusal, 'name', { value: name }));
  return Refusal;
}

export const ParseError = refusal('ParseError', -32700);
export const InvalidRequest = refusal('InvalidRequest', -32600);
export const UnknownMethod = refusal('UnknownMethod', -32601);
export const InvalidParams = refusal('InvalidParams', -32602);
export const InternalError = refusal('InternalError', -32603);
export const NotFound = refusal('NotFound', -32001);
export const Forbidden = refusal('Forbidden', -32002);
export const OverLimit = refusal('OverLimit', -32003);
export const Unavailable = refusal('Unavailable', -32004);
export const AlreadyExists = refusal('AlreadyExists', -32005);

export class ConnectionFailed extends WeftError {
  name = 'ConnectionFailed';
}

export class OutcomeUnknown extends WeftError {
  name = 'OutcomeUnknown';
}

export class CallTimeout extends WeftError {
  name = 'CallTimeout';
}

export class RoomClosed extends WeftError {
  name = 'RoomClosed';
}

export class RoomDeleted extends RoomClosed {
  name = 'RoomDeleted';
}

export class BatchError extends WeftError {
  name = 'BatchError';

  /** @param {string[]} methods @param {unknown[]} results With an `RpcError` for each call that was refused. */
  constructor(methods, results) {
    const errors = results.filter((result) => result instanceof RpcError);
    const index = results.indexOf(errors[0]);
    const which = `${errors.length} of ${results.length} calls failed, the first at index ${index}`;
    super(`${which} (${methods[index]}): ${errors[0].message}`, { cause: errors[0] });
    this.results = results;
    this.errors = errors;
  }
}

export class Overflow extends WeftError {
  name = 'Overflow';

  /** @param {number} missed */
  constructor(missed) {
    super(`${missed} rows or events were dropped unread; read sooner, or raise \`every\` or \`buffer\``);
    this.missed = missed;
  }
}

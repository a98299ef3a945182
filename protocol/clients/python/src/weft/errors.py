"""Everything that a room raises."""

from collections.abc import Mapping, Sequence
from typing import Any


class WeftError(Exception):
    """The base of the others."""


class RpcError(WeftError):
    """The server refused a call, which changed nothing."""

    code: int

    @property
    def message(self) -> str:
        return str(self)


class ParseError(RpcError):
    """The server could not read the request."""

    code = -32700


class InvalidRequest(RpcError):
    """It was no JSON-RPC request."""

    code = -32600


class UnknownMethod(RpcError):
    """The server has no such method."""

    code = -32601


class InvalidParams(RpcError):
    """A field is wrong, missing or unknown."""

    code = -32602


class InternalError(RpcError):
    """A fault of the server's own."""

    code = -32603


class NotFound(RpcError):
    """There is no such object, point, grab or scene."""

    code = -32001


class Forbidden(RpcError):
    """The key is wrong, or its role does not allow this."""

    code = -32002


class OverLimit(RpcError):
    """It would pass one of the server's limits."""

    code = -32003


class Unavailable(RpcError):
    """It cannot be done now, but may be later."""

    code = -32004


class AlreadyExists(RpcError):
    """The id or the name is taken."""

    code = -32005


_CLASSES_BY_CODE = {each.code: each for each in RpcError.__subclasses__()}


def rpc_error(error: Mapping[str, Any]) -> RpcError:
    """The exception for the `error` of a reply."""
    exception = _CLASSES_BY_CODE.get(error["code"], RpcError)(error["message"])
    exception.code = error["code"]
    return exception


class BatchError(WeftError):
    """Some calls of a batch were refused. The others were carried out."""

    def __init__(self, message: str, results: Sequence[Any] = ()) -> None:
        super().__init__(message)
        #: One for each call: its result, or its RpcError.
        self.results = list(results)
        #: The refusals, by the call's place in the batch.
        self.errors = {index: each for index, each in enumerate(results) if isinstance(each, RpcError)}


class ConnectionFailed(WeftError, ConnectionError):
    """The server could not be reached. Nothing was sent."""


class OutcomeUnknown(WeftError, ConnectionError):
    """The connection was lost after a call was sent. It may have been carried out, and is not repeated."""


class CallTimeout(WeftError, TimeoutError):
    """Nothing came in time. A call may have been carried out all the same."""


class RoomClosed(WeftError):
    """This `Room` was closed, by the script or by the server, and does not connect again."""


class RoomDeleted(RoomClosed):
    """The room was deleted."""


class Overflow(WeftError):
    """A subscription's buffer was full, and its oldest items were dropped. Reading can go on."""

    def __init__(self, message: str, missed: int = 0) -> None:
        super().__init__(message)
        self.missed = missed

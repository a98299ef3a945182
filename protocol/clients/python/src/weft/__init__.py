"""Drive a room of Weft, the shared 2D physics playground, from a script or a notebook."""

from . import types
from .batch import Batch
from .calls import Call
from .columns import Columns
from .commands import VERSION as __version__
from .errors import (
    AlreadyExists,
    BatchError,
    CallTimeout,
    ConnectionFailed,
    Forbidden,
    InternalError,
    InvalidParams,
    InvalidRequest,
    NotFound,
    OutcomeUnknown,
    Overflow,
    OverLimit,
    ParseError,
    RoomClosed,
    RoomDeleted,
    RpcError,
    Unavailable,
    UnknownMethod,
    WeftError,
)
from .room import Room
from .subscription import Row, Subscription

__all__ = [
    "AlreadyExists",
    "Batch",
    "BatchError",
    "Call",
    "CallTimeout",
    "Columns",
    "ConnectionFailed",
    "Forbidden",
    "InternalError",
    "InvalidParams",
    "InvalidRequest",
    "NotFound",
    "OutcomeUnknown",
    "OverLimit",
    "Overflow",
    "ParseError",
    "Room",
    "RoomClosed",
    "RoomDeleted",
    "Row",
    "RpcError",
    "Subscription",
    "Unavailable",
    "UnknownMethod",
    "WeftError",
    "__version__",
    "types",
]

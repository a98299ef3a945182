"""A call, and the request that carries one or several to the server."""

import itertools
import json
import threading
import time
from collections.abc import Mapping
from typing import Any, Generic, TypeVar, cast

from .errors import WeftError, rpc_error
from .subscription import Subscription

Result = TypeVar("Result")


def _plain(value: Any) -> Any:
    """Lets NumPy's arrays and numbers, and pandas' series, be params."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, range):
        return list(value)
    raise TypeError(f"a {type(value).__name__} cannot be sent as JSON")


_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_plain).encode
_ids = itertools.count(1)


class Call(Generic[Result]):
    """One call of a batch. It has its result once the batch has been sent."""

    __slots__ = ("method", "params", "subscription", "id", "text", "outcome")

    def __init__(
        self, method: str, params: Mapping[str, Any] | None = None, subscription: Subscription | None = None
    ) -> None:
        self.method = method
        self.params = params or {}
        #: What a `subscribe` is to feed, and gives as its result.
        self.subscription = subscription
        self.id = next(_ids)
        # Encoded now, so that a list which the script goes on to change is sent as it was.
        request = {"jsonrpc": "2.0", "id": self.id, "method": method}
        self.text = _encode({**request, "params": params} if params else request)
        #: The result or the error.
        self.outcome: Any = None

    def result(self) -> Result:
        """Gives the result, or raises this call's error."""
        if self.outcome is None:
            raise WeftError(f"{self.method} has no result: its batch was not sent, or not waited for")
        if isinstance(self.outcome, WeftError):
            raise self.outcome
        return cast(Result, self.outcome)

    def take_reply(self, reply: Mapping[str, Any]) -> None:
        self.outcome = rpc_error(reply["error"]) if "error" in reply else reply["result"]


class Request:
    """One message. The caller's thread waits for it, and the connection's finishes it."""

    __slots__ = ("calls", "text", "made_at", "abandoned", "error", "_unfinished")

    def __init__(self, calls: list[Call[Any]]) -> None:
        self.calls = calls
        self.text = calls[0].text if len(calls) == 1 else f"[{','.join([call.text for call in calls])}]"
        self.made_at = time.monotonic()
        #: Nobody waits for it any more.
        self.abandoned = False
        #: Why the message failed as a whole.
        self.error: WeftError | None = None
        # A bare lock hands over several times faster than a Future.
        self._unfinished = threading.Lock()
        self._unfinished.acquire()

    @property
    def finished(self) -> bool:
        return not self._unfinished.locked()

    def finish(self, error: WeftError | None = None) -> None:
        if error:
            self.error = error
            for call in self.calls:
                call.outcome = error
        self._unfinished.release()

    def wait(self, timeout: float | None) -> bool:
        return self._unfinished.acquire(timeout=-1 if timeout is None else max(timeout, 0))

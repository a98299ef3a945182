"""A room, as a script sees it."""

import secrets
import weakref
from collections.abc import Mapping
from typing import Any, Self

from .address import parse_address
from .batch import Batch
from .calls import Call
from .commands import Commands
from .connection import Connection
from .embed import DEFAULT_HEIGHT, Embed
from .subscription import Subscription

# Longer than a server takes to restart.
DEFAULT_RECONNECT_SECONDS = 10.0
# More than the 36,000 rows of the longest `world.step`, and under 60 MB with 32 quantities.
DEFAULT_BUFFER = 50_000
# A token is as secret as the keys that it has shown.
TOKEN_BYTES = 24


class Room(Commands["Room"]):
    """A connection to one room, with a method for each command: `room.world.step(ticks=60)`.

    url: The room's URL, with or without `#key=`. A server's own address means its room `main`.
    key: One of the room's keys, or the admin key. It comes before one in the URL.
    timeout: Seconds to wait for an answer. None waits for as long as the server lives.
    reconnect_timeout: Seconds for which a call waits for a lost connection to come back.
    buffer: How many unread rows and events a subscription keeps.
    client: A secret token that keeps your name, role and undo list from one run of a script to the next.

    Threads may share a room.
    """

    def __init__(
        self,
        url: str,
        key: str | None = None,
        *,
        timeout: float | None = None,
        reconnect_timeout: float = DEFAULT_RECONNECT_SECONDS,
        buffer: int = DEFAULT_BUFFER,
        client: str | None = None,
    ) -> None:
        if buffer < 1:
            raise ValueError(f"buffer is {buffer}; it must be at least 1")
        super().__init__(lambda method, params: self._send(self._typed_call(method, params), self.timeout))
        address = parse_address(url)
        #: The room's page, without any key.
        self.url = address.page
        self.timeout = timeout
        self._buffer = buffer
        token = client or address.client or secrets.token_urlsafe(TOKEN_BYTES)
        self._connection = Connection(address, key or address.key, token, reconnect_timeout)
        self._connection.open(timeout)
        # A notebook's cell that is run again drops its room without closing it.
        weakref.finalize(self, self._connection.stop)

    @property
    def reconnections(self) -> int:
        """How often a lost connection has come back."""
        return self._connection.reconnections

    def call(
        self, method: str, params: Mapping[str, Any] | None = None, *, timeout: float | None = None
    ) -> Any:
        """Calls any method by its name, and gives the result as the server sent it."""
        return self._send(Call(method, params), self.timeout if timeout is None else timeout)

    def batch(self, *, timeout: float | None = None) -> Batch:
        """Collects calls for one round trip: `with room.batch() as batch: ...`."""
        seconds = self.timeout if timeout is None else timeout
        return Batch(self._typed_call, lambda calls: self._connection.exchange(calls, seconds))

    def show(self, *, height: int = DEFAULT_HEIGHT, view_key: str | None = None) -> Embed:
        """The live room, as a notebook's output. The server needs `--allow-origin` for the notebook.

        Outputs are saved, so the frame gets no key but a `view_key`, which a private room needs.
        """
        if view_key and self.access.check(keys=[view_key])["keys"] != ["view"]:
            raise ValueError("view_key must be a view key of this room, since it is saved with the notebook")
        return Embed(self.url, height, view_key)

    def close(self) -> None:
        """Ends the connection and its subscriptions. The room goes on."""
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Room({self.url!r})"

    def _repr_html_(self) -> str:
        return self.show()._repr_html_()

    def _typed_call(self, method: str, params: dict[str, Any]) -> Call[Any]:
        if method == "subscribe":
            return Call(method, params, Subscription(params, self._buffer, self._unsubscribe))
        return Call(method, params)

    def _send(self, call: Call[Any], timeout: float | None) -> Any:
        self._connection.exchange([call], timeout)
        return call.result()

    def _unsubscribe(self, subscription: Subscription) -> None:
        """A subscription holds this, and so keeps its room from being dropped."""
        self._connection.unsubscribe(subscription)

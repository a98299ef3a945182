"""The rows and events of one subscription, as a script reads them."""

import copy
import logging
import threading
from collections.abc import Callable, Mapping
from typing import Any, Self

from .buffer import Buffer
from .columns import Columns, with_nan
from .errors import RoomClosed

log = logging.getLogger("weft")

Item = dict[str, Any]


class Row(dict[str, float]):
    """One sample by column name, with NaN for a quantity that is null. An event is a plain dict."""


class Subscription:
    """An iterator over rows and events as they arrive. It ends when it or its room is closed."""

    def __init__(self, params: Mapping[str, Any], capacity: int, unsubscribe: Callable[[Any], None]) -> None:
        #: The server's name for it, which changes at a reconnection.
        self.id = 0
        self.columns: list[str] = []
        #: How often the connection was lost. What happened meanwhile was not received.
        self.gaps = 0
        self.params = copy.deepcopy(dict(params))
        events = self.params.get("events", [])
        self.event_types = [events] if isinstance(events, str) else events
        self.buffer = Buffer(capacity)
        self._unsubscribe = unsubscribe

    def get(self, timeout: float | None = None) -> Item:
        """Waits for the next row or event."""
        item = self._take(timeout)
        if item is None:
            raise RoomClosed("the subscription is closed")
        return item

    def drain(self) -> Columns:
        """Takes all the rows that have arrived, without waiting. Events stay to be read."""
        return Columns.from_rows(self.columns, self.buffer.take_rows())

    def listen(
        self, callback: Callable[[Item], object], on_error: Callable[[Exception], object] | None = None
    ) -> Self:
        """Calls back with each row and event, on a thread of its own, from which the room may be called.

        What reading or the callback raises goes to `on_error`, or else to the log.
        """

        def run() -> None:
            while True:
                try:
                    item = self._take(None)
                    if item is None:
                        return
                    callback(item)
                except Exception as error:
                    (on_error or _log_error)(error)
                    if error is self.buffer.error:
                        return

        threading.Thread(target=run, name="weft listener", daemon=True).start()
        return self

    def close(self) -> None:
        """Unsubscribes. What has arrived can still be read."""
        self.buffer.end()
        self._unsubscribe(self)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Item:
        item = self._take(None)
        if item is None:
            raise StopIteration
        return item

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Subscription columns={self.columns} events={self.event_types}>"

    def _take(self, timeout: float | None) -> Item | None:
        entry = self.buffer.take(timeout)
        return Row(zip(self.columns, with_nan(entry))) if isinstance(entry, list) else entry


def _log_error(error: Exception) -> None:
    log.error("in a subscription's listener: %s", error, exc_info=error)

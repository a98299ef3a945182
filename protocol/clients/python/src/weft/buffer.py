"""The bounded queue between the connection's thread and whoever reads a subscription."""

import threading
from collections import deque
from collections.abc import Sequence
from typing import Any

from .errors import CallTimeout, Overflow, WeftError

# Rows stay lists until they are read, which takes less memory. Events are dicts.
RawRow = list[float | None]
Entry = RawRow | dict[str, Any]


class Buffer:
    def __init__(self, capacity: int) -> None:
        self.ended = False
        #: Why it ended, unless that was on purpose.
        self.error: WeftError | None = None
        self._entries: deque[Entry] = deque(maxlen=capacity)
        self._missed = 0
        self._changed = threading.Condition()

    def add(self, entries: Sequence[Entry]) -> None:
        with self._changed:
            if not self.ended:
                total = len(self._entries) + len(entries)
                self._entries.extend(entries)
                self._missed += total - len(self._entries)
                self._changed.notify_all()

    def end(self, error: WeftError | None = None) -> None:
        with self._changed:
            if not self.ended:
                self.ended, self.error = True, error
                self._changed.notify_all()

    def take(self, timeout: float | None) -> Entry | None:
        """Waits for the oldest entry. None is the end."""
        with self._changed:
            if not self._changed.wait_for(lambda: self._entries or self.ended, timeout):
                raise CallTimeout(f"no row or event came in {timeout} s")
            self._report_overflow()
            if self._entries:
                return self._entries.popleft()
            if self.error:
                raise self.error
            return None

    def take_rows(self) -> list[RawRow]:
        with self._changed:
            self._report_overflow()
            rows = [entry for entry in self._entries if isinstance(entry, list)]
            if not rows and self.error:
                raise self.error
            events = (entry for entry in self._entries if isinstance(entry, dict))
            self._entries = deque(events, self._entries.maxlen)
            return rows

    def _report_overflow(self) -> None:
        missed, self._missed = self._missed, 0
        if missed:
            limit = f"a subscription keeps {self._entries.maxlen} (the Room's `buffer`)"
            raise Overflow(f"{missed} rows or events were dropped unread, since {limit}", missed)

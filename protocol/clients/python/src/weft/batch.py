"""Several calls in one round trip."""

from collections.abc import Callable, Mapping
from typing import Any, Self

from .calls import Call
from .commands import Commands
from .errors import BatchError, RpcError


class Batch(Commands["Batch"]):
    """Has a room's methods, but only collects the calls. `send`, or the end of a `with` block, sends them.

    They run in order, with no ticks but those that they ask for. A refusal does not stop the rest.
    """

    def __init__(
        self,
        make_call: Callable[[str, dict[str, Any]], Call[Any]],
        exchange: Callable[[list[Call[Any]]], None],
    ) -> None:
        # `add` does not refer to the batch, so that a loop's batches are freed without the collector.
        calls: list[Call[Any]] = []

        def add(method: str, params: dict[str, Any]) -> Call[Any]:
            calls.append(make_call(method, params))
            return calls[-1]

        super().__init__(add)
        self._calls = calls
        self._exchange = exchange
        #: What the last `send` gave, with an RpcError in the place of each refused call.
        self.results: list[Any] = []

    def call(self, method: str, params: Mapping[str, Any] | None = None) -> Call[Any]:
        """Adds any call, by the method's name."""
        self._calls.append(Call(method, params))
        return self._calls[-1]

    def send(self) -> list[Any]:
        """Sends the calls that were added since the last time, and gives their results in order."""
        calls = self._calls.copy()
        self._calls.clear()
        self.results = []
        if not calls:
            return self.results
        self._exchange(calls)
        self.results = [call.outcome for call in calls]
        refused = [index for index, each in enumerate(self.results) if isinstance(each, RpcError)]
        if refused:
            first = calls[refused[0]]
            raise BatchError(
                f"{len(refused)} of {len(calls)} calls failed, "
                f"first {first.method} at index {refused[0]}: {first.outcome}",
                self.results,
            )
        return self.results

    def __enter__(self) -> Self:
        return self

    def __exit__(self, exception_type: type[BaseException] | None, *exception: object) -> None:
        if exception_type is None and self._calls:
            self.send()

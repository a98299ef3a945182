"""What the generated methods stand on. One definition serves a room and a batch."""

from __future__ import annotations

import functools
import keyword
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar, cast, overload

from .calls import Call

if TYPE_CHECKING:
    from .batch import Batch
    from .room import Room

Owner = TypeVar("Owner")
Params = ParamSpec("Params")
Result = TypeVar("Result")

_KEYWORDS = {f"{word}_": word for word in keyword.kwlist}


class Namespace(Generic[Owner]):
    def __init__(self, invoke: Callable[[str, dict[str, Any]], Any]) -> None:
        self._invoke = invoke


class Command(Protocol[Params, Result]):
    """For type checkers: a method gives its result in a room, and a `Call` in a batch."""

    @overload
    def __get__(self, instance: Namespace[Room], owner: Any) -> Callable[Params, Result]:
        ...

    @overload
    def __get__(self, instance: Namespace[Batch], owner: Any) -> Callable[Params, Call[Result]]:
        ...


def command(method: str) -> Callable[[Callable[Concatenate[Any, Params], Result]], Command[Params, Result]]:
    """Makes a signature call this method. The server checks the params, and has the better messages."""

    def decorate(signature: Callable[Concatenate[Any, Params], Result]) -> Command[Params, Result]:
        @functools.wraps(signature)
        def call(self: Namespace[Any], /, **params: Any) -> Any:
            if not _KEYWORDS.keys().isdisjoint(params):
                params = {_KEYWORDS.get(name, name): value for name, value in params.items()}
            return self._invoke(method, params)

        return cast("Command[Params, Result]", call)

    return decorate

"""Matches what one socket receives to the requests and subscriptions that it is for. It does no I/O."""

import json
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from .calls import Call, Request
from .columns import distinct
from .errors import RpcError, WeftError, rpc_error
from .subscription import Subscription


class Session:
    def __init__(self, succeeded: Callable[[Call[Any]], None]) -> None:
        #: By the id of their first call, in the order in which they were sent.
        self.unanswered: dict[int, Request] = {}
        self.subscriptions: dict[int, Subscription] = {}
        #: The connection's own calls that are yet to be sent. They would mean nothing on another socket.
        self.posted: deque[Request] = deque()
        self._succeeded = succeeded
        # Refusals of whole messages, which have no id, each with the requests that it may be for.
        self._refusals: list[tuple[RpcError, set[int]]] = []
        # Notifications do not wait behind replies, so they can overtake that to their `subscribe`.
        self._subscribing = 0
        self._early: list[Mapping[str, Any]] = []

    def sent(self, request: Request) -> None:
        self.unanswered[request.calls[0].id] = request
        self._subscribing += _count_subscribing(request)

    def receive(self, text: str | bytes) -> None:
        if isinstance(text, bytes):
            # A snapshot, after a `stream.start` of the script's own.
            return
        message = json.loads(text)
        if isinstance(message, list):
            self._answer(message)
        elif "method" in message:
            if self._subscribing and message["params"].get("subscription") not in self.subscriptions:
                self._early.append(message)
            _deliver(message, self.subscriptions)
        elif message["id"] is None:
            self._refusals.append((rpc_error(message["error"]), set(self.unanswered)))
        else:
            self._answer([message])
        if self._refusals:
            self._assign_refusals()

    def end(self, error: Callable[[Request], WeftError], in_order: bool) -> None:
        """Fails what is unanswered. `in_order` says that the server answered all that it had read."""
        refusals = [refusal for refusal, _ in self._refusals] if in_order else []
        for request in list(self.unanswered.values()):
            self._finish(request, refusals.pop(0) if refusals else error(request))

    def _answer(self, replies: list[Mapping[str, Any]]) -> None:
        request = self.unanswered[replies[0]["id"]]
        for call, reply in zip(request.calls, replies, strict=True):
            call.take_reply(reply)
            if "error" in reply:
                continue
            if call.subscription:
                self._begin(call.subscription, call.outcome)
                call.outcome = call.subscription
            self._succeeded(call)
        self._finish(request)

    def _begin(self, subscription: Subscription, result: Mapping[str, Any]) -> None:
        subscription.id = result["subscription"]
        subscription.columns = subscription.columns or distinct(result["columns"])
        self.subscriptions[subscription.id] = subscription
        for message in self._early:
            _deliver(message, {subscription.id: subscription})

    def _assign_refusals(self) -> None:
        """Replies overtake each other, so it takes the others' answers to tell which request was refused."""
        suspects = [request for id, request in self.unanswered.items() if id in self._refusals[-1][1]]
        if len(suspects) == len(self._refusals):
            for request, (refusal, _) in zip(suspects, self._refusals):
                self._finish(request, refusal)
            self._refusals.clear()

    def _finish(self, request: Request, error: WeftError | None = None) -> None:
        del self.unanswered[request.calls[0].id]
        if self._subscribing:
            self._subscribing -= _count_subscribing(request)
            if not self._subscribing:
                self._early.clear()
        request.finish(error)


def _count_subscribing(request: Request) -> int:
    return len([call for call in request.calls if call.subscription])


def _deliver(notification: Mapping[str, Any], subscriptions: Mapping[int, Subscription]) -> None:
    params = notification["params"]
    if notification["method"] == "samples" and params["subscription"] in subscriptions:
        subscriptions[params["subscription"]].buffer.add(params["rows"])
    elif notification["method"] == "event":
        for subscription in subscriptions.values():
            if params["type"] in subscription.event_types:
                subscription.buffer.add([dict(params)])

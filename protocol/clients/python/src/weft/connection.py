"""Keeps a WebSocket to a room open, on a thread of its own.

That thread answers the server's pings while the script is busy or idle, leaves a notebook's event loop
alone, and never sees a Ctrl-C. It uses asyncio, the one interface that old and new `websockets` share.
"""

import asyncio
import contextlib
import copy
import json
import logging
import random
import threading
import time
from collections import deque
from collections.abc import Callable
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import urlopen

import websockets
from websockets.exceptions import ConnectionClosed, InvalidHandshake, WebSocketException

from .address import Address
from .calls import Call, Request
from .errors import (
    CallTimeout,
    ConnectionFailed,
    Forbidden,
    OutcomeUnknown,
    RoomClosed,
    RoomDeleted,
    RpcError,
    Unavailable,
    WeftError,
)
from .session import Session
from .subscription import Subscription

# For a handshake, on a slow network and with a large room to load.
OPEN_SECONDS = 10
# For the server's answer to our closing frame, which nothing depends on.
CLOSE_SECONDS = 1
# A pong can wait behind a long reply, so a server gets as long as it gives us.
PONG_SECONDS = 60
# The pauses between attempts double: a restart is over soon, and a server that is down is not stormed.
FIRST_PAUSE_SECONDS = 0.05
LONGEST_PAUSE_SECONDS = 2.0

# The server closes with these after it has refused a message unread, and answered all before it.
CLOSE_AFTER_REFUSAL = (1009, 1013)
CLOSE_REMOVED = 4003
CLOSE_DELETED = 4004

log = logging.getLogger("weft")
# At the debug level `websockets` logs every message, keys included.
socket_log = logging.getLogger("weft.socket")
socket_log.setLevel(logging.INFO)
# Its own, so as not to disturb a script that has seeded the module's.
_random = random.Random()


class Connection:
    def __init__(self, address: Address, key: str | None, client: str, reconnect_timeout: float) -> None:
        self.reconnections = 0
        self._page = address.page
        self._url = f"{address.socket}?client={quote(client, safe='')}"
        self._keys = [key] if key else []
        self._reconnect_timeout = reconnect_timeout
        # Any thread adds to it.
        self._unsent: deque[Request] = deque()
        self._has_unsent = asyncio.Event()
        self._session = Session(self._note_success)
        self._subscriptions: set[Subscription] = set()
        self._opened = threading.Event()
        self._closing = asyncio.Event()
        # Why the connection has ended for good.
        self._error: WeftError | None = None
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, name="weft", daemon=True)

    # For any thread.

    def open(self, timeout: float | None) -> None:
        self._thread.start()
        try:
            if not self._opened.wait(timeout):
                raise ConnectionFailed(f"cannot connect to {self._page}: no answer in {timeout} s")
        except BaseException:
            self.stop()
            raise
        if self._error:
            raise self._error

    def exchange(self, calls: list[Call[Any]], timeout: float | None) -> None:
        """Sends the calls as one message, and waits until each has its outcome."""
        request = Request(calls)
        try:
            self._unsent.append(request)
            self._soon(self._has_unsent.set)
            if self._error:
                self._fail_unsent(self._error)
            elif not self._thread.is_alive() and not self._error:
                raise RoomClosed("a Room does not survive a fork; make one in each process")
            if not request.wait(timeout):
                raise CallTimeout(f"{_describe(request)} was not answered in {timeout} s")
        except BaseException:
            request.abandoned = True
            self._soon(self._abandon, request)
            raise
        if request.error:
            raise request.error

    def unsubscribe(self, subscription: Subscription) -> None:
        self._soon(self._unsubscribe, subscription)

    def stop(self) -> None:
        self._soon(self._closing.set)

    def close(self) -> None:
        self.stop()
        self._thread.join()

    def _soon(self, function: Callable[..., object], *arguments: object) -> None:
        try:
            self._loop.call_soon_threadsafe(function, *arguments)
        except RuntimeError:
            pass  # The loop has closed, and `_error` says why.

    def _fail_unsent(self, error: WeftError) -> None:
        with contextlib.suppress(IndexError):
            while True:
                self._unsent.popleft().finish(copy.copy(error))

    # For the connection's thread.

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._run_until_closed())

    async def _run_until_closed(self) -> None:
        work = asyncio.create_task(self._stay_connected())
        work.add_done_callback(lambda _: self._closing.set())
        await self._closing.wait()
        work.cancel()
        try:
            await work
        except asyncio.CancelledError:
            self._end(RoomClosed(f"{self._page} is closed"), orderly=True)
        except WeftError as error:
            self._end(error)
        except Exception as error:
            self._end(RoomClosed(f"{self._page} does not answer as a Weft server does: {error!r}"))

    def _end(self, error: WeftError, orderly: bool = False) -> None:
        self._error = error
        self._session.end(lambda _: copy.copy(error), in_order=False)
        self._fail_unsent(error)
        for subscription in self._subscriptions:
            subscription.buffer.end(None if orderly else copy.copy(error))
        self._opened.set()

    async def _stay_connected(self) -> None:
        pause = FIRST_PAUSE_SECONDS
        while True:
            began = time.monotonic()
            try:
                await self._use_socket()
            except (OSError, WebSocketException, Unavailable) as error:
                cause = f"cannot connect to {self._page}: {str(error) or 'it did not answer in time'}"
                if not self._opened.is_set():
                    if isinstance(error, InvalidHandshake):
                        cause += await asyncio.to_thread(_ask_why_refused, self._page)
                    raise ConnectionFailed(cause) from None
                self._expire_unsent(cause)
            if time.monotonic() - began > LONGEST_PAUSE_SECONDS:
                pause = FIRST_PAUSE_SECONDS
            # At random, so that a crowd does not come back all at once.
            await asyncio.sleep(pause * _random.uniform(0.5, 1))
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

    def _expire_unsent(self, cause: str) -> None:
        while self._unsent and time.monotonic() - self._unsent[0].made_at >= self._reconnect_timeout:
            request = self._unsent.popleft()
            request.finish(ConnectionFailed(f"{_describe(request)} was not sent: {cause}"))

    async def _use_socket(self) -> None:
        """Always ends by raising: with what is worth another attempt, or with what ends the connection."""
        # Version 10 imports this name in a way that type checkers cannot follow.
        socket = await websockets.connect(  # type: ignore[attr-defined]
            self._url,
            max_size=None,
            compression=None,
            open_timeout=OPEN_SECONDS,
            close_timeout=CLOSE_SECONDS,
            ping_timeout=PONG_SECONDS,
            logger=socket_log,
        )
        self._session = Session(self._note_success)
        writer = None
        try:
            await self._show_keys(socket)
            await self._restore_subscriptions(socket)
            if self._opened.is_set():
                self.reconnections += 1
            self._opened.set()
            writer = asyncio.create_task(self._write(socket))
            while True:
                self._session.receive(await socket.recv())
        except ConnectionClosed as closed:
            self._note_loss(closed, was_in_use=writer is not None)
            raise
        finally:
            if writer:
                writer.cancel()
            await socket.close()

    def _note_loss(self, closed: ConnectionClosed, was_in_use: bool) -> None:
        code = closed.rcvd.code if closed.rcvd else None
        if code == CLOSE_DELETED:
            # To connect again would make a new room of that name.
            raise RoomDeleted(f"{self._page} was deleted") from None
        if code == CLOSE_REMOVED:
            raise RoomClosed(f"the host has removed you from {self._page}") from None
        cause = closed.rcvd.reason if closed.rcvd and closed.rcvd.reason else "the connection broke"
        self._session.end(
            lambda request: OutcomeUnknown(
                f"{_describe(request)} may or may not have been carried out: {cause}"
            ),
            in_order=code in CLOSE_AFTER_REFUSAL,
        )
        if was_in_use:
            log.warning("lost %s (%s); nothing is received until it is back", self._page, cause)
            for subscription in self._subscriptions:
                subscription.gaps += 1

    async def _write(self, socket: Any) -> None:
        with contextlib.suppress(ConnectionClosed):
            while True:
                # What is not given to a closing socket can safely go on the next.
                while (queue := self._session.posted or self._unsent) and socket.state.name == "OPEN":
                    request = queue.popleft()
                    if not request.abandoned:
                        self._session.sent(request)
                        await socket.send(request.text)
                self._has_unsent.clear()
                await self._has_unsent.wait()

    async def _ask(self, socket: Any, call: Call[Any]) -> None:
        """Makes a call ahead of the script's own."""
        request = Request([call])
        self._session.sent(request)
        await socket.send(request.text)
        while not request.finished:
            self._session.receive(await socket.recv())
        call.result()

    async def _show_keys(self, socket: Any) -> None:
        for key in list(self._keys):
            try:
                await self._ask(socket, Call("auth", {"key": key}))
            except Forbidden:
                # The script may have replaced it with a later one.
                self._keys.remove(key)
                if not self._keys:
                    raise

    async def _restore_subscriptions(self, socket: Any) -> None:
        for subscription in list(self._subscriptions):
            # Without the check, a quantity whose object has gone is null, as it was on the old socket.
            call: Call[Any] = Call("subscribe", {**subscription.params, "check": False}, subscription)
            try:
                await self._ask(socket, call)
            except Unavailable:
                raise
            except RpcError as error:
                self._subscriptions.discard(subscription)
                subscription.buffer.end(error)

    def _note_success(self, call: Call[Any]) -> None:
        """Keeps what the next socket must be told again."""
        if call.subscription:
            self._subscriptions.add(call.subscription)
            if call.subscription.buffer.ended:
                self._unsubscribe(call.subscription)
        elif call.method == "unsubscribe":
            if subscription := self._session.subscriptions.pop(call.params["subscription"], None):
                self._subscriptions.discard(subscription)
                subscription.buffer.end()
        elif call.method in ("auth", "room.create", "room.replace_keys"):
            key = call.params["key"] if call.method == "auth" else call.outcome["host_key"]
            if key not in self._keys:
                self._keys.append(key)

    def _unsubscribe(self, subscription: Subscription) -> None:
        self._subscriptions.discard(subscription)
        if self._session.subscriptions.get(subscription.id) is subscription:
            del self._session.subscriptions[subscription.id]
            self._post(Call("unsubscribe", {"subscription": subscription.id}))

    def _abandon(self, request: Request) -> None:
        # Later replies would wait behind the step. A step leaves the world paused in any case.
        is_under_way = request.calls[0].id in self._session.unanswered
        if is_under_way and any(call.method == "world.step" for call in request.calls):
            self._post(Call("world.pause"))
        for call in request.calls:
            if call.subscription:
                call.subscription.close()

    def _post(self, call: Call[Any]) -> None:
        """Sends a call that nobody waits for, ahead of the script's next and on this socket only."""
        self._session.posted.append(Request([call]))
        self._has_unsent.set()


def _ask_why_refused(page: str) -> str:
    """A refused handshake gives only its status. The page is refused alike, with the server's message."""
    with contextlib.suppress(OSError, HTTPException, ValueError, LookupError, TypeError):
        try:
            urlopen(page, timeout=OPEN_SECONDS).close()
        except HTTPError as refusal:
            with refusal:
                return f" ({json.load(refusal)['error']['message']})"
    return ""


def _describe(request: Request) -> str:
    return request.calls[0].method if len(request.calls) == 1 else f"a batch of {len(request.calls)} calls"

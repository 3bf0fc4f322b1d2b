"""Keeps a session connected.

The socket has a thread and an event loop of its own. So it keeps sending and answering pings while the caller
computes, and it does not matter whether the caller's thread runs a loop, as a notebook's does.
"""

import asyncio
import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, NoReturn, TypeVar

import websockets
from google.protobuf.message import DecodeError
from websockets.exceptions import WebSocketException

from cotile import v1
from cotile.endpoint import Endpoint
from cotile.errors import AlreadyExists, Disconnected, Unavailable
from cotile.session.session import Session

BACKOFF_MIN_S = 0.05
BACKOFF_MAX_S = 2.0
SILENCE_MAX_S = 10
FIRST_REFUSALS_MAX = 4

T = TypeVar("T")
Socket = Any  # Its class differs between releases of websockets.


class _DirectConnect(websockets.connect):  # type: ignore[name-defined, misc]
    """Follows no redirect, since the hello would take the token to wherever that leads."""

    def handle_redirect(self, uri: str) -> NoReturn:  # The hook before websockets 14.
        raise Disconnected("it answered with a redirect, so check the URL")

    def process_redirect(self, error: Exception) -> Exception:
        return error


class Connection:
    """Hold `lock` while you use `session`, and call `wake` when it may have something new to send."""

    def __init__(
        self,
        endpoint: Endpoint,
        session: Session,
        patience: float,
        on_outcome: Callable[[v1.Outcome], None],
    ) -> None:
        self.session = session
        self.lock = threading.RLock()
        self.ending: BaseException | None = None  # Why it has stopped for good.
        self.thread = threading.Thread(target=self._run, name=f"cotile {session.map_name}", daemon=True)
        self._endpoint = endpoint
        self._patience = patience
        self._on_outcome = on_outcome
        self._waiters: list[tuple[Callable[[], Any], Future[Any]]] = []
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._keep_connected())
        self._sendable = asyncio.Event()
        self._writer_idle = False
        self._silent_s = 0

    def wake(self) -> None:
        # While the writer is busy, edits gather into its next message at no cost.
        if self._writer_idle and not self.ending:
            self._writer_idle = False
            self._loop.call_soon_threadsafe(self._sendable.set)

    def when(self, check: Callable[[], T | None]) -> Future[T]:
        """The first true result of `check`, which is called under the lock now and after each message."""
        future: Future[T] = Future()
        with self.lock:
            if not self._settle(check, future):
                self._waiters = [waiter for waiter in self._waiters if not waiter[1].cancelled()]
                self._waiters.append((check, future))
        return future

    def stop(self, reason: BaseException) -> None:
        """Only the first reason is kept."""
        with self.lock:
            if not self.ending:
                self.ending = reason
                self._loop.call_soon_threadsafe(self._task.cancel)
                self._notify()

    def _notify(self) -> None:
        self._waiters = [waiter for waiter in self._waiters if not self._settle(*waiter)]

    def _settle(self, check: Callable[[], T | None], future: Future[T]) -> bool:
        result = check()
        if not result and not self.ending:
            return False
        if future.set_running_or_notify_cancel():
            if result:
                future.set_result(result)
            else:
                future.set_exception(self.ending)
        return True

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop):
            try:
                self._loop.run_until_complete(self._task)
            except BaseException as error:
                self.stop(error)

    async def _keep_connected(self) -> NoReturn:
        broken_since = time.monotonic()
        backoff_s = BACKOFF_MIN_S
        first_refusals = 0
        while True:
            reason = await self._connect_until_broken()
            if self.session.welcome is None:
                first_refusals += 1
                if isinstance(reason, Disconnected) or first_refusals == FIRST_REFUSALS_MAX:
                    raise reason
            with self.lock:
                if self.session.worked:
                    broken_since, backoff_s = time.monotonic(), BACKOFF_MIN_S
                self.session.disconnect()
            if time.monotonic() - broken_since >= self._patience:
                raise Disconnected(
                    f"Gave up reconnecting after {self._patience:g} s; "
                    f"unanswered edits: {len(self.session.outbox)}. {reason}"
                )
            # At random, so that a restarted server does not get all its bots back at once.
            await asyncio.sleep(random.uniform(backoff_s / 2, backoff_s))
            backoff_s = min(backoff_s * 2, BACKOFF_MAX_S)

    async def _connect_until_broken(self) -> Exception:
        """Returns why the connection broke if another try makes sense, and otherwise raises it."""
        url = self._endpoint.socket_url(self.session.map_name)
        try:
            socket = await _DirectConnect(
                url, max_size=None, compression=None, ping_interval=None, open_timeout=SILENCE_MAX_S
            )
            await self._converse(socket)
        except (Unavailable, AlreadyExists) as goodbye:
            return goodbye  # Our id is random, so only a late hello of our own can have taken it.
        except (OSError, EOFError, WebSocketException) as error:
            cause = str(error) or "no answer"
            return Disconnected(f"The connection to {self._endpoint.server} failed: {cause}.")

    async def _converse(self, socket: Socket) -> NoReturn:
        self._silent_s = 0
        helpers = [asyncio.create_task(self._write(socket)), asyncio.create_task(self._watch_silence(socket))]
        try:
            while True:
                self._receive(await socket.recv())
        finally:
            for helper in helpers:
                helper.cancel()
            # A closing handshake would wait on a peer that may be gone, and an ack is all that counts.
            socket.transport.abort()

    def _receive(self, frame: bytes | str) -> None:
        self._silent_s = 0
        try:
            message = v1.ServerMessage.FromString(frame)
        except (DecodeError, TypeError):
            raise Disconnected("it does not speak cotile's protocol") from None
        with self.lock:
            outcomes = self.session.receive(message)
            try:
                for outcome in outcomes:
                    self._on_outcome(outcome)
            except Exception as error:  # The caller's error, which must not pass for a broken connection.
                self.stop(error)
            self._notify()
        self._sendable.set()

    async def _write(self, socket: Socket) -> None:
        with suppress(OSError, WebSocketException):  # The reader reports it, after any goodbye.
            while True:
                with self.lock:
                    frame = self.session.next_frame()
                    self._writer_idle = frame is None
                if frame is None:
                    self._sendable.clear()
                    await self._sendable.wait()
                else:
                    await socket.send(frame)

    async def _watch_silence(self, socket: Socket) -> None:
        # It counts its own ticks, so that a suspended process does not blame the server.
        while self._silent_s < SILENCE_MAX_S:
            await asyncio.sleep(1)
            self._silent_s += 1
            if self._silent_s == SILENCE_MAX_S // 3:
                with self.lock:
                    self.session.ping()
                self._sendable.set()
        socket.transport.abort()

"""An open map's connection: what it knows, sending edits, waiting and closing."""

import asyncio
import atexit
import secrets
import threading
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from google.protobuf import json_format

from cotile import properties, v1
from cotile.errors import Disconnected, Error, Invalid, NotFound, Refused, error_of
from cotile.geometry import Point, Rect
from cotile.http import Http
from cotile.session.connection import Connection
from cotile.session.session import Session
from cotile.snapshot import Snapshot

NOTICES_MAX = 1_000
INTERRUPT_GRACE_S = 5  # Ctrl+C must stop a bot even while its server is away.

T = TypeVar("T")
AnyEdit = v1.Edit | Mapping[str, Any]  # A message, or its JSON form.


@dataclass(frozen=True)
class Options:
    """AsyncClient.open describes them."""

    version: str
    patience: float
    on_outcome: Callable[[v1.Outcome], None] | None


class MapState:
    """What an open map knows without waiting. It is the same for Map and AsyncMap."""

    _session: Session

    @property
    def name(self) -> str:
        return self._session.map_name

    @property
    def outline(self) -> v1.Outline:
        """The map's layers, art, types and locks."""
        return self._session.replica.outline

    @property
    def bounds(self) -> Rect:
        return Rect.of(self.outline.bounds)

    @property
    def member(self) -> v1.Member:
        assert self._session.welcome
        return self._session.welcome.member

    @property
    def limits(self) -> v1.Limits:
        assert self._session.welcome
        return self._session.welcome.limits

    @property
    def terrains(self) -> dict[str, int]:
        """Each terrain's id by its name, lowest first."""
        return {terrain.name: terrain.id for terrain in self.outline.terrains}

    def tile(self, tileset: str, index: int) -> int:
        """The number on this map of a tileset's tile. `index` counts from 0, as in Tiled."""
        for candidate in self.outline.tilesets:
            if candidate.name == tileset and 0 <= index < candidate.count:
                return int(candidate.first + index)
        raise NotFound(f"There is no tileset {tileset!r} with a tile {index}.")

    def properties(self, owner: v1.Object | v1.CustomData) -> dict[str, properties.Value]:
        """The properties of an object or of something's `data`, with the defaults of its class."""
        classes = {kind.name: kind.fields for kind in self.outline.types}
        return properties.decode(classes.get(owner.class_name, v1.CustomData())) | properties.decode(owner)

    def __repr__(self) -> str:
        return f"<cotile map {self.name!r}, {self.bounds.width} x {self.bounds.height} cells>"


class MapBase(MapState):
    def __init__(self, http: Http, name: str, options: Options) -> None:
        hello = v1.Hello(
            token=http.endpoint.token,
            client=secrets.token_hex(16),
            version=options.version,
            reads_deltas=True,
        )
        self._http = http
        self._options = options
        self._session = Session(name, hello)
        self._connection = Connection(http.endpoint, self._session, options.patience, self._note_outcome)
        self._lock = self._connection.lock
        self._awaited: dict[int, v1.Outcome] = {}
        self._refusal: Refused | None = None  # The first that nobody has been told of.
        self._notices: deque[v1.Outcome] = deque(maxlen=NOTICES_MAX)
        self._closed = False

    async def submit(self, edit: AnyEdit) -> int:
        """Sends any edit of the protocol, and returns its number. It waits only while the outbox is full."""
        message = _message(edit)
        await self._until(self._session.outbox.has_room)
        return self._submit_now(message)

    async def apply(self, edit: AnyEdit, *, unless_changed: Snapshot | None = None) -> v1.Outcome:
        """Sends any edit, and waits until it is on disk. It raises the edit's refusal."""
        message = _message(edit)
        if unless_changed:
            condition = v1.Condition(cells=unless_changed.area.message(), since=unless_changed.revision)
            conditional = v1.Edit(unless_changed=condition)
            conditional.MergeFrom(message)
            message = conditional
        await self._until(self._session.outbox.has_room)
        with self._lock:
            ticket = self._submit_now(message)
            self._awaited[ticket] = v1.Outcome(number=ticket)
        try:
            await self._until(lambda: self._is_answered(ticket))
        finally:
            with self._lock:
                outcome = self._awaited.pop(ticket)
        if outcome.HasField("refusal"):
            raise error_of(outcome.refusal)
        return outcome

    async def flush(self) -> list[v1.Outcome]:
        """Waits until all edits are answered, and raises the first refusal since the last flush.

        It returns the newest outcomes with a notice, such as that a lock trimmed a stroke.
        """
        await self._require_accepted()
        with self._lock:
            notices = list(self._notices)
            self._notices.clear()
        return notices

    async def close(self) -> None:
        """Flushes, and disconnects."""
        try:
            if not self._closed:
                await self.flush()
        finally:
            self._disconnect()

    async def _connect(self) -> None:
        self._connection.thread.start()
        try:
            await self._until(lambda: self._session.welcome)
        except BaseException:
            self._disconnect()
            raise
        atexit.register(self._close_at_exit)

    async def _leave(self, error: BaseException | None) -> None:
        """Ends a `with` block. The edits before an error are still delivered, and it notes any that fail."""
        if error is None or isinstance(error, SystemExit):
            await self.close()
            return
        interrupted = isinstance(error, (KeyboardInterrupt, asyncio.CancelledError))
        try:
            await self._until(self._all_answered(), INTERRUPT_GRACE_S if interrupted else None)
        except (TimeoutError, Error):
            error.add_note(f"Edits of {self.name!r} that may not be saved: {len(self._session.outbox)}.")
        finally:
            self._disconnect()
        if self._refusal:
            error.add_note(f"An earlier edit was refused: {self._refusal}")

    def _disconnect(self) -> None:
        self._closed = True
        atexit.unregister(self._close_at_exit)
        self._connection.stop(Disconnected("The map has been closed."))

    def _close_at_exit(self) -> None:
        """A script that forgets to close its map loses neither edits nor a refusal."""
        self._connection.when(self._all_answered()).result()
        if self._refusal:
            raise self._refusal

    def _submit_now(self, edit: v1.Edit) -> int:
        with self._lock:
            self._require_open()
            ticket = self._session.submit_edit(edit)
            self._connection.wake()
        return ticket

    def _try_encoded(self, entry: bytes, point: Point | None = None) -> bool:
        """False if the outbox is full. As a coroutine, it would slow each stroke by a tenth."""
        outbox = self._session.outbox
        with self._lock:
            self._require_open()
            if not outbox.has_room():
                return False
            outbox.add(entry, point)
            self._connection.wake()
            return True

    async def _submit_encoded(self, entry: bytes, point: Point | None = None) -> None:
        while not self._try_encoded(entry, point):
            await self._until(self._session.outbox.has_room)

    def _require_open(self) -> None:
        if self._connection.ending:
            raise self._connection.ending

    def _note_outcome(self, outcome: v1.Outcome) -> None:
        if outcome.number in self._awaited:
            self._awaited[outcome.number] = outcome
        elif self._options.on_outcome:
            self._options.on_outcome(outcome)
        elif outcome.HasField("refusal"):
            self._refusal = self._refusal or error_of(outcome.refusal)
        elif outcome.notice:
            self._notices.append(outcome)

    def _all_answered(self) -> Callable[[], bool]:
        ticket = self._session.outbox.last_ticket
        return lambda: self._is_answered(ticket)

    def _is_answered(self, ticket: int) -> bool:
        return ticket <= (self._session.answered if self._connection.ending else self._session.settled)

    async def _require_accepted(self) -> None:
        await self._until_answered()
        with self._lock:
            refusal, self._refusal = self._refusal, None
        if refusal:
            raise refusal

    async def _until_answered(self) -> None:
        await self._until(self._all_answered())

    async def _until(self, check: Callable[[], T | None], timeout: float | None = None) -> T:
        """All waiting for the socket happens here. For the blocking API it never yields."""
        future = self._connection.when(check)
        try:
            if future.done():
                return future.result()
            if threading.current_thread() is self._connection.thread:
                raise RuntimeError("on_outcome cannot wait for the server.")
            if self._http.blocks:
                return future.result(timeout)
            return await asyncio.wait_for(asyncio.wrap_future(future), timeout)
        finally:
            future.cancel()


def _message(edit: AnyEdit) -> v1.Edit:
    if isinstance(edit, v1.Edit):
        return edit
    message = v1.Edit()
    try:
        json_format.ParseDict(dict(edit), message)
    except json_format.ParseError as error:
        raise Invalid(f"This is not an edit: {error}") from None
    return message

"""Reading and watching an area, and presence."""

import time

import numpy as np
from numpy.typing import NDArray

from cotile import v1
from cotile.errors import Invalid, OutOfBounds
from cotile.geometry import Area, Rect
from cotile.map.base import MapBase
from cotile.session.session import Visitor
from cotile.snapshot import Change, Snapshot


class Reading(MapBase):
    _readers = 0  # How many calls of `snapshot` share the subscription.
    _watching = Rect()
    _seen: Snapshot | None = None  # What the next change is measured from.
    _seen_updates = 0

    async def read(self, area: Area | None = None, *, layer: str = "") -> NDArray[np.uint8]:
        """The terrain's id at each corner of an area of cells, or of the whole map. Index it [y, x]."""
        return (await self.snapshot(area)).corners(layer)

    async def snapshot(self, area: Area | None = None) -> Snapshot:
        """An area's terrain, tiles and objects, with all your edits so far."""
        await self._until_answered()
        cells = self._cells(area)
        with self._lock:
            self._readers += 1
            self._subscribe(self._session.area.union(cells))
        try:
            return await self._until(lambda: self._copy(cells))
        finally:
            with self._lock:
                self._readers -= 1
                # Without a watch it is empty: a bot that goes on to paint need not hear its own strokes.
                if self._readers == 0 and self._session.area != self._watching:
                    self._subscribe(self._watching)

    async def watch(self, area: Area | None = None) -> Snapshot:
        """Keeps a live copy of an area, in place of the last one, and returns it once it has arrived."""
        cells = self._cells(area)
        with self._lock:
            self._watching = cells
            self._subscribe(self._session.area.union(cells) if self._readers else cells)
        self._seen = await self.watched()
        return self._seen

    async def watched(self) -> Snapshot:
        """The live copy. It asks the server nothing, and waits only while a part of it is on its way."""
        self._require_watching()
        return await self._until(self._watched_copy)

    async def next_change(self, timeout: float | None = None) -> Change:
        """Waits for the watched area to differ from when it was last reported, or raises TimeoutError.

        All that happened meanwhile comes as one change, so a slow reader builds up no backlog.
        """
        self._require_watching()
        deadline = None if timeout is None else time.monotonic() + timeout

        def news() -> tuple[Snapshot, int] | None:
            if self._session.updates != self._seen_updates and (snapshot := self._watched_copy()):
                return snapshot, self._session.updates
            return None

        while True:
            remaining = None if deadline is None else max(0, deadline - time.monotonic())
            after, self._seen_updates = await self._until(news, remaining)
            before, self._seen = self._seen or after, after
            if change := Change.between(before, after):
                return change

    async def show(self, cursor: tuple[float, float] | None = None, viewport: Area | None = None) -> None:
        """Shows others your cursor, in cells. You hear where those are who touch your viewport."""
        presence = v1.Presence(
            cursor=None if cursor is None else v1.Spot(x=cursor[0], y=cursor[1]),
            viewport=Rect(*viewport or self.bounds)._asdict(),
        )
        with self._lock:
            self._require_open()
            self._session.presence = presence
            self._connection.wake()

    async def visitors(self) -> list[Visitor]:
        """The other connections to the map."""
        if self._session.presence is None:
            await self.show()
        self._require_open()
        await self._until(lambda: self._session.visitors is not None)
        return list((self._session.visitors or {}).values())

    def _cells(self, area: Area | None) -> Rect:
        if area is None:
            return self.bounds
        cells = Rect.of(Rect(*area).message())
        if cells.empty or not self.bounds.covers(cells):
            raise OutOfBounds(f"The area {tuple(cells)} is not a part of the map, {tuple(self.bounds)}.")
        return cells

    def _require_watching(self) -> None:
        if self._watching.empty:
            raise Invalid("No area is being watched. Call watch() first.")

    def _watched_copy(self) -> Snapshot | None:
        # While a read has widened the subscription, all that it loaded would pass for a change.
        return self._copy(self._watching) if self._session.area == self._watching else None

    def _subscribe(self, cells: Rect) -> None:
        self._session.subscribe(cells)
        self._connection.wake()

    def _copy(self, cells: Rect) -> Snapshot | None:
        if self._connection.ending or not self._session.complete:
            return None
        replica = self._session.replica
        chunks = {at: dict(grids) for at, grids in replica.chunks.items()}
        return Snapshot(cells, self._session.revision, replica.outline, dict(replica.objects), chunks)

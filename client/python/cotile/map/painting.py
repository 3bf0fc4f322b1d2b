"""Terrain, plain tiles and runs."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

import numpy as np
from numpy.typing import ArrayLike

from cotile import encoding, v1
from cotile.encoding import BrushShape
from cotile.errors import Invalid, NotFound, NothingToDo
from cotile.geometry import Area, Point, Rect
from cotile.map.base import MapBase
from cotile.session import wire

_PAINT, _ERASE = v1.Edit.PAINT_FIELD_NUMBER, v1.Edit.ERASE_FIELD_NUMBER
_CELL, _CORNER = v1.Stroke.CELL_FIELD_NUMBER, v1.Stroke.CORNER_FIELD_NUMBER
_INTEGERS = int, np.integer
_REACH = 1 << 31


class Painting(MapBase):
    async def paint(
        self,
        terrain: str,
        cell: Point | None = None,
        *,
        corner: Point | None = None,
        rect: Area | None = None,
        fill: Point | None = None,
        to: Point | None = None,
        size: int = 1,
        shape: BrushShape = "square",
        layer: str = "",
    ) -> None:
        """Paints with a brush at `cell` or `corner`, and on to `to`. Or it covers `rect`, or flood fills."""
        entry, point = _stroke(_PAINT, terrain, cell, corner, rect, fill, to, size, shape, layer)
        if not self._try_encoded(entry, point):
            await self._submit_encoded(entry, point)

    async def erase(
        self,
        cell: Point | None = None,
        *,
        corner: Point | None = None,
        rect: Area | None = None,
        fill: Point | None = None,
        to: Point | None = None,
        size: int = 1,
        shape: BrushShape = "square",
        layer: str = "",
        terrain: str = "",
    ) -> None:
        """Paints the layer's base terrain. With `terrain`, it takes that cell terrain away instead."""
        entry, point = _stroke(_ERASE, terrain, cell, corner, rect, fill, to, size, shape, layer)
        if not self._try_encoded(entry, point):
            await self._submit_encoded(entry, point)

    async def write(
        self,
        array: ArrayLike,
        palette: Sequence[str] | None = None,
        *,
        at: Point | None = None,
        where: ArrayLike | None = None,
        layer: str = "",
        cells: bool = False,
    ) -> None:
        """Paints an array of corners, indexed [y, x], with its top left `at` the map's by default.

        The values are indexes into `palette`, where "" erases. Without one they are terrains' ids, as `read`
        gives them, and 0 erases. `where` is a mask of the corners to paint. `cells` writes cell terrains.
        """
        start = v1.Block(layer=layer, corner=self._point_or_origin(at), cells=cells)
        await self._submit_gesture(encoding.blocks(array, palette, where, start, self.limits))

    async def paint_mask(
        self, terrain: str, mask: ArrayLike, *, at: Point | None = None, layer: str = ""
    ) -> None:
        """Paints where a boolean array is true. It counts corners, or cells for a cell terrain."""
        named = [entry for entry in self.outline.terrains if terrain in (entry.name, f"#{entry.id}")]
        cells = any(entry.sheet.kind != v1.Sheet.CORNER for entry in named)
        await self.write(0, [terrain], at=at, where=mask, layer=layer, cells=cells)

    async def stamp(
        self, tiles: ArrayLike, at: Point | None = None, *, where: ArrayLike | None = None, layer: str = ""
    ) -> None:
        """Puts one plain tile, or an array of them. 0 empties a cell, and SHOW_TERRAIN takes a tile away."""
        start = v1.Stamp(layer=layer, cell=self._point_or_origin(at))
        array = np.atleast_2d(tiles) if where is None else tiles
        await self._submit_gesture(encoding.stamps(array, where, start, self.limits))

    @asynccontextmanager
    async def run(self, name: str, *, spare: bool = False, replace: bool = False) -> AsyncIterator[None]:
        """Makes the edits of a `with` block one named entry in the history, and flushes at its end.

        `spare` leaves alone what people made by hand. `replace` first reverts the earlier runs of this name.
        """
        self._require_no_gesture()
        if replace:
            with suppress(NotFound, NothingToDo):
                await self.revert(name)
        with self._lock:
            self._require_no_gesture()  # Another task or thread may have begun one meanwhile.
            self._submit_now(v1.Edit(begin=v1.Begin(run=name, spare=spare)))
        try:
            yield
        finally:
            self._end_gesture()
        await self._require_accepted()  # The notices stay for `flush`.

    async def undo(self) -> None:
        await self.apply(v1.Edit(undo=v1.Undo()))

    async def redo(self) -> None:
        await self.apply(v1.Edit(redo=v1.Redo()))

    async def revert(self, target: str | int, *, bring_back: bool = False) -> None:
        """Takes back the runs of a name, or the gesture with an id. All later work stays."""
        revert = v1.Revert(run=target) if isinstance(target, str) else v1.Revert(gesture=target)
        revert.bring_back = bring_back
        await self.apply(v1.Edit(revert=revert))

    async def lock(self, area: Area | None = None, *, layer: str = "", note: str = "") -> int:
        """Reserves an area, a layer, or an area of one layer. Returns the lock's id."""
        claim = v1.Claim(cells=Rect(*area).message() if area else None, layer=layer, note=note)
        return (await self.apply(v1.Edit(lock=claim))).lock

    async def unlock(self, lock: int) -> None:
        await self.apply(v1.Edit(unlock=v1.Release(lock=lock)))

    def _point_or_origin(self, at: Point | None) -> v1.Point:
        x, y = self.bounds[:2] if at is None else at
        return v1.Point(x=x, y=y)

    async def _submit_gesture(self, entries: list[bytes]) -> None:
        """One call is one step of undo, however many parts it takes."""
        with self._lock:
            groups = len(entries) > 1 and not self._session.in_gesture
            if groups:
                self._submit_now(v1.Edit(begin=v1.Begin()))
        try:
            for entry in entries:
                await self._submit_encoded(entry)
        finally:
            if groups:
                self._end_gesture()

    def _require_no_gesture(self) -> None:
        if self._session.in_gesture:
            raise Invalid("A run is already open on this map. End it first.")

    def _end_gesture(self) -> None:
        # It does not wait for room, so that even an interrupted gesture ends.
        if not self._connection.ending:
            self._submit_now(v1.Edit(end=v1.End()))


def _stroke(
    action: int,
    terrain: str,
    cell: Point | None,
    corner: Point | None,
    rect: Area | None,
    fill: Point | None,
    to: Point | None,
    size: int,
    shape: BrushShape,
    layer: str,
) -> tuple[bytes, Point | None]:
    """The encoded edit, and its point if it is a dab."""
    if (cell is None) + (corner is None) + (rect is None) + (fill is None) != 3:
        raise Invalid("A stroke takes exactly one of cell, corner, rect and fill.")
    at, place = (corner, _CORNER) if cell is None else (cell, _CELL)
    if to is None and at is not None:
        x, y = at
        # Any other value takes the long way, which converts it or says what is wrong.
        if (
            isinstance(x, _INTEGERS)
            and isinstance(y, _INTEGERS)
            and -_REACH < x < _REACH
            and -_REACH < y < _REACH
        ):
            return encoding.dab(action, terrain, layer, size, shape, place), (x, y)
    stroke = v1.Stroke(cell=_point(cell), corner=_point(corner), fill=_point(fill), to=_point(to))
    if rect is not None:
        stroke.rect.CopyFrom(Rect(*rect).message())
    stroke.MergeFrom(encoding.brush(terrain, layer, size, shape))
    return wire.entry(wire.field(action, stroke.SerializeToString())), None


def _point(at: Point | None) -> v1.Point | None:
    return None if at is None else v1.Point(x=at[0], y=at[1])

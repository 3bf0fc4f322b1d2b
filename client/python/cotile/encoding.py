"""Encodes the edits that come in bulk: strokes by the million, and arrays in parts that fit the limits."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cotile import v1
from cotile.errors import Invalid
from cotile.geometry import Rect
from cotile.session import wire
from cotile.session.chunks import SHOW_TERRAIN
from cotile.session.outbox import ENVELOPE_BYTES

BrushShape = Literal["square", "circle", "diamond"]

_KEEP_TILE = 0xFFFFFFFE
_TERRAINS_MAX = 255
_VARINT_BYTES_MAX = 5
_FRAMING_BYTES = 64  # Enough for a part's position, width and field headers.


@lru_cache(maxsize=4_096)
def dab(action: int, terrain: str, layer: str, size: int, shape: BrushShape, place: int) -> bytes:
    """A brush at 0,0, which a pack then moves."""
    stroke = brush(terrain, layer, size, shape).SerializeToString() + wire.field(place, b"")
    return wire.entry(wire.field(action, stroke))


def brush(terrain: str, layer: str, size: int, shape: BrushShape) -> v1.Stroke:
    return v1.Stroke(terrain=terrain, layer=layer, size=None if size == 1 else size, shape=shape.upper())


def blocks(
    values: ArrayLike,
    palette: Sequence[str] | None,
    where: ArrayLike | None,
    start: v1.Block,
    limits: v1.Limits,
) -> list[bytes]:
    """`start` has the layer, the top left and the kind. Without a palette, the values are terrains' ids."""
    if isinstance(palette, str):
        raise Invalid("A palette is a list of terrains' names. For one terrain, use paint_mask.")
    if palette is not None and len(palette) > _TERRAINS_MAX:
        raise Invalid(f"A palette has at most {_TERRAINS_MAX} terrains.")
    highest = _TERRAINS_MAX - 1 if palette is None else len(palette) - 1
    array, chosen = _checked(values, where, highest)
    corners = array.astype(np.uint8) + np.uint8(1)  # In a block, 0 leaves a corner as it is.
    if chosen is not None:
        corners[~chosen] = 0
    if palette is None:
        used = np.flatnonzero(np.bincount(corners.ravel())[1:])
        palette = [f"#{terrain}" if terrain else "" for terrain in used]
        renumbering = np.zeros(_TERRAINS_MAX + 1, np.uint8)
        renumbering[used + 1] = np.arange(1, len(used) + 1)
        corners = renumbering[corners]

    shared = v1.Block(layer=start.layer, cells=start.cells, terrains=palette).SerializeToString()
    values_max = min(limits.block_corners, limits.edit_corners, _values_in_message(limits, shared))
    entries = []
    for corner, part in _parts(corners, start.corner, values_max):
        if part.any():
            block = shared + v1.Block(corner=corner, width=part.shape[1]).SerializeToString()
            block += wire.field(v1.Block.CORNERS_FIELD_NUMBER, wire.packed(part))
            entries.append(wire.entry(wire.field(v1.Edit.BLOCK_FIELD_NUMBER, block)))
    return entries


def stamps(values: ArrayLike, where: ArrayLike | None, start: v1.Stamp, limits: v1.Limits) -> list[bytes]:
    """`start` has the layer and the top left."""
    array, chosen = _checked(values, where, SHOW_TERRAIN)
    tiles = array.astype(np.uint32)
    if chosen is not None:
        tiles[~chosen] = _KEEP_TILE

    shared = v1.Stamp(layer=start.layer).SerializeToString()
    values_max = min(limits.stamp_cells, _values_in_message(limits, shared))
    entries = []
    for cell, part in _parts(tiles, start.cell, values_max):
        if (part != _KEEP_TILE).any():
            stamp = shared + v1.Stamp(cell=cell, width=part.shape[1]).SerializeToString()
            stamp += wire.field(v1.Stamp.TILES_FIELD_NUMBER, wire.packed(part))
            entries.append(wire.entry(wire.field(v1.Edit.STAMP_FIELD_NUMBER, stamp)))
    return entries


def _checked(
    values: ArrayLike, where: ArrayLike | None, highest: int
) -> tuple[NDArray[Any], NDArray[np.bool_] | None]:
    array = np.asarray(values)
    chosen = None if where is None else np.asarray(where)
    if chosen is not None:
        if chosen.dtype != bool:
            raise Invalid(f"A mask must hold booleans, and this one holds {chosen.dtype}.")
        chosen = chosen & _unmasked(where)
        if array.ndim > 0 and array.shape != chosen.shape:
            raise Invalid(f"The mask has the shape {chosen.shape}, and the array {array.shape}.")
        array = np.broadcast_to(array, chosen.shape)
    if isinstance(values, np.ma.MaskedArray):
        chosen = _unmasked(values) if chosen is None else chosen & _unmasked(values)
    if array.ndim != 2:
        raise Invalid(f"The array must have rows and columns, and this one has the shape {array.shape}.")
    if array.dtype.kind not in "biu":
        raise Invalid(f"The array must hold integers, and this one holds {array.dtype}.")
    written = array if chosen is None else array[chosen]
    if written.size > 0 and not 0 <= int(written.min()) <= int(written.max()) <= highest:
        raise Invalid(f"The values must be from 0 to {highest}, not {written.min()} to {written.max()}.")
    return array, chosen


def _unmasked(values: ArrayLike | None) -> NDArray[np.bool_]:
    """All true, unless it is a masked array."""
    masked: Callable[[Any], NDArray[np.bool_]] = np.ma.getmaskarray  # NumPy 1.24 has no types for it.
    return ~masked(values)


def _values_in_message(limits: v1.Limits, shared: bytes) -> int:
    return max(1, (limits.message_bytes - ENVELOPE_BYTES - _FRAMING_BYTES - len(shared)) // _VARINT_BYTES_MAX)


def _parts(array: NDArray[Any], at: v1.Point, values_max: int) -> Iterator[tuple[v1.Point, NDArray[Any]]]:
    height, width = array.shape
    columns = max(1, min(width, values_max))
    rows = values_max // columns
    for y in range(0, height, rows):
        for x in range(0, width, columns):
            yield v1.Point(x=at.x + x, y=at.y + y), array[Rect(x, y, columns, rows).slices(Rect())]

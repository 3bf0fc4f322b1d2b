"""An area of a map at one revision, as arrays and objects."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from cotile import v1
from cotile.errors import NotFound
from cotile.geometry import CHUNK_SIDE, Point, Rect, cells_of
from cotile.session.chunks import CELL_GRID, SHOW_TERRAIN, Grid
from cotile.session.replica import base_terrain


@dataclass(frozen=True)
class Snapshot:
    """Arrays are indexed [y, x] from the area's top left. `layer` defaults to the lowest tile layer."""

    area: Rect
    revision: int
    outline: v1.Outline = field(repr=False)
    objects: dict[int, v1.Object] = field(repr=False)  # By id. All that were loaded: whole chunks' worth.
    chunks: dict[Point, dict[int, Grid]] = field(repr=False)

    def corners(self, layer: str = "") -> NDArray[np.uint8]:
        """The terrain's id at each corner, or 0. It has one more row and column than the area has cells."""
        return self._terrains(self._layer_id(layer), border=1)

    def cell_terrains(self, layer: str = "") -> NDArray[np.uint8]:
        """The id of each cell's wall, fence or other cell terrain, or 0."""
        return self._terrains(self._layer_id(layer) + CELL_GRID, border=0)

    def tiles(self, layer: str = "") -> NDArray[np.uint32]:
        """Each cell's plain tile with its flips, or SHOW_TERRAIN."""
        tiles = np.full((self.area.height, self.area.width), SHOW_TERRAIN, np.uint32)
        for cells, grid in self._grids(self._layer_id(layer)):
            whole = np.full((CHUNK_SIDE, CHUNK_SIDE), SHOW_TERRAIN, np.uint32)
            whole.put(list(grid.tiles), list(grid.tiles.values()))
            shared = cells.intersection(self.area)
            tiles[shared.slices(self.area)] = whole[shared.slices(cells)]
        return tiles

    def _terrains(self, grid_id: int, border: int) -> NDArray[np.uint8]:
        shape = self.area.height + border, self.area.width + border
        terrains = np.full(shape, base_terrain(self.outline, grid_id), np.uint8)
        for cells, grid in self._grids(grid_id):
            x, y, width, height = cells.intersection(self.area)
            shared = Rect(x, y, width + border, height + border)
            terrains[shared.slices(self.area)] = grid.array()[shared.slices(cells)]
        return terrains

    def _grids(self, grid_id: int) -> list[tuple[Rect, Grid]]:
        held = [(cells_of(at), grids[grid_id]) for at, grids in self.chunks.items() if grid_id in grids]
        return [(cells, grid) for cells, grid in held if not cells.intersection(self.area).empty]

    def _layer_id(self, name: str) -> int:
        layers = [layer for layer in self.outline.layers if layer.kind == v1.Layer.TILES]
        for layer in layers:
            if name in ("", layer.name, f"#{layer.id}"):
                return int(layer.id)
        raise NotFound(f"There is no tile layer {name!r}. The map has {[layer.name for layer in layers]}.")


@dataclass(frozen=True)
class Change:
    """What differs between two snapshots of the watched area. It is false if nothing does."""

    before: Snapshot
    after: Snapshot
    areas: list[Rect]  # The cells of each chunk whose terrain or tiles differ.
    objects: list[v1.Object]  # New or changed.
    removed_objects: list[v1.Object]  # Also those that left the area.
    outline: bool

    @classmethod
    def between(cls, before: Snapshot, after: Snapshot) -> "Change":
        positions = sorted(before.chunks.keys() | after.chunks.keys())
        return cls(
            before,
            after,
            areas=[cells_of(at) for at in positions if before.chunks.get(at, {}) != after.chunks.get(at, {})],
            objects=[new for key, new in after.objects.items() if _differs(before.objects.get(key), new)],
            removed_objects=[old for key, old in before.objects.items() if key not in after.objects],
            outline=_differs(before.outline, after.outline),
        )

    def __bool__(self) -> bool:
        return bool(self.areas or self.objects or self.removed_objects or self.outline)


def _differs(before: object, after: object) -> bool:
    return before is not after and before != after  # Comparing messages is slow, and most are shared.

"""Decodes chunks and deltas."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cotile.geometry import CHUNK_SIDE, Point, Rect
from cotile.session.wire import read_varint

SIDE = CHUNK_SIDE + 1  # A chunk shares the corners on its border with its neighbours.
SHOW_TERRAIN = 0xFFFFFFFF  # As a plain tile: there is none, and the cell shows its terrain.
CELL_GRID = 1 << 31  # Added to a layer's id, it names the grid of the layer's cell terrains.


class Delta(NamedTuple):
    layer: int
    terrain: int
    cells: Rect
    masks: bytes

    @property
    def chunk(self) -> Point:
        return self.cells.x // CHUNK_SIDE, self.cells.y // CHUNK_SIDE


class Grid(NamedTuple):
    """One layer of one chunk. It never changes, so snapshots can share it."""

    corners: bytes
    tiles: dict[int, int]  # The plain tiles, by y * 64 + x.

    @classmethod
    def filled(cls, terrain: int) -> "Grid":
        return cls(bytes([terrain]) * SIDE**2, {})

    @classmethod
    def decode(cls, data: bytes) -> "Grid":
        corners = bytearray()
        offset = 0
        while len(corners) < SIDE**2:
            count, offset = read_varint(data, offset)
            if not 0 < count <= SIDE**2 - len(corners):
                raise ValueError("A chunk's runs do not add up to its corners.")
            corners += bytes([data[offset]]) * count
            offset += 1

        tiles = {}
        offset += 1  # A zero ends the runs.
        while offset < len(data):
            cell, offset = read_varint(data, offset)
            tiles[cell], offset = read_varint(data, offset)
        return cls(bytes(corners), tiles)

    def array(self) -> NDArray[np.uint8]:
        return np.frombuffer(self.corners, np.uint8).reshape(SIDE, SIDE)

    def after(self, delta: Delta) -> "Grid":
        corners = bytearray(self.corners)
        x, y, width, height = delta.cells
        origin = y % CHUNK_SIDE * SIDE + x % CHUNK_SIDE
        for cell in range(width * height):
            mask = delta.masks[cell // 2] >> cell % 2 * 4 & 0xF
            top_left = origin + cell // width * SIDE + cell % width
            for step in _STEPS_OF_MASK[mask]:
                corners[top_left + step] = delta.terrain
        return Grid(bytes(corners), self.tiles)

    def with_tiles(self, numbers: Sequence[int]) -> "Grid":
        """`numbers` are those of a TileDelta."""
        tiles = self.tiles | dict(zip(numbers[::2], numbers[1::2]))
        return Grid(self.corners, {cell: tile for cell, tile in tiles.items() if tile != SHOW_TERRAIN})


# For each mask, how far its corners are from the cell's top left one.
_STEPS_OF_MASK = [
    [step for bit, step in enumerate((0, 1, SIDE, SIDE + 1)) if mask >> bit & 1] for mask in range(16)
]


def decode_deltas(data: bytes) -> Iterator[Delta]:
    offset = 0
    while offset < len(data):
        numbers = []
        for _ in range(6):
            number, offset = read_varint(data, offset)
            numbers.append(number)
        layer, terrain, x, y, width, height = numbers
        end = offset + (width * height + 1) // 2
        yield Delta(layer, terrain, Rect(_unzigzag(x), _unzigzag(y), width, height), data[offset:end])
        offset = end


def _unzigzag(value: int) -> int:
    return value >> 1 ^ -(value & 1)

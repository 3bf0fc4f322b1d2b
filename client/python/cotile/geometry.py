"""Rectangles of cells and of chunks."""

from typing import NamedTuple

from cotile import v1

CHUNK_SIDE = 64

Point = tuple[int, int]
Area = tuple[int, int, int, int]  # What callers may pass for a Rect.


class Rect(NamedTuple):
    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0

    @classmethod
    def of(cls, message: v1.Rect) -> "Rect":
        return cls(message.x, message.y, message.width, message.height)

    def message(self) -> v1.Rect:
        return v1.Rect(x=self.x, y=self.y, width=self.width, height=self.height)

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def empty(self) -> bool:
        return self.width <= 0 or self.height <= 0

    def contains(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def covers(self, other: "Rect") -> bool:
        return other.empty or self.intersection(other) == other

    def intersection(self, other: "Rect") -> "Rect":
        x, y = max(self.x, other.x), max(self.y, other.y)
        return Rect(x, y, min(self.right, other.right) - x, min(self.bottom, other.bottom) - y)

    def union(self, other: "Rect") -> "Rect":
        """The smallest rectangle that covers both."""
        if self.empty or other.empty:
            return other if self.empty else self
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Rect(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def slices(self, within: "Rect") -> tuple[slice, slice]:
        """Its rows and columns in an array of `within`."""
        x, y = self.x - within.x, self.y - within.y
        return slice(y, y + self.height), slice(x, x + self.width)


def cells_of(chunk: Point) -> Rect:
    return Rect(chunk[0] * CHUNK_SIDE, chunk[1] * CHUNK_SIDE, CHUNK_SIDE, CHUNK_SIDE)


def chunks_touching(cells: Rect) -> Rect:
    x, y = cells.x // CHUNK_SIDE, cells.y // CHUNK_SIDE
    last_x, last_y = (cells.x + cells.width - 1) // CHUNK_SIDE, (cells.y + cells.height - 1) // CHUNK_SIDE
    return Rect(x, y, last_x - x + 1, last_y - y + 1)

"""The client's copy of the subscribed area."""

from cotile import v1
from cotile.geometry import Point, Rect
from cotile.session.chunks import Grid, decode_deltas


class Replica:
    """Applies updates.

    A whole chunk replaces the objects on it. Which chunks an object touches is the server's rule, so the copy
    knows it only for the objects that came in a chunk. When that leaves a doubt, it sets `stale`, and the
    session loads the area afresh.
    """

    def __init__(self, outline: v1.Outline) -> None:
        self.outline = outline
        self.area = Rect()  # In chunks.
        self.partial = False
        self._clear()

    def _clear(self) -> None:
        self.chunks: dict[Point, dict[int, Grid]] = {}  # Then by layer.
        self.objects: dict[int, v1.Object] = {}
        self.stale = False
        self._loaded = Rect()  # A chunk that arrives for this area replaces something.
        self._listed: dict[Point, list[int]] = {}  # The objects that each chunk came with.
        self._homes: dict[int, Point] = {}  # The last chunk to list an object, unless it has changed since.

    def apply(self, update: v1.Update) -> None:
        if update.HasField("outline"):
            self.outline = update.outline
        if update.HasField("area"):
            self._set_area(Rect.of(update.area))
        for chunk in update.chunks:
            self._put_chunk(chunk)
        for delta in decode_deltas(update.deltas):
            grids = self.chunks.setdefault(delta.chunk, {})
            grid = grids.get(delta.layer) or Grid.filled(base_terrain(self.outline, delta.layer))
            grids[delta.layer] = grid.after(delta)
        for changed in update.objects:
            self._forget(changed.id)
            self.objects[changed.id] = changed
        for removed in update.removed_objects:
            self._forget(removed)
        self.partial = update.partial
        if not update.partial:
            self._loaded = self.area

    def _set_area(self, area: Rect) -> None:
        if area.empty:
            self._clear()
        elif not area.covers(self.area):
            self.chunks = {at: grids for at, grids in self.chunks.items() if area.contains(at)}
            self.stale |= bool(self.objects)
        self.area = area

    def _put_chunk(self, chunk: v1.Chunk) -> None:
        at = chunk.position.x, chunk.position.y
        if not chunk.continued:
            replaces = at in self.chunks or self._loaded.contains(at)
            self.stale |= replaces and len(self._homes) < len(self.objects)
            self.chunks[at] = {}
            for listed in self._listed.pop(at, []):
                if self._homes.get(listed) == at:
                    self._forget(listed)
        for tiles in chunk.tiles:
            self.chunks[at][tiles.layer] = Grid.decode(tiles.corners)
        for placed in chunk.objects:
            self.objects[placed.id] = placed
            self._homes[placed.id] = at
            self._listed.setdefault(at, []).append(placed.id)

    def _forget(self, object_id: int) -> None:
        self.objects.pop(object_id, None)
        self._homes.pop(object_id, None)


def base_terrain(outline: v1.Outline, grid: int) -> int:
    """What a missing grid holds. No layer has a cell grid's id, and its base is 0."""
    return next((layer.base_terrain for layer in outline.layers if layer.id == grid), 0)

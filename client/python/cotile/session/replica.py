"""The client's copy of the subscribed area."""

from cotile import v1
from cotile.geometry import Point, Rect, chunks_touching
from cotile.session.chunks import Grid, decode_deltas


class Replica:
    """Applies updates."""

    def __init__(self, outline: v1.Outline) -> None:
        self.outline = outline
        self.partial = False
        self.chunks: dict[Point, dict[int, Grid]] = {}  # Then by layer.
        self.objects: dict[int, v1.Object] = {}
        self._objects_by_chunk: dict[Point, set[int]] = {}
        self._area = Rect()  # In chunks.

    def apply(self, update: v1.Update) -> None:
        if update.HasField("outline"):
            self.outline = _whole_outline(update, self.outline)
        if update.HasField("area"):
            self._set_area(Rect.of(update.area))
        for chunk in update.chunks:
            self._put_chunk(chunk)
        for delta in decode_deltas(update.deltas):
            grid = self._grid(delta.chunk, delta.layer)
            self.chunks[delta.chunk][delta.layer] = grid.after(delta)
        for tiles in update.tile_deltas:
            at = tiles.position.x, tiles.position.y
            grid = self._grid(at, tiles.layer)
            self.chunks[at][tiles.layer] = grid.with_tiles(tiles.tiles)
        for changed in update.objects:
            self._put_object(changed)
        for removed in update.removed_objects:
            self._remove_object(removed)
        self.partial = update.partial

    def _grid(self, at: Point, layer: int) -> Grid:
        return self.chunks.setdefault(at, {}).get(layer) or Grid.filled(base_terrain(self.outline, layer))

    def _set_area(self, area: Rect) -> None:
        self._area = area
        self.chunks = {at: grids for at, grids in self.chunks.items() if area.contains(at)}
        held, self.objects, self._objects_by_chunk = self.objects, {}, {}
        for placed in held.values():
            self._put_object(placed)

    def _put_chunk(self, chunk: v1.Chunk) -> None:
        at = chunk.position.x, chunk.position.y
        if not chunk.continued:
            self.chunks[at] = {}
            for replaced in self._objects_by_chunk.get(at, set()) - {placed.id for placed in chunk.objects}:
                self._remove_object(replaced)
        for tiles in chunk.tiles:
            self.chunks[at][tiles.layer] = Grid.decode(tiles.corners)
        for placed in chunk.objects:
            self._put_object(placed)

    def _put_object(self, placed: v1.Object) -> None:
        # A large object comes with each of its chunks, and must not be indexed again for each.
        if (held := self.objects.get(placed.id)) and held.cells == placed.cells:
            self.objects[placed.id] = placed
            return
        self._remove_object(placed.id)
        chunks = self._chunks_under(placed)
        if chunks:  # Otherwise it lies outside the area.
            self.objects[placed.id] = placed
        for at in chunks:
            self._objects_by_chunk.setdefault(at, set()).add(placed.id)

    def _remove_object(self, object_id: int) -> None:
        if removed := self.objects.pop(object_id, None):
            for at in self._chunks_under(removed):
                self._objects_by_chunk[at].discard(object_id)

    def _chunks_under(self, placed: v1.Object) -> list[Point]:
        """Only those in the area."""
        x, y, width, height = chunks_touching(Rect.of(placed.cells)).intersection(self._area)
        return [(column, row) for row in range(y, y + height) for column in range(x, x + width)]


def _whole_outline(update: v1.Update, before: v1.Outline) -> v1.Outline:
    """Puts back the entries that the update has left out."""
    whole = v1.Outline()
    whole.CopyFrom(update.outline)
    for kept in update.kept:
        if kept.list not in v1.Outline.DESCRIPTOR.fields_by_name:
            continue  # A newer server has more lists.
        old, sent = getattr(before, kept.list), getattr(update.outline, kept.list)
        whole.ClearField(kept.list)
        getattr(whole, kept.list).extend([*old[: kept.first], *sent, *old[len(old) - kept.last :]])
    return whole


def base_terrain(outline: v1.Outline, grid: int) -> int:
    """What a missing grid holds. No layer has a cell grid's id, and its base is 0."""
    return next((layer.base_terrain for layer in outline.layers if layer.id == grid), 0)

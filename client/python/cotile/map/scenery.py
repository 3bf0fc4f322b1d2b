"""Objects and their properties."""

import secrets
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any, Literal

from cotile import v1
from cotile.errors import Invalid
from cotile.map.base import MapBase
from cotile.properties import Value, encode

ObjectShape = Literal["rectangle", "ellipse", "point", "polygon", "polyline", "text"]
Pixel = tuple[float, float]


class Scenery(MapBase):
    _object_ids: "count[int] | None" = None

    async def place(
        self,
        /,
        sprite: str | None = None,
        at: Pixel = (0, 0),
        *,
        tile: int | None = None,
        shape: ObjectShape | None = None,
        points: Sequence[Pixel] = (),
        properties: Mapping[str, Value] = {},
        **fields: Any,
    ) -> int:
        """Places a sprite, a tile or a shape with its top left `at` a map pixel, and returns its id.

        `fields` are those of v1.Place, such as name, class_name, layer, width, height and rotation.
        """
        if [sprite, tile, shape].count(None) != 2:
            raise Invalid("An object takes exactly one of sprite, tile and shape.")
        # Consecutive ids are stored faster, and JavaScript can read them below 2^53.
        self._object_ids = self._object_ids or count(secrets.randbelow(1 << 52) + 1)
        texts, types = self._encode(properties, fields.get("class_name"))
        place = v1.Place(
            id=next(self._object_ids),
            sprite=sprite,
            tile=tile,
            shape=shape.upper() if shape else None,
            x=at[0],
            y=at[1],
            points=_vertices(points),
            properties=texts,
            property_types=types,
            **fields,
        )
        await self.submit(v1.Edit(place=place))
        return place.id

    async def change_object(
        self,
        /,
        object_id: int,
        *,
        points: Sequence[Pixel] | None = None,
        properties: Mapping[str, Value] = {},
        **fields: Any,
    ) -> None:
        """Sets what is given. `fields` are those of v1.ChangeObject, such as x, y and remove_properties."""
        texts, types = self._encode(properties, fields.get("class_name"))
        change = v1.ChangeObject(id=object_id, set_properties=texts, property_types=types, **fields)
        if points is not None:
            change.points.CopyFrom(v1.ChangeObject.Points(points=_vertices(points)))
        await self.submit(v1.Edit(change_object=change))

    async def remove_object(self, object_id: int) -> None:
        await self.submit(v1.Edit(remove_object=v1.RemoveObject(id=object_id)))

    async def set_properties(self, /, properties: Mapping[str, Value], **target: str) -> None:
        """Sets properties of the map, or of the `layer`, `terrain` or `tileset` that is named."""
        texts, types = encode(properties)
        change = v1.DataChange(set_properties=texts, property_types=types)
        await self.submit(v1.Edit(change_data=v1.ChangeData(change=change, **target)))

    def _encode(
        self, properties: Mapping[str, Value], class_name: str | None
    ) -> tuple[dict[str, str], dict[str, v1.PropertyType]]:
        """The class's fields have their own types, so that a float field takes 2 as well as 2.0."""
        texts, types = encode(properties)
        declared = {
            key for kind in self.outline.types if kind.name == class_name for key in kind.fields.properties
        }
        return texts, {key: kind for key, kind in types.items() if key not in declared}


def _vertices(points: Sequence[Pixel]) -> list[v1.Vertex]:
    return [v1.Vertex(x=x, y=y) for x, y in points]

"""Layers, art and types. In a project, art and types go to its library."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from cotile import v1
from cotile.map.base import MapBase
from cotile.properties import Value, encode

Image = bytes | str | PathLike[str]  # A PNG file's contents, or its path.


class Library(MapBase):
    async def upload_image(self, image: Image) -> str:
        """Returns the id by which edits name it."""
        png = image if isinstance(image, bytes) else Path(image).read_bytes()
        return (await self._http.call(v1.ImageInfo, "POST", "/images", png)).id

    async def add_layer(self, name: str, kind: Literal["tiles", "scenery", "group"] = "tiles") -> None:
        await self.apply(v1.Edit(add_layer=v1.AddLayer(name=name, kind=kind.upper())))

    async def add_terrain(self, /, name: str, image: Image, layout: str, **fields: Any) -> None:
        """`layout` is one of v1.SheetSource, such as "grid" or "blob". `fields` are that message's."""
        layout = layout.upper().replace("-", "_")
        source = v1.SheetSource(image=await self.upload_image(image), layout=layout, **fields)
        request = v1.BakeSheet(source=source, map_tile=self.outline.tile)
        sheet = await self._http.call(v1.SheetSource, "POST", "/sheets", request)
        await self.apply(v1.Edit(add_terrain=v1.AddTerrain(name=name, sheet=sheet)))

    async def add_sprite(self, name: str, image: Image) -> None:
        await self.apply(v1.Edit(add_sprite=v1.AddSprite(name=name, image=await self.upload_image(image))))

    async def add_tileset(self, /, name: str, image: Image, **fields: Any) -> None:
        """Cuts an image into tiles of the map's size. `fields` are those of v1.TileGrid, such as spacing."""
        grid = v1.TileGrid(image=await self.upload_image(image), **fields)
        await self.apply(v1.Edit(add_tileset=v1.AddTileset(name=name, grid=grid)))

    async def add_enum(self, name: str, values: Sequence[str]) -> None:
        await self.apply(v1.Edit(define_type=v1.DefineType(type=v1.TypeDefinition(name=name, values=values))))

    async def add_class(self, name: str, fields: Mapping[str, Value]) -> None:
        """Each field's default also gives its type."""
        texts, types = encode(fields)
        defaults = v1.CustomData(properties=texts, property_types=types)
        definition = v1.TypeDefinition(name=name, is_class=True, fields=defaults)
        await self.apply(v1.Edit(define_type=v1.DefineType(type=definition)))

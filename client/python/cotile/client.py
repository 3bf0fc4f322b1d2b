"""A server's maps and projects, for asyncio."""

from collections.abc import Callable

from cotile import v1
from cotile.endpoint import find_endpoint, map_path
from cotile.http import Http
from cotile.map import AsyncMap
from cotile.map.base import Options

Size = tuple[int, int]


class AsyncClient:
    def __init__(self, server: str | None = None, token: str | None = None) -> None:
        """They default to COTILE_SERVER and COTILE_TOKEN, and then to what `cotile login` saved."""
        self._http = Http(find_endpoint(server, token), blocks=False)

    async def open(
        self,
        name: str,
        *,
        version: str = "",
        patience: float = 60,
        on_outcome: Callable[[v1.Outcome], None] | None = None,
    ) -> AsyncMap:
        """Connects to a map, or to a project's library by a name such as "game/".

        `version` opens that version for reading. `patience` is for how many seconds to keep reconnecting.
        `on_outcome` gets the refusals, notices and new ids that no call waits for, in place of `flush`. It
        runs on the socket's thread, and must not wait for the server.
        """
        opened = AsyncMap(self._http, name, Options(version, patience, on_outcome))
        await opened._connect()
        return opened

    async def me(self) -> v1.Member:
        return await self._http.call(v1.Member, "GET", "/me")

    async def maps(self, project: str = "") -> list[v1.MapInfo]:
        """All maps, or those of one project."""
        prefix = project.rstrip("/") + "/" if project else ""
        listed = await self._http.call(v1.MapList, "GET", "/maps")
        return [info for info in listed.maps if info.name.startswith(prefix)]

    async def projects(self) -> list[v1.MapInfo]:
        return list((await self._http.call(v1.MapList, "GET", "/maps")).projects)

    async def create_project(self, name: str, *, tile: Size | None = None, empty: bool = False) -> v1.MapInfo:
        request = v1.CreateProject(name=name, tile=_size(tile), empty=empty)
        return await self._http.call(v1.MapInfo, "POST", "/projects", request)

    async def create_map(
        self, name: str, size: Size, *, tile: Size | None = None, fill: str = "", isometric: bool = False
    ) -> v1.MapInfo:
        """`size` is in cells and `tile` in pixels. `fill` is the terrain of unpainted ground."""
        request = v1.CreateMap(name=name, size=_size(size), tile=_size(tile), fill=fill, isometric=isometric)
        return await self._http.call(v1.MapInfo, "POST", "/maps", request)

    async def rename(self, name: str, new_name: str) -> v1.MapInfo:
        return await self._http.call(
            v1.MapInfo, "POST", f"{map_path(name)}/rename", v1.MapName(name=new_name)
        )

    async def duplicate(self, name: str, new_name: str, *, version: str = "") -> v1.MapInfo:
        path = f"{map_path(name)}/duplicate"
        return await self._http.call(
            v1.MapInfo, "POST", path, v1.MapName(name=new_name), {"version": version}
        )

    async def delete(self, name: str) -> None:
        """Moves a map, or a project without maps, to the trash."""
        await self._http.call(v1.MapInfo, "DELETE", map_path(name))


def _size(size: Size | None) -> v1.Size | None:
    return None if size is None else v1.Size(width=size[0], height=size[1])

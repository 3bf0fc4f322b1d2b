"""What the HTTP API knows of a map: history, versions, comments, pictures and exports."""

from cotile import v1
from cotile.endpoint import map_path, segment
from cotile.geometry import Area, Point
from cotile.http import Body, M, Query
from cotile.map.base import MapBase

NOTEBOOK_PIXELS_MAX = 2_048  # On a side. A larger map shows as its thumbnail.


class Picture(bytes):
    """A PNG file, which a notebook shows."""

    def _repr_png_(self) -> bytes:
        return bytes(self)

    def __repr__(self) -> str:
        return f"<PNG picture, {len(self)} bytes>"

    __str__ = __repr__


class Records(MapBase):
    """Each call first waits for your earlier edits, so that its answer includes them."""

    async def history(
        self, *, author: str = "", runs: bool = False, limit: int = 100, before: int | None = None
    ) -> list[v1.Gesture]:
        """Gestures, newest first. For the next page, pass the last one's id as `before`."""
        query: Query = {"author": author, "runs": "true" if runs else None, "limit": limit, "before": before}
        return list((await self._call(v1.Timeline, "GET", "history", query=query)).gestures)

    async def blame(self, corner: Point) -> list[v1.Blame.Entry]:
        """Who last changed a corner, and the objects on its cell, topmost first."""
        x, y = corner
        return list((await self._call(v1.Blame, "GET", "blame", query={"x": x, "y": y})).entries)

    async def versions(self) -> list[v1.Version]:
        return list((await self._call(v1.VersionList, "GET", "versions")).versions)

    async def create_version(self, name: str) -> v1.Version:
        return await self._call(v1.Version, "POST", "versions", v1.MapName(name=name))

    async def delete_version(self, name: str) -> None:
        await self._call(v1.Version, "DELETE", f"versions/{segment(name)}")

    async def restore(self, version: str) -> None:
        """Makes the map as it was in a version. It can be undone."""
        await self.apply(v1.Edit(restore=v1.Restore(version=version)))

    async def diff(self, since: str, until: str = "") -> v1.Difference:
        """What differs between two versions, or between one and the map as it is."""
        return await self._call(v1.Difference, "GET", "diff", query={"from": since, "to": until})

    async def comments(self) -> list[v1.Thread]:
        return list((await self._call(v1.ThreadList, "GET", "comments")).threads)

    async def comment(self, text: str, at: Point) -> v1.Thread:
        """Starts a thread at a map pixel."""
        comment = v1.NewComment(text=text, at=v1.Point(x=at[0], y=at[1]))
        return await self._call(v1.Thread, "POST", "comments", comment)

    async def reply(self, thread: int, text: str) -> v1.Thread:
        return await self._call(v1.Thread, "POST", f"comments/{thread:d}", v1.NewComment(text=text))

    async def resolve(self, thread: int, resolved: bool = True) -> v1.Thread:
        return await self._call(
            v1.Thread, "PATCH", f"comments/{thread:d}", v1.ChangeThread(resolved=resolved)
        )

    async def find_objects(self, text: str, limit: int = 100) -> list[v1.Object]:
        """The objects whose name, class or sprite holds the text."""
        found = await self._call(v1.ObjectList, "GET", "objects", query={"search": text, "limit": limit})
        return list(found.objects)

    async def problems(self) -> list[v1.ProblemList.Problem]:
        """References to missing objects, and values that no longer fit their type."""
        return list((await self._call(v1.ProblemList, "GET", "problems")).problems)

    async def export(self, format: str, *, layer: str = "") -> bytes:
        return await self._download("export", {"format": format, "layer": layer})

    async def picture(self, view: Area | None = None) -> Picture:
        """A rectangle of map pixels. By default it is the whole map, as a thumbnail if that is large."""
        return Picture(await self._download(*self._picture_route(view)))

    def _repr_png_(self) -> bytes:
        # A notebook cannot await this, so it blocks even for an AsyncMap.
        self._connection.when(self._all_answered()).result()
        route, query = self._picture_route(None)
        return self._http.request("GET", self._path(route), query=query | {"version": self._options.version})

    def _picture_route(self, view: Area | None) -> tuple[str, dict[str, str]]:
        outline = self.outline
        if view is None:
            x, y, width, height = self.bounds
            tile = outline.tile
            view = x * tile.width, y * tile.height, width * tile.width, height * tile.height
            # Only the server knows which pixels other kinds of map cover.
            orthogonal = not outline.HasField("isometric_origin") and not outline.HasField("stagger")
            if not orthogonal or max(view[2:]) > NOTEBOOK_PIXELS_MAX:
                return "thumbnail", {}
        return "render", {"view": ",".join(map(str, view))}

    def _path(self, route: str) -> str:
        return f"{map_path(self.name)}/{route}"

    async def _download(self, route: str, query: dict[str, str]) -> bytes:
        await self._until_answered()
        query = query | {"version": self._options.version}
        return await self._http.fetch("GET", self._path(route), query=query)

    async def _call(
        self, answer: type[M], method: str, route: str, body: Body = None, query: Query = {}
    ) -> M:
        await self._until_answered()
        return await self._http.call(answer, method, self._path(route), body, query)

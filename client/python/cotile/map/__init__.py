"""An open map, for asyncio. Each module of this package adds the calls of one topic."""

from collections.abc import AsyncIterator

from cotile.map.library import Library
from cotile.map.painting import Painting
from cotile.map.reading import Reading
from cotile.map.records import Records
from cotile.map.scenery import Scenery
from cotile.snapshot import Change


class AsyncMap(Painting, Scenery, Library, Reading, Records):
    async def changes(self) -> AsyncIterator[Change]:
        """Every next change of the watched area."""
        while True:
            yield await self.next_change()

    async def __aenter__(self) -> "AsyncMap":
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        await self._leave(error)

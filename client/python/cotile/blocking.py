"""The plain API, whose calls return when they are done.

Each call is written once, as a coroutine. Here the coroutine's waits block its thread and it never yields, so
it runs to its end without an event loop, and at the cost of a function call.
"""

from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from cotile import v1
from cotile.client import AsyncClient
from cotile.map import AsyncMap
from cotile.map.base import MapState
from cotile.snapshot import Change

P = ParamSpec("P")
T = TypeVar("T")


def _finish(coroutine: Coroutine[Any, Any, T]) -> T:
    try:
        coroutine.send(None)
    except StopIteration as stop:
        result: T = stop.value
        return result
    raise AssertionError("A blocking call yielded.")


def _blocking(
    method: Callable[Concatenate[Any, P], Coroutine[Any, Any, T]]
) -> Callable[Concatenate[Any, P], T]:
    @wraps(method)
    def call(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return _finish(method(self._inner, *args, **kwargs))

    return call


class Map(MapState):
    """An open map. Get one from Client.open."""

    def __init__(self, inner: AsyncMap) -> None:
        self._inner = inner
        self._session = inner._session

    submit = _blocking(AsyncMap.submit)
    apply = _blocking(AsyncMap.apply)
    flush = _blocking(AsyncMap.flush)
    close = _blocking(AsyncMap.close)

    paint = _blocking(AsyncMap.paint)
    erase = _blocking(AsyncMap.erase)
    write = _blocking(AsyncMap.write)
    paint_mask = _blocking(AsyncMap.paint_mask)
    stamp = _blocking(AsyncMap.stamp)
    undo = _blocking(AsyncMap.undo)
    redo = _blocking(AsyncMap.redo)
    revert = _blocking(AsyncMap.revert)
    lock = _blocking(AsyncMap.lock)
    unlock = _blocking(AsyncMap.unlock)

    place = _blocking(AsyncMap.place)
    change_object = _blocking(AsyncMap.change_object)
    remove_object = _blocking(AsyncMap.remove_object)
    set_properties = _blocking(AsyncMap.set_properties)

    upload_image = _blocking(AsyncMap.upload_image)
    add_layer = _blocking(AsyncMap.add_layer)
    add_terrain = _blocking(AsyncMap.add_terrain)
    add_sprite = _blocking(AsyncMap.add_sprite)
    add_tileset = _blocking(AsyncMap.add_tileset)
    add_enum = _blocking(AsyncMap.add_enum)
    add_class = _blocking(AsyncMap.add_class)

    read = _blocking(AsyncMap.read)
    snapshot = _blocking(AsyncMap.snapshot)
    watch = _blocking(AsyncMap.watch)
    watched = _blocking(AsyncMap.watched)
    next_change = _blocking(AsyncMap.next_change)
    show = _blocking(AsyncMap.show)
    visitors = _blocking(AsyncMap.visitors)

    history = _blocking(AsyncMap.history)
    blame = _blocking(AsyncMap.blame)
    versions = _blocking(AsyncMap.versions)
    create_version = _blocking(AsyncMap.create_version)
    delete_version = _blocking(AsyncMap.delete_version)
    restore = _blocking(AsyncMap.restore)
    diff = _blocking(AsyncMap.diff)
    comments = _blocking(AsyncMap.comments)
    comment = _blocking(AsyncMap.comment)
    reply = _blocking(AsyncMap.reply)
    resolve = _blocking(AsyncMap.resolve)
    find_objects = _blocking(AsyncMap.find_objects)
    problems = _blocking(AsyncMap.problems)
    export = _blocking(AsyncMap.export)
    picture = _blocking(AsyncMap.picture)

    @contextmanager
    def run(self, name: str, *, spare: bool = False, replace: bool = False) -> Iterator[None]:
        """Makes the edits of a `with` block one named entry in the history, and flushes at its end.

        `spare` leaves alone what people made by hand. `replace` first reverts the earlier runs of this name.
        """
        run = self._inner.run(name, spare=spare, replace=replace)
        _finish(run.__aenter__())
        try:
            yield
        except BaseException as error:
            _finish(run.__aexit__(type(error), error, error.__traceback__))
            raise
        _finish(run.__aexit__(None, None, None))

    def changes(self) -> Iterator[Change]:
        """Every next change of the watched area."""
        while True:
            yield self.next_change()

    def __enter__(self) -> "Map":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        _finish(self._inner._leave(error))

    def _repr_png_(self) -> bytes:
        return self._inner._repr_png_()


class Client:
    """A server's maps and projects."""

    def __init__(self, server: str | None = None, token: str | None = None) -> None:
        """They default to COTILE_SERVER and COTILE_TOKEN, and then to what `cotile login` saved."""
        self._inner = AsyncClient(server, token)
        self._inner._http.blocks = True

    def open(
        self,
        name: str,
        *,
        version: str = "",
        patience: float = 60,
        on_outcome: Callable[[v1.Outcome], None] | None = None,
    ) -> Map:
        """Connects to a map. AsyncClient.open describes the options."""
        return Map(_finish(self._inner.open(name, version=version, patience=patience, on_outcome=on_outcome)))

    me = _blocking(AsyncClient.me)
    maps = _blocking(AsyncClient.maps)
    projects = _blocking(AsyncClient.projects)
    create_project = _blocking(AsyncClient.create_project)
    create_map = _blocking(AsyncClient.create_map)
    rename = _blocking(AsyncClient.rename)
    duplicate = _blocking(AsyncClient.duplicate)
    delete = _blocking(AsyncClient.delete)

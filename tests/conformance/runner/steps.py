"""What a scenario can do. Each public method of Steps is a step, and takes the step's other keys."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from random import Random

from .checks import PATIENCE_S, Failure, Json, require_equal
from .driver import Driver
from .edits import WHOLE_MAP, expanded
from .relay import Relay
from .server import Server, map_route
from .teammate import GROUND, teammate_on

MAP = "field"
MEMBER = "bot"
# Stands for a refusal whose code the library cannot know.
UNKNOWN = "UNKNOWN"


async def eventually(check: Callable[[], Awaitable[None]]) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while True:
        try:
            return await check()
        except Failure:
            if time.monotonic() > deadline:
                raise
        await asyncio.sleep(0.02)


def require_refusal(what: str, found: str | None, expected: str | None) -> None:
    if expected != UNKNOWN or found is None:
        require_equal(what, found, expected)


class Steps:
    def __init__(self, server: Server, relay: Relay, driver: Driver, member_id: int) -> None:
        self._server = server
        self._relay = relay
        self._driver = driver
        self._member_id = member_id
        self._map = MAP
        self._random = Random(1)
        self._watched = WHOLE_MAP
        self._unflushed: list[Json] = []
        self._submitting: asyncio.Task[Json] | None = None

    async def _ask(self, command: Json, error: str | None = None) -> Json:
        if self._submitting:
            await self._submitting
            self._submitting = None
        return await self._ask_now(command, error)

    async def _ask_now(self, command: Json, error: str | None = None) -> Json:
        answer = await self._driver.ask(command)
        require_refusal(f"The error of {command['do']}", answer.get("error"), error)
        if error and not answer["message"]:
            raise Failure("The error has no message.")
        return answer

    async def _server_has(self, cells: Json) -> Json:
        async with teammate_on(self._server, self._map) as teammate:
            return await teammate.read(cells)

    async def _check_outcomes(self, edits: list[Json], outcomes: list[Json]) -> None:
        require_equal("The number of outcomes", len(outcomes), len(edits))
        objects = (await self._server_has(WHOLE_MAP))["objects"]
        positions = {object_id: (x, y) for object_id, x, y in objects}
        for index, (edit, outcome) in enumerate(zip(edits, outcomes)):
            require_refusal(f"The refusal of edit {index}", outcome.get("refusal"), edit.get("refusal"))
            if (place := edit.get("place")) and "id" not in place and "refusal" not in edit:
                position = positions.get(outcome.get("object"))
                require_equal(f"The position of edit {index}'s object", position, (place["x"], place["y"]))

    # The library.

    async def open(self, map: str = MAP, error: str | None = None) -> None:
        await self._ask({"do": "open", "map": map}, error)

    async def subscribe(self, cells: Json = WHOLE_MAP) -> None:
        """The copy must be whole as soon as the call returns."""
        await self._ask({"do": "subscribe", "cells": cells})
        self._watched = cells
        await self._compare_copy(await self._server_has(cells))

    async def submit(self, edits: list[Json], wait: bool = True) -> None:
        """An edit's "refusal" is the outcome that it must have. Without `wait`, later steps go ahead."""
        edits = list(expanded(edits, self._random))
        self._unflushed += edits
        plain = [{key: value for key, value in edit.items() if key != "refusal"} for edit in edits]
        command = {"do": "submit", "edits": plain}
        if wait:
            await self._ask(command)
        else:
            self._submitting = asyncio.create_task(self._ask_now(command))

    async def flush(self, error: str | None = None) -> None:
        answer = await self._ask({"do": "flush"}, error)
        edits, self._unflushed = self._unflushed, []
        if not error:
            await self._check_outcomes(edits, answer["outcomes"])

    async def apply(self, edit: Json, error: str | None = None) -> None:
        outcome = await self._ask({"do": "apply", "edit": edit}, error)
        if not error:
            await self._check_outcomes([edit], [outcome])

    # The link.

    async def hold(self, messages: str) -> None:
        """Stops passing the library's "requests" or the server's "answers"."""
        self._relay.gates[messages].clear()

    async def release(self) -> None:
        self._relay.release()

    async def drop(self) -> None:
        """Breaks the link, and loses what was held."""
        self._relay.drop()

    async def drop_at_acks(self, times: int) -> None:
        """Each of the next links breaks in place of its second ack."""
        self._relay.drops_due = times

    async def limit_window(self, edits: int) -> None:
        """Later welcomes allow only this many unacknowledged edits."""
        self._relay.window = edits

    async def act_newer(self) -> None:
        self._relay.newer = True

    async def forget_client(self) -> None:
        """The next welcome is that for a client whom the server has never seen."""
        self._relay.client_suffix += "x"

    # The server.

    async def restart(self, from_backup: bool = False) -> None:
        """Kills the server, without warning."""
        await self._server.kill()
        self._relay.drop()
        if from_backup:
            await self._server.restore()
        await self._server.start()

    async def back_up(self) -> None:
        await self._server.back_up()

    async def rename_map(self, name: str) -> None:
        await self._server.request("POST", f"{map_route(self._map)}/rename", {"name": name})
        self._map = name

    async def delete_map(self) -> None:
        await self._server.request("DELETE", map_route(self._map))

    async def change_role(self, role: str) -> None:
        await self._server.request("PATCH", f"members/{self._member_id}", {"role": role})

    async def teammate(self, edits: list[Json]) -> None:
        """Sends each edit once the last is saved, so that each is an update of its own."""
        async with teammate_on(self._server, self._map) as teammate:
            for edit in expanded(edits, self._random):
                await teammate.edit([edit])

    # The checks.

    async def wait_for_history(self, gestures: list[list[str | int]]) -> None:
        await eventually(lambda: self.check_history(gestures))

    async def wait_for_welcomes(self, count: int) -> None:
        async def check() -> None:
            require_equal("The number of welcomes", self._relay.welcomes, count)

        await eventually(check)

    async def check_history(self, gestures: list[list[str | int]]) -> None:
        """The library's gestures, oldest first: the run or else the action, and the number of edits."""
        require_equal("The history", await self._server.history(self._map, MEMBER), gestures)

    async def check_copy(self) -> None:
        """The library's copy comes to equal the server's map."""
        expected = await self._server_has(self._watched)
        await eventually(lambda: self._compare_copy(expected))

    async def _compare_copy(self, expected: Json) -> None:
        copy = await self._ask({"do": "read", "layer": GROUND, "cells": self._watched})
        copy["objects"] = sorted((item["id"], item["x"], item["y"]) for item in copy["objects"])
        for key, value in expected.items():
            require_equal(f"The copy's {key}", copy[key], value)

    async def check_still_submitting(self) -> None:
        assert self._submitting
        # A library that holds its caller passes however long or short this is.
        done, _ = await asyncio.wait([self._submitting], timeout=0.2)
        if done:
            raise Failure("The library took every edit, though it had no room for them.")

    async def check_links_dropped(self) -> None:
        require_equal("The drops that never came", self._relay.drops_due, 0)

    async def check_updates_skipped(self, fewer_than: int) -> None:
        if self._relay.updates >= fewer_than:
            raise Failure(
                f"The server sent {self._relay.updates} updates, so it did not find the reader slow."
            )

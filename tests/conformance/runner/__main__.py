"""Plays scenarios against one driver, each on a server of its own."""

import argparse
import asyncio
import json
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

from .checks import PATIENCE_S, Failure, Json
from .driver import running_driver
from .edits import HEIGHT, TILE_PIXELS, WIDTH
from .relay import Relay
from .server import Server
from .steps import MAP, MEMBER, Steps
from .teammate import teammate_on

SCENARIOS = Path(__file__).parent.parent / "scenarios"


async def make_map(server: Server) -> None:
    """It has the starter art, and a tileset that is cut from a terrain's image."""
    await server.request("POST", "maps", {"name": MAP, "size": {"width": WIDTH, "height": HEIGHT}})
    async with teammate_on(server, MAP) as teammate:
        image = teammate.outline["terrains"][0]["sheet"]["image"]
        grid = {"image": image, "tile": {"width": TILE_PIXELS, "height": TILE_PIXELS}}
        await teammate.edit([{"addTileset": {"name": "props", "grid": grid}}])


async def take_step(steps: Steps, relay: Relay, step: Json) -> None:
    arguments = {key: value for key, value in step.items() if key != "do"}
    try:
        await asyncio.wait_for(getattr(steps, step["do"])(**arguments), 2 * PATIENCE_S)
    except asyncio.TimeoutError:
        raise Failure("It did not finish.") from None
    if relay.breaches:
        raise Failure(relay.breaches[0])


async def play(scenario: Json, driver_command: list[str]) -> None:
    async with AsyncExitStack() as stack:
        server = Server(Path(stack.enter_context(tempfile.TemporaryDirectory())), scenario.get("flags", []))
        stack.push_async_callback(server.kill)
        await server.start()
        bot = json.loads(await server.request("POST", "members", {"name": MEMBER, "role": "BOT"}))

        relay = Relay(server)
        listener = await stack.enter_async_context(relay.listen())
        stack.callback(relay.release)
        stack.callback(relay.drop)
        port = next(iter(listener.sockets)).getsockname()[1]
        driver = await stack.enter_async_context(running_driver(driver_command, port, bot["token"]))
        await make_map(server)

        steps = Steps(server, relay, driver, bot["member"]["id"])
        for number, step in enumerate(scenario["steps"], 1):
            try:
                await take_step(steps, relay, step)
            except Failure as failure:
                raise Failure(f"Step {number}, {step['do']}. {failure}") from None


def main() -> None:
    known = sorted(path.stem for path in SCENARIOS.glob("*.json"))
    parser = argparse.ArgumentParser("tests/conformance/run")
    parser.add_argument("names", nargs="*", metavar="SCENARIO", default=known)
    parser.add_argument("--driver", nargs=argparse.REMAINDER, required=True)
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(known):
        parser.error(f"There is no scenario {min(unknown)}. There are: {', '.join(known)}")

    failed = False
    for name in arguments.names:
        scenario = json.loads((SCENARIOS / f"{name}.json").read_text())
        start = time.monotonic()
        try:
            asyncio.run(play(scenario, arguments.driver))
            print(f"ok      {name} ({time.monotonic() - start:.1f} s)", flush=True)
        except Failure as failure:
            print(f"FAILED  {name}: {scenario['promise']}\n        {failure}", flush=True)
            failed = True
    sys.exit(failed)


main()

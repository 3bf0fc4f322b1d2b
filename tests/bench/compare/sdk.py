"""Gives the same work to a bot of each library, and checks the map that it leaves."""

import random
import statistics
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .machine import BUILD, CLIENT_CORE, PROGRAMS, ROOT, Command, Failure, Figures, figures_of, pinned
from .systems import serving
from .workloads import Settings, checked_join_ms

BOTS: dict[str, Command] = {
    "cpp": [PROGRAMS / "bench_bot"],
    "python": [
        "env",
        f"PYTHONPATH={ROOT}/client/python",
        "/usr/bin/python3",
        ROOT / "tests/bench/sdk/bot.py",
    ],
    "typescript": ["node", "--no-warnings", BUILD / "tests/bench/sdk/bot.mjs"],
}

# The ids that a new map gives to the bots' terrains: grass, sand, dirt and water.
TERRAIN_IDS = (3, 2, 4, 1)
MAP_CORNERS = 1025
ARRAY_SIDE = 1024
DIAMOND = [(x, y) for y in range(-2, 3) for x in range(-2, 3) if abs(x) + abs(y) <= 2]


@dataclass(frozen=True)
class Work:
    arguments: Command
    checksum: int  # Of the right map.
    corners: int  # How many its edits cover, counting repeats.


def checksum(grid: Iterable[int]) -> int:
    """FNV-1a, as bench_join prints it."""
    result = 2166136261
    for terrain in grid:
        result = ((result ^ terrain) * 16777619) % 2**32
    return result


def strokes_work(count: int, spoil: bool) -> Work:
    grid = bytearray(MAP_CORNERS**2)
    for index in range(count):
        x, y = 12 + index % 1000, 12 + 5 * (index // 1000 % 200)
        for right, down in DIAMOND:
            grid[(y + down) * MAP_CORNERS + x + right] = TERRAIN_IDS[index // 8 % 4]
    sent = count + 1 if spoil else count
    return Work(["strokes", "bench", str(sent)], checksum(grid), count * len(DIAMOND))


def array_work(file: Path, spoil: bool) -> Work:
    array = bytearray(random.Random(1).choices(range(len(TERRAIN_IDS)), k=ARRAY_SIDE**2))
    grid = bytearray(MAP_CORNERS**2)
    for index, entry in enumerate(array):
        y, x = divmod(index, ARRAY_SIDE)
        grid[y * MAP_CORNERS + x] = TERRAIN_IDS[entry]
    if spoil:
        array[0] ^= 1
    file.write_bytes(array)
    return Work(["array", "bench", file], checksum(grid), len(array))


def seconds_of(library: str, work: Work, settings: Settings) -> float:
    with serving("cotile", settings.cotile, editors=0) as server:
        bot = figures_of(pinned(CLIENT_CORE, [*BOTS[library], *work.arguments]), server.bot_environment)
        assert server.join_command
        checked_join_ms(server.join_command, server, work.checksum)
        # Later strokes cover most of each earlier one, so the map alone would not show that all arrived.
        history = [(gesture["run"], int(gesture["corners"])) for gesture in server.history()]
        if history != [("bench", work.corners)]:
            raise Failure(f"The {library} bot left {history[:3]}, and not one run of {work.corners} corners.")
    return float(bot["seconds"])


def median_seconds(libraries: list[str], work: Work, rounds: int, settings: Settings) -> dict[str, float]:
    """The libraries take turns, so that a slow spell of the machine falls on all of them."""
    turns = [{library: seconds_of(library, work, settings) for library in libraries} for _ in range(rounds)]
    return {library: statistics.median(turn[library] for turn in turns) for library in libraries}


def measure_libraries(settings: Settings, quick: bool) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        work = array_work(Path(folder) / "array", settings.spoil)
        array = median_seconds(["cpp", "python"], work, 5 if quick else 9, settings)
    count = 300_000 if quick else 1_000_000
    strokes = median_seconds(list(BOTS), strokes_work(count, settings.spoil), 3 if quick else 5, settings)
    figures = {f"sdk_{library}_array_ms": 1000 * seconds for library, seconds in array.items()}
    return figures | {f"sdk_{library}_strokes_per_s": count / seconds for library, seconds in strokes.items()}

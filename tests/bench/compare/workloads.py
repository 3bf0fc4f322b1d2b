"""Runs one workload against one system, and checks the map that it leaves."""

import shlex
import signal
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from .machine import CLIENT_CORE, PROGRAMS, Command, Failure, Figures, cpu_seconds, figures_of, pinned
from .systems import COTILES, SYSTEMS, Cotile, Server, serving


@dataclass(frozen=True)
class Workload:
    load: str  # As the load generator names it.
    systems: tuple[str, ...]
    editors: int = 0
    viewers: int = 0


# Yjs writes to every socket for every stroke, and falls ever further behind in the two larger rooms.
# Those that time delays come first. A disk may stall for up to a minute after a large store is deleted.
WORKLOADS = {
    "room": Workload("room", ("cotile", "relayed", "raw", "colyseus"), editors=50, viewers=200),
    "crowd": Workload("room", ("cotile", "raw", "colyseus"), editors=100, viewers=1000),
    "quiet": Workload("room", SYSTEMS, editors=10, viewers=10),
    "ingest": Workload("ingest", SYSTEMS),
    "join": Workload("cover", ("cotile", "colyseus", "yjs")),
}

# Fewer, once they have taken twice as long as another workload's timed part.
JOINS_MAX = 9


@dataclass(frozen=True)
class Settings:
    cotile: Cotile
    warm_up_s: float
    timed_s: float
    attach: str | None
    spoil: bool


@contextmanager
def attached(command: str | None, server: Server) -> Iterator[None]:
    """Runs a profiler for as long as the load does."""
    if command is None:
        yield
        return
    with subprocess.Popen(shlex.split(command.replace("{pid}", str(server.pid))), stdout=sys.stderr) as tool:
        try:
            yield
        finally:
            tool.send_signal(signal.SIGINT)


class Gauges:
    """What the generator cannot see of a server, read at both ends of a room's timed part."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.readings: list[dict[str, float]] = []

    def read(self) -> None:
        reading = {name: cpu_seconds(pid) for name, pid in self.server.helpers.items()}
        if self.server.commits:
            reading |= {"commits": self.server.commits(), "seconds": time.monotonic()}
        self.readings.append(reading)

    def figures(self, strokes: float) -> Figures:
        first, last = self.readings
        used = {name: last[name] - first[name] for name in first}
        figures = {f"{name}_cpu_us_per_stroke": 1e6 * used[name] / strokes for name in self.server.helpers}
        if self.server.commits:
            figures["commits_per_s"] = used["commits"] / used["seconds"]
        return figures


def generate_load(system: str, workload: Workload, server: Server, settings: Settings) -> Figures:
    dialect = "cotile" if system in COTILES else system
    command: Command = [PROGRAMS / "bench_load", dialect, workload.load, *server.load_flags]
    command += [f"--port={server.port}", f"--pid={server.pid}"]
    command += [f"--warm-up={settings.warm_up_s}", f"--seconds={settings.timed_s}"]
    if workload.editors:
        command += [f"--editors={workload.editors}", f"--viewers={workload.viewers}"]
    if settings.spoil:
        command.append("--spoil")
    gauges = Gauges(server)
    figures = figures_of(pinned(CLIENT_CORE, command), on_mark=gauges.read)
    if workload.editors:
        figures |= gauges.figures(figures.pop("strokes"))
    return figures


def checked_join_ms(command: Command, server: Server, checksum: int) -> float:
    joined = figures_of(pinned(CLIENT_CORE, command), server.join_environment)
    if joined["checksum"] != checksum:
        raise Failure(f"Its own client holds the wrong map: checksum {joined['checksum']}, not {checksum}.")
    return float(joined["ms"])


def measure(name: str, system: str, settings: Settings) -> Figures:
    workload = WORKLOADS[name]
    with serving(system, settings.cotile, workload.editors) as server, attached(settings.attach, server):
        figures = generate_load(system, workload, server, settings)
        figures["rss_mb"] = server.peak_rss_mb()
        checksum = figures.pop("checksum")
        if server.join_command:
            join_ms = [checked_join_ms(server.join_command, server, checksum)]
            if name == "join":
                while len(join_ms) < JOINS_MAX and sum(join_ms) < 2000 * settings.timed_s:
                    join_ms.append(checked_join_ms(server.join_command, server, checksum))
                figures["ms"] = statistics.median(join_ms)
    return {f"{name}_{system}_{key}": value for key, value in figures.items()}

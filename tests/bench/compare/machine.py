"""The machine: where programs are, which core they run on, and what it is made of."""

import json
import os
import platform
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[3]
BUILD = ROOT / "build/release"
PROGRAMS = BUILD / "tests/bin"

CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE = CORES[0]
CLIENT_CORE = CORES[-1]

Command = list[str | Path]
Figures = dict[str, Any]


class Failure(Exception):
    """A run went wrong, so none of its figures count."""


def pinned(core: int, command: Command) -> Command:
    return ["taskset", "--cpu-list", str(core), *command]


def figures_of(
    command: Command, environment: dict[str, str] | None = None, on_mark: Callable[[], None] = lambda: None
) -> Figures:
    """Runs a program that prints one JSON object. Each empty line before that is a mark."""
    text = ""
    with subprocess.Popen(
        command, env=os.environ | (environment or {}), stdout=subprocess.PIPE, text=True
    ) as run:
        for line in run.stdout or ():
            if line.isspace():
                on_mark()
            text += line
    if run.returncode != 0:
        raise Failure(f"It ended with status {run.returncode}, for the reason above.")
    figures: Figures = json.loads(text)
    return figures


def cpu_seconds(pid: int) -> float:
    """Of a process with all its threads and its children, whether or not those have ended."""
    try:
        stat = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        threads = [path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/schedstat")]
    except (FileNotFoundError, ProcessLookupError):
        return 0  # It has just ended.
    ended_children_s = (int(stat[13]) + int(stat[14])) / os.sysconf("SC_CLK_TCK")
    own_s = sum(int(thread.split()[0]) for thread in threads) / 1e9
    return own_s + ended_children_s + sum(cpu_seconds(int(child)) for child in children)


def proc_field(path: str, name: str) -> str:
    found = re.search(rf"^{name}\s*:\s*(.*)$", Path(path).read_text(), re.MULTILINE)
    return found[1] if found else "unknown"


def megabytes(kibibytes_field: str) -> float:
    return int(kibibytes_field.split()[0]) * 1024 / 1e6


def disk_sync_ms(folder: Path) -> float:
    """The median time to append a page to a file and sync it."""
    times = []
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        for _ in range(200):
            start = time.perf_counter()
            file.write(bytes(4096))
            os.fdatasync(file.fileno())
            times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def hardware() -> Figures:
    return {
        "processor": proc_field("/proc/cpuinfo", "model name"),
        "cores": len(CORES),
        "memory_gb": megabytes(proc_field("/proc/meminfo", "MemTotal")) / 1000,
        "kernel": platform.release(),
    }

"""Starts each system's server on a core of its own, with an empty 1024 x 1024 map named "bench"."""

import json
import os
import re
import secrets
import signal
import socket
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from .machine import (
    BUILD,
    PROGRAMS,
    ROOT,
    SERVER_CORE,
    Command,
    Failure,
    Figures,
    figures_of,
    megabytes,
    pinned,
    proc_field,
)

# "cotile" keeps its store in SQLite, and "postgres" in PostgreSQL. "relayed" is that through a second node.
COTILES = ("cotile", "postgres", "relayed")
SYSTEMS = (*COTILES, "raw", "colyseus", "yjs")
PEER_PROGRAMS = BUILD / "tests/bench/peers"


@dataclass(frozen=True)
class Cotile:
    """Which cotile to measure."""

    program: Path
    flags: list[str]
    data_parent: Path


@dataclass
class Server:
    pid: int
    port: int
    load_flags: list[str] = field(default_factory=list)
    # Joins with the system's own client library, and prints "ms" and "checksum". Raw keeps no map to join.
    join_command: Command | None = None
    join_environment: dict[str, str] = field(default_factory=dict)
    bot_environment: dict[str, str] = field(default_factory=dict)
    history: Callable[[], list[Figures]] = list
    # The ids of other processes that work for it, by name.
    helpers: dict[str, int] = field(default_factory=dict)
    commits: Callable[[], float] | None = None

    def peak_rss_mb(self) -> float:
        return megabytes(proc_field(f"/proc/{self.pid}/status", "VmHWM"))


@contextmanager
def started(
    command: Command, environment: dict[str, str], ready: str, stop: signal.Signals = signal.SIGTERM
) -> Iterator[tuple[int, re.Match[str]]]:
    """Gives the process's id, and what matched `ready` in its log."""
    with tempfile.NamedTemporaryFile() as log:
        log_text = Path(log.name).read_text
        process = subprocess.Popen(
            pinned(SERVER_CORE, command), env=os.environ | environment, stdout=log, stderr=log
        )
        try:
            deadline = time.monotonic() + 60
            while not (found := re.search(ready, log_text())):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise Failure("The server did not log that it is ready.")
                time.sleep(0.02)
            yield process.pid, found
        except Failure as failure:
            raise Failure(
                f"{failure}\nThe log of {Path(command[0]).name} ends:\n{log_text()[-2000:]}"
            ) from None
        finally:
            process.send_signal(stop)
            process.wait()


@contextmanager
def running(command: Command, environment: dict[str, str]) -> Iterator[Server]:
    with started(command, environment, r"listening on http://127\.0\.0\.1:(\d+)\D") as (pid, found):
        yield Server(pid, int(found[1]))


@contextmanager
def running_postgres(folder: str) -> Iterator[tuple[int, str]]:
    """Gives its process's id and its URL."""
    with socket.socket() as holder:  # Keeps other programs from being given the port.
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        port = holder.getsockname()[1]
        command: Command = [ROOT / "tests/support/postgres", folder, str(port)]
        with started(command, {}, "ready to accept connections", signal.SIGINT) as (pid, _):
            yield pid, f"postgresql://cotile@127.0.0.1:{port}/postgres"


def ask_cotile(port: int, admin: str, route: str, **body: Any) -> str:
    request = urllib.request.Request(
        f"http://127.0.0.1:{port}/{route}",
        json.dumps(body).encode() if body else None,
        {"Authorization": f"Bearer {admin}"},
    )
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        return str(response.read().decode())


def commits_of(port: int, admin: str) -> float:
    metrics = ask_cotile(port, admin, "metrics")
    return float(re.findall(r"^cotile_commit_duration_seconds_count (\S+)", metrics, re.MULTILINE)[0])


def history_of(port: int, admin: str) -> list[Figures]:
    return list(json.loads(ask_cotile(port, admin, "api/v1/maps/bench/history"))["gestures"])


def make_ready(server: Server, admin: str, role: str, painters: int) -> None:
    """Makes the map and its members."""

    def new_token(name: str, role: str) -> str:
        return str(
            json.loads(ask_cotile(server.port, admin, "api/v1/members", name=name, role=role))["token"]
        )

    ask_cotile(server.port, admin, "api/v1/maps", name="bench", size={"width": 1024, "height": 1024})
    viewer = new_token("viewer", "viewer")
    tokens = [new_token(f"{role} {n}", role) for n in range(painters)]
    server.load_flags = [f"--viewer-token={viewer}", f"--painter-tokens={','.join(tokens)}"]
    server.join_command = [PROGRAMS / "bench_join"]
    server.join_environment = {"COTILE_SERVER": f"http://127.0.0.1:{server.port}", "COTILE_TOKEN": viewer}
    server.bot_environment = server.join_environment | {"COTILE_TOKEN": tokens[0]}
    server.history = partial(history_of, server.port, admin)
    server.commits = partial(commits_of, server.port, admin)


@contextmanager
def running_cotile(cotile: Cotile, system: str, role: str, painters: int) -> Iterator[Server]:
    admin = secrets.token_hex(24)
    with ExitStack() as stack:
        data = stack.enter_context(tempfile.TemporaryDirectory(prefix="bench-", dir=cotile.data_parent))
        store, helpers = ["--data", data], {}
        if system != "cotile":
            helpers["database"], url = stack.enter_context(running_postgres(data))
            store = ["--database", url]
        command: Command = [cotile.program, "--listen", "127.0.0.1:0", *store, *cotile.flags]
        server = stack.enter_context(running(command, {"COTILE_ADMIN_TOKEN": admin}))
        make_ready(server, admin, role, painters)
        server.helpers = helpers
        if system == "relayed":
            relay = stack.enter_context(running(command, {"COTILE_ADMIN_TOKEN": admin}))
            figures_of(
                [PROGRAMS / "bench_join"], server.join_environment
            )  # The first socket picks the owner.
            server.port, helpers["relay"] = relay.port, relay.pid
        yield server
        if system == "relayed" and commits_of(relay.port, admin) > 0:
            raise Failure("The second node took the map over, so nothing was relayed.")


@contextmanager
def running_peer(name: str, editors: int) -> Iterator[Server]:
    command: Command = ["node", PEER_PROGRAMS / f"{name}_server.mjs"]
    if name == "colyseus":
        # With nobody watching, it keeps its default interval between patches, which costs it less.
        command.append("16" if editors else "50")
    with running(command, {"NODE_ENV": "production"}) as server:
        server.join_command = ["node", PEER_PROGRAMS / f"{name}_join.mjs", str(server.port)]
        yield server


@contextmanager
def serving(system: str, cotile: Cotile, editors: int) -> Iterator[Server]:
    """Without editors, it is ready for one bot."""
    if system in COTILES:
        with running_cotile(cotile, system, "editor" if editors else "bot", max(editors, 1)) as server:
            yield server
    elif system == "raw":
        with running([PROGRAMS / "bench_raw"], {}) as server:
            yield server
    else:
        with running_peer(system, editors) as server:
            yield server


def versions(cotile: Cotile) -> Figures:
    def version_of(program: str | Path) -> str:
        return str(re.findall(r"\d[\d.]+", subprocess.check_output([program, "--version"], text=True))[0])

    packages = json.loads((ROOT / "tests/bench/peers/package.json").read_text())["dependencies"]
    return {
        "cotile_version": version_of(cotile.program),
        "postgres_version": version_of("pg_config"),
        "node_version": version_of("node"),
        "colyseus_version": packages["@colyseus/core"],
        "colyseus_schema_version": packages["@colyseus/schema"],
        "yjs_version": packages["yjs"],
        "y_websocket_version": packages["y-websocket"],
    }

"""Starts each system's server on a core of its own, with an empty 1024 x 1024 map named "bench"."""

import json
import os
import re
import secrets
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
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
    megabytes,
    pinned,
    proc_field,
)

SYSTEMS = ("cotile", "raw", "colyseus", "yjs")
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

    def peak_rss_mb(self) -> float:
        return megabytes(proc_field(f"/proc/{self.pid}/status", "VmHWM"))


def await_port(process: subprocess.Popen[bytes], log: Path) -> int:
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        if found := re.search(r"listening on http://127\.0\.0\.1:(\d+)\D", log.read_text()):
            return int(found[1])
        time.sleep(0.02)
    raise Failure("The server did not log the port that it listens on.")


@contextmanager
def running(command: Command, environment: dict[str, str]) -> Iterator[Server]:
    with tempfile.NamedTemporaryFile() as log:
        process = subprocess.Popen(
            pinned(SERVER_CORE, command), env=os.environ | environment, stdout=log, stderr=log
        )
        try:
            yield Server(process.pid, await_port(process, Path(log.name)))
        except Failure as failure:
            raise Failure(
                f"{failure}\nThe server's log ends:\n{Path(log.name).read_text()[-2000:]}"
            ) from None
        finally:
            process.terminate()
            process.wait()


@contextmanager
def running_cotile(cotile: Cotile, role: str, painters: int) -> Iterator[Server]:
    admin = secrets.token_hex(24)
    with tempfile.TemporaryDirectory(prefix="bench-", dir=cotile.data_parent) as data:
        command: Command = [cotile.program, "--listen", "127.0.0.1:0", "--data", data, *cotile.flags]
        with running(command, {"COTILE_ADMIN_TOKEN": admin}) as server:
            url = f"http://127.0.0.1:{server.port}"
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

            def post(route: str, **body: Any) -> Any:
                headers = {"Authorization": f"Bearer {admin}"}
                request = urllib.request.Request(f"{url}/api/v1/{route}", json.dumps(body).encode(), headers)
                with opener.open(request) as response:
                    return json.load(response)

            post("maps", name="bench", size={"width": 1024, "height": 1024})
            viewer = post("members", name="viewer", role="viewer")["token"]
            tokens = [post("members", name=f"{role} {n}", role=role)["token"] for n in range(painters)]
            server.load_flags = [f"--viewer-token={viewer}", f"--painter-tokens={','.join(tokens)}"]
            server.join_command = [PROGRAMS / "bench_join"]
            server.join_environment = {"COTILE_SERVER": url, "COTILE_TOKEN": viewer}
            yield server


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
    if system == "cotile":
        with running_cotile(cotile, "editor" if editors else "bot", max(editors, 1)) as server:
            yield server
    elif system == "raw":
        with running([PROGRAMS / "bench_raw"], {}) as server:
            yield server
    else:
        with running_peer(system, editors) as server:
            yield server


def versions(cotile: Cotile) -> Figures:
    def version_of(program: str | Path) -> str:
        return subprocess.check_output([program, "--version"], text=True).split()[-1]

    packages = json.loads((ROOT / "tests/bench/peers/package.json").read_text())["dependencies"]
    return {
        "cotile_version": version_of(cotile.program),
        "node_version": version_of("node"),
        "colyseus_version": packages["@colyseus/core"],
        "colyseus_schema_version": packages["@colyseus/schema"],
        "yjs_version": packages["yjs"],
        "y_websocket_version": packages["y-websocket"],
    }

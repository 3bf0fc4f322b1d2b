"""Runs one build's server and command, and PostgreSQL, on loopback."""

import atexit
import json
import os
import signal
import socket
import subprocess
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).resolve().parents[2]
ADMIN_TOKEN = "admin-token-of-the-upgrade-tests-0123456789abcdef"

Word = str | Path


def run(*words: Word, stdin: str = "", **variables: str) -> str:
    """What the program prints. It must succeed."""
    environment = {"PATH": os.environ["PATH"], **variables}
    finished = subprocess.run(
        words, input=stdin, env=environment, capture_output=True, text=True, timeout=120
    )
    if finished.returncode != 0:
        raise AssertionError(f"{words} exited {finished.returncode}: {finished.stdout}{finished.stderr}")
    return finished.stdout


def free_port() -> int:
    """Stays bound until this process ends, so that only a server that is told of it can take it."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    atexit.register(holder.close)
    return int(holder.getsockname()[1])


def wait_until_ready(process: subprocess.Popen[bytes], is_ready: Callable[[], bool]) -> None:
    while not is_ready():
        if process.poll() is not None:
            raise AssertionError(f"{process.args!r} exited {process.returncode}")
        time.sleep(0.02)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="cotile-") as folder:
        yield Path(folder)


@dataclass
class Server:
    programs: Path
    url: str
    process: subprocess.Popen[bytes]

    def cotile(self, *words: Word, token: str = ADMIN_TOKEN, stdin: str = "") -> str:
        return run(self.programs / "cotile", *words, stdin=stdin, COTILE_SERVER=self.url, COTILE_TOKEN=token)

    def get(self, path: str, token: str = ADMIN_TOKEN) -> bytes:
        request = urllib.request.Request(self.url + path, headers={"Authorization": f"Bearer {token}"})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as answer:
            return bytes(answer.read())

    def get_json(self, path: str, token: str = ADMIN_TOKEN) -> Any:
        return json.loads(self.get(f"/api/v1/{path}", token))

    def is_ready(self) -> bool:
        try:
            self.get("/readyz")
        except urllib.error.URLError:
            return False
        return True

    def crash(self) -> None:
        self.process.kill()
        self.process.wait()


@contextmanager
def serving(
    programs: Path, *flags: Word, admin_token: str = ADMIN_TOKEN, stdout: int | None = None
) -> Iterator[Server]:
    address = f"127.0.0.1:{free_port()}"
    words: list[Word] = [programs / "cotile-server", "--listen", address, "--log-level", "warn", *flags]
    with subprocess.Popen(words, env={"COTILE_ADMIN_TOKEN": admin_token}, stdout=stdout) as process:
        try:
            server = Server(programs, f"http://{address}", process)
            wait_until_ready(process, server.is_ready)
            yield server
        finally:
            process.terminate()


@contextmanager
def postgres() -> Iterator[str]:
    """The URL of an empty database."""
    port = str(free_port())
    url = f"postgresql://cotile@127.0.0.1:{port}/postgres"
    with scratch_folder() as folder:
        words: list[Word] = [CHECKOUT / "tests/support/postgres", folder, port]
        with subprocess.Popen(words, stderr=subprocess.DEVNULL) as process:
            try:
                wait_until_ready(process, lambda: subprocess.call(["pg_isready", "--quiet", "-d", url]) == 0)
                yield url
            finally:
                process.send_signal(signal.SIGINT)

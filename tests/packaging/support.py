"""Runs real programs for the packaging tests, in a folder outside the checkout."""

import atexit
import os
import socket
import subprocess
import tempfile
import time
import unittest
import urllib.request
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("COTILE_BUILD", CHECKOUT / "build/release"))
TOKEN = "admin-token-of-the-packaging-tests-0123456789"

Word = str | Path
Environment = Mapping[str, str]


def free_port() -> int:
    """Stays bound until this process ends, so that only a server that is told of it can take it."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    atexit.register(holder.close)
    return int(holder.getsockname()[1])


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def environment_with(more: Environment | None) -> Environment:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("COTILE_")}
    return {**inherited, "PATH": f"{os.environ['PATH']}:/usr/sbin:/sbin", **(more or {})}


@dataclass
class Server:
    process: subprocess.Popen[bytes]
    programs: Path
    port: int
    token: str

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def client_environment(self) -> Environment:
        return {"COTILE_SERVER": self.url, "COTILE_TOKEN": self.token}

    def stop(self) -> int:
        self.process.terminate()
        return self.process.wait()


class ProgramTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="cotile-"))).resolve()

    def attempt(self, *words: Word, env: Environment | None = None) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            words, cwd=self.folder, env=environment_with(env), capture_output=True, text=True, check=False
        )

    def output(self, *words: Word, env: Environment | None = None) -> str:
        """What the program prints. It must succeed."""
        finished = self.attempt(*words, env=env)
        self.assertEqual(finished.returncode, 0, f"{words}\n{finished.stdout}{finished.stderr}")
        return finished.stdout

    def start(self, *words: Word, port: int, env: Environment | None = None) -> subprocess.Popen[bytes]:
        """Returns once the program listens on the port. It ends with the test."""
        process = self.enterContext(subprocess.Popen(words, cwd=self.folder, env=environment_with(env)))
        self.addCleanup(process.terminate)
        while not listens(port):
            self.assertIsNone(process.poll(), f"{words[0]} did not start")
            time.sleep(0.02)
        return process

    def serve(self, programs: Path = BUILD / "bin", settings: Environment | None = None) -> Server:
        port = free_port()
        env = {
            "COTILE_ADMIN_TOKEN": TOKEN,
            **(settings or {}),
            "COTILE_LISTEN": f"127.0.0.1:{port}",
            "COTILE_LOG_LEVEL": "warn",
        }
        process = self.start(programs / "cotile-server", port=port, env=env)
        return Server(process, programs, port, env["COTILE_ADMIN_TOKEN"])

    def cotile(self, server: Server, *words: Word) -> str:
        return self.output(server.programs / "cotile", *words, env=server.client_environment)

    def assert_has_editor_and_art(self, server: Server) -> None:
        bundle = list((BUILD / "client/web/dist").iterdir())
        self.assertIn("cotile.wasm", [file.name for file in bundle])
        for file in bundle:
            with urllib.request.urlopen(f"{server.url}/{file.name}") as response:
                self.assertEqual(response.read(), file.read_bytes(), file.name)

        self.cotile(server, "render", "island", "--view", "800,560,320,320", "-o", "island.png")
        self.assertGreater((self.folder / "island.png").stat().st_size, 10_000, "a blank picture is smaller")

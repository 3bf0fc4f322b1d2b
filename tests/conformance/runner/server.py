"""A real server, and the admin's requests to it."""

import asyncio
import json
import os
import re
import secrets
import urllib.request
from pathlib import Path
from urllib.parse import quote

from .checks import Failure, Json

PROGRAM = Path(os.environ["COTILE_BUILD"]) / "bin/cotile-server"


def map_route(name: str) -> str:
    return f"maps/{quote(name, safe='')}"


class Server:
    def __init__(self, folder: Path, flags: list[str]) -> None:
        self.folder = folder
        self.flags = flags
        self.data = folder / "data"
        self.admin_token = secrets.token_hex(24)
        self.port = 0
        self.process: asyncio.subprocess.Process | None = None

    async def start(self) -> None:
        """Each start takes a new port, since another test may have taken the last one."""
        log = self.folder / "log"
        with log.open("w") as output:
            self.process = await asyncio.create_subprocess_exec(
                PROGRAM,
                *("--listen", "127.0.0.1:0", "--data", str(self.data), *self.flags),
                env=os.environ | {"COTILE_ADMIN_TOKEN": self.admin_token},
                stdout=output,
                stderr=output,
            )
        while not (found := re.search(r"listening on http://127\.0\.0\.1:(\d+)\D", log.read_text())):
            if self.process.returncode is not None:
                raise Failure(f"The server did not start:\n{log.read_text()}")
            await asyncio.sleep(0.01)
        self.port = int(found[1])

    async def kill(self) -> None:
        self.port = 0  # So that the relay cannot reach whoever takes the port next.
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.process.wait()

    async def back_up(self) -> None:
        (self.folder / "backup").write_bytes(await self.request("POST", "backup"))

    async def restore(self) -> None:
        """Makes the backup the store of the next start."""
        self.data = self.folder / f"restored-{secrets.token_hex(4)}"
        flags = ("--restore", self.folder / "backup", "--keep-sign-ins", "--data", self.data)
        restoring = await asyncio.create_subprocess_exec(
            PROGRAM, *map(str, flags), stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.STDOUT
        )
        output, _ = await restoring.communicate()
        if restoring.returncode != 0:
            raise Failure(f"The backup was not restored:\n{output.decode()}")

    async def request(self, method: str, route: str, body: Json | None = None) -> bytes:
        request = urllib.request.Request(
            f"http://127.0.0.1:{self.port}/api/v1/{route}",
            json.dumps(body).encode() if body else None,
            {"Authorization": f"Bearer {self.admin_token}"},
            method=method,
        )

        def send() -> bytes:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
                return bytes(response.read())

        return await asyncio.to_thread(send)

    async def history(self, map_name: str, author: str) -> list[list[str | int]]:
        """For each gesture, oldest first: its run or else its action, and how many edits it has."""
        timeline = await self.request("GET", f"{map_route(map_name)}/history?author={author}&limit=1000")
        gestures = reversed(json.loads(timeline)["gestures"])
        return [[gesture["run"] or gesture["action"], int(gesture["edits"])] for gesture in gestures]

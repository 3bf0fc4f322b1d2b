"""The runner's end of a driver's input and output."""

import asyncio
import json
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from .checks import Failure, Json

ANSWER_BYTES_MAX = 2**24


@dataclass
class Driver:
    process: asyncio.subprocess.Process

    async def ask(self, command: Json) -> Json:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(json.dumps(command).encode() + b"\n")
        line = await self.process.stdout.readline()
        if not line:
            raise Failure(f"The driver ended with status {await self.process.wait()}.")
        return dict(json.loads(line))


@asynccontextmanager
async def running_driver(command: list[str], port: int, token: str) -> AsyncIterator[Driver]:
    process = await asyncio.create_subprocess_exec(
        *command,
        env=os.environ | {"COTILE_SERVER": f"http://127.0.0.1:{port}", "COTILE_TOKEN": token},
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        limit=ANSWER_BYTES_MAX,
    )
    try:
        yield Driver(process)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()

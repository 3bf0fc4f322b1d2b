#!/usr/bin/python3
"""Paints a winding road across a map. Needs COTILE_SERVER and COTILE_TOKEN."""

import asyncio
import json
import math
import os
import secrets
import sys
from typing import Any

from websockets.client import WebSocketClientProtocol, connect


async def receive(socket: WebSocketClientProtocol, kind: str) -> Any:
    """Waits for the next message of one kind."""
    while kind not in (message := json.loads(await socket.recv())):
        if "goodbye" in message:
            sys.exit(message["goodbye"]["message"])
    return message[kind]


async def paint_road(server: str, token: str, name: str) -> None:
    url = f"{server.rstrip('/').replace('http', 'ws', 1)}/api/v1/maps/{name}/socket"
    async with connect(url) as socket:
        hello = {"token": token, "client": secrets.token_hex(16)}
        await socket.send(json.dumps({"hello": hello}))
        bounds = (await receive(socket, "welcome"))["outline"]["bounds"]

        edits: list[Any] = [{"begin": {"run": "road"}}]
        for step in range(bounds["width"]):
            down = bounds["height"] * (0.5 + 0.1 * math.sin(step / 9))
            cell = {"x": bounds["x"] + step, "y": bounds["y"] + int(down)}
            edits.append({"paint": {"terrain": "dirt", "cell": cell}})
        edits.append({"end": {}})
        await socket.send(json.dumps({"edits": {"first": 1, "edits": edits}}))

        through = 0
        while through < len(edits):
            ack = await receive(socket, "ack")
            through = int(ack["through"])  # JSON spells 64-bit integers as strings.
            for outcome in ack["outcomes"]:
                if "refusal" in outcome:
                    sys.exit(outcome["refusal"]["message"])
    print("Painted the run road.")


if __name__ == "__main__":
    server, token = os.getenv("COTILE_SERVER"), os.getenv("COTILE_TOKEN")
    if not server or not token or len(sys.argv) != 2:
        sys.exit("Usage: COTILE_SERVER=URL COTILE_TOKEN=TOKEN road.py MAP")
    asyncio.run(paint_road(server, token, sys.argv[1]))

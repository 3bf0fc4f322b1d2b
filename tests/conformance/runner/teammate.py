"""The admin on a plain socket, who edits beside the library and reads what the map really holds."""

import base64
import json
import secrets
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from websockets.client import WebSocketClientProtocol, connect

from .checks import Failure, Json
from .server import Server, map_route

GROUND = 1
CELL_GRID = GROUND + 2**31
CHUNK_CELLS = 64
CHUNK_CORNERS = CHUNK_CELLS + 1

Grid = dict[tuple[int, int], int]


def varint(data: Iterator[int]) -> int:
    """0 at the end of the data."""
    value = 0
    for index, byte in enumerate(data):
        value |= (byte & 0x7F) << (7 * index)
        if byte < 0x80:
            break
    return value


def decode_chunk(encoded: bytes, left: int, top: int) -> tuple[Grid, Grid]:
    """Its corners that are not empty, and its plain tiles."""
    data = iter(encoded)
    corners: Grid = {}
    done = 0
    while count := varint(data):
        if terrain := next(data):
            for index in range(done, done + count):
                corners[left + index % CHUNK_CORNERS, top + index // CHUNK_CORNERS] = terrain
        done += count

    rest = bytes(data)
    data = iter(rest)
    tiles: Grid = {}
    for _ in range(sum(byte < 0x80 for byte in rest) // 2):
        y, x = divmod(varint(data), CHUNK_CELLS)
        tiles[left + x, top + y] = varint(data)
    return corners, tiles


def points(cells: Json, margin: int = 0) -> list[tuple[int, int]]:
    columns = range(cells["x"], cells["x"] + cells["width"] + margin)
    return [(x, y) for y in range(cells["y"], cells["y"] + cells["height"] + margin) for x in columns]


@dataclass
class Teammate:
    socket: WebSocketClientProtocol
    outline: Json
    sent: int = 0

    async def edit(self, edits: list[Json]) -> None:
        await self.socket.send(json.dumps({"edits": {"first": self.sent + 1, "edits": edits}}))
        self.sent += len(edits)
        while True:
            ack = await receive(self.socket, "ack")
            if refused := [outcome for outcome in ack["outcomes"] if "refusal" in outcome]:
                raise Failure(f"The teammate was refused: {refused}")
            if int(ack["through"]) == self.sent:
                return

    async def read(self, cells: Json) -> Json:
        """What a driver that watches these cells must answer to `read`, with the objects by id."""
        await self.socket.send(json.dumps({"subscribe": {"cells": cells}}))
        updates = [await receive(self.socket, "update")]
        while updates[-1]["partial"]:
            updates.append(await receive(self.socket, "update"))
        chunks = [chunk for update in updates for chunk in update["chunks"]]

        corners: dict[int, Grid] = {GROUND: {}, CELL_GRID: {}}
        tiles: dict[int, Grid] = {GROUND: {}, CELL_GRID: {}}
        for chunk in chunks:
            left, top = (CHUNK_CELLS * chunk["position"][axis] for axis in "xy")
            for grid in chunk["tiles"]:
                chunk_corners, chunk_tiles = decode_chunk(base64.b64decode(grid["corners"]), left, top)
                corners[grid["layer"]] |= chunk_corners
                tiles[grid["layer"]] |= chunk_tiles
        objects = [item for holder in (*chunks, *updates) for item in holder["objects"]]
        return {
            "corners": [corners[GROUND].get(corner, 0) for corner in points(cells, margin=1)],
            "cellTerrains": [corners[CELL_GRID].get(cell, 0) for cell in points(cells)],
            "tiles": [tiles[GROUND].get(cell) for cell in points(cells)],
            "objects": sorted({(item["id"], item["x"], item["y"]) for item in objects}),
            "terrains": [terrain["name"] for terrain in self.outline["terrains"]],
        }


async def receive(socket: WebSocketClientProtocol, kind: str) -> Json:
    while kind not in (message := json.loads(await socket.recv())):
        if "goodbye" in message:
            raise Failure(f"The teammate was disconnected: {message}")
    return dict(message[kind])


@asynccontextmanager
async def teammate_on(server: Server, map_name: str) -> AsyncIterator[Teammate]:
    url = f"ws://127.0.0.1:{server.port}/api/v1/{map_route(map_name)}/socket"
    async with connect(url, max_size=None) as socket:
        hello = {"token": server.admin_token, "client": secrets.token_hex(8)}
        await socket.send(json.dumps({"hello": hello}))
        yield Teammate(socket, (await receive(socket, "welcome"))["outline"])

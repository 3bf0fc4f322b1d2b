"""Stands between a library and the server, to spoil the link and to see that the library keeps the rules."""

import asyncio
import socket
from contextlib import closing, suppress
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException

from cotile.v1.socket_pb2 import ClientMessage, Edits, ServerMessage
from websockets.client import WebSocketClientProtocol, connect
from websockets.datastructures import Headers
from websockets.exceptions import WebSocketException
from websockets.server import WebSocketServerProtocol, serve

from .newer import newer_frames
from .server import Server

Response = tuple[HTTPStatus, dict[str, str], bytes]


@dataclass(eq=False)
class Link:
    client: WebSocketServerProtocol
    server: WebSocketClientProtocol
    window: int = 0
    through: int = 0  # As far as the client has been told.
    acks: int = 0

    def drop(self) -> None:
        self.client.transport.abort()
        self.server.transport.abort()


class Relay:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.links: set[Link] = set()
        self.gates = {"requests": asyncio.Event(), "answers": asyncio.Event()}
        self.release()
        self.window: int | None = None
        self.newer = False
        self.client_suffix = ""
        self.drops_due = 0
        self.welcomes = 0
        self.updates = 0
        self.breaches: list[str] = []

    def listen(self) -> serve:
        return serve(
            self.pass_socket,
            "127.0.0.1",
            0,
            process_request=self.pass_get,
            max_size=None,
            compression=None,
            ping_interval=None,
        )

    def release(self) -> None:
        for gate in self.gates.values():
            gate.set()

    def drop(self) -> None:
        for link in self.links:
            link.drop()

    async def pass_get(self, path: str, headers: Headers) -> Response | None:
        """A library may also read over HTTP. None lets a WebSocket go ahead."""

        def get() -> Response:
            with closing(HTTPConnection("127.0.0.1", self.server.port)) as connection:
                connection.request("GET", path, headers={"Authorization": headers.get("Authorization", "")})
                response = connection.getresponse()
                kind = {"Content-Type": response.getheader("Content-Type", "")}
                return HTTPStatus(response.status), kind, response.read()

        try:
            return None if "Upgrade" in headers else await asyncio.to_thread(get)
        except (OSError, HTTPException):
            return HTTPStatus.BAD_GATEWAY, {}, b""

    async def pass_socket(self, client: WebSocketServerProtocol) -> None:
        # A link that breaks is what the scenarios are about.
        with suppress(OSError, WebSocketException):
            link = Link(client, await self.connect(client.path))
            self.links.add(link)
            requests = asyncio.create_task(self.pass_requests(link))
            try:
                await self.pass_answers(link)
            finally:
                self.links.remove(link)
                requests.cancel()
                link.server.transport.abort()
                link.server.fail_connection()  # Ends its reader, which may be waiting for room.

    async def connect(self, path: str) -> WebSocketClientProtocol:
        # With small buffers here, the server sooner notices a reader that has stopped.
        upstream = socket.socket()
        upstream.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 131_072)
        upstream.connect(("127.0.0.1", self.server.port))
        url = f"ws://127.0.0.1:{self.server.port}{path}"
        return await connect(url, sock=upstream, max_size=None, max_queue=1, ping_interval=None)

    async def pass_requests(self, link: Link) -> None:
        with suppress(WebSocketException):
            async for frame in link.client:
                message = ClientMessage.FromString(frame)
                if message.HasField("hello"):
                    message.hello.client += self.client_suffix
                if message.HasField("edits"):
                    self.check_numbers(link, message.edits, len(message.edits.edits))
                if message.HasField("pack"):
                    self.check_numbers(link, message.pack.edits, len(message.pack.uses) // 3)
                await self.gates["requests"].wait()
                await link.server.send(message.SerializeToString())
        if link.client.closed:
            link.drop()

    def check_numbers(self, link: Link, edits: Edits, count: int) -> None:
        last = edits.first + count - 1
        confirmed = edits.confirmed
        if link.window and confirmed > link.through:
            self.breaches.append(f"It confirmed edit {confirmed}, with answers only up to {link.through}.")
        if link.window and last - confirmed > link.window:
            self.breaches.append(f"It sent edit {last} with {confirmed} confirmed, past {link.window}.")

    async def pass_answers(self, link: Link) -> None:
        async for frame in link.server:
            await self.gates["answers"].wait()
            message = ServerMessage.FromString(frame)
            match message.WhichOneof("kind"):
                case "welcome":
                    self.welcomes += 1
                    limits = message.welcome.limits
                    link.window = limits.unacknowledged_edits = self.window or limits.unacknowledged_edits
                    link.through = message.welcome.ack.through
                case "ack":
                    link.acks += 1
                    if self.drops_due and link.acks == 2:
                        self.drops_due -= 1
                        return link.drop()
                    link.through = message.ack.through
                case "update":
                    self.updates += 1
            for passed in newer_frames(message) if self.newer else [message.SerializeToString()]:
                await link.client.send(passed)

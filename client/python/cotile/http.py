"""Requests to the HTTP API."""

import asyncio
from collections.abc import Mapping
from http.client import HTTPException
from typing import TypeAlias, TypeVar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from google.protobuf import json_format
from google.protobuf.message import Message

from cotile import v1
from cotile.endpoint import Endpoint
from cotile.errors import Disconnected, error_of

TIMEOUT_S = 300  # Importing or exporting a large map takes minutes.

M = TypeVar("M", bound=Message)
Body: TypeAlias = Message | bytes | None
Query = Mapping[str, str | int | None]


class Http:
    def __init__(self, endpoint: Endpoint, blocks: bool) -> None:
        self.endpoint = endpoint
        self.blocks = blocks  # Whether calls hold up their thread, in place of yielding to its event loop.

    async def call(self, answer: type[M], method: str, path: str, body: Body = None, query: Query = {}) -> M:
        return self._parse(answer, await self.fetch(method, path, body, query))

    async def fetch(self, method: str, path: str, body: Body = None, query: Query = {}) -> bytes:
        if self.blocks:
            return self.request(method, path, body, query)
        return await asyncio.to_thread(self.request, method, path, body, query)

    def request(self, method: str, path: str, body: Body = None, query: Query = {}) -> bytes:
        parameters = urlencode({key: value for key, value in query.items() if value not in (None, "")})
        url = self.endpoint.url(f"{path}?{parameters}" if parameters else path)
        data = json_format.MessageToJson(body).encode() if isinstance(body, Message) else body
        kind = "application/octet-stream" if isinstance(body, bytes) else "application/json"
        request = Request(url, data, {"Content-Type": kind}, method=method)
        request.add_unredirected_header("Authorization", f"Bearer {self.endpoint.token}")
        try:
            with urlopen(request, timeout=TIMEOUT_S) as response:
                return bytes(response.read())
        except HTTPError as failure:
            with failure:
                refusal = self._parse(v1.Refusal, failure.read(), failure.code)
            raise error_of(refusal) from None
        except (OSError, HTTPException) as error:
            cause = getattr(error, "reason", error)
            raise Disconnected(f"The request to {self.endpoint.server} failed: {cause}.") from None

    def _parse(self, answer: type[M], body: bytes, status: int = 200) -> M:
        message: M = answer()
        try:
            json_format.Parse(body, message, ignore_unknown_fields=True)
        except (json_format.ParseError, UnicodeDecodeError):
            raise Disconnected(
                f"{self.endpoint.server} answered with the status {status}, but not as cotile does. "
                "Check the URL, and any proxy in front of the server."
            ) from None
        return message

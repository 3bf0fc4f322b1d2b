"""A real server with one map, for the tests of the Python package."""

import io
from typing import Any

from PIL import Image
from support import ProgramTest

import cotile


def png(width: int, height: int) -> bytes:
    file = io.BytesIO()
    Image.new("RGBA", (width, height), "orchid").save(file, "PNG")
    return file.getvalue()


def png_size(data: bytes) -> tuple[int, int]:
    width, height = Image.open(io.BytesIO(data)).size
    return width, height


class ServedTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.server = self.serve()
        self.client = cotile.Client(self.server.url, self.server.token)
        self.client.create_map("field", (150, 100), fill="dirt")
        self.field = self.open("field")

    def open(self, name: str, token: str | None = None, **options: Any) -> cotile.Map:
        client = cotile.Client(self.server.url, token or self.server.token)
        return self.enterContext(client.open(name, **options))

    def token(self, name: str, role: str) -> str:
        return self.cotile(self.server, "token", "create", name, "--role", role).strip()

    def corners_by_command(self, name: str) -> list[list[str]]:
        return [line.split(",") for line in self.cotile(self.server, "corners", name).splitlines()]

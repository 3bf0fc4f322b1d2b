"""Makes a server's messages look like those of a later release."""

from typing import Any

from cotile.v1.access_pb2 import Refusal
from cotile.v1.socket_pb2 import ServerMessage

# Field 1,000 holds a message, 1,001 a varint, 1,002 four bytes and 1,003 eight.
UNKNOWN_FIELDS = bytes.fromhex("c23e020801 c83eac02 d53e01020304 d93e0102030405060708")
UNKNOWN_MESSAGE = UNKNOWN_FIELDS[:5]
UNKNOWN_VALUE = 999


def add_unknowns(message: Any) -> None:
    """To this message, and to each inside it."""
    for field, value in message.ListFields():
        if field.message_type and not field.message_type.GetOptions().map_entry:
            for part in value if field.label == field.LABEL_REPEATED else [value]:
                add_unknowns(part)
    message.MergeFromString(UNKNOWN_FIELDS)

    match message.DESCRIPTOR.name:
        case "Member":
            message.rights.append(UNKNOWN_VALUE)
        case "Outline":
            message.layers.add(id=UNKNOWN_VALUE, name="weather", kind=UNKNOWN_VALUE)
        case "Update" if message.kept:
            message.kept.add(list="climates", first=3)
        case "Object" if not message.sprite:
            message.shape = UNKNOWN_VALUE
        case "Refusal" if message.code == Refusal.OUT_OF_BOUNDS:
            message.code = UNKNOWN_VALUE


def newer_frames(message: ServerMessage) -> list[bytes]:
    add_unknowns(message)
    return [UNKNOWN_MESSAGE, message.SerializeToString()]

"""Read, edit and watch the maps of a cotile server. Start with Client, or with AsyncClient for asyncio."""

from cotile import v1
from cotile.blocking import Client, Map
from cotile.client import AsyncClient
from cotile.errors import (
    AlreadyExists,
    Changed,
    Disconnected,
    Error,
    Forbidden,
    InUse,
    Invalid,
    Locked,
    Malformed,
    NotFound,
    NothingToDo,
    OutOfBounds,
    Refused,
    TooLarge,
    Unauthenticated,
    Unavailable,
)
from cotile.geometry import Rect
from cotile.map import AsyncMap
from cotile.map.records import Picture
from cotile.properties import Typed, Value
from cotile.session.chunks import SHOW_TERRAIN
from cotile.session.session import Visitor
from cotile.snapshot import Change, Snapshot

__all__ = [
    "AlreadyExists",
    "AsyncClient",
    "AsyncMap",
    "Change",
    "Changed",
    "Client",
    "Disconnected",
    "Error",
    "Forbidden",
    "InUse",
    "Invalid",
    "Locked",
    "Malformed",
    "Map",
    "NotFound",
    "NothingToDo",
    "OutOfBounds",
    "Picture",
    "Rect",
    "Refused",
    "SHOW_TERRAIN",
    "Snapshot",
    "TooLarge",
    "Typed",
    "Unauthenticated",
    "Unavailable",
    "Value",
    "Visitor",
    "v1",
]

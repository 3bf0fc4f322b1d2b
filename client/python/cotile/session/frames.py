"""Joins encoded edits into one ClientMessage, which is a Pack if any of them is a dab."""

from collections.abc import Iterable

import numpy as np

from cotile import v1
from cotile.geometry import Point
from cotile.session import wire

Entry = tuple[bytes, Point | None]  # An encoded edit. A dab also has the point that replaces its own.

_USE_BYTES_MAX = 13


def frame_of(numbers: v1.Edits, entries: Iterable[Entry], bytes_max: int) -> tuple[bytes, int]:
    """Returns the message, and how many of the entries fit in it. The first always does."""
    listed: list[bytes] = []
    dabs: dict[bytes, int] = {}
    uses: list[int] = []
    size = 0
    for encoded, point in entries:
        if size and size + _USE_BYTES_MAX + len(encoded) > bytes_max:
            break
        index = dabs.setdefault(encoded, len(listed)) if point else len(listed)
        if index == len(listed):
            listed.append(encoded)
            size += len(encoded)
        uses.append(index)
        uses += point or (0, 0)
        size += _USE_BYTES_MAX

    edits = numbers.SerializeToString() + b"".join(listed)
    if not dabs:
        return wire.field(v1.ClientMessage.EDITS_FIELD_NUMBER, edits), len(listed)
    signed = np.array(uses, np.int32)
    zigzag = (signed << 1 ^ signed >> 31).astype(np.uint32)
    pack = wire.field(v1.Pack.EDITS_FIELD_NUMBER, edits) + wire.field(
        v1.Pack.USES_FIELD_NUMBER, wire.packed(zigzag)
    )
    return wire.field(v1.ClientMessage.PACK_FIELD_NUMBER, pack), len(uses) // 3

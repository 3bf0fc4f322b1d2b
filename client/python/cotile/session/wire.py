"""Protobuf's framing, so that an edit is encoded once and then only joined to others.

Encoded messages of one type, put end to end, are the encoding of their merger.
"""

import numpy as np
from numpy.typing import NDArray

from cotile import v1

_LENGTH_DELIMITED = 2
_MORE = 0x80


def varint(value: int) -> bytes:
    encoded = bytearray()
    while value >= _MORE:
        encoded.append(value & 0x7F | _MORE)
        value >>= 7
    encoded.append(value)
    return bytes(encoded)


def read_varint(data: bytes, offset: int) -> tuple[int, int]:
    """Returns the value, and the offset after it."""
    value = shift = 0
    while (byte := data[offset]) >= _MORE:
        value |= (byte & 0x7F) << shift
        shift += 7
        offset += 1
    return value | byte << shift, offset + 1


def packed(values: NDArray[np.uint32] | NDArray[np.uint8]) -> bytes:
    """The contents of a packed repeated field."""
    most_bytes = len(varint(int(values.max())))
    if most_bytes == 1:
        return values.astype(np.uint8, copy=False).tobytes()
    rests = values.reshape(-1, 1) >> (7 * np.arange(most_bytes, dtype=np.uint32))
    digits = (rests & 0x7F | (rests >= _MORE) * np.uint32(_MORE)).astype(np.uint8)
    needed = rests > 0
    needed[:, 0] = True
    return digits[needed].tobytes()


def header(number: int, length: int) -> bytes:
    return varint(number << 3 | _LENGTH_DELIMITED) + varint(length)


def field(number: int, contents: bytes) -> bytes:
    return header(number, len(contents)) + contents


def entry(edit: bytes) -> bytes:
    """An encoded Edit as the outbox holds it, which is as an Edits message of one edit."""
    return field(v1.Edits.EDITS_FIELD_NUMBER, edit)

"""Properties as Python values. On the wire each is text, with a type beside it."""

from collections.abc import Mapping
from numbers import Integral, Real
from typing import NamedTuple

import numpy as np

from cotile import v1
from cotile.errors import Invalid

_Type = v1.PropertyType
_BUILT_IN = {name.lower() for name in _Type.Kind.keys()}


class Typed(NamedTuple):
    """A value whose type Python lacks: "color", "file", "object", or the name of an enum or a class."""

    type: str
    value: str | int


Value = bool | int | float | str | Typed


def encode(properties: Mapping[str, Value]) -> tuple[dict[str, str], dict[str, v1.PropertyType]]:
    """A plain string gets no type, so the server gives it that of the class's field or of the old value."""
    texts, types = {}, {}
    for key, value in properties.items():
        if isinstance(value, str):
            texts[key] = value
        else:
            typed = _typed(key, value)
            texts[key] = str(typed.value)
            types[key] = _Type(kind=typed.type.upper()) if typed.type in _BUILT_IN else _Type(name=typed.type)
    return texts, types


def _typed(key: str, value: object) -> Typed:
    if isinstance(value, Typed):
        return value
    if isinstance(value, (bool, np.bool_)):
        return Typed("bool", "true" if value else "false")
    if isinstance(value, Integral):
        return Typed("int", int(value))
    if isinstance(value, Real):
        return Typed("float", repr(float(value)))
    raise Invalid(f"The property {key!r} is a {type(value).__name__}. Give a bool, int, float, str or Typed.")


def decode(data: v1.Object | v1.CustomData) -> dict[str, Value]:
    return {key: _value(text, data.property_types.get(key, _Type())) for key, text in data.properties.items()}


def _value(text: str, kind: v1.PropertyType) -> Value:
    if kind.name:
        return Typed(kind.name, text)
    try:
        match kind.kind:
            case _Type.BOOL:
                return {"true": True, "false": False}[text]
            case _Type.INT:
                return int(text)
            case _Type.FLOAT:
                return float(text)
            case _Type.OBJECT:
                return Typed("object", int(text))
            case _Type.COLOR | _Type.FILE:
                return Typed(_Type.Kind.Name(kind.kind).lower(), text)
    except (KeyError, ValueError):
        pass  # A value stays when its type changes, so it may not fit.
    return text

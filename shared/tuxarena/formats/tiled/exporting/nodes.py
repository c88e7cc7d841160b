"""Small parts of a map in Tiled's JSON form."""

from collections.abc import Mapping

from tuxarena.formats.tiled.tmx import Json
from tuxarena.formats.tiled.vocabulary import ObjectId, Value

PROPERTY_TYPES = {str: "string", int: "int", bool: "bool", ObjectId: "object"}


def properties(values: Mapping[str, Value]) -> list[Json]:
    return [
        {"name": name, "type": PROPERTY_TYPES[type(value)], "value": _plain(value)}
        for name, value in values.items()
    ]


def _plain(value: Value) -> Value:
    return int(value) if isinstance(value, ObjectId) else value

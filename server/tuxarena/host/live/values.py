"""Settings as they are compared and shown. No password or path is ever shown."""

from collections.abc import Iterator, Mapping
from os.path import abspath
from typing import NamedTuple

from msgspec.structs import asdict

from tuxarena.host.config.model import PATH_KEYS, Config, RoomConfig
from tuxarena.host.live.naming import bot_name, gametype_name
from tuxarena.host.rooms.specs import RoomSpec
from tuxarena.matches.choosing import TYPED_GAME

OPTION_PREFIX = "options."
ROOM_KEYS = tuple(key for key in RoomConfig.__struct_fields__ if key != "options")
HIDDEN_KEYS = ("password", "directory", "database", *PATH_KEYS)
"""Of these it is only said that they are set. A URL can hold a password."""


class Value(NamedTuple):
    text: str
    exact: object
    """It differs whenever the setting does, though the text may not."""


Values = Mapping[str, Value]
UNSET = Value("none", None)
DEFAULT = Value("default", None)


def option_key(name: str) -> str:
    """An option goes by its name, unless a room key has that."""
    return OPTION_PREFIX + name if name in ROOM_KEYS else name


def server_values(config: Config) -> Values:
    return {key: _value(key, value) for key, value in asdict(config).items() if key != "rooms"}


def room_values(spec: RoomSpec) -> Values:
    """Its keys, with what those that it leaves out come to."""
    room, own, offered = spec.config, spec.games.own, spec.games.offered
    values = {key: _value(key, getattr(room, key)) for key in ROOM_KEYS}
    maps, listed = own.playlist.maps, tuple(map(gametype_name, room.vote_gametypes))
    files = [abspath(str(each.found.file)) for each in maps]  # noqa: PTH100
    return values | {
        "maps": Value(_text(tuple(each.name for each in maps)), files),
        "mode": _value("mode", own.first_level.mode),
        "bots": _value("bots", room.bots_wanted),
        "bot": Value(bot_name(room.bot), room.bot) if room.bot else UNSET,
        "gametype": Value(own.name, own.rules) if own.playlist.game == TYPED_GAME else UNSET,
        "vote_gametypes": Value(_text(listed), [offered[name].rules for name in listed]),
    }


def option_values(spec: RoomSpec, only_set: bool = False) -> Values:
    """The options of its game types. Where their defaults differ, that of its own type is given."""
    values: dict[str, Value] = {}
    for game in spec.games.all:
        chosen = game.gametype.options if game.gametype else {}
        defaults = {} if only_set else game.defaults
        for name, value in {**defaults, **chosen}.items():
            values.setdefault(option_key(name), Value(_text(value), value))
    return values


def differences(old: Values, new: Values) -> Iterator[tuple[str, str, str]]:
    """The key, and the old and the new text, of each that differs."""
    for key in {**old, **new}:
        before, after = old.get(key, DEFAULT), new.get(key, DEFAULT)
        if before.exact != after.exact:
            yield key, before.text, after.text + ", changed" * (before.text == after.text)


def _value(key: str, value: object) -> Value:
    return Value("set" if value and key in HIDDEN_KEYS else _text(value), value)


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    if isinstance(value, float):
        return f"{value:.10g}"
    return " ".join(value.split()) if isinstance(value, str) else str(value).lower()

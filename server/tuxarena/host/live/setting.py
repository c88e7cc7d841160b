"""From the words of `set` to a room's new config."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import unfit_mode
from tuxarena.formats.toml import typed_value
from tuxarena.host.config.model import PATH_KEYS, Config, RoomConfig, check_value
from tuxarena.host.live.durations import seconds_in
from tuxarena.host.live.naming import permitted
from tuxarena.host.live.values import OPTION_PREFIX, ROOM_KEYS, option_key
from tuxarena.host.rooms.games import options_in_use
from tuxarena.host.rooms.specs import RoomSpec
from tuxarena.text import SWITCH_WORDS, key_meant, quoted, suggestion_or_list

LIST_KEYS = ("maps", "vote_gametypes")
SWITCH_KEYS = ("friendly_fire", "open_seats", "votes")
SECONDS_KEYS = ("time_limit", "turn_limit")
DEFAULT = "default"


def proper_key(typed: str, spec: RoomSpec) -> str:
    """A room key, or an option of one of the room's game types. Raises a TuxarenaError."""
    options = [name for game in spec.games.all for name in game.defaults]
    keys = [*ROOM_KEYS, *map(option_key, options)]
    key = key_meant(typed, keys)
    if key not in keys and (option := key.removeprefix(OPTION_PREFIX)) in options:
        return option
    if key not in keys:
        raise TuxarenaError(f"there is no setting {quoted(typed)}{suggestion_or_list(key, keys)}")
    return key


def with_setting(spec: RoomSpec, key: str, words: Sequence[str], config: Config) -> RoomConfig:
    """It may wait for the disk, and raises a TuxarenaError."""
    room, text = spec.config, " ".join(words)
    unset = text in ("", DEFAULT) or (text == "none" and key in ROOM_KEYS)
    # This also takes away an option that would override the room key of its name.
    name = key.removeprefix(OPTION_PREFIX)
    others = {k: v for k, v in room.options.items() if key_meant(k, [name]) != name}
    if key not in ROOM_KEYS:
        return replace(room, options=others if unset else {**others, name: text})
    if unset and key not in PATH_KEYS:
        value = getattr(RoomConfig(), key)
    elif key in LIST_KEYS:
        names = filter(None, (part.strip() for word in words for part in word.split(",")))
        value = tuple(permitted(key, name, config, spec) for name in names)
    else:
        value = _typed(key, permitted(key, text, config, spec))
    room = replace(room, **{key: value}, options=others if key == "friendly_fire" else room.options)
    return _with_rest_to_match(room, key, spec)


def _typed(key: str, text: str) -> Any:
    if key in SECONDS_KEYS and (seconds := seconds_in(text)):
        text = f"{seconds:.10g}"
    try:
        given = SWITCH_WORDS.get(text.lower(), text) if key in SWITCH_KEYS else text
        value = typed_value(RoomConfig, key, given, strict=False)
        check_value(key, value)
    except TuxarenaError as error:
        raise TuxarenaError(f"{key}: {error}") from error
    return value


def _with_rest_to_match(room: RoomConfig, key: str, spec: RoomSpec) -> RoomConfig:
    """A type implies its mode, so each gives way to the other. Options go with their type."""
    level = spec.first_level
    if key == "gametype":
        room = replace(room, mode=None if room.gametype else level.mode)
    elif key == "mode":
        if complaint := unfit_mode(level.game, room.mode):
            raise TuxarenaError(complaint)
        if room.mode and room.mode.upper() != level.mode:
            room = replace(room, gametype=None)
    if key in ("gametype", "mode", "vote_gametypes"):
        room = replace(room, options=options_in_use(room))
    return room

"""What an order may name. A path or a command comes only from a flag or the config file."""

import re
from pathlib import PurePath

from tuxarena.errors import TuxarenaError
from tuxarena.formats.bot_spec import BOT_SPEC
from tuxarena.formats.files import is_gametype_file
from tuxarena.formats.playlist import Wanted
from tuxarena.games.interface import ruleset_of
from tuxarena.host.config.model import PATH_KEYS, Config
from tuxarena.host.rooms.specs import RoomSpec
from tuxarena.matches.choosing import TYPED_GAME
from tuxarena.names import find_name
from tuxarena.text import printable, quoted, suggestion_or_list

BUILT_IN_BOT = re.compile(r"[A-Za-z]+")
ONLY_THE_HOST = "a path or a command can be given only in a flag or the config file"


def permitted(key: str, word: str, config: Config, spec: RoomSpec) -> str:
    """What a word from the network stands for, as a value of a room's key.

    A file or a command is only ever one that the host's `config` has, or a map of the room's data.
    It may wait for the disk, and raises a TuxarenaError.
    """
    rooms = config.rooms.values()
    if key in PATH_KEYS:
        raise TuxarenaError(f"{key} names a path, and {ONLY_THE_HOST}")
    if key == "maps":
        return str(spec.playlist.find(Wanted(word, spec.level.mode), spec.level).found.file)
    if key in ("gametype", "vote_gametypes"):
        if spec.level.game != TYPED_GAME:
            raise TuxarenaError(f"{spec.level.game} has no game types")
        choices = gametype_choices(config, spec)
    elif key == "bot":
        named = (*(room.bot or "" for room in rooms), spec.config.bot or "")
        choices = {bot_name(each): each for each in named if each}
        if BUILT_IN_BOT.fullmatch(word) and not find_name(word, choices):
            return word  # Whoever starts the bots knows whether there is such a one.
    else:
        return word
    if name := find_name(word, choices):
        return choices[name]
    hint = suggestion_or_list(word, choices) if word.isidentifier() else f"; {ONLY_THE_HOST}"
    kind = "bot" if key == "bot" else "game type"
    raise TuxarenaError(f"{quoted(word)} is not a built-in or configured {kind}{hint}")


def gametype_choices(config: Config, spec: RoomSpec) -> dict[str, str]:
    """By name. Of two files with one name, the room's own comes last, and so wins."""
    rooms = *config.rooms.values(), spec.config
    named = (each for room in rooms for each in room.gametypes)
    built_in = ruleset_of(spec.level.game).built_in_gametypes()
    return {gametype_name(each): each for each in (*built_in, *named)}


def gametype_name(named: str) -> str:
    return printable(PurePath(named).stem) if is_gametype_file(named) else named.lower()


def bot_name(spec: str) -> str:
    """It tells nothing of a bot's folder or command."""
    parts = BOT_SPEC.fullmatch(spec)
    if parts and (name := parts["name"] or parts["cls"]):
        return name
    return PurePath(parts["file"]).stem if parts and parts["file"] else spec.partition(":")[0]

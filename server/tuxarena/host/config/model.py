"""What a host can choose, by flags or in a file."""

import re
from collections.abc import Iterator
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import is_gametype_file
from tuxarena.formats.levels import default_map
from tuxarena.protocol.messages import DEFAULT_PORT, Word
from tuxarena.text import quoted

ANY_ORIGIN = "*"
DATABASE_VARIABLE = "TUXARENA_DATABASE"
DEFAULT_ROOM = "main"
DIRECTORY_VARIABLE = "TUXARENA_DIRECTORY"
LONGEST_WELCOME = 500
MAX_CAPACITY = 2048
MAX_COUNT = 10**9
MAX_SEED = 2**63 - 1
MAX_TICK_RATE = 240
PATH_KEYS = ("data", "save", "record", "bans", "certificate", "key")
ROOM_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,31}")
AUTHORITY = re.compile(r"([\w.-]{1,253}|\[[\da-fA-F:.]+\])(:\d{1,5})?", re.ASCII)
PUBLIC_URL = re.compile(rf"wss?://{AUTHORITY.pattern}/?", re.ASCII)
ORIGIN = re.compile(rf"https?://{AUTHORITY.pattern}/?", re.ASCII)
DIRECTORY_URL = re.compile(r"(redis|rediss|unix)://.+")

Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
Positive = Annotated[int, Meta(ge=1, le=MAX_COUNT)]
Seconds = Annotated[float, Meta(ge=0, le=1e9)]
Paragraph = Annotated[str, Meta(max_length=LONGEST_WELCOME)]
Text = Annotated[str, Meta(min_length=1, pattern=r"^[^\x00]*\Z")]


class RoomConfig(Struct, frozen=True, kw_only=True):
    """One `[rooms.NAME]` table. docs/server.md explains each key."""

    maps: tuple[Text, ...] = ()
    mode: str | None = None
    data: Text | None = None
    capacity: Annotated[int, Meta(ge=1, le=MAX_CAPACITY)] = 32
    copies: Annotated[int, Meta(ge=0, le=1000)] = 0
    password: Word | None = None
    frag_limit: Count = 0
    time_limit: Seconds = 0
    turn_limit: Seconds = 0
    friendly_fire: bool | None = None
    open_seats: bool = False
    min_players: Count = 0
    bots: Annotated[int, Meta(ge=0, le=MAX_CAPACITY)] | None = None
    bot: Text | None = None
    votes: bool = True
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)] | None = None
    save: Text | None = None
    gametype: Text | None = None
    options: dict[str, Any] = {}
    vote_gametypes: tuple[Text, ...] = ()
    welcome: Paragraph | None = None

    @property
    def gametypes(self) -> tuple[str, ...]:
        """Every game type that it names."""
        return (self.gametype, *self.vote_gametypes) if self.gametype else self.vote_gametypes

    @property
    def has_limit(self) -> bool:
        """Without one, a next round might never come."""
        return bool(self.time_limit or self.frag_limit)

    @property
    def bots_wanted(self) -> int:
        """A host who names a bot and no number means one."""
        return int(self.bot is not None) if self.bots is None else self.bots


class Config(Struct, frozen=True, kw_only=True):
    """The top of the file. The first of the rooms is the default one."""

    host: Text = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535)] = DEFAULT_PORT
    public_url: str | None = None
    certificate: Text | None = None
    key: Text | None = None
    trusted_proxies: tuple[str, ...] = ()
    allowed_origins: tuple[str, ...] = ()
    max_connections: Positive = 2048
    connections_per_address: Positive | None = None
    downloads_per_minute: Positive | None = None
    chat_per_minute: Positive = 60
    tick_rate: Annotated[int, Meta(ge=1, le=MAX_TICK_RATE)] = 30
    data: Text | None = None
    watch: bool = False
    record: Text | None = None
    record_limit_mib: Annotated[float, Meta(gt=0, le=1e12)] | None = None
    bans: Text | None = None
    log_format: Literal["text", "json"] = "text"
    directory: str | None = None
    welcome: Paragraph | None = None
    database: Text | None = None
    publish_recordings: bool = False
    rooms: dict[str, RoomConfig] = {}


def check_room_name(name: str) -> str:
    if not ROOM_NAME.fullmatch(name):
        raise TuxarenaError(
            f"{quoted(name)} cannot be a room's name; "
            "use up to 32 letters, digits, - and _, starting with a letter or a digit"
        )
    return name


def check_value(key: str, value: Any) -> None:
    """Refuse a value of the right type that still makes no sense."""
    if key == "mode":
        default_map(value)
    elif key == "host" and not value:
        raise TuxarenaError("give an address; 0.0.0.0 lets other machines in")
    elif key == "public_url" and not PUBLIC_URL.fullmatch(value):
        raise TuxarenaError(
            "give an address with no path, such as wss://play.example.org or ws://10.0.0.5:8390"
        )
    elif key == "directory" and not DIRECTORY_URL.fullmatch(value):
        raise TuxarenaError("give an address such as redis://127.0.0.1:6379")
    elif key == "allowed_origins":
        for origin in value:
            if origin != ANY_ORIGIN and not ORIGIN.fullmatch(origin):
                raise TuxarenaError(
                    f"{quoted(origin)} is not an origin; give one such as http://localhost:3000, "
                    f"with no path, or {ANY_ORIGIN} for any"
                )
    elif key == "trusted_proxies":
        for network in value:
            try:
                ip_network(network, strict=False)
            except ValueError:
                raise TuxarenaError(f"{quoted(network)} is not an IP address or network") from None


def gametype_files(config: Config) -> set[str]:
    named = (name for room in config.rooms.values() for name in room.gametypes)
    return {str(Path(name)) for name in named if is_gametype_file(name)}


def check_config(config: Config) -> None:
    """Raise a TuxarenaError for its first contradiction."""
    if contradiction := next(contradictions(config), None):
        raise TuxarenaError(contradiction)


def contradictions(config: Config) -> Iterator[str]:
    """What is wrong with the choices taken together, wherever each was made."""
    if config.key and not config.certificate:
        yield "key needs a certificate to go with it"
    if config.record_limit_mib and not config.record:
        yield "a limit on recordings needs a folder to record to; add --record DIR, or record"
    if config.publish_recordings and not config.record:
        yield "publishing recordings needs a folder to record to; add --record DIR, or record"
    saves: set[Path] = set()
    for name, room in config.rooms.items():
        if room.min_players > room.capacity:
            yield f"room {name}: min_players is over its capacity, so the warm-up would never end"
        if room.save and (room.copies or Path(room.save).resolve() in saves):
            yield f"room {name}: a save file serves one room, which can have no copies"
        if room.save and any(name.lower() != "campaign" for name in room.gametypes):
            yield f"room {name}: only a campaign can be saved; remove save or the game type"
        if room.save:
            saves.add(Path(room.save).resolve())

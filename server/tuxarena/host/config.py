"""What a host can choose, and the TOML file in which to say it."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import read_text
from tuxarena.formats.levels import default_map
from tuxarena.formats.problems import Report
from tuxarena.protocol.messages import DEFAULT_PORT
from tuxarena.text import quoted, suggestion

DEFAULT_ROOM = "main"
MAX_CAPACITY = 2048
MAX_TICK_RATE = 240
ROOM_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,31}")
PUBLIC_URL = re.compile(r"wss?://[\w.:\[\]-]+(/[\w./~-]*)?", re.ASCII)
DIRECTORY_URL = re.compile(r"(redis|rediss|unix)://.+")
PATH_KEYS = ("data", "save", "record", "bans", "certificate", "key")

Count = Annotated[int, Meta(ge=0, le=10**9)]
Positive = Annotated[int, Meta(ge=1, le=10**9)]
Seconds = Annotated[float, Meta(ge=0, le=1e9)]
Text = Annotated[str, Meta(min_length=1, pattern=r"^[^\x00]*\Z")]


class RoomConfig(Struct, frozen=True, kw_only=True):
    """One `[rooms.NAME]` table. docs/hosting.md explains each key."""

    maps: tuple[Text, ...] = ()
    mode: str | None = None
    data: Text | None = None
    capacity: Annotated[int, Meta(ge=1, le=MAX_CAPACITY)] = 32
    copies: Annotated[int, Meta(ge=0, le=1000)] = 0
    password: Annotated[str, Meta(max_length=256)] | None = None
    frag_limit: Count = 0
    time_limit: Seconds = 0
    turn_limit: Seconds = 0
    friendly_fire: bool = True
    open_seats: bool = False
    min_players: Count = 0
    bots: Annotated[int, Meta(ge=0, le=MAX_CAPACITY)] = 0
    bot: Text | None = None
    votes: bool = True
    seed: Annotated[int, Meta(ge=0, le=2**63 - 1)] | None = None
    save: Text | None = None


class Config(Struct, frozen=True, kw_only=True):
    """The top of the file. The first of the rooms is the default one."""

    host: Text = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535)] = DEFAULT_PORT
    public_url: str | None = None
    certificate: Text | None = None
    key: Text | None = None
    trusted_proxies: tuple[str, ...] = ()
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
        raise TuxarenaError("give an address such as wss://play.example.org or ws://10.0.0.5:8390")
    elif key == "directory" and not DIRECTORY_URL.fullmatch(value):
        raise TuxarenaError("give an address such as redis://127.0.0.1:6379")
    elif key == "trusted_proxies":
        for network in value:
            try:
                ip_network(network, strict=False)
            except ValueError:
                raise TuxarenaError(f"{quoted(network)} is no IP address or network") from None


def contradictions(config: Config) -> Iterator[str]:
    """What is wrong with the choices taken together, wherever each was made."""
    if config.key and not config.certificate:
        yield "key needs a certificate to go with it"
    saves: set[Path] = set()
    for name, room in config.rooms.items():
        if room.min_players > room.capacity:
            yield f"room {name}: min_players is over its capacity, so the warm-up would never end"
        if room.save and (room.copies or Path(room.save).resolve() in saves):
            yield f"room {name}: a save file serves one room, which can have no copies"
        if room.save:
            saves.add(Path(room.save).resolve())


def read_config(file: Path) -> Config:
    """Read a file, whose paths count from its own folder. Raises DataError with every problem."""
    text = read_text(file).require()
    reader = _Reader(file, text)
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        reader.report.error(int(line[1]) if line else 1, f"this is not valid TOML: {error}")
        document = {}
    return reader.report.reading(reader.config(document)).require()


class _Reader:
    def __init__(self, file: Path, text: str) -> None:
        self.report = Report(file)
        self._folder = file.parent
        self._lines = text.split("\n")

    def config(self, document: dict[str, Any]) -> Config:
        tables = document.pop("rooms", {})
        values = self._values(document, Config, 1)
        if not isinstance(tables, dict) or not all(isinstance(t, dict) for t in tables.values()):
            self.report.error(self._line_of("rooms", 1), "declare each room as [rooms.NAME]")
            tables = {}
        return Config(**values, rooms={name: self._room(name, tables[name]) for name in tables})

    def _room(self, name: str, table: Mapping[str, Any]) -> RoomConfig:
        line = self._line_of(rf"rooms\s*\.\s*[\"']?{re.escape(name)}", 1)
        try:
            check_room_name(name)
        except TuxarenaError as error:
            self.report.error(line, str(error))
        return RoomConfig(**self._values(table, RoomConfig, line))

    def _values(self, table: Mapping[str, Any], shape: type[Struct], start: int) -> dict[str, Any]:
        types = {field.name: field.type for field in msgspec.structs.fields(shape)}
        values = {}
        for key, value in table.items():
            line = self._line_of(re.escape(key), start)
            if key not in types:
                self.report.error(line, f"there is no key {quoted(key)} here{_hint(key, shape)}")
                continue
            if key in ("maps", "trusted_proxies") and isinstance(value, str):
                value = [value]
            try:
                value = msgspec.convert(value, types[key])
                check_value(key, value)
                values[key] = self._placed(key, value)
            except (msgspec.ValidationError, TuxarenaError) as error:
                self.report.error(line, f"{key}: {str(error).replace(' | null', '')}")
        return values

    def _placed(self, key: str, value: Any) -> Any:
        if key in PATH_KEYS:
            return str(self._folder / Path(value).expanduser())
        if key == "maps":
            return tuple(map(self._beside_if_there, value))
        return self._beside_if_there(value) if key == "bot" else value

    def _beside_if_there(self, name: str) -> str:
        path = self._folder / Path(name).expanduser()
        return str(path) if path.exists() else name

    def _line_of(self, key_pattern: str, start: int) -> int:
        """tomllib keeps no positions, so look for the key from the start of its table."""
        pattern = re.compile(rf"[\s\[\"']*{key_pattern}[\s\"']*[=.\]]")
        numbered = enumerate(self._lines[start - 1 :], start)
        return next((number for number, line in numbered if pattern.match(line)), start)


def _hint(key: str, shape: type[Struct]) -> str:
    if key in RoomConfig.__struct_fields__:
        return "; put it below a [rooms.NAME] line"
    if key in Config.__struct_fields__:
        return "; put it at the top, above the first room"
    keys = shape.__struct_fields__
    return suggestion(key, keys) or f"; choose from {', '.join(keys)}"

"""The player's settings, in a TOML file that they may edit and the menus keep up to date."""

import atexit
import getpass
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import msgspec
import tomlkit
from msgspec import Meta, Struct
from platformdirs import user_config_path
from tomlkit.exceptions import TOMLKitError

from tuxarena.app.keys import COMMON, SPECTATOR
from tuxarena.catalog import GAMES
from tuxarena.errors import TuxarenaError
from tuxarena.frontends.interface import Bindings, frontend_of
from tuxarena.protocol.messages import LONGEST_NAME
from tuxarena.scene.display import KEY_NAMES, Display
from tuxarena.storage import StoredFile
from tuxarena.text import quoted, suggestion_or_list

VERSION = 1
KEYMAPS = {"common": COMMON, "spectator": SPECTATOR}
TOGGLES = {"mute": "muted", "minimap": "minimap", "fullscreen": "fullscreen"}
"""The setting that each of these actions flips. They mean nothing in a terminal."""
NEW_FILE = f"""\
# tuxarena's settings. To change a key, add a table such as this one:
#
#   [keys.xtux]
#   fire = ["space", "mouse-left"]
#
version = {VERSION}
"""


class SettingValues(Struct):
    version: int = VERSION
    name: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    character: str = ""
    server: str = "localhost"
    volume: Annotated[int, Meta(ge=0, le=100)] = 70
    muted: bool = False
    minimap: bool = True
    fullscreen: bool = False
    thrifty: bool | None = None
    """Unless it is set, a terminal is thrifty over SSH."""
    schemes: dict[str, str] = {}
    keys: dict[str, dict[str, Any]] = {}


class UserSettings:
    """`chosen` is what holds now. Only what goes through `change` is saved."""

    def __init__(self, path: Path | None = None) -> None:
        """Raises a TuxarenaError that names the file, if it is faulty."""
        self.path = path or user_config_path("tuxarena") / "settings.toml"
        self._file = StoredFile(self.path)
        fields = self._parsed(self._file.read()).unwrap()
        try:
            self.chosen = msgspec.convert(fields, SettingValues)
        except msgspec.ValidationError as error:
            raise self._fault(str(error).replace("`$.", "`")) from error
        if mistake := next(self._mistakes(fields), None):
            raise self._fault(mistake)

    @property
    def name(self) -> str:
        with suppress(OSError, KeyError):
            return self.chosen.name.strip() or getpass.getuser()[:LONGEST_NAME]
        return "player"

    @property
    def volume(self) -> float:
        return 0 if self.chosen.muted else self.chosen.volume / 100

    def apply_to(self, display: Display) -> None:
        display.adjust(fullscreen=self.chosen.fullscreen, volume=self.volume)

    def bindings(self, table: str) -> Bindings:
        """Each action under its own name, however the file spells it."""
        actions, own = _actions_of(table), self.chosen.keys.get(table, {})
        return {actions.get(_spelt(name), name): _listed(keys) for name, keys in own.items()}

    def override(self, **flags: object) -> None:
        """For this run only. A flag that was not given is None."""
        given = {setting: value for setting, value in flags.items() if value is not None}
        self.chosen = msgspec.structs.replace(self.chosen, **given)

    def change(self, **changes: object) -> None:
        """Takes effect even if it cannot be saved, which raises a TuxarenaError.

        It is then saved with the next change, or at exit.
        """
        self.override(**changes)
        self._file.stage(partial(self._edit, changes))
        atexit.unregister(self._save_at_exit)
        try:
            self._file.flush()
        except TuxarenaError:
            atexit.register(self._save_at_exit)
            raise

    def toggle(self, action: str) -> None:
        self.change(**{TOGGLES[action]: not getattr(self.chosen, TOGGLES[action])})

    def _edit(self, changes: dict[str, object], text: str | None) -> str:
        document = self._parsed(text)
        for setting, value in changes.items():
            if isinstance(value, dict) and isinstance(table := document.get(setting), dict):
                # A new table would lose the comments in the old one.
                table.update(value)
            else:
                document[setting] = value
        return document.as_string()

    def _save_at_exit(self) -> None:
        with suppress(TuxarenaError):  # The player has been told once.
            self._file.flush()

    def _parsed(self, text: str | None) -> tomlkit.TOMLDocument:
        try:
            document = tomlkit.parse(NEW_FILE if text is None else text)
        except TOMLKitError as error:
            raise self._fault(f"it is not valid TOML: {error}") from error
        version = document.get("version", VERSION)
        if isinstance(version, int) and version > VERSION:
            raise self._fault(f"it has version {version}, and needs a newer tuxarena")
        return document

    def _fault(self, text: str) -> TuxarenaError:
        return TuxarenaError(f"{self.path}: {text}")

    def _mistakes(self, fields: dict[str, Any]) -> Iterator[str]:
        yield from _unknown("setting", fields, SettingValues.__struct_fields__)
        yield from _unknown("game", self.chosen.schemes, GAMES)
        for game, name in self.chosen.schemes.items():
            schemes = [scheme.name for scheme in frontend_of(game).schemes]
            yield from _unknown(f"{game} scheme", [name], schemes)
        yield from _unknown("table of keys", self.chosen.keys, [*KEYMAPS, *GAMES])
        for table, own in self.chosen.keys.items():
            yield from _unknown(f"{table} action", map(_spelt, own), _actions_of(table))
            bound = Counter(key for keys in self.bindings(table).values() for key in set(keys))
            yield from _unknown("key", (key for key in bound if len(key) != 1), sorted(KEY_NAMES))
            for key, actions in bound.items():
                if actions > 1:
                    yield f"[keys.{table}] gives {quoted(key)} to {actions} actions; keep one"


def _spelt(action: str) -> str:
    """With hyphens, which need no quotes in TOML."""
    return action.lower().replace(" ", "-").replace("_", "-")


def _actions_of(table: str) -> dict[str, str]:
    """By their spelling in the file."""
    return {_spelt(name): name for name in (KEYMAPS.get(table) or frontend_of(table)).actions}


def _listed(keys: object) -> list[str]:
    """One key needs no brackets, and a digit no quotes."""
    typed = keys if isinstance(keys, list) else [keys]
    return ["space" if key == " " else str(key).strip().lower() for key in typed]


def _unknown(what: str, names: Iterable[str], valid: Collection[str]) -> Iterator[str]:
    for name in names:
        if name not in valid:
            yield f"there is no {what} {quoted(name)}{suggestion_or_list(name, valid)}"

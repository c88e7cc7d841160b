"""The player's settings, in a TOML file that they may edit and the menus keep up to date."""

import atexit
import getpass
from collections import Counter
from collections.abc import Collection, Iterable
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
from tuxarena.formats.toml import TomlChecker
from tuxarena.frontends.interface import Bindings, frontend_of
from tuxarena.protocol.messages import LONGEST_NAME
from tuxarena.scene.display import Display
from tuxarena.scene.key_names import KEY_NAMES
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
        text = self._file.read() or ""
        checker = TomlChecker(self.path, text)
        values = checker.values(self._parsed(text).unwrap(), SettingValues, _checked)
        self.chosen = checker.report.reading(SettingValues(**values)).require()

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
        return _bindings(table, self.chosen.keys.get(table, {}))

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
        document = self._parsed(NEW_FILE if text is None else text)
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

    def _parsed(self, text: str) -> tomlkit.TOMLDocument:
        """tomlkit keeps the player's comments when the file is written again."""
        checker, document = TomlChecker(self.path, text), tomlkit.document()
        try:
            document = tomlkit.parse(text)
        except TOMLKitError as error:
            checker.syntax_error(error)
        version = document.get("version", VERSION)
        if isinstance(version, int) and version > VERSION:
            complaint = f"it has version {version}, and needs a newer tuxarena"
            checker.report.error(checker.line_of("version"), complaint)
        return checker.report.reading(document).require()


def _checked(setting: str, value: Any) -> Any:
    if setting == "schemes":
        _require_known("game", value, GAMES)
        for game, name in value.items():
            schemes = [scheme.name for scheme in frontend_of(game).schemes]
            _require_known(f"{game} scheme", [name], schemes)
    elif setting == "keys":
        _require_known("table of keys", value, [*KEYMAPS, *GAMES])
        for table, own in value.items():
            _require_known(f"{table} action", map(_spelt, own), _actions_of(table))
            bound = Counter(key for keys in _bindings(table, own).values() for key in set(keys))
            _require_known("key", (key for key in bound if len(key) != 1), sorted(KEY_NAMES))
            for key, actions in bound.items():
                if actions > 1:
                    raise TuxarenaError(
                        f"[keys.{table}] gives {quoted(key)} to {actions} actions; keep one"
                    )
    return value


def _bindings(table: str, own: dict[str, Any]) -> Bindings:
    actions = _actions_of(table)
    return {actions.get(_spelt(name), name): _listed(keys) for name, keys in own.items()}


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


def _require_known(what: str, names: Iterable[str], valid: Collection[str]) -> None:
    for name in names:
        if name not in valid:
            hint = suggestion_or_list(name, valid)
            raise TuxarenaError(f"there is no {what} {quoted(name)}{hint}")

"""From the way that a host names a game type to its class."""

import sys
from collections.abc import Mapping
from functools import partial
from hashlib import sha256
from pathlib import Path
from types import ModuleType

from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import is_gametype_file, read_bytes
from tuxarena.formats.problems import DataError
from tuxarena.formats.xtux.merging import with_kinds
from tuxarena.games.interface import GameTypeChoice, GameTypeError, GameTypeSpec
from tuxarena.gametypes.base import GameType
from tuxarena.gametypes.built_in import BUILT_IN, FOR_MODE
from tuxarena.gametypes.built_in.survival import Survival
from tuxarena.gametypes.faults import fault
from tuxarena.gametypes.options import checked_options, defaults_of
from tuxarena.gametypes.scenarios import SCENARIOS
from tuxarena.text import printable, quoted, suggestion_or_list

_from_files: dict[str, type[GameType]] = {}
"""By the SHA-256 of their source. Only a file that the host has named gets in."""


def choose(named: str | None, mode: str, options: Mapping[str, object]) -> GameTypeChoice:
    """A built-in type or a file, or with neither the mode's own. Raises a TuxarenaError."""
    if named and is_gametype_file(named):
        name, digest = printable(Path(named).stem), _load(Path(named))
    else:
        name, digest = (named or FOR_MODE[mode]).lower(), ""
    gametype = class_of(GameTypeSpec(name, sha256=digest))
    spec = GameTypeSpec(name, checked_options(gametype, options), digest)
    places_any = bool(digest) or gametype is Survival
    prepare = partial(with_kinds, names=gametype.kinds, any_other=places_any)
    return GameTypeChoice(spec, gametype.mode, gametype.default_map, prepare, defaults_of(gametype))


def class_of(spec: GameTypeSpec) -> type[GameType]:
    """It reads no file, so a recording can ask for a type but never supply one."""
    if spec.sha256 in _from_files:
        return _from_files[spec.sha256]
    if spec.sha256:
        raise TuxarenaError(
            f"this needs the file of the game type {quoted(spec.name)}, whose SHA-256 is "
            f"{printable(spec.sha256[:64])}; name that same file with --gametype"
        )
    if spec.name in SCENARIOS:
        return SCENARIOS[spec.name]
    if spec.name not in BUILT_IN:
        hint = suggestion_or_list(spec.name, [*BUILT_IN, "FILE.py"])
        raise TuxarenaError(f"there is no game type {quoted(spec.name)}{hint}")
    return BUILT_IN[spec.name]


def is_as_recorded(given: GameTypeSpec, recorded: GameTypeSpec) -> bool:
    """Whether it is the same code, and each option that it sets had that value."""
    if (given.sha256 or given.name) != (recorded.sha256 or recorded.name):
        return False
    gametype = class_of(given)
    values = defaults_of(gametype) | checked_options(gametype, recorded.options)
    return given.options.items() <= values.items()


def _load(file: Path) -> str:
    try:
        source = read_bytes(file).require()
    except DataError as error:
        raise GameTypeError(error.problems) from error
    digest = sha256(source).hexdigest()
    if digest not in _from_files:
        module = sys.modules[f"gametype_{digest}"] = ModuleType(f"gametype_{digest}")
        module.__file__ = str(file)
        try:
            exec(compile(source, str(file), "exec"), vars(module))
            _from_files[digest] = _defined_by(module)
        except (Exception, SystemExit) as error:
            raise fault(error, str(file), str(file)) from error
    return digest


def _defined_by(module: ModuleType) -> type[GameType]:
    classes = (each for each in vars(module).values() if isinstance(each, type))
    own = [c for c in classes if issubclass(c, GameType) and c.__module__ == module.__name__]
    final = {each for each in own if not any(each in other.__mro__[1:] for other in own)}
    if len(final) != 1:
        raise TuxarenaError(
            f"the file must define one subclass of tuxarena.gametypes.GameType, not {len(final)}"
        )
    return final.pop()

"""From the way that a user names a bot to its class."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.machinery import SourceFileLoader
from importlib.util import decode_source, module_from_spec, spec_from_loader
from pathlib import Path
from pkgutil import iter_modules
from traceback import TracebackException
from types import ModuleType
from typing import Any, TypeGuard
from zlib import crc32

from tuxarena.bots.base import BaseBot
from tuxarena.catalog import part
from tuxarena.errors import TuxarenaError
from tuxarena.formats.bot_spec import BOT_SPEC
from tuxarena.protocol.messages import LONGEST_NAME
from tuxarena.text import UNPRINTABLE, printable, quoted

BotClass = type[BaseBot[Any]]
PACKAGE = str(Path(__file__).parent)

_folders: set[Path] = set()
"""Those from which a bot file has been loaded."""


class BotError(TuxarenaError):
    """A bot that cannot be loaded."""


@dataclass(frozen=True, slots=True)
class BotSpec:
    """A bot's name and where its code is. With neither file nor class, the game's default one."""

    name: str
    file: Path | None = None
    class_name: str | None = None

    @classmethod
    def parse(cls, text: str) -> "BotSpec":
        """From `[NAME=]builtin`, `[NAME=]file.py` or `[NAME=]file.py:Class`."""
        parts = BOT_SPEC.fullmatch(text)
        if parts is None:
            raise BotError(f"{quoted(text)} is neither a built-in bot nor a Python file")
        file = _path_of(parts["file"]) if parts["file"] else None
        class_name = parts["cls"] or parts["builtin"] or None
        name = parts["name"] or class_name or (file.stem if file else "bot")
        return cls(player_name(name), file, class_name)

    def load(self, game: str) -> BotClass:
        """The class, which must be one for this game. Raises BotError."""
        if self.file is not None:
            return require_game(self.load_file(), game)
        built_in: dict[str, BotClass] = part("bots", game, "BUILT_IN")
        name = (self.class_name or part("bots", game, "DEFAULT")).lower()
        if name not in built_in:
            raise BotError(
                f"{game} has no built-in bot {quoted(name)}; "
                f"choose from {', '.join(built_in)}, or name a .py file"
            )
        return built_in[name]

    def load_file(self) -> BotClass:
        assert self.file is not None
        module = _import(self.file)
        classes = {name: value for name, value in vars(module).items() if _is_bot(value)}
        if self.class_name is not None:
            if self.class_name not in classes:
                raise BotError(f"{self.file} has no Bot class {quoted(self.class_name)}")
            return classes[self.class_name]
        own = {bot: name for name, bot in classes.items() if _made_by(module, bot)}
        parents = {parent for bot in own for parent in bot.__mro__[1:]}
        final = [name for bot, name in own.items() if bot not in parents]
        if not final:
            raise BotError(f"{self.file} defines no subclass of tuxarena.bots.Bot")
        if len(final) > 1:
            raise BotError(
                f"{self.file} defines {', '.join(final)}; choose one, as in {self.file}:{final[0]}"
            )
        return classes[final[0]]


Entrant = BotSpec | BotClass


def entrants_of(bots: Sequence[BotClass | str]) -> list[Entrant]:
    """From the bots that a program names. Raises BotError."""
    if isinstance(bots, str | type):
        raise BotError(f"bots go in a list, even one alone: [{bots!r}]")
    return [_entrant_of(bot) for bot in bots]


def _entrant_of(bot: object) -> Entrant:
    if isinstance(bot, str | os.PathLike):
        return BotSpec.parse(os.fspath(bot))
    return require_class(bot)


def player_name(text: str) -> str:
    """The nearest name that a server accepts."""
    return UNPRINTABLE.sub("?", text).strip()[:LONGEST_NAME] or "bot"


def require_class(bot: object) -> BotClass:
    if isinstance(bot, BaseBot):
        raise BotError(f"give the class {type(bot).__name__} itself, with no () after it")
    if not _is_bot(bot):
        raise BotError(f"{bot!r} is not a subclass of tuxarena.bots.Bot")
    return bot


def require_game(bot: BotClass, game: str) -> BotClass:
    if bot.game != game:
        raise BotError(
            f"{bot.__name__} plays {bot.game}, but this game is {game}; "
            f"a bot for it subclasses tuxarena.bots.{game}.Bot"
        )
    if not isinstance(bot.character, str | None):
        raise BotError(f"the character of {bot.__name__} must be a name, not {bot.character!r}")
    return bot


def own_traceback(error: BaseException) -> str:
    """The traceback from where the bot's own code was entered."""
    trace = TracebackException.from_exception(error)
    while trace.stack and trace.stack[0].filename.startswith((PACKAGE, "<frozen")):
        if Path(trace.stack[0].filename).parent.parent == Path(PACKAGE):
            break  # A built-in bot, which is as much to blame as any.
        del trace.stack[0]
    return "\n".join(map(printable, "".join(trace.format()).splitlines()))


def _path_of(text: str) -> Path:
    """A shell may leave the ~ in `NAME=~/file.py` as it is."""
    return Path(text).expanduser() if text.startswith("~/") else Path(text)


def _is_bot(value: object) -> TypeGuard[BotClass]:
    return isinstance(value, type) and issubclass(value, BaseBot)


def _made_by(module: ModuleType, bot: BotClass) -> bool:
    """Defined there, or made there by a function such as `policy_bot`; not merely imported."""
    return bot.__module__ == module.__name__ or "<locals>" in bot.__qualname__


def _import(file: Path) -> ModuleType:
    if not file.is_file():
        raise BotError(f"there is no bot file {quoted(str(file))}")
    path = file.resolve()
    loader = SourceFileLoader(f"bot_{crc32(bytes(path)):08x}", str(path))
    spec = spec_from_loader(loader.name, loader)
    assert spec
    module = sys.modules[spec.name] = module_from_spec(spec)
    _open_to_imports(path.parent)
    try:
        loader.exec_module(module)
    except (Exception, SystemExit) as error:
        if isinstance(error, SyntaxError | ValueError) and not _is_text(path):
            raise BotError(f"{file} cannot be loaded; save it as UTF-8") from error
        print(own_traceback(error), file=sys.stderr)
        raise BotError(f"{file} cannot be loaded: {type(error).__name__}: {error}") from error
    return module


def _is_text(file: Path) -> bool:
    try:
        decode_source(file.read_bytes())
    except (SyntaxError, UnicodeDecodeError):
        return False
    return True


def _open_to_imports(folder: Path) -> None:
    """Let a bot import its neighbours, even if another bot's neighbours have the same names."""
    others = _folders - {folder}
    _folders.add(folder)
    # Behind the installed packages, which no entry of a tournament should stand in for.
    rivals = [entry for entry in sys.path if Path(entry).resolve() in others]
    rest = [entry for entry in sys.path if entry not in rivals]
    sys.path[:] = dict.fromkeys((*rest, str(folder), *rivals))
    for neighbour in iter_modules([str(folder)]):
        file = getattr(sys.modules.get(neighbour.name), "__file__", None)
        if file and Path(file.removesuffix("__init__.py")).resolve().parent in others:
            for name in [name for name in sys.modules if name.split(".")[0] == neighbour.name]:
                del sys.modules[name]

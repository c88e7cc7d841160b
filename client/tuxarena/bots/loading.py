"""From the way that a user names a bot to its class."""

import os
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.machinery import SourceFileLoader
from importlib.util import decode_source, module_from_spec, spec_from_loader
from pathlib import Path
from traceback import TracebackException
from types import ModuleType
from typing import Any, TypeGuard
from weakref import WeakKeyDictionary
from zlib import crc32

from tuxarena.bots.base import BaseBot
from tuxarena.bots.neighbours import Neighbours, neighbours_in
from tuxarena.bots.program import split_command
from tuxarena.bots.submissions import main_file, read_manifest, temporary_copy
from tuxarena.catalog import part
from tuxarena.errors import TuxarenaError
from tuxarena.formats.bot_spec import BOT_SPEC
from tuxarena.protocol.messages import LONGEST_NAME
from tuxarena.text import UNPRINTABLE, printable, quoted

BotClass = type[BaseBot[Any]]
PACKAGE = str(Path(__file__).parent)
NO_BOT = "defines no subclass of tuxarena.bots.Bot"

NEIGHBOURS: WeakKeyDictionary[BotClass, Neighbours] = WeakKeyDictionary()
"""Of each class that was loaded from a file."""


class BotError(TuxarenaError):
    """A bot that cannot be loaded."""


@dataclass(frozen=True, slots=True)
class BotSpec:
    """A bot's name and where its code is. With no file, class or command, the best built-in one."""

    name: str
    file: Path | None = None
    class_name: str | None = None
    command: tuple[str, ...] = ()
    """Of a program that speaks JSON lines."""
    folder: Path | None = None
    """In which its process starts, if it came as a folder or a zip."""
    character: str | None = None

    @classmethod
    def parse(cls, text: str) -> "BotSpec":
        """From any form that `BOT_SPEC` describes. Raises a TuxarenaError."""
        parts = BOT_SPEC.fullmatch(text)
        if parts is None:
            raise BotError(f"{quoted(text)} is neither a built-in bot nor a Python file")
        if parts["command"] is not None:
            command = split_command(parts["command"])
            return cls(player_name(parts["name"] or _name_in(command)), command=command)
        file = _path_of(parts["file"]) if parts["file"] else None
        if file and (file.suffix.lower() != ".py" or file.is_dir()):
            return cls._of_path(parts["name"], file, parts["cls"])
        class_name = parts["cls"] or parts["builtin"] or None
        name = parts["name"] or class_name or (file.stem if file else "bot")
        return cls(player_name(name), file, class_name)

    @classmethod
    def of_folder(cls, name: str, folder: Path, class_name: str | None = None) -> "BotSpec":
        """Raises a TuxarenaError."""
        file = main_file(folder.resolve())
        if file.suffix.lower() == ".py":
            return cls(name, file, class_name, folder=file.parent)
        manifest = read_manifest(file)
        return cls(
            name, None, None, split_command(manifest.command), file.parent, manifest.character
        )

    @classmethod
    def _of_path(cls, name: str | None, path: Path, class_name: str | None) -> "BotSpec":
        try:
            if path.is_dir():
                return cls.of_folder(player_name(name or path.resolve().name), path, class_name)
            if not path.exists():
                raise BotError("there is no such file or folder")
            if path.suffix.lower() != ".zip":
                raise BotError('name a program by its command, as in "exec:node bot.js"')
            return cls.of_folder(player_name(name or path.stem), temporary_copy(path), class_name)
        except TuxarenaError as error:
            raise BotError(f"{quoted(str(path))} is no bot: {error}") from error

    def find_program(self) -> None:
        """Raises BotError if its command names no program."""
        program = self.command[0]
        is_path = Path(program).name != program
        if not shutil.which(Path(self.folder or "", program).absolute() if is_path else program):
            missing = "no executable file" if is_path else "no installed program called"
            raise BotError(f"{self.name} cannot start: there is {missing} {quoted(program)}")

    def load(self, game: str) -> BotClass:
        """The class, which must be one for this game. Raises BotError."""
        if self.file is not None:
            return require_game(self.load_file(), game)
        built_in: dict[str, BotClass] = part("bots", game, "BUILT_IN")
        name = (self.class_name or list(built_in)[-1]).lower()
        if name not in built_in:
            raise BotError(
                f"{game} has no built-in bot {quoted(name)}; "
                f"choose from {', '.join(built_in)}, or name a .py file, a folder/ or exec:COMMAND"
            )
        return built_in[name]

    def load_file(self) -> BotClass:
        assert self.file is not None
        module = _import(self.file)
        classes = {name: value for name, value in vars(module).items() if _is_bot(value)}
        for bot in classes.values():
            if _made_by(module, bot) or bot.__name__ == self.class_name:
                NEIGHBOURS[bot] = neighbours_in(self.file.resolve().parent)
        if self.class_name is not None:
            if self.class_name not in classes:
                raise BotError(f"{self.file} has no Bot class {quoted(self.class_name)}")
            return classes[self.class_name]
        own = {bot: name for name, bot in classes.items() if _made_by(module, bot)}
        parents = {parent for bot in own for parent in bot.__mro__[1:]}
        final = [name for bot, name in own.items() if bot not in parents]
        if not final:
            raise BotError(f"{self.file} {NO_BOT}")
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


def _name_in(command: Sequence[str]) -> str:
    """That of its script, if it has one, or else of its program."""
    scripts = (word for word in command[1:] if Path(word).suffix[1:].isalpha())
    return Path(next(scripts, command[0])).stem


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
    neighbours_in(path.parent).activate()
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

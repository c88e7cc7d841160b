"""The browser client, as a server is handed it: its files, and builds in child processes."""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from subprocess import PIPE
from tempfile import TemporaryFile
from threading import Lock, Timer
from time import monotonic
from typing import IO, NamedTuple

import tuxarena
from tuxarena.cli.children import Child, last_line, start_module
from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import PackedLevel
from tuxarena.host.web.browser import Product, Replay

VERSION_DIGITS = 16
LOADING_SECONDS = 0.7
"""For which a page has the CPU to load a digest, before the next builder starts."""


class Builder(NamedTuple):
    """A child process that waits to be told what to build."""

    child: Child
    log: IO[bytes]

    @classmethod
    def start(cls, game: str) -> "Builder":
        log = TemporaryFile()  # noqa: SIM115 - the build closes it
        return cls(start_module("tuxarena.cli.builder", game, stdout=PIPE, stderr=log), log)


class InstalledBrowserClient:
    def __init__(self, starts_ahead: bool = False) -> None:
        """Starting takes a builder longer than building, so an author's next one can be ready."""
        self._starts_ahead = starts_ahead
        self._waiting: dict[str, Builder] = {}
        """By game."""
        self._starting = Lock()

    @property
    def folder(self) -> Path:
        from tuxarena.browser import STATIC

        return STATIC

    def version(self) -> str:
        """A hash of the page and of all our Python code, since a digest is made by much of it."""
        from importlib.metadata import version

        files = {f"/{path.relative_to(self.folder)}": path for path in self.folder.rglob("*")}
        for root in map(Path, tuxarena.__path__):
            files |= {str(path.relative_to(root)): path for path in root.rglob("*.py")}
        digest = hashlib.sha256(version("pygame-ce").encode())
        for name, path in sorted(files.items()):
            if path.is_file():
                digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
        return digest.hexdigest()[:VERSION_DIGITS]

    def build(self, product: Product, level: PackedLevel, seconds: float) -> bytes:
        zipped = level.pack.zipped
        order = json.dumps([product, level.entry, level.mode, len(zipped)]).encode() + b"\n"
        waiting = self._waiting.pop(level.game, None)
        child, log = waiting or Builder.start(level.game)
        with log, child:
            assert child.stdin
            assert child.stdout
            began, deadline = monotonic(), _later(seconds, child.kill)
            with suppress(OSError), open(child.stdin.fileno(), "wb", closefd=False) as pipe:
                pipe.writelines((order, zipped))  # If the child has ended early, its log says why.
            built, status = child.stdout.read(), child.wait()
            late = monotonic() - began >= seconds
            deadline.cancel()
            if self._starts_ahead:
                _later(LOADING_SECONDS, partial(self._start_ahead, level.game))
            if status == 0:
                return built
            reason = last_line(log) or f"its builder ended with status {status}"
            raise TuxarenaError(f"it took over {seconds:g} s" if late else reason)

    def _start_ahead(self, game: str) -> None:
        with self._starting, suppress(OSError):  # Then the next build starts its own, or says why.
            if game not in self._waiting:
                self._waiting[game] = Builder.start(game)

    @contextmanager
    def open_replay(self, file: Path) -> Iterator[Replay]:
        from tuxarena.matches.recording.reader import open_recording
        from tuxarena.replay.files import ReplayFiles

        with open_recording(file) as recording:
            yield ReplayFiles(recording)


def _later(seconds: float, work: Callable[[], None]) -> Timer:
    timer = Timer(seconds, work)
    timer.daemon = True
    timer.start()
    return timer

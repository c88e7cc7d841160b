"""The browser client, as a server is handed it: its files, and builds in child processes."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import PIPE
from tempfile import TemporaryFile
from threading import Timer
from time import monotonic

import tuxarena
from tuxarena.cli.children import last_line, start_module
from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import PackedLevel
from tuxarena.host.web.browser import Product, Replay

VERSION_DIGITS = 16


class InstalledBrowserClient:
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
        arguments = product, level.game, level.entry, level.mode, str(len(zipped))
        with (
            TemporaryFile() as log,
            start_module("tuxarena.cli.builder", *arguments, stdout=PIPE, stderr=log) as child,
        ):
            assert child.stdin
            assert child.stdout
            began, deadline = monotonic(), Timer(seconds, child.kill)
            deadline.daemon = True
            deadline.start()
            with suppress(OSError), open(child.stdin.fileno(), "wb", closefd=False) as pipe:
                pipe.write(zipped)  # If the child has ended early, its log says why.
            built, status = child.stdout.read(), child.wait()
            late = monotonic() - began >= seconds
            deadline.cancel()
            if status == 0:
                return built
            reason = last_line(log) or f"its builder ended with status {status}"
            raise TuxarenaError(f"it took over {seconds:g} s" if late else reason)

    @contextmanager
    def open_replay(self, file: Path) -> Iterator[Replay]:
        from tuxarena.matches.recording.reader import open_recording
        from tuxarena.replay.files import ReplayFiles

        with open_recording(file) as recording:
            yield ReplayFiles(recording)

"""The real command in a pseudo-terminal, with an emulator to show its screen."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import termios
from contextlib import contextmanager, suppress
from time import monotonic

import pyte

from tests.running import TUXARENA

MAIN_SCREEN, OTHER_SCREEN = b"\x1b[?1049l", b"\x1b[?1049h"
ASK_ABOUT_RELEASES = b"\x1b[?u"


class PseudoTerminal:
    def __init__(self, size, reports_release):
        self.master, self.slave = os.openpty()
        self.written = b""
        self.screen = pyte.Screen(*size)
        self.screen.write_process_input = self.type
        self.screen.report_device_attributes = lambda *_, **__: self.type("\x1b[?62c")
        self.process = None
        self._reports_release = reports_release
        self._stream = pyte.ByteStream(self.screen)
        self.resize(*size)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def is_restored(self):
        modes = termios.tcgetattr(self.slave)[3]
        on_main_screen = self.written.rfind(MAIN_SCREEN) > self.written.rfind(OTHER_SCREEN)
        cooked = modes & termios.ECHO and modes & termios.ICANON
        return bool(cooked and on_main_screen and not self.screen.cursor.hidden)

    def type(self, keys):
        os.write(self.master, keys.encode())

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def read(self, seconds=0.02):
        """Gives whether anything came."""
        if not select.select([self.master], [], [], seconds)[0]:
            return False
        data = os.read(self.master, 65536)
        self.written += data
        if self._reports_release and ASK_ABOUT_RELEASES in data:
            self.type("\x1b[?0u")
        self._stream.feed(data)
        return True

    def wait_for(self, wanted, seconds=60):
        """Some text on the screen, or a condition."""
        deadline = monotonic() + seconds
        while not (wanted() if callable(wanted) else wanted in self.text):
            assert monotonic() < deadline, f"no {wanted!r} in:\n{self.text}"
            self.read()

    def wait_for_exit(self):
        self.wait_for(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode


@contextmanager
def in_terminal(*arguments, size=(80, 24), env=None, command=TUXARENA, reports_release=False):
    pseudo = PseudoTerminal(size, reports_release)
    usual = {"TERM": "xterm-256color", "COLORTERM": "", "NO_COLOR": "", "PYTHONUTF8": "1"}
    pseudo.process = subprocess.Popen(
        [*command, *map(str, arguments), "--terminal"],
        stdin=pseudo.slave,
        stdout=pseudo.slave,
        stderr=pseudo.slave,
        env={**os.environ, **usual, "BLESSED_QUERY_TIMEOUT_SECONDS": "30", **(env or {})},
        start_new_session=True,
        preexec_fn=_take_terminal,
    )
    try:
        yield pseudo
    finally:
        with suppress(ProcessLookupError):
            pseudo.process.kill()
        pseudo.process.wait()
        os.close(pseudo.master)
        os.close(pseudo.slave)


def _take_terminal():
    """So that Ctrl-C, Ctrl-Z and resizes become signals, as they do under a shell."""
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)

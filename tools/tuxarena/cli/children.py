"""Commands run as child processes, which end when their parent does, however it ends.

The parent holds a pipe to the child's standard input, and the child waits for it to close.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping
from threading import Thread
from typing import IO, Annotated, Any

import typer
from msgspec import Struct

from tuxarena.host.admin.messages import TOKEN_VARIABLE
from tuxarena.host.config.model import DIRECTORY_VARIABLE
from tuxarena.processes import OWN_GROUP, UTF8_STREAMS, take_standard_input

BOT_TOKEN_VARIABLE = "TUXARENA_BOT_TOKEN"
WITHHELD_VARIABLES = (TOKEN_VARIABLE, DIRECTORY_VARIABLE)
"""A bot has no business with them, and a private game is no node of a cluster."""
STOP_SECONDS = 6

Child = subprocess.Popen[bytes]
WithParent = Annotated[bool, typer.Option("--with-parent", hidden=True)]
"""The option by which a command learns that it should call `end_with_parent`."""


class ServerStart(Struct, frozen=True):
    """What a server that is a child tells its parent, as one line of JSON on standard output."""

    port: int = 0
    public_url: str | None = None
    """Where others can join, if they can."""
    error: str | None = None
    """Why it has not started."""


def start_child(*arguments: str, **options: Any) -> Child:
    """Run `tuxarena ARGUMENTS --with-parent`, with the options of `start_module`."""
    return start_module("tuxarena.cli", *arguments, "--with-parent", **options)


def start_module(
    module: str,
    *arguments: str,
    env: Mapping[str, str] | None = None,
    stdout: int | IO[Any] | None = subprocess.DEVNULL,
    stderr: int | IO[Any] | None = None,
) -> Child:
    """Run one of our modules as a program. `env` adds to its environment."""
    inherited = {key: value for key, value in os.environ.items() if key not in WITHHELD_VARIABLES}
    return subprocess.Popen(
        # -P keeps files in the current folder from being imported in place of real modules.
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=subprocess.PIPE,
        stdout=stdout,
        stderr=stderr,
        env={**inherited, **UTF8_STREAMS, **(env or {})},
        **OWN_GROUP,
    )


def stop_child(child: Child, seconds: float = STOP_SECONDS) -> None:
    """Ask a child to end, kill it if it takes too long, and close its pipes."""
    with child:
        if sys.platform == "win32":  # There, `terminate` would leave it no time to save.
            assert child.stdin
            child.stdin.close()
        else:
            child.terminate()
        try:
            child.wait(seconds)
        except subprocess.TimeoutExpired:
            child.kill()


def last_line(log: IO[bytes]) -> str:
    """Of what a child has written to a file. If it has crashed, that line says why."""
    log.seek(0)
    return "".join(log.read().decode(errors="replace").splitlines()[-1:])


def end_with_parent() -> None:
    """Have this process get a SIGTERM once its standard input closes."""
    if sys.platform == "win32":  # There, `os.kill` runs no handler.
        when_parent_ends(lambda: signal.raise_signal(signal.SIGTERM))
    else:
        when_parent_ends(lambda: os.kill(os.getpid(), signal.SIGTERM))


def when_parent_ends(then: Callable[[], object]) -> None:
    # On Windows, a read that waits on standard input holds up the loading of any library that
    # looks at it, as NumPy does. So the pipe moves to another descriptor.
    pipe = take_standard_input()

    def wait() -> None:
        while os.read(pipe, 4096):
            pass
        then()

    Thread(target=wait, name="parent", daemon=True).start()

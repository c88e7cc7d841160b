"""What the commands print. Nobody's text is ever taken for markup or for a terminal's controls."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest

import msgspec

from tuxarena.formats.problems import DataError
from tuxarena.text import printable


def say(line: str) -> None:
    print(printable(line), flush=True)


def warn(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)


def say_json(value: object) -> None:
    """One line, in which every character that could steer a terminal is escaped."""
    import json

    print(json.dumps(msgspec.to_builtins(value)), flush=True)


def complain(error: Exception) -> None:
    if isinstance(error, DataError):
        for problem in error.problems:
            warn(str(problem))
    elif isinstance(error, OSError) and error.filename:
        warn(f"error: {error.filename}: {error.strerror}")
    else:
        warn(f"error: {error}")


def say_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A row is one line however narrow the terminal, so that it can be copied and searched."""
    from rich.cells import cell_len, set_cell_size

    lines = [[printable(str(cell)) for cell in row] for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip_longest(*lines, fillvalue="")]
    for line in lines:
        say("  ".join(map(set_cell_size, line, widths)).rstrip())


@contextmanager
def progress_bar(label: str, total: float) -> Iterator[Callable[[float], None]]:
    """A bar on standard error, if that is a terminal. Gives a function to report how far it is."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(
        console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)

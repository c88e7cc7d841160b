"""Gathers the commands, and turns errors into exit statuses."""

import os
import sys
from importlib import import_module
from io import TextIOWrapper
from pkgutil import iter_modules
from typing import Annotated

import typer

from tuxarena.build import is_compiled
from tuxarena.cli import commands
from tuxarena.cli.output import complain, say
from tuxarena.errors import TuxarenaError


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"tuxarena {version('tuxarena')} ({'compiled' if is_compiled() else 'plain Python'})")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", "-v", callback=_show_version, help="Show the version and the build."
        ),
    ] = False,
) -> None:
    """Host, play, check and script multiplayer games on hand-written maps."""


def make_app(arguments: list[str]) -> typer.Typer:
    """The command line. If the arguments name a command, no other is imported."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    names = [module.name for module in iter_modules(commands.__path__)]
    for name in [name for name in arguments[:1] if name in names] or names:
        module = import_module(f"{commands.__name__}.{name}")
        app.command(name, cls=getattr(module, "Command", None))(getattr(module, name))
    return app


def main() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    if isinstance(sys.stdout, TextIOWrapper):
        # A name may hold letters that the output's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        # On Windows, typer would expand $, %, ~ and * in every argument, even in a password.
        make_app(sys.argv[1:])(prog_name="tuxarena", windows_expand_args=False)
    except (TuxarenaError, OSError) as error:
        complain(error)
        sys.exit(1)

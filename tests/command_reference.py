"""Writes docs/commands.md from the command line's own help. Run it after changing any."""

import re
from collections import Counter

from typer.main import get_command

from tests.running import ROOT
from tuxarena.cli.main import make_app

PAGE = ROOT / "docs/commands.md"
INTRODUCTION = """\
<!-- Written by `python -m tests.command_reference`. Edit the commands' help, not this page. -->

# Commands

`tuxarena COMMAND --help` prints the same text, and `tuxarena --version` names the release and
says whether it is the compiled build."""


def reference():
    commands = sorted(get_command(make_app([])).commands.items())
    uses = Counter(_row(option) for _, command in commands for option in _options(command))
    shared = sorted(row for row, count in uses.items() if count > 1)
    parts = [INTRODUCTION, " · ".join(f"[{name}](#{name})" for name, _ in commands)]
    for name, command in commands:
        parts += _section(name, command, shared)
    parts += ["## Shared options", _table("Option", shared)]
    return "\n\n".join(parts) + "\n"


def _section(name, command, shared):
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    own = [option for option in _options(command) if _row(option) not in shared]
    others = [option for option in _options(command) if _row(option) in shared]
    usage = " ".join(["tuxarena", name, *(argument.metavar for argument in arguments)])
    # What follows a \b is laid out for a terminal: it is admin's list of commands.
    description = " ".join(command.help.partition("\b")[0].split())

    yield f"## {name}"
    yield f"`{usage}`: {_marked_up(description)}"
    rows = [(argument.metavar, argument.help) for argument in arguments]
    rows += [(_usage(option), _help(option)) for option in own]
    yield _table("Argument", rows)
    if others:
        flags = (f"`{option.opts[0]}`{_default(option)}" for option in others)
        yield f"[Shared options](#shared-options): {', '.join(flags)}."
    if name == "admin":
        yield "[Administration](administration.md#commands) lists the commands."


def _options(command):
    return [each for each in command.params if each.param_type_name == "option" and not each.hidden]


def _row(option):
    return _usage(option), option.help


def _usage(option):
    flags = ", ".join(option.opts + option.secondary_opts)
    return flags if option.is_flag else f"{flags} {option.metavar or '|'.join(option.type.choices)}"


def _help(option):
    variable = f" Also read from {option.envvar}." if option.envvar else ""
    return f"{option.help.removesuffix('.')}{_default(option)}.{variable}"


def _default(option):
    if option.required:
        return " (required)"
    return f" (default {option.default})" if option.default else ""


def _marked_up(text):
    return re.sub(r"--[a-z][a-z-]*|TUXARENA_\w+|\w+://\S*[^\s,]", r"`\g<0>`", text)


def _table(heading, rows):
    cells = [(f"`{name.strip()}`".replace("|", r"\|"), _marked_up(text)) for name, text in rows]
    lines = [f"| {name} | {text} |" for name, text in cells]
    return "\n".join([f"| {heading} | Meaning |", "|---|---|", *lines])


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")

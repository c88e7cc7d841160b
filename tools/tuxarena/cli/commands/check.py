"""tuxarena check"""

import os
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from tuxarena.cli import options
from tuxarena.cli.output import say, say_json, warn
from tuxarena.formats.files import is_gametype_file
from tuxarena.formats.levels import data_folder
from tuxarena.formats.problems import Problem
from tuxarena.shell import matching_paths
from tuxarena.text import counted

if TYPE_CHECKING:
    from tuxarena.checks.results import CheckResult


def check(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="PATH...", help="Files of any game, or folders that hold them."),
    ] = None,
    data: options.DataFolder = None,
    gametype: options.GameType = None,
    set_: options.Set = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Find mistakes in maps, their files and game types. Checking a game type runs its code."""
    from tuxarena.checks.results import check_with_gametype

    paths = [path for pattern in paths or () for path in matching_paths(pattern)]
    if not (paths or gametype):
        raise typer.BadParameter("name a file, a folder or a --gametype", param_hint="PATH...")
    if set_ and not (gametype or any(is_gametype_file(path) for path in paths)):
        raise typer.BadParameter("name the game type too", param_hint="--set")
    data_folder(data)  # a mistyped folder is one error, not one for each file
    shown: set[Problem] = set()
    all_pass = True
    for result in check_with_gametype(paths, data, gametype, options.settings(set_)):
        passes = result.passes(strict)
        all_pass &= passes
        if as_json:
            say_json(_record(result, passes))
            continue
        for problem in result.findings.problems:
            # Maps share tables and the like, under whatever spelling of their path.
            identity = replace(problem, file=os.path.realpath(problem.file))
            if identity not in shown:
                shown.add(identity)
                warn(str(problem))
        say(_summary(result, passes))
    raise typer.Exit(0 if all_pass else 1)


def _record(result: "CheckResult", passes: bool) -> dict[str, object]:
    findings = result.findings
    common = {"path": result.path, "game": result.game, "ok": passes}
    return {**common, "problems": findings.problems, **findings.facts}


def _summary(result: "CheckResult", passes: bool) -> str:
    counts = [(result.count("error"), "error"), (result.count("warning"), "warning")]
    words = ["ok" if passes else "failed", *(counted(*count) for count in counts if count[0])]
    holds = f" ({result.findings.summary})" if result.findings.summary else ""
    return f"{result.path}: {', '.join(words)}{holds}"

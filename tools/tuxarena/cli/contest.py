"""What `match` and `tournament` share: a bot's limits, and the command that repeats a game."""

import os
import shlex
import shutil
from collections.abc import Callable, Sequence
from math import inf
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tuxarena.cli import options
from tuxarena.cli.output import warn
from tuxarena.defaults import FRAG_LIMIT, MAX_TICKS, START_SECONDS
from tuxarena.errors import TuxarenaError
from tuxarena.shell import command_line
from tuxarena.text import quoted

if TYPE_CHECKING:
    from tuxarena.lockstep.game import MatchOptions
    from tuxarena.lockstep.programs import Limits
    from tuxarena.lockstep.series import ScheduledMatch

MAX_JOBS = 256
MAX_MEGABYTES = 2**30


def _seconds(most: int, help: str) -> Any:
    within: Callable[[float], float] = options.between(0.001, most)

    def check(seconds: float | None) -> float | None:
        return None if seconds is None else within(seconds)

    return typer.Option(callback=check, metavar="SECONDS", help=help)


StepLimit = Annotated[float | None, _seconds(3600, "A bot's time limit for a step.")]
TimeBank = Annotated[float | None, _seconds(10**6, "A bot's time limit for a whole game.")]
StartLimit = Annotated[float | None, _seconds(3600, "A bot's time limit for starting.")]
Memory = Annotated[
    int | None,
    options.number(
        metavar="MB", max=MAX_MEGABYTES, help="A bot's memory limit on Linux; 0 is no limit."
    ),
]
Wrap = Annotated[
    str | None,
    typer.Option(metavar="COMMAND", help="Start each bot through this, such as a sandbox."),
]
Jobs = Annotated[
    int | None,
    options.number(
        min=1, max=MAX_JOBS, help="Games to play at once; one for each core by default."
    ),
]


def limits_of(
    step: float | None, bank: float | None, start: float | None, mb: int | None, wrap: str | None
) -> "Limits | None":
    """None if no flag asks for any."""
    from tuxarena.bots.program import split_command
    from tuxarena.lockstep.programs import Limits

    if all(flag is None for flag in (step, bank, start, mb, wrap)):
        return None
    wrapper = () if wrap is None else split_command(wrap)
    if wrapper:
        # An entry starts in its own folder, where another file might have that name.
        if not (program := shutil.which(wrapper[0])):
            raise TuxarenaError(f"--wrap names {quoted(wrapper[0])}, which is not installed")
        wrapper = os.path.abspath(program), *wrapper[1:]  # noqa: PTH100 - it must keep its name
    return Limits(step or inf, bank or inf, start or START_SECONDS, mb or 0, wrapper)


def warn_of_uneven_games(games: int, seats: int, maps: Sequence[str]) -> None:
    if games % seats:
        warn(
            f"warning: not every seed is played from every seat; make --games a multiple of {seats}"
        )
    elif maps and games % (full := seats * len(maps)):
        warn(f"warning: the maps are not played equally; make --games a multiple of {full}")


def repeating_command(series: "MatchOptions", game: "ScheduledMatch", bots: Sequence[str]) -> str:
    """Of one game of a series. `bots` are as `--bot` takes them."""
    chosen = game.options(series)
    flags: list[tuple[str, object]] = [("--map", map) for map in chosen.maps]
    flags += [("--mode", chosen.mode), ("--gametype", chosen.gametype), ("--data", chosen.data)]
    flags += [("--set", f"{key}={value}") for key, value in chosen.options]
    flags += [("--bot", bots[bot]) for bot in game.seats]
    flags += [
        ("--seed", game.seed),
        ("--ticks", _unless(MAX_TICKS, chosen.ticks)),
        ("--frag-limit", _unless(FRAG_LIMIT, chosen.frag_limit)),
        ("--time-limit", _unless(0, chosen.time_limit)),
    ]
    if limits := chosen.limits:
        flags += [
            ("--step-limit", _unless(inf, limits.step_seconds)),
            ("--time-bank", _unless(inf, limits.bank_seconds)),
            ("--start-limit", _unless(START_SECONDS, limits.start_seconds)),
            ("--memory", limits.megabytes),
            ("--wrap", shlex.join(limits.wrap) or None),
        ]
    words = [word for flag in flags if flag[1] is not None for word in flag]
    return command_line("tuxarena", "match", *words)


def _unless(default: float, number: float) -> float | None:
    return None if number == default else int(number) if number == int(number) else number

"""Checking a game type, by loading it and playing it for a moment."""

import sys
from collections.abc import Mapping
from contextlib import closing, redirect_stdout
from pathlib import Path

from tuxarena.bots.xtux.difficulties import Easy
from tuxarena.checks.interface import Findings
from tuxarena.checks.xtux.suitability import check_suitability
from tuxarena.gametypes.loading import class_of
from tuxarena.gametypes.options import options_of
from tuxarena.lockstep.contestants import LocalBot
from tuxarena.lockstep.game import MatchOptions
from tuxarena.lockstep.local_match import LocalMatch
from tuxarena.protocol.messages import Say
from tuxarena.protocol.xtux import GiveUp

BOTS = 4
TURN_TICKS = 30
SECONDS = 12


def check_gametype(
    named: str | None, settings: Mapping[str, str], data: Path | None, map: str | None = None
) -> Findings:
    """Bots come, die, type each command and go, and time runs out. Raises a TuxarenaError.

    With a map, the findings are about the map, and without one about the type.
    """
    options = MatchOptions(time_limit=SECONDS).on(map, data).of_type(named, settings)
    with redirect_stdout(sys.stderr):
        cache = options.level_cache()
        with closing(LocalMatch(cache, options.setup(0, cache))) as local:
            _play(local)
    assert cache.gametype
    if map:
        return check_suitability(cache.first, cache.gametype)
    declared = options_of(class_of(cache.gametype))
    described = {
        name: {"default": option.default, "takes": option.expected, "help": option.help}
        for name, option in declared.items()
    }
    facts = {"gametype": cache.gametype.name, "mode": cache.first.mode, "options": described}
    return Findings((), f"played on {cache.first.map}; options: {', '.join(declared)}", facts)


def _play(local: LocalMatch) -> None:
    bots: list[LocalBot] = []
    for turn in range(SECONDS + 1):
        if 0 < turn <= BOTS:
            bots.append(LocalBot(local, "bot", Easy))
        elif turn == BOTS + 1:
            bots[0].seat.send(GiveUp())
            for command in local.match.game.chat_commands():
                bots[1].seat.send(Say(command))
        elif turn == SECONDS - 2:
            local.match.leave(bots.pop(0).seat.welcome.you)
        for _ in range(TURN_TICKS):
            for bot in bots:
                bot.play()
            local.step()

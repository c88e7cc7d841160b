"""The xtux game: top-down action, under the rules of a game type."""

from collections.abc import Mapping
from random import Random
from typing import Any

from tuxarena.formats.levels import Level
from tuxarena.games.interface import Game, GameTypeChoice, Ruleset, Settings

# `gametypes` is built on this package's modules, so it is imported only once they can be.


def _start(level: Level[Any], settings: Settings, rng: Random) -> Game:
    from tuxarena.games.xtux.game import XtuxGame

    return XtuxGame(level, settings, rng)


def _choose_gametype(named: str | None, mode: str, options: Mapping[str, object]) -> GameTypeChoice:
    from tuxarena.gametypes.loading import choose

    return choose(named, mode, options)


def _built_in_gametypes() -> list[str]:
    from tuxarena.gametypes.built_in import BUILT_IN

    return list(BUILT_IN)


RULESET = Ruleset(
    version=2,
    start=_start,
    choose_gametype=_choose_gametype,
    built_in_gametypes=_built_in_gametypes,
)

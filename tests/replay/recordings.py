from contextlib import closing

from tuxarena.games.interface import Settings
from tuxarena.lockstep.game import MatchOptions
from tuxarena.lockstep.local_match import LocalMatch
from tuxarena.matches.calls import MatchSetup


def with_intermission():
    """A round of 1.5 s, its result for 8 s, and the first second of the next round."""
    blocks, setup = [], MatchSetup(settings=Settings(time_limit_seconds=1.5))
    levels = MatchOptions(mode="HOLYWAR").level_cache()
    with closing(LocalMatch(levels, setup, blocks.append)) as local:
        local.join("ann")
        for _ in range(315):
            local.step()
    return b"".join(blocks)

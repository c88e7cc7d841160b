import pytest
from msgspec.structs import replace

from tests.games.xtux.stage import Stage, write_map
from tuxarena.formats.levels import load_level, locate
from tuxarena.gametypes.loading import choose

SPAWNS = [f"SPAWN {x} {y} 0 0" for x in (64, 1152) for y in (128, 576)]


@pytest.fixture
def typed(tmp_path):
    """Starts a game type on an open field, with two spawn points at each end."""

    def start(gametype, options=None, entities=(), **settings):
        choice = choose(str(gametype), "HOLYWAR", options or {})
        path = write_map(tmp_path, entities=[*SPAWNS, *entities])
        play = Stage(path, choice.mode, **settings)
        play.level = choice.prepare(load_level(locate(str(path)), choice.mode))
        play.setup = replace(
            play.setup, settings=replace(play.setup.settings, gametype=choice.spec)
        )
        play.restart(0)
        return play

    return start

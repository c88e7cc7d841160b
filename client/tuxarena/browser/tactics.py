"""What the page needs to draw a tactics match: the window's colours, words and pictures."""

from pygame import Surface
from pygame.transform import smoothscale

from tuxarena.browser.interface import Contents
from tuxarena.formats.levels import Level
from tuxarena.formats.tactics.scripts import Scenario
from tuxarena.frontends.tactics import colours
from tuxarena.frontends.tactics.board import UnitPictures
from tuxarena.frontends.tactics.wording import EFFECTS
from tuxarena.rules.tactics.hints import FARTHEST_LISTED
from tuxarena.rules.tactics.turns import LAST_ROUND
from tuxarena.rules.tactics.weapons import ON_ENEMIES, ON_FRIENDS

LARGEST_PICTURE = 192
"""In pixels. No cell is drawn larger."""


def contents(level: Level[Scenario]) -> Contents:
    """`static/tactics/types.js` describes the data."""
    scenario = level.content
    pictures = UnitPictures(scenario)
    aims = dict.fromkeys(ON_ENEMIES, "enemy") | dict.fromkeys(ON_FRIENDS, "friend")
    data = {
        "sides": [colours.side_colour(side.colour) for side in scenario.sides],
        "void": colours.VOID,
        "tiles": colours.TILES,
        "tile_edge": colours.TILE_EDGE,
        "coin_edge": colours.COIN_EDGE,
        "weapons": {
            kind.value: {"effect": effect, "aim": aims.get(kind, "cell")}
            for kind, effect in EFFECTS.items()
        },
        "last_round": LAST_ROUND,
        "farthest_listed": FARTHEST_LISTED,
    }
    found = {f"unit:{kind}": pictures.of(kind) for kind in range(len(scenario.kinds))}
    return Contents(data, {name: _shrunk(each) for name, each in found.items() if each})


def _shrunk(picture: Surface) -> Surface:
    scale = LARGEST_PICTURE / max(picture.size)
    size = [max(1, round(side * scale)) for side in picture.size]
    return smoothscale(picture, size) if scale < 1 else picture

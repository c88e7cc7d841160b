"""The sky and the hills behind a map."""

from collections.abc import Iterator
from typing import NamedTuple

from tuxarena.formats.mice.model import SCREEN_HEIGHT, SCREEN_WIDTH
from tuxarena.frontends.mice.pictures import centred, picture
from tuxarena.scene import Box, Colour
from tuxarena.scene.things import Sprite

PLAIN_SKY = (106, 116, 149)


class Backdrop(NamedTuple):
    name: str
    sky: Colour
    horizon: Colour
    land: Colour
    light: str
    light_at: tuple[float, float]


BACKDROPS = (
    Backdrop("daylight", (104, 178, 236), (214, 239, 247), (112, 176, 138), "sun", (640, 70)),
    Backdrop("dawn", (132, 150, 214), (255, 214, 176), (158, 140, 150), "sun", (210, 150)),
    Backdrop("twilight", (70, 60, 128), (248, 152, 112), (84, 58, 104), "sun", (590, 170)),
    Backdrop("full_moon", (14, 20, 52), (62, 84, 138), (22, 32, 66), "moon", (190, 85)),
    Backdrop("halloween", (36, 18, 54), (176, 88, 58), (38, 22, 48), "moon", (600, 100)),
    Backdrop("christmas", (38, 62, 116), (136, 170, 212), (92, 126, 176), "moon", (660, 70)),
    Backdrop("valentine", (226, 136, 178), (255, 226, 222), (206, 130, 164), "sun", (400, 90)),
)
NEAREST_LOOKALIKES = {-2: 0, 7: 2, 8: 3, 9: 1, 10: 2, 11: 0}
"""Stand-ins for the random backdrop, the storms, the deserts and the ocean."""


def backdrop_of(number: int) -> Backdrop | None:
    number = NEAREST_LOOKALIKES.get(number, number)
    return BACKDROPS[number] if 0 <= number < len(BACKDROPS) else None


def landscape(backdrop: Backdrop, map_height: float, box: Box) -> Iterator[Sprite]:
    """The part that touches a box. It repeats along the bottom of the map."""
    top = map_height - SCREEN_HEIGHT
    for screen in range(int(box.x // SCREEN_WIDTH), int(box.right // SCREEN_WIDTH) + 1):
        place = Box(screen * SCREEN_WIDTH, top, SCREEN_WIDTH, SCREEN_HEIGHT)
        yield Sprite(picture(backdrop.name), place)
    light, (x, y) = picture(backdrop.light), backdrop.light_at
    yield Sprite(light, centred(light, (x, top + y)))

"""What players are told of a world: its plan once, and its entities every tick."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from tuxarena.games.mice.mouse import Mouse
from tuxarena.games.mice.world import World
from tuxarena.protocol.codec import encode
from tuxarena.protocol.mice import FIRST_GROUND_ID, MOUSE, GroundPlan, Look, ObjectKind, Summon
from tuxarena.rules.mice.objects import BUILDS, Build, Code, tools_of
from tuxarena.rules.mice.stride import MOUSE_RADIUS_PX

SUMMON_ID = 2**20
"""The id of an object while it is being summoned, above that of any thing."""
FACING_LEFT, RUNNING, AIRBORNE, CHEESE, SHAMAN, SUMMONING, GHOST = map(int, Look)
"""As plain numbers, which combine twenty times as fast."""


class Row(NamedTuple):
    x: float
    y: float
    reach_px: float
    encoded: bytes

    def shows_within(self, radius_px: float, x: float, y: float) -> bool:
        return math.hypot(self.x - x, self.y - y) <= radius_px + self.reach_px


def describe(world: World) -> Mapping[str, object]:
    """The fields of `level`."""
    map = world.map
    builds = ((code, BUILDS.get(code, Build())) for code in Code)
    return {
        "width": world.width,
        "height": world.height,
        "wind": world.wind,
        "gravity": world.gravity,
        "grounds": [
            GroundPlan(
                id,
                each.type,
                each.x,
                each.y,
                each.width,
                each.height,
                each.angle % 360,
                each.friction,
                each.restitution,
                each.stops_mice,
                each.live,
            )
            for id, each in enumerate(map.grounds, FIRST_GROUND_ID)
        ],
        "holes": map.mouths,
        "cheeses": [(cheese.x, cheese.y) for cheese in map.cheeses],
        "kinds": [ObjectKind(code, code.label, of.width, of.height) for code, of in builds],
        "tools": tools_of(map.settings),
        "hard_impacts_kill": map.settings.hard_impacts_kill,
    }


def rows(
    world: World, mice: Iterable[Mouse], shaman: Mouse | None, summon: Summon | None
) -> Iterator[Row]:
    for thing in world.things.values():
        body = thing.body
        x, y, angle = (body.x, body.y, body.angle) if body else (*thing.place.point, thing.turn)
        state = GHOST * thing.ghost
        yield _row(thing.id, thing.kind, x, y, angle, state, thing.tied_to, thing.reach_px)
    if summon is not None:
        state = SUMMONING | GHOST * bool(summon.ghost)
        yield _row(SUMMON_ID, summon.code, summon.x, summon.y, summon.angle, state, 0, 0)
    for mouse in mice:
        body = mouse.body
        state = (
            FACING_LEFT * mouse.facing_left
            | RUNNING * mouse.running
            | AIRBORNE * (not body.touching and world.steps > 0)
            | CHEESE * bool(mouse.cheeses)
        )
        if mouse is shaman:
            state |= SHAMAN | SUMMONING * (summon is not None)
        yield _row(mouse.id, MOUSE, body.x, body.y, 0, state, mouse.soulmate, MOUSE_RADIUS_PX)


def _row(
    id: int, kind: int, x: float, y: float, angle: float, state: int, tied_to: int, reach_px: float
) -> Row:
    fields = (id, kind, round(x), round(y), round(angle * 10) % 3600, state, tied_to)
    return Row(x, y, reach_px, encode(fields))

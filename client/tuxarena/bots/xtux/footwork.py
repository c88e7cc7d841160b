"""How to move in a fight: keeping a distance, circling, and getting out of the way of shots."""

from collections.abc import Sequence
from math import hypot

from tuxarena.formats.xtux.maps import HEADINGS
from tuxarena.rules.xtux.geometry import Point, direction
from tuxarena.views.xtux.aiming import unit_vector
from tuxarena.views.xtux.entities import Entity, Me
from tuxarena.views.xtux.view import View

COMPASS = tuple(direction(heading) for heading in range(0, HEADINGS, HEADINGS // 8))
STEP_PX = 40
"""How far ahead the ground must be good for a step to be taken."""
LEEWAY_PX = 60
"""So far from the distance wanted, as much effort goes into closing it as into circling."""
FORESIGHT_SECONDS = 0.8
CLEARANCE_PX = 10
FEAR = 4
"""How much worse a certain hit is than a step at right angles to the way wanted."""


def circle(view: View, enemy: Entity, px: float, sidestep: int) -> Point:
    """The way to get `px` from an enemy while going round it: 1 or -1 for a side, 0 for neither."""
    dx, dy = view.towards(enemy)
    closing = (view.distance_to(enemy) - px) / LEEWAY_PX
    if not sidestep and abs(closing) < 1:
        return 0.0, 0.0
    return unit_vector((0, 0), (dx * closing - dy * sidestep, dy * closing + dx * sidestep))


def is_good_step(view: View, move: Point) -> bool:
    """Whether it meets no wall, and no ground that hurts, teleports or switches."""
    me = view.me
    x, y = me.x + move[0] * STEP_PX, me.y + move[1] * STEP_PX
    footing = view.board.paths_for(me.kind).footing
    return not (view.board.terrain.blocks(me.kind, x, y) or footing.shunned_under(x, y))


def safest_step(view: View, wish: Point, threats: Sequence[Entity]) -> Point:
    """The good step that is most like the one wished for, and least in harm's way."""
    me = view.me

    def merit(move: Point) -> float:
        return move[0] * wish[0] + move[1] * wish[1] - FEAR * danger(me, move, threats)

    ranked = sorted(COMPASS, key=merit, reverse=True)
    return next((move for move in ranked if is_good_step(view, move)), wish)


def danger(me: Me, move: Point, threats: Sequence[Entity]) -> float:
    """For each thing that would touch a player who held this move, up to 1 if squarely."""
    (x, y), total = me.centre, 0.0
    for threat in threats:
        dx, dy = threat.centre[0] - x, threat.centre[1] - y
        vx, vy = threat.vx - move[0] * me.speed, threat.vy - move[1] * me.speed
        closest_in = -(dx * vx + dy * vy) / (vx * vx + vy * vy or 1)
        if closest_in > 0:
            seconds = min(closest_in, FORESIGHT_SECONDS)
            touching = (_size(me) + _size(threat)) / 2 + CLEARANCE_PX
            total += max(0, 1 - (hypot(dx + vx * seconds, dy + vy * seconds) / touching) ** 2)
    return total


def _size(entity: Entity) -> int:
    return max(entity.kind.width, entity.kind.height)

"""How to move in a fight: keeping a distance, circling, and getting out of the way of shots."""

from collections.abc import Sequence
from math import dist
from typing import Final

from tuxarena.formats.xtux.kinds import EntityClass
from tuxarena.formats.xtux.maps import HEADINGS
from tuxarena.rules.xtux.geometry import Point, direction
from tuxarena.views.xtux.aiming import unit_vector
from tuxarena.views.xtux.entities import Entity, Me
from tuxarena.views.xtux.view import View

DIRECTIONS = tuple(direction(heading) for heading in range(0, HEADINGS, HEADINGS // 8))
STEP_PX: Final = 40
"""How far ahead the ground must be good for a step to be taken."""
LEEWAY_PX: Final = 60
"""So far from the distance wanted, as much effort goes into closing it as into circling."""
FORESIGHT_SECONDS: Final = 0.8
CLEARANCE_PX: Final = 10
FLEEING_STEPS: Final = 6
"""How many steps ahead a way of escape is looked along."""
DANGER_WEIGHT: Final = 4
"""How much worse a certain hit is than a step at right angles to the way wanted."""

_PROJECTILE: Final = EntityClass.PROJECTILE

Threat = tuple[float, float, float, float, float]
"""A projectile's offset from whoever it threatens, its velocity, and how near it must come."""


def circle(view: View, enemy: Entity, px: float, sidestep: int) -> Point:
    """The way to get `px` from an enemy while going round it: 1 or -1 for a side, 0 for neither."""
    dx, dy = view.towards(enemy)
    closing = (view.distance_to(enemy) - px) / LEEWAY_PX
    if not sidestep and abs(closing) < 1:
        return 0.0, 0.0
    return unit_vector((0, 0), (dx * closing - dy * sidestep, dy * closing + dx * sidestep))


def flee(view: View, danger: Point) -> Point:
    """The straight run over good ground that ends farthest from a point."""
    x, y = view.me.feet

    def gap_after(move: Point) -> float:
        steps = 0
        while steps < FLEEING_STEPS and is_good_step(view, move, STEP_PX * (steps + 1)):
            steps += 1
        px = steps * STEP_PX
        return dist((x + move[0] * px, y + move[1] * px), danger) if steps else 0.0

    return max(DIRECTIONS, key=gap_after)


def is_good_step(view: View, move: Point, px: float = STEP_PX) -> bool:
    """Whether it meets no wall, and no ground that hurts, teleports or switches."""
    me, board = view.me, view.board
    x, y = me.x + move[0] * px, me.y + move[1] * px
    grid = board.paths_for(me.kind).grid
    return not (board.terrain.blocks(me.kind, x, y) or grid.avoided_under(x, y))


def safest_step(view: View, wanted: Point, threats: Sequence[Threat] = ()) -> Point:
    """The good step that is most like the one wanted, and least in harm's way."""
    speed = view.me.speed

    def merit(move: Point) -> float:
        likeness = move[0] * wanted[0] + move[1] * wanted[1]
        return likeness - DANGER_WEIGHT * _danger(threats, move, speed)

    ranked = sorted(DIRECTIONS, key=merit, reverse=True)
    return next((move for move in ranked if is_good_step(view, move)), wanted)


def dodging(view: View, wanted: Point) -> Point:
    """The move wanted, unless it would meet a projectile."""
    me = view.me
    # Without the Group around them, which costs more than the few projectiles in it.
    shots = view.board.rows.living(_PROJECTILE, view.state, view.scores, me.id)
    if not shots:
        return wanted
    threats = _threats_to(me, shots)
    return safest_step(view, wanted, threats) if _danger(threats, wanted, me.speed) else wanted


def _threats_to(me: Me, shots: list[Entity]) -> list[Threat]:
    threats: list[Threat] = []
    x, y = me.centre
    for shot in shots:
        shot_x, shot_y = shot.centre
        dx, dy = shot_x - x, shot_y - y
        if dx * shot.vx + dy * shot.vy < 0:
            touching_px = (_size(me) + _size(shot)) / 2 + CLEARANCE_PX
            threats.append((dx, dy, shot.vx, shot.vy, touching_px))
    return threats


def _danger(threats: Sequence[Threat], move: Point, speed: float) -> float:
    """For each threat that would touch somebody who held this move, up to 1 if squarely."""
    total = 0.0
    for dx, dy, shot_vx, shot_vy, touching_px in threats:
        vx, vy = shot_vx - move[0] * speed, shot_vy - move[1] * speed
        closest_in = -(dx * vx + dy * vy) / (vx * vx + vy * vy or 1.0)
        if 0 < closest_in < FORESIGHT_SECONDS:
            x, y = dx + vx * closest_in, dy + vy * closest_in
            miss = (x * x + y * y) / (touching_px * touching_px)
            if miss < 1:
                total += 1 - miss
    return total


def _size(entity: Entity) -> int:
    return max(entity.kind.width, entity.kind.height)

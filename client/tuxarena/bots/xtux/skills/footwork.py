"""The next step: the one nearest to the way wanted that also dodges and keeps to cover."""

from collections.abc import Sequence
from math import dist, hypot, inf

from msgspec.structs import replace

from tuxarena.bots.xtux.combat_moves import DIRECTIONS
from tuxarena.bots.xtux.skills.matchup import Matchup
from tuxarena.bots.xtux.skills.pickups import is_harmful
from tuxarena.rules.xtux.geometry import Point
from tuxarena.views.xtux.entities import Entity, Me
from tuxarena.views.xtux.view import View

STILL = (0.0, 0.0)
STEP_PX = 28
"""How far ahead a step is judged."""
FORESIGHT_SECONDS = 0.7
CLEARANCE_PX = 8
TRAP_PX = 100
"""A harmful item is stepped round from so far."""
RUN_PX = (14, 28, 56)
"""The distances at which a way is tried for walls."""

# Going exactly the way wanted has a merit of 1, and the opposite way one of -1.
MERIT_PER_HEALTH = 0.3
MERIT_PER_STRENGTH = 3.5
HARMFUL_ITEM_MERIT = -1.2


def best_step(
    view: View, me: Me, wanted: Point, matchup: Matchup | None, delay_seconds: float, loaded: bool
) -> Point:
    """While no gun is `loaded`, a clear shot is worth nothing, so it ducks behind any corner."""
    shots = list(view.projectiles)
    traps = list(view.items.within(TRAP_PX).where(is_harmful))
    if matchup and not (
        matchup.threat_to(view, _moved(me, wanted, STEP_PX)) or matchup.threat_from(view, me)
    ):
        matchup = None  # Out of each other's sight, which spares most of the work.
    if not (matchup or shots or traps):
        return wanted

    def merit(move: Point) -> float:
        room = _room(view, me, move) if any(move) else 0
        if any(move) and room < STEP_PX and move is not wanted:
            return -inf
        there = _moved(me, move, min(room, STEP_PX))
        total = move[0] * wanted[0] + move[1] * wanted[1]
        total -= MERIT_PER_HEALTH * _harm(me, move, room, shots, delay_seconds)
        total += HARMFUL_ITEM_MERIT * any(_touches(there, trap) for trap in traps)
        if matchup:
            mine = matchup.threat_from(view, there) if loaded else 0
            total += MERIT_PER_STRENGTH * (mine - matchup.threat_to(view, there))
        return total

    return max((wanted, STILL, *DIRECTIONS), key=merit)


def _moved(me: Me, move: Point, px: float) -> Me:
    return replace(me, x=me.x + move[0] * px, y=me.y + move[1] * px)


def _room(view: View, me: Me, move: Point) -> float:
    """How far I could go before a wall, or ground that hurts, teleports or switches."""
    grid, room = view.board.paths_for(me.kind).grid, 0
    for px in RUN_PX:
        x, y = me.x + move[0] * px, me.y + move[1] * px
        if view.board.terrain.blocks(me.kind, x, y) or grid.avoided_under(x, y):
            return room
        room = px
    return me.speed * FORESIGHT_SECONDS


def _harm(me: Me, move: Point, room: float, shots: Sequence[Entity], delay_seconds: float) -> float:
    """The damage from the projectiles that would meet me if I held a move."""
    total = 0.0
    for shot in shots:
        dx = shot.centre[0] + shot.vx * delay_seconds - me.centre[0]
        dy = shot.centre[1] + shot.vy * delay_seconds - me.centre[1]
        arrives_in = hypot(dx, dy) / (hypot(shot.vx, shot.vy) or 1)
        speed = min(me.speed, room / (arrives_in or 1))
        vx, vy = shot.vx - move[0] * speed, shot.vy - move[1] * speed
        closest_in = -(dx * vx + dy * vy) / (vx * vx + vy * vy or 1)
        if 0 < closest_in < FORESIGHT_SECONDS:
            miss_px = hypot(dx + vx * closest_in, dy + vy * closest_in)
            touching_px = _touching_px(me, shot) + CLEARANCE_PX
            if shot.weapon and miss_px < touching_px:
                # A graze hurts as much as any hit, but is a step nearer to a miss.
                total += shot.weapon.damage * (1 - miss_px / touching_px / 2)
    return total


def _touches(one: Entity, other: Entity) -> bool:
    return dist(one.centre, other.centre) < _touching_px(one, other) + CLEARANCE_PX


def _touching_px(one: Entity, other: Entity) -> float:
    return (max(one.kind.width, one.kind.height) + max(other.kind.width, other.kind.height)) / 2

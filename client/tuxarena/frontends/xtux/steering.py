"""From what a player is pressing to a direction of travel, a heading and a trigger."""

from functools import lru_cache
from math import hypot

from tuxarena.arithmetic import clamp
from tuxarena.formats.xtux.maps import HEADINGS
from tuxarena.frontends.interface import Controls
from tuxarena.frontends.navigation import way_of
from tuxarena.frontends.xtux.controls import LATCHING, MOUSE, NORMAL
from tuxarena.protocol.xtux import Input
from tuxarena.rules.xtux.geometry import Point, bearing, direction, turn_between
from tuxarena.views.xtux.aiming import heading_onto
from tuxarena.views.xtux.entities import Entity
from tuxarena.views.xtux.view import View

TURN_PER_SECOND = 120
FINE_TURN_PER_SECOND = 60
ASSISTED_TURN = HEADINGS / 16
"""Keys aim in eight directions only, so aim that latches may be bent by half of one step."""
TRIGGERS = frozenset(("fire", "fire-there"))
CROSSHAIR_PX, CROSSHAIR_STEP_PX = 100, 20
NEAREST_CROSSHAIR_PX, FARTHEST_CROSSHAIR_PX = 40, 260


class Steering:
    """Turns the controls into an Input, and remembers the heading between ticks."""

    def __init__(self, view: View) -> None:
        self._heading = view.me.heading
        self._turns = view.state.me.turns if view.state.me else 0
        self._crosshair_px = CROSSHAIR_PX

    def observe(self, view: View) -> None:
        """Face the way that the rules have turned the player."""
        if (me := view.state.me) and (me.stuck or me.turns != self._turns):
            self._heading, self._turns = me.heading, me.turns

    def move_crosshair(self, steps: int) -> None:
        wanted = self._crosshair_px + steps * CROSSHAIR_STEP_PX
        self._crosshair_px = clamp(wanted, NEAREST_CROSSHAIR_PX, FARTHEST_CROSSHAIR_PX)

    def crosshair_px(self, controls: Controls) -> float | None:
        """How far ahead to draw the crosshair, unless the pointer is one."""
        if self._pointer(controls):
            return None
        return FARTHEST_CROSSHAIR_PX if "fine-aim" in controls.held else self._crosshair_px

    def tick(self, controls: Controls, view: View, me: Entity) -> Input:
        """The input for one tick, by which the player has then turned."""
        self._heading = self._facing(controls, me, 1 / view.board.tick_rate)
        return self.input_for(controls, view, me)

    def input_for(self, controls: Controls, view: View, me: Entity) -> Input:
        """The input that these controls stand for. Asking changes nothing."""
        heading = self._facing(controls, me, 0)
        move = _travel(controls, heading)
        if controls.scheme == LATCHING.name and not self._pointer(controls):
            heading = _assisted(heading, view)
        return Input(move=move, heading=heading, fire=not TRIGGERS.isdisjoint(controls.held))

    def _pointer(self, controls: Controls) -> Point | None:
        if "fire-there" in controls.held:
            return controls.pointer
        by_keys = any(way_of(controls.held, "aim-")) or any(controls.right_stick)
        return controls.pointer if controls.scheme == MOUSE.name and not by_keys else None

    def _facing(self, controls: Controls, me: Entity, seconds: float) -> float:
        held = controls.held
        if pointer := self._pointer(controls):
            return heading_onto(me, pointer)
        ways = [controls.right_stick, way_of(held, "aim-"), controls.left_stick, way_of(held)]
        if way := next(filter(any, ways), None):
            return bearing(*way)
        pace = FINE_TURN_PER_SECOND if "fine-aim" in held else TURN_PER_SECOND
        turn = ("turn-right" in held) - ("turn-left" in held)
        return (self._heading + turn * pace * seconds) % HEADINGS


def _travel(controls: Controls, heading: float) -> Point:
    held = controls.held
    x, y = controls.left_stick if any(controls.left_stick) else way_of(held)
    if controls.scheme == NORMAL.name:
        ahead = ("forward" in held) - ("back" in held)
        aside = ("step-right" in held) - ("step-left" in held)
        dx, dy = direction(heading)
        x, y = x + dx * ahead - dy * aside, y + dy * ahead + dx * aside
    length = max(hypot(x, y), 1)
    return x / length, y / length


@lru_cache(maxsize=1)
def _assisted(heading: float, view: View) -> float:
    x, y = view.me.centre

    def is_near_the_line(enemy: Entity) -> bool:
        there = enemy.centre
        return abs(turn_between(heading, bearing(there[0] - x, there[1] - y))) <= ASSISTED_TURN

    enemy = view.enemies.where(is_near_the_line).in_sight().nearest()
    return heading if enemy is None else view.aim_at(enemy)

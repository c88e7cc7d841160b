"""A view as numbers that turn with the agent, so that what it learns facing one way serves for all.

docs/training.md gives the layout.
"""

from collections.abc import Callable, Iterable, Sequence
from math import atan2, copysign, cos, hypot, pi, sin, sqrt, tau
from typing import Any, TypeVar, get_args

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from tuxarena.formats.xtux.kinds import ItemAction, PowerUp
from tuxarena.formats.xtux.maps import HEADINGS, Mode
from tuxarena.formats.xtux.weapons import Ammo, WeaponClass
from tuxarena.protocol.xtux import GoalAction, GoalInfo, Looks
from tuxarena.rules.xtux.geometry import Point
from tuxarena.rules.xtux.sight import in_line_of_fire
from tuxarena.training.xtux.ground import Ground, Tile, indices
from tuxarena.training.xtux.observation import PLENTY_ROUNDS, REACH_PX
from tuxarena.views.xtux.aiming import pivot_of
from tuxarena.views.xtux.entities import Entity
from tuxarena.views.xtux.view import View

T = TypeVar("T")
RUNNING_PX_A_SECOND, FLYING_PX_A_SECOND = 200, 600
HEAVY_DAMAGE, SLOW_RELOAD_MS, MANY_WEAPONS = 100, 1500, 8
RAYS, RAY_STEPS, RAY_STEP_PX = 16, 20, 16

WEAPON_CLASSES = tuple(WeaponClass)
AMMUNITION = tuple(each for each in Ammo if each is not Ammo.INFINITE)
POWERUPS = tuple(each for each in PowerUp if each is not PowerUp.RANDOM)
ITEM_ACTIONS = tuple(ItemAction)
GOAL_ACTIONS = get_args(GoalAction)

PLACE = 5
FIGHTER, PROJECTILE = PLACE + 6, PLACE + 2
ITEM, GOAL = PLACE + len(ITEM_ACTIONS), PLACE + len(GOAL_ACTIONS) + 1
ENEMIES, ALLIES, PROJECTILES, ITEMS, GOALS = 3, 2, 2, 3, 2
OWN, WEAPON = 7 + len(POWERUPS), len(WEAPON_CLASSES) + 6 + len(AMMUNITION)
NUMBERS = OWN + WEAPON + FIGHTER * (ENEMIES + ALLIES) + PROJECTILE * PROJECTILES
NUMBERS += ITEM * ITEMS + GOAL * GOALS
SIZE = NUMBERS + 2 * RAYS

_SHIELDED = int(Looks.SHIELDED)
_RAY_POINTS = np.outer(
    np.exp(1j * tau * np.arange(RAYS) / RAYS), RAY_STEP_PX * np.arange(1, RAY_STEPS + 1)
)
"""As complex numbers, so that one multiplication turns them all."""
_LEAST_IN_THE_WAY = np.array([Tile.HAZARD, Tile.DOOR], np.uint8).reshape(2, 1, 1)
"""Of feet, and of shots."""
_NEARNESS = np.linspace(1, 1 / RAY_STEPS, RAY_STEPS, dtype=np.float32)


class RichObserver:
    def __init__(self) -> None:
        self.space = Box(-1, 1, (SIZE,), np.float32)
        self._ground = Ground()

    def observe(self, view: View) -> NDArray[np.float32]:
        senses = _Senses(view)
        numbers = np.empty(SIZE, np.float32)
        numbers[:NUMBERS] = [
            *senses.own(),
            *senses.weapon(),
            *_slots(senses.fighter, senses.by_distance(view.enemies), ENEMIES, FIGHTER),
            *_slots(senses.fighter, senses.by_distance(view.allies), ALLIES, FIGHTER),
            *_slots(
                senses.projectile, senses.by_distance(view.projectiles), PROJECTILES, PROJECTILE
            ),
            *_slots(senses.item, senses.by_distance(view.items), ITEMS, ITEM),
            *_slots(senses.goal, goals_of(view), GOALS, GOAL),
        ]
        numbers[NUMBERS:] = senses.rays(self._ground.tiles(view.board))
        return numbers.clip(-1, 1, out=numbers)


def goals_of(view: View) -> Sequence[GoalInfo]:
    """The game type's. In a campaign, which sets none, the nearest exit is to be reached."""
    if view.goals or view.level.mode != Mode.SAVETHEWORLD or not (way_out := view.exits.nearest()):
        return view.goals
    x, y = way_out.centre_nearest(view.me.feet)
    return [GoalInfo("reach", (round(x), round(y)))]


class _Senses:
    """Tells of each thing in terms of ahead and to the right."""

    def __init__(self, view: View) -> None:
        self._me = me = view.me
        self._terrain = view.board.terrain
        self._eye, self._feet = pivot_of(me), me.feet
        angle = me.heading / HEADINGS * tau
        self._facing = sin(angle), -cos(angle)

    def by_distance(self, entities: Iterable[Entity]) -> list[Entity]:
        x, y = self._me.x, self._me.y
        return sorted(entities, key=lambda each: hypot(each.x - x, each.y - y))

    def own(self) -> list[float]:
        me = self._me
        return [
            me.health / (me.kind.health or 1),
            *self._velocity(me, RUNNING_PX_A_SECOND),
            *self._facing,
            me.stuck,
            bool(me.looks & _SHIELDED),
            *[each in me.powerups for each in POWERUPS],
        ]

    def weapon(self) -> list[float]:
        me, weapon = self._me, self._me.weapon
        if weapon is None:
            return [0.0] * WEAPON
        rounds = me.rounds_for(weapon)
        return [
            *_one_hot(weapon.class_, WEAPON_CLASSES),
            (weapon.damage + weapon.splashdamage) * weapon.pellets / HEAVY_DAMAGE,
            weapon.reload_ms / SLOW_RELOAD_MS,
            weapon.range / REACH_PX or 1,
            weapon.speed / FLYING_PX_A_SECOND,
            1 if rounds is None else rounds / PLENTY_ROUNDS,
            len(me.weapons) / MANY_WEAPONS,
            *[me.ammo.get(each, 0) / PLENTY_ROUNDS for each in AMMUNITION],
        ]

    def fighter(self, other: Entity) -> list[float]:
        (x, y), angle = self._eye, other.heading / HEADINGS * tau
        centre = other.centre
        return [
            *self._place(self._eye, centre),
            *self._velocity(other, RUNNING_PX_A_SECOND),
            other.health / (other.kind.health or 1),
            in_line_of_fire(self._terrain, self._eye, centre),
            cos(angle - atan2(x - centre[0], centre[1] - y)),
            bool(other.looks & _SHIELDED),
        ]

    def projectile(self, shot: Entity) -> list[float]:
        place = self._place(self._me.centre, shot.centre)
        return [*place, *self._velocity(shot, FLYING_PX_A_SECOND)]

    def item(self, item: Entity) -> list[float]:
        action = item.kind.item and item.kind.item.action
        return [*self._place(self._me.centre, item.centre), *_one_hot(action, ITEM_ACTIONS)]

    def goal(self, goal: GoalInfo) -> list[float]:
        x, y = self._feet
        arrived = hypot(goal.at[0] - x, goal.at[1] - y) < goal.radius
        return [*self._place(self._feet, goal.at), *_one_hot(goal.action, GOAL_ACTIONS), arrived]

    def rays(self, tiles: NDArray[np.uint8]) -> NDArray[np.float32]:
        """How near each ray meets something in the way of feet, and then of shots."""
        points = _RAY_POINTS * complex(*self._facing) + complex(*self._feet)
        cells = indices(points.imag), indices(points.real)
        met = tiles.take(np.ravel_multi_index(cells, tiles.shape, mode="clip"))
        nearness: NDArray[np.float32] = ((met >= _LEAST_IN_THE_WAY) * _NEARNESS).max(axis=2)
        return nearness.ravel()

    def _place(self, start: Point, end: Point) -> list[float]:
        ahead, right = self._turned(end[0] - start[0], end[1] - start[1])
        px = hypot(ahead, right) or 1
        # The root spreads out the small angles, which decide whether a shot hits.
        turn = copysign(sqrt(abs(atan2(right, ahead)) / pi), right)
        return [1, ahead / px, right / px, turn, px / REACH_PX]

    def _velocity(self, entity: Entity, unit: float) -> Point:
        return self._turned(entity.vx / unit, entity.vy / unit)

    def _turned(self, dx: float, dy: float) -> Point:
        x, y = self._facing
        return dx * x + dy * y, dy * x - dx * y


def _slots(
    describe: Callable[[T], list[float]], things: Sequence[T], count: int, width: int
) -> list[float]:
    """The first few things, and zeros for those that are missing."""
    numbers = [number for thing in things[:count] for number in describe(thing)]
    return numbers + [0.0] * (count * width - len(numbers))


def _one_hot(value: Any, values: Sequence[Any]) -> list[bool]:
    return [value == each for each in values]

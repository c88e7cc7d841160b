"""The built-in player. It plans a few times a second, and aims and steers more often."""

from dataclasses import dataclass
from typing import ClassVar

from tuxarena.bots.xtux import combat_moves, weapons
from tuxarena.bots.xtux.bot import Bot
from tuxarena.bots.xtux.campaign import CampaignPlanner, nearest_on_foot
from tuxarena.bots.xtux.goals import GoalChooser, is_at, is_marked
from tuxarena.bots.xtux.items import ItemChooser
from tuxarena.bots.xtux.stalls import StallDetector
from tuxarena.formats.xtux.kinds import PowerUp
from tuxarena.formats.xtux.maps import Mode
from tuxarena.protocol.messages import LevelStart, Message, Result
from tuxarena.protocol.xtux import ChooseWeapon, GoalInfo, Input
from tuxarena.rules.xtux.geometry import Point, bearing
from tuxarena.views.xtux.board import Event
from tuxarena.views.xtux.entities import Entity
from tuxarena.views.xtux.view import View

PLAN_SECONDS = 0.5
ITEM_SEARCH_SECONDS = 1.5
"""How often it looks for a better item than the one that it is after."""
FIGHTING_PX = 220
"""The distance that it likes to keep, if its weapon reaches so far."""
NOTICING_PX: dict[str, int] = {Mode.HOLYWAR: 640, Mode.SAVETHEWORLD: 380}
WALKING_COST_IN_A_FIGHT = 2.5
"""How much dearer it is to walk for an item while there is somebody to shoot."""
WALKING_COST_WITH_A_GOAL = 3
WALKING_COST_WHEN_MARKED = 12
SIDE_CHANGES_PER_PLAN = 0.25


@dataclass(frozen=True, slots=True)
class Skill:
    reaction_seconds: float
    """How long it holds its aim and its step in a fight."""
    aim_error: float
    """The standard deviation, in 256ths of a turn."""
    collects: bool = False
    circles: bool = False
    leads: bool = False
    dodges: bool = False


class Fighter(Bot):
    skill: ClassVar[Skill]
    ticks_per_act = 3

    def __init__(self) -> None:
        self._maps_played: set[str] = set()

    def on_level(self, level: LevelStart) -> None:
        self._maps_played.add(level.map)
        self._campaign = CampaignPlanner(self._maps_played, self.rng)
        self._goals = GoalChooser()
        self._items = ItemChooser()
        self._stalls = StallDetector(self.rng)
        self._target: Entity | None = None
        self._item: Entity | None = None
        self._stop: Entity | Event | None = None
        self._side = 1
        self._held = Input()
        self._plans_at = self._seeks_item_at = self._reacts_at = 0

    def on_result(self, result: Result) -> None:
        self._maps_played.clear()

    def act(self, view: View) -> list[Message]:
        messages: list[Message] = []
        if view.tick >= self._plans_at or self._goals.have_changed(view):
            self._plans_at = view.tick + round(PLAN_SECONDS * view.board.tick_rate)
            self._plan(view)
            messages += self._change_of_weapon(view)
        if view.tick >= self._reacts_at:
            self._held = self._react(view)
        return [*messages, self._held]

    def _plan(self, view: View) -> None:
        if self._goals.have_changed(view):
            self._seeks_item_at = 0
        self._goals.choose(view)
        goal = self._goals.current(view)
        self._target = self._choose_target(view, goal)
        if self.skill.collects and (view.tick >= self._seeks_item_at or self._item_is_gone(view)):
            self._seeks_item_at = view.tick + round(ITEM_SEARCH_SECONDS * view.board.tick_rate)
            self._item = self._items.choose(view, self._walking_cost(view, goal))
        if self._target or self._item or goal:
            self._stop = None
        elif view.level.mode == Mode.HOLYWAR:
            self._stop = nearest_on_foot(view, view.enemies)
        else:
            self._stop = self._campaign.next_stop(view)
        self._stalls.watch(view, self._target)
        if self.rng.random() < SIDE_CHANGES_PER_PLAN:
            self._side = -self._side

    def _choose_target(self, view: View, goal: GoalInfo | None) -> Entity | None:
        """The nearest that can be hit: one that a goal names first, and the shielded last."""
        if goal and view.me.weapon is None:
            return None
        wanted = {each.entity for each in view.goals if each.action == "attack"}
        noticing_px, allows = NOTICING_PX[view.level.mode], self._stalls.allows
        near = [
            (weapons.is_shielded(each), each.id not in wanted, px, place, each)
            for place, each in enumerate(view.enemies)
            if (px := view.distance_to(each)) <= noticing_px and allows(each)
        ]
        return next((each for *_, each in sorted(near) if weapons.has_clear_shot(view, each)), None)

    def _walking_cost(self, view: View, goal: GoalInfo | None) -> float:
        cost = WALKING_COST_IN_A_FIGHT if self._target else 1
        if goal is None:
            return cost
        return cost * (WALKING_COST_WHEN_MARKED if is_marked(view) else WALKING_COST_WITH_A_GOAL)

    def _item_is_gone(self, view: View) -> bool:
        item = self._item
        return bool(item and view.distance_to(item) < FIGHTING_PX and not view.find(item.id))

    def _change_of_weapon(self, view: View) -> list[ChooseWeapon]:
        me, enemy = view.me, self._target or view.enemies.nearest()
        best = weapons.best_weapon(me, view.distance_to(enemy) if enemy else FIGHTING_PX)
        if best is None or best is me.weapon or PowerUp.FIXED_WEAPON in me.powerups:
            return []
        return [ChooseWeapon(best.name)] if me.alive else []

    def _react(self, view: View) -> Input:
        target = self._target and view.find(self._target.id)
        if target is None or not target.alive:
            move = self._dodging(view, self._travel(view))
            return Input(move=move, heading=bearing(*move) if any(move) else None)
        self._reacts_at = view.tick + round(self.skill.reaction_seconds * view.board.tick_rate)
        heading = view.aim_at(target if self.skill.leads else target.centre)
        heading += self.rng.gauss(0, self.skill.aim_error)
        weapon = view.me.weapon
        in_range = weapon is not None and view.distance_to(target) <= weapons.reach_of(weapon)
        can_hurt = in_range and not weapons.is_shielded(target)
        return Input(
            move=self._dodging(view, self._manoeuvre(view, target)),
            heading=heading,
            fire=can_hurt and not weapons.endangers_ally(view, target, heading),
        )

    def _travel(self, view: View) -> Point:
        if random_move := self._stalls.random_move:
            return combat_moves.safest_step(view, random_move)
        goal = self._goals.current(view)
        if goal and not self._item:
            if goal.action == "avoid":
                return combat_moves.flee(view, goal.at)
            return (0.0, 0.0) if is_at(view, goal) else view.walk_to(goal.at)
        place = self._item or self._stop
        return view.walk_to(place) if place else view.explore()

    def _manoeuvre(self, view: View, target: Entity) -> Point:
        if self._item or self._presses_on(view, target):
            return self._travel(view)
        weapon = view.me.weapon
        px = min(FIGHTING_PX, weapons.reach_of(weapon) * 0.6) if weapon else FIGHTING_PX
        if view.distance_to(target) > px * 1.5 and view.can_reach(target):
            return view.walk_to(target)
        wanted = combat_moves.circle(view, target, px, self._side if self.skill.circles else 0)
        if not any(wanted) or combat_moves.is_good_step(view, wanted):
            return wanted
        self._side = -self._side
        return combat_moves.safest_step(view, wanted)

    def _presses_on(self, view: View, target: Entity) -> bool:
        """Whether its goal decides where it walks, while it shoots at the target."""
        goal = self._goals.current(view)
        if goal is None or (goal.action == "attack" and goal.entity == target.id):
            return False
        return goal.action == "avoid" or not is_at(view, goal)

    def _dodging(self, view: View, move: Point) -> Point:
        return combat_moves.dodging(view, move) if self.skill.dodges else move

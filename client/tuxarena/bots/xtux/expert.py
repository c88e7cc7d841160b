"""The strongest built-in player. It picks its fights, and `skills` does the rest."""

from tuxarena.bots.xtux import combat_moves, weapons
from tuxarena.bots.xtux.bot import Bot
from tuxarena.bots.xtux.campaign import CampaignPlanner
from tuxarena.bots.xtux.goals import GoalChooser, is_at, is_marked
from tuxarena.bots.xtux.skills import footwork
from tuxarena.bots.xtux.skills.delay import DelayMeter, after_move
from tuxarena.bots.xtux.skills.matchup import Matchup
from tuxarena.bots.xtux.skills.pickups import Pickups
from tuxarena.bots.xtux.skills.retreat import SafeWays
from tuxarena.bots.xtux.skills.shooting import Gunner, Shot
from tuxarena.bots.xtux.skills.tracking import Tracker
from tuxarena.bots.xtux.stalls import StallDetector
from tuxarena.formats.xtux.maps import Mode
from tuxarena.protocol.messages import Kill, LevelStart, Message, Result
from tuxarena.protocol.xtux import ChooseWeapon, Input
from tuxarena.rules.xtux.geometry import Point, bearing
from tuxarena.views.xtux.entities import Entity, Me
from tuxarena.views.xtux.groups import Place
from tuxarena.views.xtux.view import View

PLAN_SECONDS = 0.3
STEP_SECONDS = 0.1
MONSTER_PX = 380
"""A monster that is farther away is left in peace."""
MOST_TARGETS = 3
"""How many enemies are tried for a shot, which bounds the cost of a crowd."""
ATTACKING_ODDS = 1.15
"""With worse odds than these, it would rather fetch something that improves them."""
RETREATING_ODDS = 0.9
"""With worse than these and nothing to fetch, it hides."""
SIDE_CHANGES_PER_PLAN = 0.15

# An item is fetched if it is worth more px than this for each px of the way.
WALKING_COST = {Mode.HOLYWAR: 0.4, Mode.SAVETHEWORLD: 1}
WALKING_COST_WHEN_WINNING = 4
WALKING_COST_WITH_A_GOAL = 4
WALKING_COST_WHEN_MARKED = 15


class Expert(Bot):
    """Plans a few times a second, chooses its step more often, and aims on every tick.

    The legs and the gun are independent: it shoots just as well while it runs away.
    """

    def __init__(self) -> None:
        self._maps_played: set[str] = set()

    def on_level(self, level: LevelStart) -> None:
        self._maps_played.add(level.map)
        self._campaign = CampaignPlanner(self._maps_played, self.rng)
        self._goals = GoalChooser()
        self._stalls = StallDetector(self.rng)
        self._delay = DelayMeter()
        self._gunner = Gunner()
        self._pickups = Pickups()
        self._tracker = Tracker()
        self._matchup: Matchup | None = None
        self._place: Place | None = None
        self._move = footwork.STILL
        self._side = 1
        self._plans_at = self._steps_at = 0

    def on_kill(self, kill: Kill) -> None:
        if kill.victim_id is not None:
            self._tracker.note_death(kill.victim_id)
        self._plans_at = 0

    def on_result(self, result: Result) -> None:
        self._maps_played.clear()

    def act(self, view: View) -> list[Message]:
        surprised = self._tracker.watch(view)
        self._gunner.watch(view)
        if view.me.stuck:
            return []
        me = self._delay.predict(view)
        if view.tick >= self._plans_at or surprised or self._goals.have_changed(view):
            self._plans_at = view.tick + round(PLAN_SECONDS * view.board.tick_rate)
            self._plan(view)
        if view.tick >= self._steps_at:
            self._steps_at = view.tick + round(STEP_SECONDS * view.board.tick_rate)
            self._move = self._step(view, me)
        # In a tick, everybody moves before anybody fires.
        shot = self._shot(view, after_move(view, me, self._move))
        heading = shot.heading if shot else bearing(*self._move) if any(self._move) else me.heading
        self._delay.note(view, self._move, heading)
        # With `seen`, the server judges a ray against where this view shows the others.
        keys = Input(move=self._move, heading=heading, fire=shot is not None, seen=view.tick)
        return [ChooseWeapon(shot.gun.name), keys] if shot and shot.gun is not me.weapon else [keys]

    def _plan(self, view: View) -> None:
        self._pickups.watch(view)
        self._tracker.likely_gun = self._pickups.commonest_gun(view)
        self._goals.choose(view)
        # A player matters even behind a wall or just out of view, but a monster only in the open.
        rivals = (e for e in self._enemies(view) if e.is_player or weapons.has_clear_shot(view, e))
        enemy = next(rivals, None) or self._tracker.last_seen(view)
        self._matchup = Matchup(view.me, enemy, self._tracker.guns_of(enemy)) if enemy else None
        in_a_fight = enemy and (not enemy.is_player or view.can_see(enemy))
        self._stalls.watch(view, enemy if in_a_fight else None)
        self._place = self._choose_place(view)
        if self.rng.random() < SIDE_CHANGES_PER_PLAN:
            self._side = -self._side

    def _enemies(self, view: View) -> list[Entity]:
        """Those in sight first, then the unshielded, those that a goal names, and the nearest."""
        enemies = view.enemies.where(
            lambda e: e.is_player or (view.distance_to(e) < MONSTER_PX and self._stalls.allows(e))
        )
        if len(enemies) < 2:
            return list(enemies)
        wanted = {goal.entity for goal in view.goals if goal.action == "attack"}
        return sorted(
            enemies.by_distance(),
            key=lambda e: (not view.can_see(e), weapons.is_shielded(e), e.id not in wanted),
        )

    def _choose_place(self, view: View) -> Place | None:
        """Where to walk. None leaves that to the goal, the fight, or exploring."""
        matchup, goal = self._matchup, self._goals.current(view)
        if matchup and matchup.enemy.is_player and matchup.odds < ATTACKING_ODDS and not goal:
            return self._retreat(view, matchup)
        if item := self._pickups.choose(view, self._walking_cost(view)):
            return item
        if goal or matchup or view.level.mode == Mode.HOLYWAR:
            return None
        return self._campaign.next_stop(view)

    def _retreat(self, view: View, matchup: Matchup) -> Point | None:
        """To health or a gun, or else to cover. With nowhere to go, it stands and fights."""
        ways = SafeWays(view, matchup)
        if item := self._pickups.choose(view, self._walking_cost(view), ways.cost_to):
            return ways.next_stop(item.feet)
        refuge = ways.refuge() if matchup.odds < RETREATING_ODDS else None
        return refuge and ways.next_stop(refuge)

    def _walking_cost(self, view: View) -> float:
        if self._goals.current(view):
            return WALKING_COST_WHEN_MARKED if is_marked(view) else WALKING_COST_WITH_A_GOAL
        if self._matchup and self._matchup.odds > ATTACKING_ODDS:
            return WALKING_COST_WHEN_WINNING
        return WALKING_COST[Mode(view.level.mode)]

    def _step(self, view: View, me: Me) -> Point:
        matchup = self._matchup
        if matchup and (enemy := view.find(matchup.enemy.id)):
            matchup.enemy = enemy
        wanted = self._wanted_move(view)
        # A goal is not given up for the sake of cover.
        rival = None if self._goals.current(view) else matchup
        delay_seconds = self._delay.ticks / view.board.tick_rate
        loaded = self._gunner.is_ready(view)
        return footwork.best_step(view, me, wanted, rival, delay_seconds, loaded)

    def _wanted_move(self, view: View) -> Point:
        if random_move := self._stalls.random_move:
            return combat_moves.safest_step(view, random_move)
        if self._place:
            return view.walk_to(self._place)
        goal, matchup = self._goals.current(view), self._matchup
        if goal is None:
            return self._attack(view, matchup) if matchup else view.explore()
        if goal.action == "avoid":
            return combat_moves.flee(view, goal.at)
        if matchup and goal.action == "attack" and goal.entity == matchup.enemy.id:
            return self._attack(view, matchup)
        if not is_at(view, goal):
            return view.walk_to(goal.at)
        if matchup and matchup.threat_from(view, view.me):
            return self._attack(view, matchup)
        return footwork.STILL

    def _attack(self, view: View, matchup: Matchup) -> Point:
        """Get a clear shot from the range that suits my guns, and circle there."""
        enemy, px = matchup.enemy, matchup.best_range()
        too_far = view.distance_to(enemy) > px + combat_moves.LEEWAY_PX
        if too_far or not matchup.threat_from(view, view.me):
            return view.walk_to(enemy) if view.can_reach(enemy) else view.explore()
        wanted = combat_moves.circle(view, enemy, px, self._side)
        if combat_moves.is_good_step(view, wanted):
            return wanted
        self._side = -self._side
        return combat_moves.safest_step(view, wanted)

    def _shot(self, view: View, me: Me) -> Shot | None:
        if shot := self._gunner.intercept(view, me, bombs_only=True):
            return shot
        for enemy in self._enemies(view)[:MOST_TARGETS]:
            shot = None if weapons.is_shielded(enemy) else self._gunner.best_shot(view, me, enemy)
            if shot and not weapons.endangers_ally(view, enemy, shot.heading):
                return shot
        return self._gunner.intercept(view, me, bombs_only=False)

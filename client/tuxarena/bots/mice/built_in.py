"""The base of every mice bot, and the two that come with the game."""

import math

from tuxarena.arithmetic import clamp
from tuxarena.bots.base import BaseBot, Decision
from tuxarena.bots.mice.forecast import solids_in
from tuxarena.bots.mice.pilot import Pilot
from tuxarena.protocol.messages import LevelStart
from tuxarena.protocol.mice import Anchor, Input, Side, Summon
from tuxarena.rules.mice.objects import BUILDS, SUMMONING_RANGE_PX, Code, placed
from tuxarena.rules.mice.stride import MOUSE_RADIUS_PX, STEPS_PER_SECOND
from tuxarena.views.mice import View

STEEPEST_RAMP_DEGREES = 25
SAG_DEGREES = 6
PLANK_DEPTH_PX = 4
STEPS_BETWEEN_PLANKS = 3 * STEPS_PER_SECOND
IDLE_JUMP_STEPS = 20 * STEPS_PER_SECOND
CHARGE_WITHIN_SECONDS = 80
CHARGE_STEPS = 10 * STEPS_PER_SECOND
JUMPS_PER_STEP = 0.1
RANDOM_ANCHORS: tuple[Anchor | None, ...] = (
    None,
    None,
    Code.RED_ANCHOR.value,
    Code.RED_CLOCKWISE.value,
    Code.GREEN_ANCHOR.value,
    Code.YELLOW_ANCHOR.value,
)


class Bot(BaseBot[View]):
    """Subclass this, and let `act` return an Input, a Summon, both in a list, or None."""

    game = "mice"


class RandomKeys(Bot):
    """Presses keys at random, and as the shaman summons at random."""

    def __init__(self) -> None:
        self._keys = Input()

    def act(self, view: View) -> Decision:
        rng, me = self.rng, view.me
        if not view.in_play or me.summoning is not None:
            return None
        if me.shaman and me.summons_left and view.level.tools and rng.random() < 0.05:
            reach = rng.uniform(0, 0.8 * SUMMONING_RANGE_PX)
            return Summon(
                rng.choice(view.level.tools),
                *placed((reach, 0), me.x, me.y, rng.uniform(0, 360)),
                angle=rng.uniform(0, 360),
                ghost=rng.random() < 0.2,
                anchor=rng.choice(RANDOM_ANCHORS),
            )
        if rng.random() < 0.1:
            self._keys = Input(run=rng.choice((-1, 0, 1)), jump=rng.random() < 0.5)
        return self._keys


class Runner(Bot):
    """Plans its way to the cheese and home.

    Where there is none, it lays planks as the shaman. With no shaman to wait for, it charges at
    the goal in the end, in case what is in the way can be pushed.
    """

    def __init__(self) -> None:
        self.pilot = Pilot()
        self._last_plank_step = 0
        self._charge = range(0)

    def on_level(self, level: LevelStart) -> None:
        self._charge = range(0)

    def act(self, view: View) -> Decision:
        me = view.me
        if me.summoning is not None or self._must_wait_at_the_hole(view):
            return None
        if view.steps in self._charge and view.goal:
            run: Side = 1 if view.goal.x > me.x else -1
            return Input(run=run, jump=self.rng.random() < JUMPS_PER_STEP)
        keys = self.pilot.steer(view)
        if not self.pilot.is_stuck or not me.can_jump:
            return keys
        if view.state.shaman is None and view.clock < CHARGE_WITHIN_SECONDS:
            self._charge, self.pilot = range(view.steps, view.steps + CHARGE_STEPS), Pilot()
        may_build = me.shaman and me.summons_left and Code.LONG_PLANK in view.level.tools
        if may_build and abs(view.steps - self._last_plank_step) > STEPS_BETWEEN_PLANKS:
            self._last_plank_step = view.steps
            if plank := _plank_toward_the_goal(view):
                return plank
        # A mouse that never moves is put out of the round.
        return Input(jump=view.steps % IDLE_JUMP_STEPS > IDLE_JUMP_STEPS - 10)

    def _must_wait_at_the_hole(self, view: View) -> bool:
        me = view.me
        goal = view.goal if me.shaman and me.cheeses else None
        return goal is not None and math.dist(goal, (me.x, me.y)) < MOUSE_RADIUS_PX


def _plank_toward_the_goal(view: View) -> Summon | None:
    """A plank that starts under the shaman's feet, nailed to whatever is there, if one fits."""
    me, goal = view.me, view.goal
    if goal is None:
        return None
    to_the_right = goal.x > me.x
    rise = math.degrees(math.atan2(me.y - goal.y, abs(goal.x - me.x)))
    rise = clamp(rise, 0, STEEPEST_RAMP_DEGREES) + SAG_DEGREES
    angle = -rise if to_the_right else rise - 180
    feet = me.y + MOUSE_RADIUS_PX + PLANK_DEPTH_PX
    centre = placed(BUILDS[Code.LONG_PLANK].end(1), me.x, feet, angle)
    middle = placed((BUILDS[Code.LONG_PLANK].width / 2, 0), me.x, me.y, angle)
    if any(solid.gap_to(*middle)[0] < 0 for solid in solids_in(view)):
        return None
    return Summon(
        Code.LONG_PLANK, *centre, angle=angle, anchor=Code.YELLOW_ANCHOR.value, anchor_end=-1
    )

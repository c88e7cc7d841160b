"""Following a route in a world that does not always do as forecast."""

import math
from collections.abc import Generator
from random import Random

from tuxarena.bots.mice.forecast import Forecast, PredictedMouse
from tuxarena.bots.mice.input_history import InputHistory
from tuxarena.bots.mice.routes import Foothold, Leg, can_rest, legs_from, search
from tuxarena.protocol.mice import MOUSE, Input, MiceLevel
from tuxarena.rules.mice.stride import TOP_SPEED
from tuxarena.views.mice import View

FOOTHOLDS_PER_TICK = 20
OFF_COURSE_PX = 5
NEAR_FOOTHOLD_PX = 20
MOVED_PX = 60
FOOTHOLDS_AHEAD = 8
STEPS_PER_PX_MISSED = 1
STALLED_STEPS = 150
SHORTEST_WAIT_STEPS = 8
LONGEST_WAIT_STEPS = 240
JUMP_HELD_STEPS = 3
"""The mouse may find its footing a little later than was foreseen."""
STEPS_TO_FIND_FOOTING = 3
NO_KEYS = Input(run=0, jump=False)


class Pilot:
    """Steers a mouse to the cheese and then home, planning its jumps. Give it every view."""

    def __init__(self) -> None:
        self._level: MiceLevel | None = None
        self._forget()

    def _forget(self) -> None:
        self.is_stuck = False
        """It knows no way home, and has come as near as it safely can."""
        self._stuck_at = 0.0, 0.0
        self._route: list[Foothold] = []
        self._ends_short = False
        """The route leads only as near to home as a mouse can get."""
        self._steps_to_wait = SHORTEST_WAIT_STEPS
        self._search: Generator[None, None, list[Foothold]] | None = None
        self._searched_in: object = None
        self._inputs = InputHistory()
        self._leg: Leg | None = None
        self._leg_forecast: Forecast | None = None
        self._leg_began = self._progress_at = 0
        self._footholds_in_leg = 0

    def steer(self, view: View) -> Input:
        """The keys to hold now."""
        if view.level is not self._level:
            self._level = view.level
            self._forget()
        if not view.in_play or view.goal is None:
            return NO_KEYS
        if not self._is_on_course(view):
            self._leg, self._leg_began = self._next_leg(view), view.steps
        if self._leg is None:
            return self._inputs.press(view)
        manoeuvre, step = self._leg.manoeuvre, view.steps - self._leg_began
        jump = manoeuvre.jump and step < JUMP_HELD_STEPS
        return self._inputs.press(view, manoeuvre.keys(step)[0], jump)

    def _is_on_course(self, view: View) -> bool:
        leg, step = self._leg, view.steps - self._leg_began
        if leg is None or self._leg_forecast is None or step < 0:
            return False
        if step < (JUMP_HELD_STEPS if leg.manoeuvre.jump else 1):
            return True
        mouse, overtime = self._inputs.predict(view, self._leg_forecast), step - len(leg.track)
        expected = leg.track[min(step, len(leg.track)) - 1]
        if math.dist(expected, (mouse.x, mouse.y)) > OFF_COURSE_PX + TOP_SPEED * max(overtime, 0):
            return False
        awaits_footing = not mouse.stride.can_jump and not leg.end.steps_in_water
        if overtime < (STEPS_TO_FIND_FOOTING if awaits_footing else 0):
            return True
        if self._footholds_in_leg:
            del self._route[: self._footholds_in_leg]
            self._progress_at = view.steps
        return False

    def _next_leg(self, view: View) -> Leg | None:
        self._footholds_in_leg = 0
        if self.is_stuck and not self._is_worth_searching(view):
            return None
        forecast = self._leg_forecast = Forecast(view)
        mouse = self._inputs.predict(view, forecast)
        if self._route and view.steps - self._progress_at > STALLED_STEPS:
            self._route, self._ends_short = [], False
            safe = _safe_legs(forecast, mouse)
            return Random(view.steps).choice(safe) if safe else None
        if leg := self._along_the_route(forecast, mouse):
            return leg
        has_arrived = self._ends_short and not self._route
        self._route = []
        if not has_arrived:
            self._ends_short = False
            self._search_on(view, forecast, mouse)
        if leg := self._along_the_route(forecast, mouse):
            return leg
        if not can_rest(forecast, mouse):
            return min(_safe_legs(forecast, mouse), key=lambda leg: leg.cost, default=None)
        if has_arrived:
            self.is_stuck, self._stuck_at = True, (mouse.x, mouse.y)
            self._steps_to_wait = min(2 * self._steps_to_wait, LONGEST_WAIT_STEPS)
        return None

    def _along_the_route(self, forecast: Forecast, mouse: PredictedMouse) -> Leg | None:
        """The leg that ends at one of the next footholds with the least time left to go."""
        best, least = None, math.inf
        for leg in legs_from(forecast, mouse) if self._route else ():
            if leg.end.home:
                self._footholds_in_leg = 0
                return leg
            for passed, foothold in enumerate(self._route[:FOOTHOLDS_AHEAD], 1):
                end, aim = leg.end, foothold.mouse
                missed = math.hypot(end.x - aim.x, end.y - aim.y) + abs(end.vx - aim.vx)
                cost = leg.cost - foothold.cost + STEPS_PER_PX_MISSED * missed
                if missed < NEAR_FOOTHOLD_PX and end.carrying >= aim.carrying and cost < least:
                    best, least, self._footholds_in_leg = leg, cost, passed
        return best

    def _search_on(self, view: View, forecast: Forecast, mouse: PredictedMouse) -> None:
        if self._search is None:
            self._search, self._searched_in = search(forecast, mouse), _surroundings(view)
        try:
            for _ in range(FOOTHOLDS_PER_TICK):
                next(self._search)
        except StopIteration as done:
            self._route, self._search, self._progress_at = done.value, None, view.steps
            self._ends_short = not (self._route and self._route[-1].mouse.home)

    def _is_worth_searching(self, view: View) -> bool:
        if view.steps - self._progress_at < self._steps_to_wait:
            return False
        was_moved = math.dist(self._stuck_at, (view.me.x, view.me.y)) > MOVED_PX
        if was_moved or _surroundings(view) != self._searched_in:
            self.is_stuck = self._ends_short = False
        return not self.is_stuck


def _safe_legs(forecast: Forecast, mouse: PredictedMouse) -> list[Leg]:
    return [leg for leg in legs_from(forecast, mouse) if can_rest(forecast, leg.end)]


def _surroundings(view: View) -> object:
    things = (each for each in view.state.entities if each.kind != MOUSE)
    return [(thing.x // NEAR_FOOTHOLD_PX, thing.y // NEAR_FOOTHOLD_PX) for thing in things]

"""Which of a game type's goals to follow, so that a team shares them out.

Only their actions, places and order count, so any game type will do.
"""

from math import dist

from tuxarena.protocol.xtux import GoalInfo
from tuxarena.views.xtux.view import View

ROLES = LEADER, SUPPORTER, DEFENDER = range(3)
"""A team's players take these in turn, in the order of their ids."""
URGENCY = 4
"""A second task must be this many times nearer to come first. A supporter takes the nearer."""
WAITING_SECONDS = 10
"""How long a marked player leaves an attack to its team, before it joins in."""
INSIDE_RADIUS = 0.7
"""A bot keeps within this share of a goal's radius, so that a sidestep does not take it out."""
LEAST_GUARD_PX = 48.0
KNOWN_ACTIONS = ("reach", "guard", "attack", "avoid")


class GoalChooser:
    def __init__(self) -> None:
        self._offered: list[tuple[str, str]] = []
        self._offered_at = 0
        self._chosen: int | None = None

    def have_changed(self, view: View) -> bool:
        """Since `choose`, other than by moving."""
        return self._offered != _outline(view) if view.goals else bool(self._offered)

    def current(self, view: View) -> GoalInfo | None:
        """The goal that was chosen, where it is now."""
        return None if self._chosen is None else view.goals[self._chosen]

    def choose(self, view: View) -> None:
        if self.have_changed(view):
            self._offered, self._offered_at = _outline(view), view.tick
        goals = [goal for goal in view.goals if _is_possible(view, goal)]
        self._chosen = view.goals.index(self._share_of(view, goals)) if goals else None

    def _share_of(self, view: View, goals: list[GoalInfo]) -> GoalInfo:
        """A last goal that is to guard is the team's post, and those before it are its tasks."""
        first = goals[0]
        team = sorted(score.id for score in view.scores if score.team == view.team)
        if len(goals) == 1 or view.team is None or first.action == "avoid":
            return first
        post = goals[-1] if goals[-1].action == "guard" else None
        tasks = goals[:-1] if post else goals
        if is_marked(view):
            patient = view.tick < self._offered_at + WAITING_SECONDS * view.board.tick_rate
            waits = first.action == "attack" and len(team) >= len(ROLES) and patient
            return post if post and waits else first
        role = team.index(view.me.id) % len(ROLES)
        if role == DEFENDER and post and len(tasks) == 1:
            return post
        if len(tasks) == 1 or (role != SUPPORTER and tasks[1].action != "reach"):
            return first
        second_px = view.walking_distance(tasks[1].at) * (1 if role == SUPPORTER else URGENCY)
        return tasks[1] if second_px < view.walking_distance(first.at) else first


def is_marked(view: View) -> bool:
    """Whether the game type points this player out to everybody, as it does a flag's carrier."""
    return any(marker.entity == view.me.id for marker in view.markers)


def is_at(view: View, goal: GoalInfo) -> bool:
    radius = goal.radius or (LEAST_GUARD_PX if goal.action == "guard" else 0.0)
    return dist(view.me.feet, goal.at) < radius * INSIDE_RADIUS


def _is_possible(view: View, goal: GoalInfo) -> bool:
    return goal.action in KNOWN_ACTIONS and (goal.action == "avoid" or view.can_reach(goal.at))


def _outline(view: View) -> list[tuple[str, str]]:
    return [(goal.action, goal.label) for goal in view.goals]

"""What a reward can weigh in an agent's views before and after a step."""

from math import dist, sqrt

from tuxarena.arithmetic import clamp
from tuxarena.formats.xtux.maps import HEADINGS
from tuxarena.formats.xtux.tiles import TILE_PX
from tuxarena.rules.xtux.geometry import turn_between
from tuxarena.training.adapter import Reward
from tuxarena.training.xtux.rich import goals_of
from tuxarena.views.xtux.view import View


def score(before: View, after: View) -> float:
    return after.me.frags - before.me.frags if after.level is before.level else 0


def team_lead(before: View, after: View) -> float:
    """The points that my team gained on the others."""
    return _lead(after) - _lead(before) if after.level is before.level else 0


def approach(before: View, after: View) -> float:
    """The tiles that I went along the best way to my first goal, or away from one to avoid."""
    goals = goals_of(before)
    if not (goals and after.level is before.level and before.me.alive and after.me.alive):
        return 0
    goal, was, me = goals[0], before.me, after.me
    if goal.action == "avoid":
        x, y = before.away_from(goal.at)
    else:
        x, y = (0, 0) if dist(was.feet, goal.at) < goal.radius else before.walk_to(goal.at)
    # A teleport counts for no more than a step.
    farthest = was.speed * (after.tick - before.tick) / before.board.tick_rate
    return clamp((me.x - was.x) * x + (me.y - was.y) * y, -farthest, farthest) / TILE_PX


def aim_error(before: View, after: View) -> float:
    """From 0, if a shot would now hit the nearest enemy, to 1 if I face the other way."""
    enemy = after.enemies.nearest()
    if enemy is None or not after.me.alive:
        return 0
    # The root makes the last few degrees count, which decide whether a shot hits.
    return sqrt(abs(turn_between(after.me.heading, after.aim_at(enemy))) / (HEADINGS / 2))


def _lead(view: View) -> int:
    return sum(team.score if team.name == view.team else -team.score for team in view.teams)


MEASURES: dict[str, Reward] = {
    each.__name__: each for each in (score, team_lead, approach, aim_error)
}

"""What changed between two views, for a reward to weigh. Each is 0 when the level has changed."""

from math import dist

from tuxarena.formats.xtux.maps import HEADINGS
from tuxarena.formats.xtux.tiles import TILE_PX
from tuxarena.rules.xtux.geometry import turn_between
from tuxarena.training.adapter import Reward
from tuxarena.training.xtux.rich import goals_of
from tuxarena.views.xtux.aiming import heading_onto
from tuxarena.views.xtux.entities import Entity
from tuxarena.views.xtux.view import View


def score(before: View, after: View) -> float:
    return after.me.frags - before.me.frags if after.level is before.level else 0


def team_lead(before: View, after: View) -> float:
    """The points that my team gained on the others."""
    return _lead(after) - _lead(before) if after.level is before.level else 0


def approach(before: View, after: View) -> float:
    """The tiles by which I came nearer to the most urgent goal, or got away from one to avoid."""
    goals = goals_of(before)
    if not (goals and _is_one_life(before, after)):
        return 0
    goal = goals[0]
    was, now = (max(dist(view.me.feet, goal.at), goal.radius) for view in (before, after))
    return (now - was if goal.action == "avoid" else was - now) / TILE_PX


def aim(before: View, after: View) -> float:
    """The half turns by which my aim came nearer to the nearest enemy."""
    enemy = before.enemies.nearest()
    moved = enemy and after.find(enemy.id)
    if not (enemy and moved and _is_one_life(before, after)):
        return 0
    return _aim_error(before, enemy) - _aim_error(after, moved)


def _lead(view: View) -> int:
    return sum(team.score if team.name == view.team else -team.score for team in view.teams)


def _aim_error(view: View, enemy: Entity) -> float:
    return abs(turn_between(view.me.heading, heading_onto(view.me, enemy.centre))) * 2 / HEADINGS


def _is_one_life(before: View, after: View) -> bool:
    return after.level is before.level and before.me.alive and after.me.alive


MEASURES: dict[str, Reward] = {each.__name__: each for each in (score, team_lead, approach, aim)}

"""Me against one enemy: who would win, from how far, and from which spot."""

from collections.abc import Callable
from math import dist

from tuxarena.bots.xtux.skills import aiming, firepower
from tuxarena.bots.xtux.skills.firepower import Guns, toughness, usable_guns
from tuxarena.bots.xtux.weapons import is_shielded
from tuxarena.views.xtux.entities import Entity, Me
from tuxarena.views.xtux.view import View

RANGES_PX = (110, 170, 230, 310, 370, 430, 510, 580)
"""Those that are considered. The view ends a little beyond the last."""
OPENING_PX = 480
"""A fight with somebody who is farther off is expected to begin at this range."""
USEFUL_SHARE = 0.6
"""Of my greatest strength. Backing away to where I have less would only put off the fight."""
MAULING_PX = 180
"""A monster that is nearer than this is about to touch."""
MAULING_STRENGTH = 2
CORNER_SHARE = 0.6
"""The share of my shots that hit somebody who shows only a corner."""
ROUNDING_PX = 16
"""Distances are rounded to this, so that an answer can be used again."""
LEAST_STRENGTH = 0.01


class Matchup:
    """Strength is in kills a second, so it counts the victim's health as well as the guns."""

    def __init__(self, me: Me, enemy: Entity, their_guns: Guns) -> None:
        self.enemy = enemy
        self.my_health, self._their_health = toughness(me), toughness(enemy)
        self._mine, self._theirs = usable_guns(me), their_guns
        self._rates: dict[int, float] = {}
        px = min(dist(me.centre, enemy.centre), OPENING_PX)
        mine = _seconds_to_win(self._my_strength, px, me.speed)
        theirs = _seconds_to_win(self._their_strength, px, enemy.kind.speed)
        self.odds = theirs / mine
        """How many times sooner I would kill than be killed."""

    def best_range(self) -> float:
        """Where my guns do best against theirs, of the ranges at which they do well."""
        enough = max(map(self._my_strength, RANGES_PX)) * USEFUL_SHARE
        ranges = (px for px in RANGES_PX if self._my_strength(px) >= enough)
        return max(ranges, key=lambda px: self._my_strength(px) - self._their_strength(px))

    def their_rate(self, px: float) -> float:
        """The health a second that I would lose, in the open and so far away."""
        px = _rounded(px)
        if px not in self._rates:
            self._rates[px] = firepower.damage_rate(self._theirs, px)
        return self._rates[px]

    def threat_to(self, view: View, me: Entity) -> float:
        """Their strength against me where I stand, which is none behind a wall."""
        strength = self._their_strength(dist(me.centre, self.enemy.centre))
        return strength if strength and aiming.has_line_of_fire(view, self.enemy, me.centre) else 0

    def threat_from(self, view: View, me: Entity) -> float:
        """My strength against them from where I stand."""
        strength = self._my_strength(dist(me.centre, self.enemy.centre))
        if not strength or is_shielded(self.enemy):
            return 0
        part = aiming.exposed_part(view, me, self.enemy)
        return 0 if part is None else strength * (1 if part == self.enemy.centre else CORNER_SHARE)

    def _my_strength(self, px: float) -> float:
        return firepower.strength(self._mine, _rounded(px), self._their_health)

    def _their_strength(self, px: float) -> float:
        mauling = MAULING_STRENGTH if self.enemy.kind.touchdamage and px < MAULING_PX else 0
        return firepower.strength(self._theirs, _rounded(px), self.my_health) + mauling


def _seconds_to_win(strength_at: Callable[[float], float], px: float, speed: float) -> float:
    """By shooting from where one stands, or by running in first, whichever is quicker."""
    return min(
        (px - near) / max(speed, 1) + 1 / max(strength_at(near), LEAST_STRENGTH)
        for near in (px, *RANGES_PX)
        if near <= px
    )


def _rounded(px: float) -> int:
    return round(px / ROUNDING_PX) * ROUNDING_PX

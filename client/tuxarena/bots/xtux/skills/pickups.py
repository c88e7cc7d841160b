"""Which item to go for: what each is worth, and when each will be back."""

from collections import Counter
from collections.abc import Callable
from math import inf
from operator import itemgetter

from tuxarena.bots.xtux.skills import firepower
from tuxarena.bots.xtux.weapons import loaded
from tuxarena.formats.xtux.kinds import ItemAction, PowerUp
from tuxarena.formats.xtux.maps import Mode
from tuxarena.protocol.xtux import ItemInfo, WeaponInfo
from tuxarena.rules.xtux.geometry import view_around
from tuxarena.views.xtux.entities import Entity
from tuxarena.views.xtux.view import View

# What a thing is worth is how many px it is worth walking for.
PX_PER_STRENGTH = 5000
PX_PER_HEALTH = 25
SPARE_GUN_PX = 500
SPARE_AMMO_PX = 700
DENIAL_PX = 150
"""For ammunition that I do not need, since whatever I take an enemy cannot."""
POWERUP_PX: dict[PowerUp | None, int] = {
    PowerUp.RESISTANCE: 2000,
    PowerUp.DOUBLE_FIRE_RATE: 1400,
    PowerUp.INVISIBILITY: 1400,
    PowerUp.HALF_AMMO_USAGE: 300,
}
HARMFUL = (PowerUp.WOUND, PowerUp.FROZEN, PowerUp.FIXED_WEAPON, PowerUp.RANDOM, PowerUp.E)
"""The last two may help, but either can leave me slow or helpless in a fight."""
URGENCY_NEAR_DEATH = 3
"""How much more a point of health is worth with none left."""
AMPLE_DAMAGE = 500
"""Ammunition that can do this much is enough for one gun."""
SETTING_OUT_PX = 60
"""Added to every trip, so that a trifle underfoot does not beat all else."""
LOYALTY = 1.25
"""Another item must be so many times better to be worth a change of mind."""
WAITING_COST_IN_DANGER = 8
"""How much worse it is then to wait for an item than to walk for as long."""
RECHECK_SHARE = 1 / 3
"""Of its time to return, after which an item that went unseen is worth another look."""


class Pickups:
    def __init__(self) -> None:
        self._known: dict[int, Entity] = {}
        self._seen_at: dict[int, int] = {}
        self._back_at: dict[int, float] = {}
        self._misses: Counter[int] = Counter()
        self._chosen = 0

    def watch(self, view: View) -> None:
        """Start the clock of each item that should be in view and is not."""
        for item in view.items:
            self._known[item.id] = item
            self._seen_at[item.id] = self._back_at[item.id] = view.tick
            del self._misses[item.id]
        left, top, right, bottom = view_around(*view.me.centre, view.level.width, view.level.height)
        for id, item in self._known.items():
            overdue = self._back_at[id] < view.tick
            if overdue and left <= item.x <= right and top <= item.y <= bottom:
                self._misses[id] += 1
                away = _ticks_away(view, item)
                recheck = view.tick + away * RECHECK_SHARE * self._misses[id]
                self._back_at[id] = max(self._seen_at[id] + away, recheck)

    def choose(
        self, view: View, walking_cost: float, safe_px: Callable[[Entity], float] | None = None
    ) -> Entity | None:
        """The item worth most for its trip, if that ratio is above `walking_cost`.

        When in danger, give `safe_px`, which measures a trip with its risks.
        """
        px_to = safe_px or view.walking_distance
        waiting_cost = WAITING_COST_IN_DANGER if safe_px else 1

        def trip_px(item: Entity, px: float) -> float:
            seconds = (self._back_at[item.id] - view.tick) / view.board.tick_rate
            waiting_px = max(seconds * max(view.me.kind.speed, 1) - px, 0) if px < inf else 0
            return SETTING_OUT_PX + px + waiting_px * waiting_cost

        kinds = {item.kind.item for item in self._known.values()}
        worths = {kind: worth(view, kind) for kind in kinds if kind}
        offers = []
        for item in self._known.values():
            value = worths[item.kind.item] if item.kind.item else 0
            value *= LOYALTY if item.id == self._chosen else 1
            offers.append((value / trip_px(item, view.distance_to(item)), value, item))
        best, most = None, walking_cost
        # Finding a way is dear, so only those that could beat the best so far are measured.
        for as_the_crow_flies, value, item in sorted(offers, key=itemgetter(0), reverse=True):
            if as_the_crow_flies <= most:
                break
            if (ratio := value / trip_px(item, px_to(item))) > most:
                best, most = item, ratio
        self._chosen = best.id if best else 0
        return best

    def commonest_gun(self, view: View) -> WeaponInfo | None:
        """Of those seen lying about. Of equals, the stronger."""
        names = Counter(item.kind.item.weapon for item in self._known.values() if item.kind.item)
        guns = (gun for gun in view.level.weapons if gun.name in names)
        return max(
            guns, key=lambda gun: (names[gun.name], firepower.usual_strength((gun,))), default=None
        )


def worth(view: View, item: ItemInfo) -> float:
    me, guns = view.me, tuple(loaded(view.me))
    wounds = me.kind.health - me.health
    match item.action:
        case ItemAction.HEAL | ItemAction.FULLHEAL:
            healed = wounds if item.action is ItemAction.FULLHEAL else min(item.value, wounds)
            return (
                healed * PX_PER_HEALTH * (1 + URGENCY_NEAR_DEATH * wounds / max(me.kind.health, 1))
            )
        case ItemAction.GIVEWEAPON:
            gun = view.board.weapons.get(item.weapon or "")
            if gun and gun not in me.weapons:
                gain = firepower.usual_strength((*guns, gun)) - firepower.usual_strength(guns)
                return SPARE_GUN_PX + gain * PX_PER_STRENGTH
        case ItemAction.GIVEAMMO:
            gun = next((gun for gun in me.weapons if gun.ammo is item.ammo), None)
            if gun is None:
                return DENIAL_PX
            others = tuple(other for other in guns if other is not gun)
            gain = firepower.usual_strength((*others, gun)) - firepower.usual_strength(others)
            each = (gun.damage + gun.splashdamage) * gun.pellets / max(gun.ammo_usage, 1)
            need = max(1 - (me.rounds_for(gun) or 0) * each / AMPLE_DAMAGE, 0)
            return DENIAL_PX + need * (SPARE_AMMO_PX + gain * PX_PER_STRENGTH)
        case ItemAction.POWERUP:
            return POWERUP_PX.get(item.powerup, 0)
    return 0


def is_harmful(item: Entity) -> bool:
    info = item.kind.item
    return info is not None and (info.powerup in HARMFUL or info.value < 0)


def _ticks_away(view: View, item: Entity) -> float:
    returns = view.level.mode == Mode.HOLYWAR or view.goals
    seconds = item.kind.item.respawn_seconds if item.kind.item and returns else 0
    return (seconds or inf) * view.board.tick_rate

"""Which item to fetch, out of all that have been seen."""

from math import dist, inf
from operator import itemgetter

from tuxarena.bots.xtux.weapons import loaded
from tuxarena.formats.xtux.kinds import ItemAction, PowerUp
from tuxarena.formats.xtux.maps import Mode
from tuxarena.protocol.xtux import ItemInfo
from tuxarena.rules.xtux.geometry import view_around
from tuxarena.views.xtux.entities import Entity, Me
from tuxarena.views.xtux.view import View

# What a thing is worth is how many px it is worth walking for.
FIRST_GUN_PX = 1400
ANOTHER_GUN_PX = 600
AMMO_PX = 300
PX_PER_HEALTH = 30
POWERUP_PX: dict[PowerUp | None, int] = {
    PowerUp.RESISTANCE: 900,
    PowerUp.DOUBLE_FIRE_RATE: 700,
    PowerUp.INVISIBILITY: 700,
    PowerUp.HALF_AMMO_USAGE: 200,
}
AMPLE_ROUNDS = 100


class ItemChooser:
    def __init__(self) -> None:
        self._known: dict[int, Entity] = {}
        self._back_at: dict[int, float] = {}
        """The tick from which an item that was taken is worth a look again."""

    def choose(self, view: View, walking_cost: float) -> Entity | None:
        """The item worth most for its distance, if that ratio is above `walking_cost`."""
        self._remember_items(view)
        me = view.me
        centre = me.centre
        kinds = {item.kind.name: item.kind.item for item in self._known.values()}
        worths = {name: worth(item, me) if item else 0.0 for name, item in kinds.items()}
        offers = [
            (px / max(dist(centre, item.centre), 1.0), px, item)
            for item in self._known.values()
            if (px := worths[item.kind.name]) > 0 and self._back_at.get(item.id, 0.0) <= view.tick
        ]
        best, most = None, walking_cost
        for as_the_crow_flies, px, item in sorted(offers, key=itemgetter(0), reverse=True):
            if as_the_crow_flies <= most:
                break
            if (ratio := px / max(view.walking_distance(item), 1.0)) > most:
                best, most = item, ratio
        return best

    def _remember_items(self, view: View) -> None:
        present = {item.id: item for item in view.items}
        x, y = view.me.centre
        left, top, right, bottom = view_around(x, y, view.level.width, view.level.height)
        may_return = view.level.mode == Mode.HOLYWAR or view.goals
        for id, item in self._known.items():
            missing = id not in present and left <= item.x <= right and top <= item.y <= bottom
            if missing and item.kind.item:
                seconds = item.kind.item.respawn_seconds if may_return else 0
                self._back_at[id] = view.tick + (seconds / 2 or inf) * view.board.tick_rate
        for id in present:
            self._back_at.pop(id, None)
        self._known.update(present)


def worth(item: ItemInfo, me: Me) -> float:
    wounds = me.kind.health - me.health
    match item.action:
        case ItemAction.HEAL | ItemAction.FULLHEAL:
            healed = wounds if item.action is ItemAction.FULLHEAL else min(item.value, wounds)
            return healed * PX_PER_HEALTH * 2 * wounds / max(me.kind.health, 1)
        case ItemAction.GIVEWEAPON if all(weapon.name != item.weapon for weapon in me.weapons):
            return ANOTHER_GUN_PX if is_armed(me) else FIRST_GUN_PX
        case ItemAction.GIVEAMMO if any(weapon.ammo is item.ammo for weapon in me.weapons):
            if me.ammo.get(item.ammo or "", 0) < AMPLE_ROUNDS:
                return AMMO_PX if is_armed(me) else FIRST_GUN_PX
        case ItemAction.POWERUP:
            return POWERUP_PX.get(item.powerup, 0)
    return 0


def is_armed(me: Me) -> bool:
    """With anything better than what it was born with."""
    return any(weapon.name != me.kind.weapon for weapon in loaded(me))

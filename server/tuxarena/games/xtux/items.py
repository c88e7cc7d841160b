"""Picking items up, and their return."""

from typing import Final

from tuxarena.formats.xtux.kinds import ItemAction, Kind, PowerUp
from tuxarena.formats.xtux.weapons import Ammo, Weapon
from tuxarena.games.xtux.combat import drain
from tuxarena.games.xtux.entities import CRUMB, ITEM, Avatar, Entity
from tuxarena.games.xtux.powerups import grant
from tuxarena.games.xtux.tallies import count
from tuxarena.games.xtux.work import DEED
from tuxarena.games.xtux.world import World
from tuxarena.protocol.xtux import EffectType

MAX_RESTOCKED: Final = 512
"""In one tick. The rest return in the next."""
UNLISTED_POWERUP_SECONDS: Final = 20
"""For a power-up drawn at random, if no item in the file says how long it lasts."""


def pick_up(world: World, taker: Entity, item: Entity) -> None:
    """Take an item, unless it is of no use."""
    kind = item.kind
    world.work.done += DEED // 6
    if item.fixed or not _is_wanted(world, taker, kind):
        return
    world.work.done += DEED + len(world.arena.kinds) + len(world.arena.weapons)
    if world.scoring and isinstance(taker, Avatar):
        count(taker.tally.pickups, kind.name)
    if kind.item_action is ItemAction.POWERUP:
        kind = _give_powerup(world, taker, kind)
    world.remove(item)
    if kind.item_respawn_seconds > 0 and world.items_return and item.returns:
        returns_at = world.clock.after(kind.item_respawn_seconds * 1000)
        world.restocking.setdefault(returns_at, []).append(item)
    world.effects.add(EffectType.PICKUP, item.centre, taker.id, world.kind_numbers[kind.name])
    world.tell(taker, kind.item_pickup_text)
    world.announce((kind.item_announce_text or "").replace("%s", taker.name, 1))
    _give_goods(world, taker, kind)


def restock(world: World) -> None:
    if world.clock.now not in world.restocking:
        return
    due = world.restocking.pop(world.clock.now)
    if len(due) > MAX_RESTOCKED:
        world.restocking.setdefault(world.clock.now + 1, []).extend(due[MAX_RESTOCKED:])
    for item in due[:MAX_RESTOCKED]:
        item.alive = True
        world.add(item)
        world.effects.add(EffectType.SPAWN, item.centre, item.id)


def give_weapons(world: World, taker: Entity, names: list[str]) -> None:
    """Those that exist join the taker's, which stay in the order of the file."""
    owned = {*taker.weapons, *names}
    taker.weapons = tuple(name for name in world.arena.weapons if name in owned)


def arm(world: World, taker: Entity, weapon: Weapon, rounds: int) -> None:
    give_weapons(world, taker, [weapon.name])
    _give_ammo(taker, weapon.ammo, rounds)
    taker.weapon = weapon


def _is_wanted(world: World, taker: Entity, kind: Kind) -> bool:
    wounded = taker.health < taker.kind.health - CRUMB
    if kind.item_action is ItemAction.HEAL:
        return kind.item_value < 0 or (wounded and kind.item_value > 0)
    if kind.item_action is ItemAction.FULLHEAL:
        return wounded
    if kind.item_action is ItemAction.GIVEWEAPON:
        return not world.weapons_stay or kind.item_weapon not in taker.weapons
    return True


def _give_goods(world: World, taker: Entity, kind: Kind) -> None:
    if kind.item_action is ItemAction.HEAL:
        drain(world, taker, -kind.item_value)
    elif kind.item_action is ItemAction.FULLHEAL:
        taker.health = float(taker.kind.health)
    elif kind.item_action is ItemAction.GIVEAMMO:
        _give_ammo(taker, kind.item_ammo, kind.item_value)
    elif kind.item_action is ItemAction.GIVEWEAPON and kind.item_weapon:
        weapon = world.arena.weapons[kind.item_weapon]
        give_weapons(world, taker, [weapon.name])
        _give_ammo(taker, weapon.ammo, weapon.initial_ammo)
        if taker.weapon is None and PowerUp.FIXED_WEAPON not in taker.powerups:
            taker.weapon = weapon


def _give_ammo(taker: Entity, ammo: Ammo, rounds: int) -> None:
    if ammo is not Ammo.INFINITE:
        taker.ammo[ammo] = max(0.0, taker.ammo.get(ammo, 0.0) + rounds)


def _give_powerup(world: World, taker: Entity, kind: Kind) -> Kind:
    """Returns the kind whose texts and respawn time count."""
    powerup, seconds = kind.item_powerup, kind.item_value
    if powerup is PowerUp.RANDOM:
        powerup = world.rng.choice(list(PowerUp))
        if powerup is PowerUp.RANDOM:
            return kind
        model = _first_to_give(world, powerup)
        seconds = model.item_value if model else seconds or UNLISTED_POWERUP_SECONDS
        kind = model or kind
    if seconds > 0:
        grant(world, taker, powerup, seconds)
    return kind


def _first_to_give(world: World, powerup: PowerUp) -> Kind | None:
    for kind in world.arena.kinds.values():
        if (kind.class_, kind.item_action, kind.item_powerup) == (
            ITEM,
            ItemAction.POWERUP,
            powerup,
        ):
            return kind
    return None

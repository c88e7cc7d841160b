"""The game's fields of the `level` message: all that a bot with no pack needs to know."""

from tuxarena.formats.xtux.events import Damage, EndLevel, Teleport, Trigger
from tuxarena.formats.xtux.kinds import EntityClass, ItemAction, Kind
from tuxarena.formats.xtux.weapons import Weapon
from tuxarena.games.xtux.referee import Referee
from tuxarena.games.xtux.switchboard import LiveEvent, Switchboard
from tuxarena.games.xtux.world import World
from tuxarena.protocol.xtux import EventInfo, ItemInfo, KindInfo, ObjectiveInfo, WeaponInfo
from tuxarena.rules.xtux.geometry import VIEW_HEIGHT, VIEW_WIDTH

_ORDERS = {
    EntityClass.BADDIE: "Defeat every monster.",
    EntityClass.GOODIE: "Defeat every ally.",
    EntityClass.NEUTRAL: "Hunt down every bystander.",
    EntityClass.ITEM: "Collect every item.",
    EntityClass.PROJECTILE: "Shoot down every target.",
}


def level_message(world: World, referee: Referee, gametype: str, orders: str) -> dict[str, object]:
    arena = world.arena
    orders = orders or (_orders(world, referee) if referee.campaign else "Score the most.")
    return {
        "title": arena.map.title,
        "author": arena.map.author,
        "width": arena.width,
        "height": arena.height,
        "clips": world.terrain.digits(),
        "view": (VIEW_WIDTH, VIEW_HEIGHT),
        "objective": ObjectiveInfo(arena.objective.goal, referee.quarry, referee.next_map, orders),
        "kinds": [_kind(kind) for kind in arena.kinds.values()],
        "weapons": [_weapon(weapon) for weapon in arena.weapons.values()],
        "events": [_event(live, world.events) for live in world.events.all],
        "frag_limit": referee.frag_limit,
        "time_limit_seconds": referee.time_limit_seconds,
        "friendly_fire": world.friendly_fire,
        "gametype": gametype,
    }


def _orders(world: World, referee: Referee) -> str:
    if referee.quarry in _ORDERS and referee.remaining():
        return _ORDERS[referee.quarry]
    has_exit = any(isinstance(event.effect, EndLevel) for event in world.arena.events)
    return "Find the way out." if has_exit else "Explore."


def _kind(kind: Kind) -> KindInfo:
    return KindInfo(
        name=kind.name,
        class_=kind.class_,
        width=kind.width,
        height=kind.height,
        health=kind.health,
        speed=kind.speed,
        accel=kind.accel,
        cliplevel=kind.cliplevel,
        weapon=kind.weapon,
        sight=kind.sight,
        touchdamage=kind.touchdamage,
        explosive=kind.explosive,
        item=_item(kind) if kind.class_ is EntityClass.ITEM else None,
    )


def _item(kind: Kind) -> ItemInfo:
    action = kind.item_action
    return ItemInfo(
        action=action,
        value=kind.item_value,
        weapon=kind.item_weapon if action is ItemAction.GIVEWEAPON else None,
        ammo=kind.item_ammo if action is ItemAction.GIVEAMMO else None,
        powerup=kind.item_powerup if action is ItemAction.POWERUP else None,
        respawn_seconds=kind.item_respawn_seconds,
    )


def _weapon(weapon: Weapon) -> WeaponInfo:
    return WeaponInfo(
        name=weapon.name,
        class_=weapon.class_,
        ammo=weapon.ammo,
        ammo_usage=weapon.ammo_usage,
        damage=weapon.damage,
        pellets=weapon.pellets,
        spread=weapon.spread,
        reload_ms=weapon.reload_ms,
        range=weapon.max_length,
        speed=weapon.speed,
        projectile=weapon.projectile,
        explosion=weapon.explosion,
        splashdamage=weapon.splashdamage,
    )


def _event(live: LiveEvent, switchboard: Switchboard) -> EventInfo:
    event, effect = live.event, live.event.effect
    target = switchboard.target_of(effect) if isinstance(effect, Trigger) else None
    return EventInfo(
        id=live.id,
        type=event.type,
        cells=event.cells,
        visible=event.visible,
        exclusive=event.exclusive,
        repeat=event.repeat,
        to=effect.to if isinstance(effect, Teleport) else None,
        target=target.id if target else None,
        amount=effect.amount if isinstance(effect, Trigger | Damage) else None,
        key=event.lock.key if event.lock else None,
        key_above=event.lock.above if event.lock else False,
        map=effect.map if isinstance(effect, EndLevel) else None,
    )

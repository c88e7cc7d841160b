"""Damage, death and explosions."""

from math import hypot
from typing import Final

from tuxarena.formats.xtux.kinds import Ai, PowerUp
from tuxarena.formats.xtux.weapons import Weapon, WeaponClass
from tuxarena.games.interface import Post
from tuxarena.games.xtux.entities import (
    BADDIE,
    CRUMB,
    FROZEN,
    GOODIE,
    ITEM,
    PROJECTILE,
    STILL,
    Avatar,
    Entity,
    top_speed,
)
from tuxarena.games.xtux.switchboard import dying_ms
from tuxarena.games.xtux.tallies import cause, count
from tuxarena.games.xtux.work import DEED
from tuxarena.games.xtux.world import LONGEST_NEWS, World
from tuxarena.protocol.messages import Kill
from tuxarena.protocol.xtux import EffectType

EXPLOSIVE_RADIUS_PX: Final = 50
HURT_MS: Final = 150
"""How long a wound shows. Another within this time draws no more blood."""


def can_hurt(world: World, attacker: Entity | None, victim: Entity) -> bool:
    if not victim.alive or victim.class_ is ITEM:
        return False
    if world.friendly_fire or attacker is None or attacker is victim:
        return True
    return not world.allied(attacker, victim)


def are_enemies(world: World, player: Avatar, other: Entity) -> bool:
    if other.class_ is GOODIE:
        return other is not player and not world.allied(player, other)
    return other.class_ is BADDIE


def hurt(
    world: World,
    victim: Entity,
    damage: float,
    attacker: Entity | None = None,
    weapon: Weapon | None = None,
) -> None:
    """Take damage off the health of a living entity, and show it."""
    world.work.done += DEED // 2
    if damage > 0 and world.protects(victim):
        return
    if world.decide_damage is not None and victim.class_ is not PROJECTILE:
        damage = world.decide_damage(victim, attacker, damage)
        if not victim.alive:
            return
    if damage > 0 and world.clock.passed(HURT_MS, victim.hurt_at):
        victim.hurt_at = world.clock.now
        if victim.kind.bleeder:
            world.effects.add(EffectType.BLOOD, victim.centre, victim.id, round(damage))
    drain(world, victim, damage, attacker, weapon)


def drain(
    world: World,
    victim: Entity,
    damage: float,
    attacker: Entity | None = None,
    weapon: Weapon | None = None,
) -> None:
    """Take damage off the health of a living entity. Negative damage heals."""
    if damage > 0 and world.scoring:
        lost = min(damage, victim.health)
        if isinstance(victim, Avatar):
            victim.tally.damage_taken += lost
        if isinstance(attacker, Avatar) and are_enemies(world, attacker, victim):
            attacker.tally.damage_dealt += lost
    victim.health = min(victim.health - damage, float(victim.kind.health))
    if victim.health <= CRUMB:
        kill(world, victim, attacker, weapon)


def strike(world: World, victim: Entity, weapon: Weapon, shooter: Entity | None) -> None:
    """A hit by a pellet, a projectile or one tick of a beam."""
    damage = float(weapon.damage)
    if weapon.class_ is WeaponClass.BEAM:
        damage *= world.clock.tick_seconds / (2.0 if PowerUp.RESISTANCE in victim.powerups else 1.0)
    else:
        damage = float(_softened(victim, weapon.damage))
    movable = FROZEN not in victim.powerups and not world.protects(victim)
    if shooter is not None and weapon.push_factor and movable:
        _push(victim, shooter, damage * weapon.push_factor)
    hurt(world, victim, damage, shooter, weapon)
    provoke(victim, shooter)


def count_hit(world: World, shooter: Entity | None, victim: Entity) -> bool:
    """Tally a shot that has reached its victim, if that is a player's hit on an enemy."""
    if world.scoring and isinstance(shooter, Avatar) and are_enemies(world, shooter, victim):
        shooter.tally.hits += 1
        return True
    return False


def provoke(victim: Entity, attacker: Entity | None) -> None:
    if victim.mind is Ai.FIGHT and victim.alive and attacker not in (None, victim):
        victim.target = attacker


def kill(
    world: World, victim: Entity, killer: Entity | None = None, weapon: Weapon | None = None
) -> None:
    """Start an entity's dying animation, and see to the counts and the news."""
    victim.alive = victim.firing = victim.patrolling = victim.fidgeting = victim.invisible = False
    victim.health = 0.0
    victim.thrust = STILL
    victim.target = victim.turning_to = None
    victim.powerups.clear()
    victim.pace = 1.0
    victim.speed = top_speed(victim.kind)
    least_ms = world.respawn_ms if isinstance(victim, Avatar) else 0.0
    victim.gone_at = world.clock.after(max(float(dying_ms(victim.kind)), least_ms))
    world.dying[victim.id] = victim
    if victim.class_ is PROJECTILE:
        victim.halt()
        return
    if world.scoring:
        world.killed.append((victim, killer))
        if isinstance(victim, Avatar):
            victim.deaths += 1
            count(victim.tally.deaths, cause(weapon))
        if isinstance(killer, Avatar) and are_enemies(world, killer, victim):
            killer.kills += 1
            count(killer.tally.kills, cause(weapon))
    if isinstance(victim, Avatar) or (isinstance(killer, Avatar) and world.has_room_for_news):
        world.posts.append(Post(_news_of(victim, killer, weapon)))


def explode(world: World, remains: Entity) -> None:
    """Set off whatever blast an entity leaves when it has finished dying."""
    weapon, shooter = remains.weapon, remains.owner
    if remains.class_ is PROJECTILE and weapon and weapon.explosion > 0:
        abandoned = isinstance(shooter, Avatar) and shooter.left
        _blast(world, remains, weapon.explosion, 0 if abandoned else weapon.splashdamage, weapon)
    if remains.kind.explosive > 0:
        _blast(world, remains, EXPLOSIVE_RADIUS_PX, remains.kind.explosive, None)


def _blast(world: World, source: Entity, radius: int, damage: int, weapon: Weapon | None) -> None:
    x, y = source.centre
    world.effects.add(EffectType.BLAST, (x, y), source.id, radius)
    for victim in world.everything.near(x, y, radius):
        world.work.done += DEED // 6
        distance, skin = source.distance_to(victim), min(victim.width, victim.height) / 2
        if distance > skin:
            distance -= skin
        taken = _softened(victim, int(damage * (radius - distance) // radius))
        if distance < radius and taken and can_hurt(world, source.owner, victim):
            source.has_hit = source.has_hit or count_hit(world, source.owner, victim)
            hurt(world, victim, taken, source.owner, weapon)
            provoke(victim, source.owner)


def _softened(victim: Entity, damage: int) -> int:
    return damage // 2 if PowerUp.RESISTANCE in victim.powerups else damage


def _push(victim: Entity, shooter: Entity, speed: float) -> None:
    dx, dy = shooter.offset_to(victim)
    distance = hypot(dx, dy)
    if distance:
        vx, vy = victim.vx + dx / distance * speed, victim.vy + dy / distance * speed
        total = hypot(vx, vy)
        share = victim.speed / total if total > victim.speed > 0 else float(victim.speed > 0)
        victim.vx, victim.vy = vx * share, vy * share


def _news_of(victim: Entity, killer: Entity | None, weapon: Weapon | None) -> Kill:
    return Kill(
        killer=killer.name if killer else None,
        victim=victim.name,
        weapon=weapon.name if weapon else None,
        text=_obituary(victim, killer, weapon) if killer and isinstance(victim, Avatar) else "",
        killer_id=killer.id if isinstance(killer, Avatar) else None,
        victim_id=victim.id if isinstance(victim, Avatar) else None,
    )


def _obituary(victim: Entity, killer: Entity, weapon: Weapon | None) -> str:
    if killer is victim:
        return f"{victim.name} has nobody else to blame."
    wording = weapon.obituary if weapon and weapon.obituary else "%s was finished off by %s."
    before, between, after = wording.split("%s")
    return f"{before}{victim.name}{between}{killer.name}{after}"[:LONGEST_NEWS]

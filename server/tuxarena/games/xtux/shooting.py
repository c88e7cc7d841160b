"""Firing weapons, and choosing among them."""

from math import hypot
from typing import Final

from tuxarena.formats.xtux.kinds import PowerUp
from tuxarena.formats.xtux.maps import HEADINGS
from tuxarena.formats.xtux.tiles import TILE_PX
from tuxarena.formats.xtux.weapons import Ammo, Weapon, WeaponClass
from tuxarena.games.interface import RefusedError
from tuxarena.games.xtux.combat import can_hurt, count_hit, kill, strike
from tuxarena.games.xtux.entities import CRUMB, Avatar, Entity
from tuxarena.games.xtux.rewind import MAX_REWIND_PX
from tuxarena.games.xtux.spatial import BUCKET_PX
from tuxarena.games.xtux.work import ACTION_WORK, DEED
from tuxarena.games.xtux.world import World
from tuxarena.protocol.xtux import NEXT, PREVIOUS, EffectType
from tuxarena.rules.xtux.geometry import Point, direction, ground_top, muzzle
from tuxarena.rules.xtux.sight import in_line_of_fire, ray_length, ray_meets
from tuxarena.text import quoted

SWITCH_MS: Final = 400
_DOUBLE_FIRE_RATE: Final = PowerUp.DOUBLE_FIRE_RATE


def pull_trigger(world: World, shooter: Entity) -> None:
    """Fire, if the weapon is loaded. One that has run dry is put away for the default."""
    weapon = shooter.weapon
    if weapon is None or weapon.class_ is None or not world.fighting:
        return
    world.work.done += DEED // 8
    reload_ms = weapon.reload_ms * (0.5 if _DOUBLE_FIRE_RATE in shooter.powerups else 1.0)
    if not world.clock.passed(reload_ms, shooter.fired_at):
        return
    beam = weapon.class_ is WeaponClass.BEAM
    cost = weapon.ammo_usage * (world.clock.tick_seconds if beam else 1)
    if not _pay(world, shooter, weapon.ammo, cost):
        draw_default_weapon(world, shooter)
        return
    shooter.fired_at, shooter.shielded_until = world.clock.now, 0
    start = muzzle(shooter.kind, shooter.x, shooter.y, shooter.heading)
    launches = weapon.class_ is WeaponClass.PROJECTILE
    if launches:
        world.effects.add(EffectType.LAUNCH, start, shooter.id, world.weapon_numbers[weapon.name])
    limit = world.work.done + ACTION_WORK
    for _ in range(weapon.pellets):
        if world.work.done >= limit or (launches and not _make_room(world, shooter)):
            break
        world.work.done += DEED
        if world.scoring and isinstance(shooter, Avatar):
            shooter.tally.shots += 1
        stray = world.rng.randrange(-weapon.spread, weapon.spread) if weapon.spread > 0 else 0
        heading = (shooter.heading + stray) % HEADINGS
        if launches:
            _launch(world, shooter, weapon, start, heading)
        else:
            _scan(world, shooter, weapon, start, heading)


def draw_default_weapon(world: World, entity: Entity) -> None:
    entity.weapon = world.arena.weapons.get(entity.kind.weapon or "")


def choose_weapon(world: World, avatar: Avatar, name: str) -> None:
    """Raises RefusedError."""
    if PowerUp.FIXED_WEAPON in avatar.powerups:
        raise RefusedError("you cannot change weapons until the power-up wears off")
    step = {NEXT: 1, PREVIOUS: -1}.get(name.lower())
    if step is not None and avatar.weapons:
        if not world.clock.passed(SWITCH_MS, avatar.switched_at):
            raise RefusedError(f"weapons can be cycled only once in {SWITCH_MS} ms")
        avatar.switched_at = world.clock.now
        place = avatar.weapons.index(avatar.weapon.name) + step if avatar.weapon else 0
        name = avatar.weapons[place % len(avatar.weapons)]
    if name.upper() not in avatar.weapons:
        owned = ", ".join(avatar.weapons) or "none"
        raise RefusedError(f"you have no weapon called {quoted(name)}; you have {owned}")
    avatar.weapon = world.arena.weapons[name.upper()]


def _pay(world: World, shooter: Entity, ammo: Ammo, cost: float) -> bool:
    # Only a GOODIE can pick up ammunition, so nobody else needs any.
    if ammo is Ammo.INFINITE or not shooter.goodie:
        return True
    rounds = shooter.ammo.get(ammo, 0.0)
    if rounds < max(1.0, cost) - CRUMB:
        return False
    if not (PowerUp.HALF_AMMO_USAGE in shooter.powerups and world.rng.random() < 0.5):
        shooter.ammo[ammo] = max(0.0, rounds - cost)
    return True


def _make_room(world: World, shooter: Entity) -> bool:
    """For one more launch, if that can be done."""
    if world.launches.has_room(shooter):
        return True
    stale = world.launches.stale(shooter)
    if stale is not None:
        world.remove(stale)
    return stale is not None


def _launch(world: World, shooter: Entity, weapon: Weapon, start: Point, heading: float) -> None:
    kind = world.arena.kinds.get(weapon.projectile or "")
    if kind is None or world.full:
        return
    shot = world.create(kind, start[0] - kind.width / 2, start[1] - ground_top(kind.height))
    shot.owner = shooter
    if shot.flies:
        shot.weapon = weapon
    shot.set_off(heading, weapon.speed)
    shot.vx += shooter.vx / 2
    shot.vy += shooter.vy / 2
    world.add(shot)
    if _starts_past_a_wall(world, shooter, shot):
        kill(world, shot)


def _starts_past_a_wall(world: World, shooter: Entity, shot: Entity) -> bool:
    """A muzzle sticks out of the ground box, so it can be in a wall or even beyond one."""
    x, y = _root_of_muzzle(shooter)
    left, top, right, bottom = shot.ground_box
    path = min(left, x), min(top, y), max(right, x), max(bottom, y)
    return world.terrain.stops_in(shot.cliplevel, shot.goodie, path)


def _root_of_muzzle(shooter: Entity) -> Point:
    return shooter.x + shooter.half_width, shooter.y + shooter.ground_top


def _scan(world: World, shooter: Entity, weapon: Weapon, start: Point, heading: float) -> None:
    towards, terrain = direction(heading), world.terrain
    longest = hypot(terrain.columns, terrain.rows) * TILE_PX
    if not weapon.wallstop:
        length = min(weapon.max_length, longest)
    elif in_line_of_fire(terrain, _root_of_muzzle(shooter), start):
        length = ray_length(terrain, start, towards, weapon.max_length or longest)
    else:
        length = 0.0
    world.work.done += DEED + 2 * int(length // TILE_PX)
    hits = _hits(world, shooter, start, towards, length, weapon.entstop)
    if weapon.entstop and hits:
        length = hits[0][0]
    end = start[0] + towards[0] * length, start[1] + towards[1] * length
    world.effects.add(EffectType.SHOT, start, shooter.id, world.weapon_numbers[weapon.name], end)
    has_hit = False
    for _, victim in hits:
        has_hit = has_hit or count_hit(world, shooter, victim)
        strike(world, victim, weapon, shooter)


def _hits(
    world: World, shooter: Entity, start: Point, towards: Point, length: float, first_only: bool
) -> list[tuple[float, Entity]]:
    """Those whom a ray can hurt, each with its distance, the nearest first.

    A player's ray meets them where that player's screen showed them.
    """
    delay = shooter.delay_ticks if isinstance(shooter, Avatar) else 0.0
    slack = MAX_REWIND_PX if delay else 0.0
    (x, y), (dx, dy) = start, towards
    hits: list[tuple[float, Entity]] = []
    near = 0.0
    limit = world.work.done + ACTION_WORK
    while near < length and not (first_only and hits) and world.work.done < limit:
        far = min(near + BUCKET_PX, length)
        middle, half = (near + far) / 2, (far - near) / 2
        for other in world.everything.near(x + dx * middle, y + dy * middle, half + slack):
            left, top = world.rewind.position(other, delay) if delay else (other.x, other.y)
            aside = (left + other.half_width - x) * dy - (top + other.half_height - y) * dx
            if abs(aside) > 2 * other.reach or other is shooter:
                continue
            world.work.done += DEED // 2
            distance = ray_meets(
                start, towards, (left, top, left + other.width, top + other.height)
            )
            if distance is not None and near <= distance < far and can_hurt(world, shooter, other):
                hits.append((distance, other))
        near = far
    hits.sort(key=lambda hit: (hit[0], hit[1].id))
    return hits[:1] if first_only else hits

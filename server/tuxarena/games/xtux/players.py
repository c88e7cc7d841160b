"""A player's avatar: how it enters, is steered, returns from death and goes to the next level."""

from math import hypot
from typing import Any, Final

from tuxarena.formats.xtux.kinds import characters
from tuxarena.formats.xtux.maps import SPAWN, Arena, Placement
from tuxarena.formats.xtux.readers.lines import no_such
from tuxarena.formats.xtux.tiles import TILE_PX
from tuxarena.formats.xtux.weapons import Ammo
from tuxarena.games.interface import Carried, Player
from tuxarena.games.xtux.combat import are_enemies
from tuxarena.games.xtux.entities import BADDIE, CRUMB, FROZEN, GOODIE, STILL, Avatar, whole_health
from tuxarena.games.xtux.events import put_down
from tuxarena.games.xtux.items import arm, give_weapons
from tuxarena.games.xtux.work import ACTION_WORK
from tuxarena.games.xtux.world import World
from tuxarena.protocol.messages import Score
from tuxarena.protocol.xtux import Input

MAX_CARRIED_ROUNDS: Final = 10**9
MAX_POINTS_TRIED: Final = 128
SAFE_PX: Final = 640.0
"""An enemy this far from a spawn point is no threat to it."""


def admit(world: World, player: Player) -> Avatar:
    """A newcomer's avatar, which has yet to `enter`."""
    playable = characters(world.arena.kinds)
    kind = playable.get((player.character or "").upper()) or next(iter(playable.values()))
    avatar = world.avatars[player.id] = Avatar(player.id, kind, player.name)
    avatar.bot = player.bot
    avatar.just_arrived = bool(player.carried) and world.clock.now == 0
    world.add(avatar)
    return avatar


def enter(world: World, avatar: Avatar, player: Player) -> None:
    respawn(world, avatar)
    _unpack(world, avatar, player.carried)
    kind = avatar.kind
    if player.character and player.character.upper() != kind.name and not avatar.just_arrived:
        fault = no_such("character", player.character, characters(world.arena.kinds))
        world.tell(avatar, f"You play {kind.name}, since {fault}", "server")
    world.tell(avatar, world.objective_text, "objective")


def respawn(world: World, avatar: Avatar) -> None:
    """Start a life."""
    avatar.alive, avatar.health = True, float(avatar.kind.health)
    world.dying.pop(avatar.id, None)
    world.spawned.append(avatar)
    avatar.shielded_until = world.clock.after(world.shield_ms)
    world.equip(avatar)
    for weapon in reversed(world.starting_weapons):
        arm(world, avatar, weapon, 0 if weapon.name == avatar.kind.weapon else weapon.initial_ammo)
    point = _choose_spawn_point(world, avatar)
    put_down(world, avatar, point.x, point.y, point.heading, point.speed)


def steer(avatar: Avatar, held: Input) -> None:
    frozen = FROZEN in avatar.powerups
    free = avatar.alive and avatar.turning_to is None and not frozen
    avatar.thrust = (held.move or STILL) if free else STILL
    avatar.firing = bool(held.fire) and avatar.alive and not frozen
    heading = held.heading
    if heading != avatar.held_heading and not frozen:
        avatar.held_heading = heading
        if free and heading is not None and not avatar.just_arrived:
            avatar.heading = heading
    avatar.just_arrived = False


def scores(world: World) -> list[Score]:
    return [_score(avatar) for avatar in world.avatars.values()]


def _score(avatar: Avatar) -> Score:
    frags, kills, deaths, team, colour = figures = (
        avatar.frags,
        avatar.kills,
        avatar.deaths,
        avatar.team,
        avatar.colour,
    )
    if figures != avatar.scored:
        avatar.scored = figures
        avatar.score = Score(avatar.id, avatar.name, frags, team or None, colour, kills, deaths)
    return avatar.score


def best_score(world: World) -> int:
    return max([avatar.frags for avatar in world.avatars.values()] or [0])


def whole_rounds(avatar: Avatar) -> dict[str, int]:
    return {str(ammo): int(rounds + CRUMB) for ammo, rounds in avatar.ammo.items()}


def pack(avatar: Avatar) -> Carried:
    """What a player takes along. One who is dying starts afresh."""
    if not avatar.alive:
        return {"health": avatar.kind.health}
    return {
        "health": whole_health(avatar),
        "weapon": avatar.weapon.name if avatar.weapon else None,
        "weapons": list(avatar.weapons),
        "ammo": whole_rounds(avatar),
    }


def _unpack(world: World, avatar: Avatar, carried: Carried) -> None:
    """Take whatever makes sense of what was carried, which may come from a file."""
    if _is_within(carried.get("health"), 1, avatar.kind.health):
        avatar.health = float(carried["health"])
    weapons, ammo = carried.get("weapons"), carried.get("ammo")
    if isinstance(weapons, list | tuple):
        give_weapons(world, avatar, [name for name in weapons if isinstance(name, str)])
    if carried.get("weapon") in avatar.weapons:
        avatar.weapon = world.arena.weapons[carried["weapon"]]
    if isinstance(ammo, dict):
        for each in Ammo:
            if each is not Ammo.INFINITE and _is_within(ammo.get(each), 0, MAX_CARRIED_ROUNDS):
                avatar.ammo[each] = float(ammo[each])


def _is_within(value: Any, least: int, most: int) -> bool:
    return type(value) in (int, float) and least <= value <= most


def spawn_points_of(arena: Arena) -> tuple[Placement, ...]:
    """A mode with none borrows the other's, and a map with none is entered in the middle."""
    middle = Placement(SPAWN, arena.width // 2 * TILE_PX, arena.height // 2 * TILE_PX)
    borrowed = [setup.spawn_points for setup in arena.map.setups.values() if setup.spawn_points]
    return arena.spawn_points or (borrowed[0] if borrowed else (middle,))


def _choose_spawn_point(world: World, avatar: Avatar) -> Placement:
    """At random, among the least crowded, and of those the farthest from enemies."""
    offered = world.offer_spawn_points(avatar) if world.offer_spawn_points else None
    every = offered or spawn_points_of(world.arena)
    many = len(every) > MAX_POINTS_TRIED
    points = world.rng.sample(every, MAX_POINTS_TRIED) if many else list(every)
    world.rng.shuffle(points)
    world.work.done += 4 * len(points)
    limit = world.work.done + ACTION_WORK
    best, least = points[0], None
    for point in points:
        on_it, touched = _crowding(world, avatar, point)
        crowding = on_it, touched, _threat(world, avatar, point) if world.spawns_away else 0.0
        if not any(crowding):
            return point
        if least is None or crowding < least:
            best, least = point, crowding
        if world.work.done >= limit:
            break
    return best


def _threat(world: World, avatar: Avatar, point: Placement) -> float:
    """By how much the nearest enemy is nearer than is safe."""
    x, y = point.x + avatar.half_width, point.y + avatar.half_height
    nearest = SAFE_PX
    for class_ in (GOODIE, BADDIE):
        for other in world.by_class[class_].near(x, y, SAFE_PX):
            world.work.done += 2
            if other.alive and are_enemies(world, avatar, other):
                nearest = min(nearest, hypot(other.centre[0] - x, other.centre[1] - y))
    return SAFE_PX - nearest


def _crowding(world: World, avatar: Avatar, point: Placement) -> tuple[int, bool]:
    """How many stand right on a spawn point, and whether anybody would touch a newcomer there."""
    left, top = world.free_spot(avatar, point.x, point.y)
    x, y = left + avatar.half_width, top + avatar.half_height
    neighbours = [
        other
        for class_ in (GOODIE, BADDIE)
        for other in world.by_class[class_].near(x, y, avatar.reach)
        if other.alive
        and other is not avatar
        and hypot(other.centre[0] - x, other.centre[1] - y) < avatar.reach + other.reach
    ]
    world.work.done += 4 * len(neighbours)
    return sum((other.x, other.y) == (left, top) for other in neighbours), bool(neighbours)

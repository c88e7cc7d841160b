"""The order in which the rules run."""

from collections.abc import Callable, Mapping

from tuxarena.games.xtux import players, powerups
from tuxarena.games.xtux.combat import explode
from tuxarena.games.xtux.contacts import resolve_contacts
from tuxarena.games.xtux.entities import Avatar, Entity
from tuxarena.games.xtux.items import restock
from tuxarena.games.xtux.motion import move_all
from tuxarena.games.xtux.shooting import pull_trigger
from tuxarena.games.xtux.work import DEED
from tuxarena.games.xtux.world import World
from tuxarena.protocol.messages import PlayerId
from tuxarena.protocol.xtux import Input


def advance(world: World, held: Mapping[PlayerId, Input], react: Callable[[], None]) -> None:
    """`react` is called between the stages that a game type must be able to tell apart."""
    world.clock.now += 1
    world.effects.expire()
    for avatar in world.avatars.values():
        players.steer(avatar, held[avatar.id])
    if world.empowered:
        powerups.run_down(world)
    restock(world)
    awake = world.awake()
    move_all(world, awake)
    world.events.finish_swings()
    resolve_contacts(world, awake)
    if world.has_news_for_game_type:
        react()
    if world.dying or world.deaths.waiting:
        _bury_the_dead(world)
    if world.has_news_for_game_type:
        react()
    world.rewind.remember(awake)
    shooters = [each for each in awake if each.firing]
    if shooters or world.firing.waiting:
        _fire(world, shooters)
    if world.has_news_for_game_type:
        react()


def _fire(world: World, shooters: list[Entity]) -> None:
    """All pull their triggers at once, so being first in the list wins no duel."""
    at_once = set(shooters)
    for shooter in world.firing.turns(shooters):
        if shooter.on_map and (shooter.firing or shooter in at_once):
            pull_trigger(world, shooter)


def _bury_the_dead(world: World) -> None:
    now = world.clock.now
    due = [each for each in world.dying.values() if each.gone_at <= now]
    for remains in world.deaths.turns(due):
        if world.dying.get(remains.id) is not remains or remains.gone_at > now:
            continue
        world.work.done += DEED
        explode(world, remains)
        if isinstance(remains, Avatar):
            players.respawn(world, remains)
        else:
            world.remove(remains)

"""The order in which the rules run."""

from collections.abc import Callable, Mapping

from tuxarena.games.xtux import players, powerups
from tuxarena.games.xtux.combat import explode
from tuxarena.games.xtux.contacts import resolve_contacts
from tuxarena.games.xtux.entities import Avatar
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
    for player, avatar in world.avatars.items():
        players.steer(avatar, held[player])
    powerups.run_down(world)
    restock(world)
    awake = world.awake()
    move_all(world, awake)
    world.events.finish_swings()
    resolve_contacts(world, awake)
    react()
    _bury_the_dead(world)
    react()
    world.rewind.remember(awake)
    # All pull their triggers at once, so being first in the list wins no duel.
    shooters = [each for each in awake if each.firing]
    at_once = {each.id for each in shooters}
    for shooter in world.firing.turns(shooters, world.avatars.values()):
        if world.holds(shooter) and (shooter.firing or shooter.id in at_once):
            pull_trigger(world, shooter)
    react()


def _bury_the_dead(world: World) -> None:
    now = world.clock.now
    due = [each for each in world.dying.values() if each.gone_at <= now]
    for remains in world.deaths.turns(due, world.avatars.values()):
        if world.dying.get(remains.id) is not remains or remains.gone_at > now:
            continue
        world.work.done += DEED
        explode(world, remains)
        if isinstance(remains, Avatar):
            players.respawn(world, remains)
        else:
            world.remove(remains)

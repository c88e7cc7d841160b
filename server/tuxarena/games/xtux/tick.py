"""The order in which the rules run."""

from collections.abc import Mapping

from tuxarena.games.xtux import players, powerups
from tuxarena.games.xtux.combat import explode
from tuxarena.games.xtux.contacts import resolve_contacts
from tuxarena.games.xtux.entities import Avatar
from tuxarena.games.xtux.items import restock
from tuxarena.games.xtux.motion import move_all
from tuxarena.games.xtux.shooting import pull_trigger
from tuxarena.games.xtux.world import World
from tuxarena.protocol.messages import PlayerId
from tuxarena.protocol.xtux import Input


def advance(world: World, held: Mapping[PlayerId, Input]) -> None:
    world.clock.now += 1
    world.effects.expire()
    for player, avatar in world.avatars.items():
        players.steer(avatar, held[player])
    powerups.run_down(world)
    restock(world)
    move_all(world)
    world.events.finish_swings()
    resolve_contacts(world)
    _bury_the_dead(world)
    # All pull their triggers at once, so being first in the list wins no duel.
    for shooter in [each for each in world.actors.values() if each.firing]:
        pull_trigger(world, shooter)


def _bury_the_dead(world: World) -> None:
    for remains in [each for each in world.dying.values() if each.gone_at <= world.clock.now]:
        explode(world, remains)
        if isinstance(remains, Avatar):
            del world.dying[remains.id]
            players.spawn(world, remains)
        else:
            world.remove(remains)

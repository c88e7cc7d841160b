"""Creating the entities that a map places."""

from tuxarena.errors import TuxarenaError
from tuxarena.games.xtux.events import notice_hazards
from tuxarena.games.xtux.world import MAX_AWAKE, MAX_ENTITIES, World
from tuxarena.rules.xtux.placing import place
from tuxarena.text import quoted


def populate(world: World, map: str) -> None:
    created = place(world.arena).created
    if len(created) > MAX_ENTITIES:
        raise TuxarenaError(
            f"{quoted(map)} places {len(created):,} entities; the most is {MAX_ENTITIES:,}"
        )
    for each in created:
        entity = world.create(world.arena.kinds[each.kind], each.x, each.y)
        entity.set_off(each.heading, each.speed)
        notice_hazards(world, entity)
        world.add(entity)
    world.lets_sleep = len(world.actors) > MAX_AWAKE

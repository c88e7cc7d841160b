"""The bodies in view, part of the way from one frame to the next."""

from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from tuxarena.formats.xtux.maps import HEADINGS
from tuxarena.rules.xtux.geometry import Point, turn_between
from tuxarena.views.timeline import Blend
from tuxarena.views.xtux.entities import Entity, Me
from tuxarena.views.xtux.view import View

FASTEST_GLIDE = 1500
"""In px/s. Whatever got from one frame to the next faster has jumped."""

Mover = TypeVar("Mover", bound=Entity)


class Moment(NamedTuple):
    entities: list[Entity]
    me: Me | None
    centre: Point | None
    """Where a spectator who follows nobody is looking."""


def moment_between(before: View, after: View, blend: Blend) -> Moment:
    later = {entity.id: entity for entity in after.entities}
    entities = [_between(was, later.get(was.id, was), blend) for was in before.entities]
    me, centre = None, before.state.centre
    if before.state.me:
        me = _between(before.me, after.me if after.state.me else before.me, blend)
    if centre and after.state.centre:
        centre = blend.point(centre, after.state.centre, FASTEST_GLIDE) or centre
    return Moment(entities, me, centre)


def _between(was: Mover, becomes: Mover, blend: Blend) -> Mover:
    if (was.x, was.y, was.heading) == (becomes.x, becomes.y, becomes.heading):
        return was
    x, y = blend.point((was.x, was.y), (becomes.x, becomes.y), FASTEST_GLIDE) or (was.x, was.y)
    heading = (was.heading + turn_between(was.heading, becomes.heading) * blend.share) % HEADINGS
    return replace(was, x=x, y=y, heading=heading)

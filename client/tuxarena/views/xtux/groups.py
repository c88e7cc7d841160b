"""Some of the things in a view, and the questions that narrow them down."""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic, Protocol, Self, TypeVar

from tuxarena.names import same_name
from tuxarena.rules.xtux.geometry import Point
from tuxarena.views.xtux.board import Event
from tuxarena.views.xtux.entities import Entity

Place = Entity | Event | Point
"""A point is (x, y) in px."""
Member = TypeVar("Member", Entity, Event)


class Viewpoint(Protocol):
    def distance_to(self, place: Place) -> float: ...
    def can_see(self, place: Place) -> bool: ...


class Group(Generic[Member]):
    """Can be counted, indexed and looped over, and is false when empty.

    Its questions chain: `view.enemies.in_sight().within(300).nearest()`.
    """

    __slots__ = ("_members", "_viewpoint")

    def __init__(self, members: Iterable[Member], viewpoint: Viewpoint) -> None:
        self._members: list[Member] = list(members)
        self._viewpoint = viewpoint

    def nearest(self) -> Member | None:
        """As the crow flies."""
        return min(self._members, key=self._viewpoint.distance_to, default=None)

    def by_distance(self) -> Self:
        """The nearest first."""
        return type(self)(sorted(self._members, key=self._viewpoint.distance_to), self._viewpoint)

    def within(self, px: float) -> Self:
        return self.where(lambda member: self._viewpoint.distance_to(member) <= px)

    def in_sight(self) -> Self:
        """Those with no wall in the way."""
        return self.where(self._viewpoint.can_see)

    def named(self, *names: str) -> Self:
        """Those with any of these names, in any letter case."""
        return self.where(lambda member: any(same_name(member.name, name) for name in names))

    def where(self, test: Callable[[Member], object]) -> Self:
        return type(self)(filter(test, self._members), self._viewpoint)

    def __iter__(self) -> Iterator[Member]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)

    def __getitem__(self, index: int) -> Member:
        return self._members[index]

    def __repr__(self) -> str:
        return f"<Group of {', '.join(member.name for member in self._members) or 'nothing'}>"

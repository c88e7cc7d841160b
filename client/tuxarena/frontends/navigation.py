"""Where keys lead: across the world, or round a ring of options."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from tuxarena.scene import Point

WAYS = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}

T = TypeVar("T")


def way_of(actions: Collection[str], prefix: str = "") -> Point:
    """The sum of the ways that the actions name, each after the prefix."""
    ways = [way for name, way in WAYS.items() if prefix + name in actions]
    return sum(x for x, _ in ways), sum(y for _, y in ways)


def cycled(current: object, options: Sequence[T], by: int) -> T:
    """The option so many places on, in a ring; or the first, if `current` is not one of them."""
    return options[(options.index(current) + by) % len(options) if current in options else 0]

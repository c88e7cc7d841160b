"""What `math` lacks."""

from typing import TypeVar

Number = TypeVar("Number", int, float)


def clamp(value: Number, low: Number, high: Number) -> Number:
    return max(low, min(high, value))

"""A position as the fields of `level` and `state`, and back."""

from tuxarena.protocol.tactics import TacticsLevel, TacticsState
from tuxarena.rules.tactics.position import Position

FIXED = ("kinds", "offer", "starts")
CHANGING = ("rows", "units", "scores", "round", "turn", "run", "next_id", "over", "winner")


def level_fields(position: Position) -> dict[str, object]:
    return {name: getattr(position, name) for name in FIXED}


def state_fields(position: Position) -> dict[str, object]:
    fields = {name: getattr(position, name) for name in CHANGING}
    return {**fields, "credits": sorted(position.credits.items())}


def position_of(level: TacticsLevel, state: TacticsState) -> Position:
    return Position(
        **{name: getattr(level, name) for name in FIXED},
        **{name: getattr(state, name) for name in CHANGING},
        credits=dict(state.credits),
    )

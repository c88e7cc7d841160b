"""The opening position, and the placing of units on start locations."""

from msgspec.structs import replace

from tuxarena.formats.tactics.boards import Cell
from tuxarena.formats.tactics.scripts import Scenario
from tuxarena.protocol.tactics import Unit
from tuxarena.rules.tactics.movement import collect
from tuxarena.rules.tactics.position import DEPLOYMENT, IllegalError, Position, spelled
from tuxarena.rules.tactics.weapons import NO_ACTION


def opening(scenario: Scenario) -> Position:
    """The position before anybody has played."""
    board, sides = scenario.board, scenario.sides
    starts = tuple(() if side.units else board.starts_of(side.id) for side in sides)
    position = Position(
        rows=board.rows,
        units=(),
        # Every frame lists them in order, which is quick when they are in order already.
        credits=dict(sorted(board.credits.items())),
        scores=(0,) * len(sides),
        kinds=scenario.kinds,
        offer=scenario.offer,
        starts=starts,
    )
    for number, side in enumerate(sides):
        for placement in side.units:
            position = _placed(position, number, placement.kind, placement.at)
    return next_to_deploy(position, 0)


def next_to_deploy(position: Position, first: int) -> Position:
    """Give the turn to the next side that deploys, from `first` on, or else begin round 1."""
    for side in range(first, len(position.starts)):
        if position.starts[side]:
            return replace(position, round=DEPLOYMENT, turn=side)
    return replace(position, round=1, turn=0)


def free_starts(position: Position) -> list[Cell]:
    """Where the side to move can still deploy."""
    starts = position.starts[position.turn] if position.deploying else ()
    return [cell for cell in starts if position.unit_at(cell) is None]


def deploy(position: Position, kind: int, at: Cell) -> Position:
    if kind not in position.offer:
        raise IllegalError(f"no unit of kind {kind} is on offer")
    if at not in position.starts[position.turn]:
        raise IllegalError(f"{spelled(at)} is not one of your start locations")
    if position.unit_at(at):
        raise IllegalError(f"there is a unit at {spelled(at)} already")
    return _placed(position, position.turn, kind, at)


def withdraw(position: Position, unit: Unit) -> Position:
    return replace(position, units=tuple(other for other in position.units if other is not unit))


def end_deployment(position: Position) -> Position:
    if not position.units_of(position.turn):
        raise IllegalError("deploy at least one unit first")
    return next_to_deploy(position, position.turn + 1)


def _placed(position: Position, side: int, kind: int, at: Cell) -> Position:
    sort = position.kinds[kind]
    weapons = (*sort.weapons, NO_ACTION)
    unit = Unit(position.next_id, side, kind, (at,), sort.speed, sort.max_size, weapons)
    return collect(replace(position, units=(*position.units, unit), next_id=unit.id + 1), unit)

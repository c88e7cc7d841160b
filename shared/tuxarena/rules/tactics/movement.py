"""Steps, growth, credits and undo, and the routes that a unit can take."""

from collections import deque
from collections.abc import Iterator

from msgspec.structs import replace

from tuxarena.formats.tactics.boards import Cell
from tuxarena.protocol.tactics import Direction, Run, Step, Unit
from tuxarena.rules.tactics.position import (
    LARGEST_SIZE,
    OFFSETS,
    IllegalError,
    Position,
    neighbours,
    spelled,
    with_unit,
)

DIRECTIONS = {offset: direction for direction, offset in OFFSETS.items()}


def step(position: Position, unit: Unit, direction: Direction) -> Position:
    if unit.steps >= unit.speed:
        raise IllegalError("that unit has no steps left")
    (x, y), (dx, dy) = unit.head, OFFSETS[direction]
    cell = (x + dx, y + dy)
    if not position.is_tile(cell):
        raise IllegalError(f"there is no tile at {spelled(cell)}")
    occupant = position.unit_at(cell)
    if occupant is not None and occupant.id != unit.id:
        raise IllegalError(f"another unit is in the way at {spelled(cell)}")
    moved = replace(unit, sectors=_grown(unit.sectors, cell, unit.max_size), steps=unit.steps + 1)
    run = position.run if position.run and position.run.unit.id == unit.id else Run(unit)
    if cell in position.credits:
        run = Run(run.unit, (*run.credits, (cell, position.credits[cell])))
        position = collect(position, moved)
    return replace(position, units=with_unit(position.units, moved), run=run)


def open_steps(position: Position, unit: Unit) -> Iterator[Step]:
    """The steps that a unit can take from where it stands."""
    if unit.steps_left:
        for direction, cell in zip(OFFSETS, neighbours(unit.head), strict=True):
            if position.is_tile(cell) and position.unit_at(cell) in (None, unit):
                yield Step(unit.id, direction)


def _grown(sectors: tuple[Cell, ...], entered: Cell, max_size: int) -> tuple[Cell, ...]:
    """A chain after its head has entered a cell."""
    if entered in sectors:
        return (entered, *[sector for sector in sectors if sector != entered])
    return (entered, *sectors[: min(max_size, LARGEST_SIZE) - 1])


def collect(position: Position, unit: Unit) -> Position:
    """Give a unit's side any credits under its head."""
    if unit.head not in position.credits:
        return position
    credits = dict(position.credits)
    scores = _paid(position.scores, unit.side, credits.pop(unit.head))
    return replace(position, credits=credits, scores=scores)


def undo(position: Position) -> Position:
    run = position.run
    if run is None:
        raise IllegalError("there are no steps to take back")
    return replace(
        position,
        units=with_unit(position.units, run.unit),
        credits={**position.credits, **dict(run.credits)},
        scores=_paid(position.scores, run.unit.side, -sum(value for _, value in run.credits)),
        run=None,
    )


def _paid(scores: tuple[int, ...], side: int, amount: int) -> tuple[int, ...]:
    return (*scores[:side], scores[side] + amount, *scores[side + 1 :])


class Routes:
    """The shortest ways for a unit's head, to the cells at most so many steps away."""

    def __init__(self, position: Position, unit: Unit, most_steps: int | None = None) -> None:
        self._position = position
        self._unit = unit
        self._most_steps = most_steps
        self._came_from: dict[Cell, Cell] = {}

    def __iter__(self) -> Iterator[Cell]:
        """Breadth first from the head's own cell, trying up, right, down and left."""
        position, unit, is_tile = self._position, self._unit, self._position.is_tile
        closed = {cell for other in position.units if other.id != unit.id for cell in other.sectors}
        closed.add(unit.head)
        queue = deque([(unit.head, 0)])
        while queue:
            cell, steps = queue.popleft()
            yield cell
            if steps != self._most_steps:
                for near in neighbours(cell):
                    if near not in closed and is_tile(near):
                        closed.add(near)
                        self._came_from[near] = cell
                        queue.append((near, steps + 1))

    def to(self, goal: Cell) -> list[Cell]:
        """The cells entered on the way to one that the search has given."""
        route = []
        while goal != self._unit.head:
            route.append(goal)
            goal = self._came_from[goal]
        return route[::-1]

    def last_steps(self) -> Iterator[tuple[Cell, Direction]]:
        """Each cell but the head's own, with the step by which it is entered."""
        for cell in self:
            if start := self._came_from.get(cell):
                yield cell, DIRECTIONS[cell[0] - start[0], cell[1] - start[1]]


def reachable(position: Position, unit: Unit) -> list[Cell]:
    """Where a unit's head can be by the end of this turn, its own cell first."""
    return list(Routes(position, unit, unit.steps_left))


def steps_to(position: Position, unit: Unit, goal: Cell) -> list[Step]:
    """As much of a shortest walk as the unit can take in this turn; none if there is no way."""
    routes = Routes(position, unit)
    return steps_along(unit, routes.to(goal)) if goal in routes else []


def steps_along(unit: Unit, route: list[Cell]) -> list[Step]:
    """As much of a route as the unit can take in this turn."""
    walked = route[: unit.steps_left]
    return [
        Step(unit.id, DIRECTIONS[to[0] - start[0], to[1] - start[1]])
        for start, to in zip([unit.head, *walked], walked, strict=False)
    ]

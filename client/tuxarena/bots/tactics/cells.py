"""The rules' helpers, for a bot whose cells may be lists or NumPy arrays."""

from types import NoneType

from msgspec.structs import replace

from tuxarena.formats.tactics.boards import Cell
from tuxarena.protocol.tactics import Command, Deploy, Fire, Step, Unit
from tuxarena.rules.tactics import movement, turns
from tuxarena.rules.tactics.position import Position


def play(position: Position, command: Command) -> Position:
    """The position after the side to move has played a command. Raises IllegalError."""
    if isinstance(command, (Fire, Deploy)) and not isinstance(command.at, (tuple, NoneType)):
        command = replace(command, at=tuple(command.at))
    return turns.play(position, command)


def steps_to(position: Position, unit: Unit, goal: Cell) -> list[Step]:
    """As much of a shortest walk as the unit can take in this turn; none if there is no way."""
    return movement.steps_to(position, unit, (goal[0], goal[1]))

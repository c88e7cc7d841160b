"""Playing a command: whose turn it is, what is legal, and when the match is over."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tuxarena.formats.tactics.units import WeaponType
from tuxarena.protocol.tactics import Command, Deploy, EndTurn, Fire, Step, Undo, Unit, Withdraw
from tuxarena.rules.tactics import deployment, movement, weapons
from tuxarena.rules.tactics.position import IllegalError, Position

LAST_ROUND = 200


def play(position: Position, command: Command) -> Position:
    """The position after the side to move has played a command. Raises IllegalError."""
    if position.over:
        raise IllegalError("the match is over")
    if position.deploying:
        return _play_deploying(position, command)
    if isinstance(command, Step):
        return movement.step(position, _own_unit(position, command.unit), command.direction)
    if isinstance(command, Fire):
        return _fire(position, _own_unit(position, command.unit), command)
    if isinstance(command, Undo):
        return movement.undo(position)
    if isinstance(command, EndTurn):
        return _next_turn(position)
    raise IllegalError("deployment is over")


def after(position: Position, commands: Iterable[Command]) -> Position:
    """The position after several commands. Raises IllegalError."""
    for command in commands:
        position = play(position, command)
    return position


def legal_commands(position: Position) -> list[Command]:
    """Everything that the side to move may play."""
    if position.over:
        return []
    if position.deploying:
        free, placed = deployment.free_starts(position), position.units_of(position.turn)
        return [
            *(Deploy(kind, cell) for cell in free for kind in position.offer),
            *(Withdraw(unit.id) for unit in placed),
            *([EndTurn()] if placed else []),
        ]
    return [
        *(command for unit in position.ready for command in _commands_for(position, unit)),
        *([Undo()] if position.run else []),
        EndTurn(),
    ]


def rest(unit: Unit) -> Fire:
    """The command that finishes a unit's turn with no action."""
    return Fire(unit.id, len(unit.weapons) - 1)


def _commands_for(position: Position, unit: Unit) -> Iterator[Command]:
    yield from movement.open_steps(position, unit)
    for number, weapon in enumerate(unit.weapons):
        if weapon.type is WeaponType.NO_ACTION and unit.size >= weapon.min_size:
            yield Fire(unit.id, number)
        for cell in weapons.targets(position, unit, weapon):
            yield Fire(unit.id, number, cell)


def _play_deploying(position: Position, command: Command) -> Position:
    if isinstance(command, Deploy):
        return deployment.deploy(position, command.kind, command.at)
    if isinstance(command, Withdraw):
        return deployment.withdraw(position, _own_unit(position, command.unit))
    if isinstance(command, EndTurn):
        return deployment.end_deployment(position)
    raise IllegalError("units are still being deployed")


def _own_unit(position: Position, id: int) -> Unit:
    unit = position.unit(id)
    if unit is None:
        raise IllegalError(f"there is no unit {id}")
    if unit.side != position.turn:
        raise IllegalError("that unit belongs to another side")
    if unit.finished:
        raise IllegalError("that unit has finished its turn")
    return unit


def _fire(position: Position, unit: Unit, command: Fire) -> Position:
    if not 0 <= command.weapon < len(unit.weapons):
        raise IllegalError(f"that unit's weapons are numbered from 0 to {len(unit.weapons) - 1}")
    position = weapons.fire(position, unit, unit.weapons[command.weapon], command.at)
    survivors = _survivors(position)
    if len(survivors) < 2:
        return _won_by(position, survivors)
    return position if position.ready else _next_turn(position)


def _survivors(position: Position) -> list[int]:
    return sorted({unit.side for unit in position.units})


def _won_by(position: Position, best: list[int]) -> Position:
    return replace(position, over=True, winner=best[0] if len(best) == 1 else None)


def _next_turn(position: Position) -> Position:
    units = [
        replace(unit, steps=0, finished=False) if unit.side == position.turn else unit
        for unit in position.units
    ]
    position = replace(position, units=tuple(units), run=None)
    survivors = _survivors(position)
    if position.turn < survivors[-1]:
        return replace(position, turn=next(side for side in survivors if side > position.turn))
    if position.round < LAST_ROUND:
        return replace(position, round=position.round + 1, turn=survivors[0])
    most = max(position.scores[side] for side in survivors)
    return _won_by(position, [side for side in survivors if position.scores[side] == most])

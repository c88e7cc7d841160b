"""The computer player: each unit walks towards the nearest enemy and hits the smallest in range."""

from collections.abc import Generator, Iterator

from tuxarena.formats.tactics.boards import Cell
from tuxarena.formats.tactics.units import Weapon, WeaponType
from tuxarena.protocol.tactics import Command, Deploy, EndTurn, Fire, Unit
from tuxarena.rules.tactics.areas import Area
from tuxarena.rules.tactics.deployment import free_starts
from tuxarena.rules.tactics.movement import Routes, steps_along
from tuxarena.rules.tactics.position import Position, distance
from tuxarena.rules.tactics.turns import after, rest

CELLS_AT_A_STRETCH = 2048
"""The search stops for breath after so many, which is a few milliseconds' work."""


def computer_turn(position: Position) -> list[Command]:
    """All that the computer would play for the side to move, to the end of its turn."""
    commands: list[Command] = []
    began = (position.round, position.turn)
    while not position.over and (position.round, position.turn) == began:
        move = computer_move(position)
        commands += move
        position = after(position, move)
    return commands


def computer_move(position: Position) -> list[Command]:
    """The computer's deployment, or the steps and the shot of its next unit."""
    return [command for command in deliberation(position) if command is not None]


def deliberation(position: Position) -> Iterator[Command | None]:
    """As `computer_move`, with a None wherever a long search can wait for other work."""
    if position.deploying:
        yield from (Deploy(position.offer[0], cell) for cell in free_starts(position))
        yield EndTurn()
        return
    unit = position.ready[0]
    weapon = strongest_hit(unit)
    enemies = position.enemies_of(unit.side)
    route = yield from _approach(position, unit, enemies, weapon.range if weapon else 1)
    head = [unit.head, *route[: unit.steps_left]][-1]
    yield from steps_along(unit, route)
    yield (weapon and _shot(unit, head, weapon, enemies)) or rest(unit)


def strongest_hit(unit: Unit) -> Weapon | None:
    """Of those that the unit can fire and survive."""
    hits = (
        weapon
        for weapon in unit.weapons
        if weapon.type is WeaponType.HIT and weapon.min_size <= unit.size > weapon.health_cost
    )
    return max(hits, key=lambda weapon: weapon.power, default=None)


def _approach(
    position: Position, unit: Unit, enemies: list[Unit], reach: int
) -> Generator[None, None, list[Cell]]:
    near_enough = Area(position, (cell for enemy in enemies for cell in enemy.sectors))
    near_enough.widen(reach)
    while True:
        routes, reached = Routes(position, unit), Area(position)
        for searched, cell in enumerate(routes, 1):
            if cell in near_enough:
                return routes.to(cell)
            reached.add(cell)
            if searched % CELLS_AT_A_STRETCH == 0:
                yield
        # No enemy can be brought into range, so the second search settles for the least distance.
        near_enough.widen_to(reached)


def _shot(unit: Unit, head: Cell, weapon: Weapon, enemies: list[Unit]) -> Fire | None:
    for enemy in sorted(enemies, key=lambda enemy: enemy.size):
        for cell in enemy.sectors:
            if distance(head, cell) <= weapon.range:
                return Fire(unit.id, unit.weapons.index(weapon), cell)
    return None

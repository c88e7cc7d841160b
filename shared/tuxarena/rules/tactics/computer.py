"""The computer player: each unit walks towards the nearest enemy and hits the smallest in range."""

from collections.abc import Generator, Iterable, Iterator
from itertools import accumulate

from tuxarena.formats.tactics import Cell, Weapon, WeaponType
from tuxarena.protocol.tactics import Command, Deploy, EndTurn, Fire, Unit
from tuxarena.rules.tactics.deployment import free_starts
from tuxarena.rules.tactics.movement import Routes, steps_along
from tuxarena.rules.tactics.position import Position, distance
from tuxarena.rules.tactics.turns import after, rest

FEW_SECTORS = 16
"""Up to so many, measuring to each one is quicker than mapping the whole board."""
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
    sectors = [cell for enemy in enemies for cell in enemy.sectors]
    mapped = (yield from _distances(position, sectors)) if len(sectors) > FEW_SECTORS else None
    routes = Routes(position, unit)
    goal, least = unit.head, position.width + position.height
    for searched, (x, y) in enumerate(routes, 1):
        away = (
            mapped[y - 1][x - 1] if mapped else min([abs(x - a) + abs(y - b) for a, b in sectors])
        )
        if away < least:
            goal, least = (x, y), away
        if away <= reach:
            break
        if searched % CELLS_AT_A_STRETCH == 0:
            yield
    return routes.to(goal)


def _distances(position: Position, sectors: list[Cell]) -> Generator[None, None, list[list[int]]]:
    """Every cell's distance from the nearest of the sectors, by row."""
    lines = [[position.width + position.height] * position.width for _ in position.rows]
    for x, y in sectors:
        lines[y - 1][x - 1] = 0
    for _ in ("columns", "rows"):
        crossing, lines = zip(*lines, strict=True), []
        for line in crossing:
            lines.append(_spread(line))
            if len(lines) * len(line) % CELLS_AT_A_STRETCH < len(line):
                yield
    return lines


def _spread(line: Iterable[int]) -> list[int]:
    for _ in ("forwards", "backwards"):
        line = list(accumulate(line, lambda behind, here: min(behind + 1, here)))[::-1]
    return list(line)


def _shot(unit: Unit, head: Cell, weapon: Weapon, enemies: list[Unit]) -> Fire | None:
    for enemy in sorted(enemies, key=lambda enemy: enemy.size):
        for cell in enemy.sectors:
            if distance(head, cell) <= weapon.range:
                return Fire(unit.id, unit.weapons.index(weapon), cell)
    return None

"""The strongest built-in bot. It drafts a few whole turns, and plays out the replies to each."""

from collections.abc import Mapping
from typing import NamedTuple

from tuxarena.bots.tactics.bot import Bot
from tuxarena.bots.tactics.evaluation import Threats, balance, walking_distances, worth
from tuxarena.bots.tactics.moves import Move, shots, walks
from tuxarena.formats.tactics.boards import TILE, Cell
from tuxarena.protocol.tactics import Command, Deploy, EndTurn, Unit
from tuxarena.rules.tactics.computer import computer_turn
from tuxarena.rules.tactics.deployment import free_starts
from tuxarena.rules.tactics.position import Position
from tuxarena.rules.tactics.turns import after, play

CAUTIONS = (0.9, 0.5, 0.7, 0.15)
"""For each draft, how much of the worst that the enemy could do is expected to happen."""
MOST_MOVES_WEIGHED = 3000
"""The moves weighed in a turn, after which no further draft is begun. Counting them instead of
seconds keeps a seeded match the same on every machine."""
UNITS_PER_COUNT = 16
"""A move counts once for every so many units on the board, since each adds to its weighing."""
ADVANCE_WORTH = 0.12
"""The worth of a step towards the enemy, in the first round. It grows, so that no match stalls."""
ADVANCE_GROWTH = 0.1
BRIDGE_WORTH = 0.6
NOISE = 0.05
TURNS_AHEAD = 3
LOOKAHEAD_BUDGET = 30_000
"""Turns times units times cells, for playing out one draft. A large match is played out less."""


class TurnContext(NamedTuple):
    """What all the drafts of one turn have in common."""

    side: int
    threats: Threats
    distances: Mapping[Cell, int]
    """Each cell's distance from the enemy."""


class Tactician(Bot):
    """Weighs every weapon from every cell in reach against what the enemy could do next."""

    _weighed = 0

    def deploy(self, position: Position) -> list[Command]:
        """The better fighters, in some variety."""
        commands: list[Command] = []
        for cell in free_starts(position):
            options = (Deploy(kind, cell) for kind in position.offer)
            commands.append(max(options, key=lambda each: self._rate_unit(play(position, each))))
        return [*commands, EndTurn()]

    def _rate_unit(self, position: Position) -> float:
        return worth(position.units[-1]) * self.rng.uniform(0.85, 1)

    def plan(self, position: Position) -> tuple[Command, ...]:
        side = position.turn
        enemy = [cell for unit in position.enemies_of(side) for cell in unit.sectors]
        context = TurnContext(side, Threats(position, side), walking_distances(position, enemy))
        self._weighed = 0
        drafts = []
        for caution in CAUTIONS:
            if self._weighed < MOST_MOVES_WEIGHED:
                drafts.append(self._draft(position, context, caution))
        return max(drafts, key=lambda draft: self._outcome(draft.position, context)).commands

    def _draft(self, position: Position, context: TurnContext, caution: float) -> Move:
        units = position.ready
        self.rng.shuffle(units)
        commands: tuple[Command, ...] = ()
        for id in [unit.id for unit in units]:
            if unit := next((unit for unit in position.ready if unit.id == id), None):
                move = self._choose(position, unit, context, caution)
                commands, position = commands + move.commands, move.position
        return Move(commands, position)

    def _choose(self, position: Position, unit: Unit, context: TurnContext, caution: float) -> Move:
        pull = ADVANCE_WORTH * (1 + ADVANCE_GROWTH * position.round)
        rated = []
        for walk, walker in walks(position, unit):
            for shot in shots(walk.position, walker, context.distances):
                then = play(walk.position, shot)
                rating = (
                    balance(then, context.side)
                    - caution * context.threats.expected_loss(then)
                    - pull * context.distances[walker.head]
                    + BRIDGE_WORTH * _tiles_added(position, then)
                    + NOISE * self.rng.random()
                )
                rated.append((rating, Move((*walk.commands, shot), then)))
        self._weighed += len(rated) * max(1, len(position.units) // UNITS_PER_COUNT)
        return max(rated, key=lambda entry: entry[0])[1]

    def _outcome(self, position: Position, context: TurnContext) -> float:
        """The balance over the next few turns, if all sides play them as the computer would."""
        total = balance(position, context.side) - context.threats.expected_loss(position) / 2
        cost = max(len(position.units), 1) * position.width * position.height
        for _ in range(min(TURNS_AHEAD, LOOKAHEAD_BUDGET // cost)):
            position = after(position, computer_turn(position))
            total += balance(position, context.side)
        return total


def _tiles_added(before: Position, then: Position) -> int:
    if then.rows is before.rows:
        return 0
    return "".join(then.rows).count(TILE) - "".join(before.rows).count(TILE)

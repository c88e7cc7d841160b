"""The strongest built-in bot. It drafts a few whole turns, and plays out the replies to each."""

from collections.abc import Mapping
from typing import NamedTuple

from tuxarena.bots.tactics.bot import Bot
from tuxarena.bots.tactics.judgement import Threats, balance, marches, worth
from tuxarena.bots.tactics.moves import Move, shots, walks
from tuxarena.formats.tactics.boards import TILE, Cell
from tuxarena.protocol.tactics import Command, Deploy, EndTurn, Unit
from tuxarena.rules.tactics.computer import computer_turn
from tuxarena.rules.tactics.deployment import free_starts
from tuxarena.rules.tactics.position import Position
from tuxarena.rules.tactics.turns import after, play

CAUTIONS = (0.9, 0.5, 0.7, 0.15)
"""For each draft, how much of the worst that the enemy could do is expected to happen."""
EFFORT = 3000
"""The moves weighed in a turn, after which no further draft is begun. Counting them instead of
seconds keeps a seeded match the same on every machine."""
CROWD = 16
"""A move counts once for every so many units on the board, since each adds to its weighing."""
ADVANCE = 0.12
"""The worth of a step towards the enemy, in the first round. It grows, so that no match stalls."""
IMPATIENCE = 0.1
BRIDGE = 0.6
WHIM = 0.05
TURNS_AHEAD = 3
REPLY_EFFORT = 30_000
"""Turns times units times cells, for playing out one draft. A large match is played out less."""


class Outlook(NamedTuple):
    """What all the drafts of one turn have in common."""

    side: int
    threats: Threats
    far: Mapping[Cell, int]
    """Each cell's distance from the enemy."""


class Tactician(Bot):
    """Weighs every weapon from every cell in reach against what the enemy could do next."""

    _weighed = 0

    def deploy(self, position: Position) -> list[Command]:
        """The better fighters, in some variety."""
        commands: list[Command] = []
        for cell in free_starts(position):
            options = (Deploy(kind, cell) for kind in position.offer)
            commands.append(max(options, key=lambda each: self._promise(play(position, each))))
        return [*commands, EndTurn()]

    def _promise(self, position: Position) -> float:
        return worth(position.units[-1]) * self.rng.uniform(0.85, 1)

    def plan(self, position: Position) -> tuple[Command, ...]:
        side = position.turn
        enemy = [cell for unit in position.enemies_of(side) for cell in unit.sectors]
        outlook = Outlook(side, Threats(position, side), marches(position, enemy))
        self._weighed = 0
        drafts = []
        for caution in CAUTIONS:
            if self._weighed < EFFORT:
                drafts.append(self._draft(position, outlook, caution))
        return max(drafts, key=lambda draft: self._outcome(draft.position, outlook)).commands

    def _draft(self, position: Position, outlook: Outlook, caution: float) -> Move:
        units = position.ready
        self.rng.shuffle(units)
        commands: tuple[Command, ...] = ()
        for id in [unit.id for unit in units]:
            if unit := next((unit for unit in position.ready if unit.id == id), None):
                move = self._best_move(position, unit, outlook, caution)
                commands, position = commands + move.commands, move.position
        return Move(commands, position)

    def _best_move(self, position: Position, unit: Unit, outlook: Outlook, caution: float) -> Move:
        pull = ADVANCE * (1 + IMPATIENCE * position.round)
        rated = []
        for walk, walker in walks(position, unit):
            for shot in shots(walk.position, walker, outlook.far):
                then = play(walk.position, shot)
                rating = (
                    balance(then, outlook.side)
                    - caution * outlook.threats.expected_loss(then)
                    - pull * outlook.far[walker.head]
                    + BRIDGE * _tiles_added(position, then)
                    + WHIM * self.rng.random()
                )
                rated.append((rating, Move((*walk.commands, shot), then)))
        self._weighed += len(rated) * max(1, len(position.units) // CROWD)
        return max(rated, key=lambda entry: entry[0])[1]

    def _outcome(self, position: Position, outlook: Outlook) -> float:
        """The balance over the next few turns, if all sides play them as the computer would."""
        total = balance(position, outlook.side) - outlook.threats.expected_loss(position) / 2
        cost = max(len(position.units), 1) * position.width * position.height
        for _ in range(min(TURNS_AHEAD, REPLY_EFFORT // cost)):
            position = after(position, computer_turn(position))
            total += balance(position, outlook.side)
        return total


def _tiles_added(before: Position, then: Position) -> int:
    if then.rows is before.rows:
        return 0
    return "".join(then.rows).count(TILE) - "".join(before.rows).count(TILE)

"""The bots to measure a new one against."""

from tuxarena.bots.tactics.bot import Bot
from tuxarena.protocol.tactics import Command, Withdraw
from tuxarena.rules.tactics.computer import computer_move
from tuxarena.rules.tactics.position import Position
from tuxarena.rules.tactics.turns import legal_commands


class RandomCommands(Bot):
    """Plays any legal command."""

    def plan(self, position: Position) -> list[Command]:
        return [self.rng.choice(legal_commands(position))]

    def deploy(self, position: Position) -> list[Command]:
        placings = [each for each in legal_commands(position) if not isinstance(each, Withdraw)]
        return [self.rng.choice(placings)]


class Basic(Bot):
    """Plays exactly as the server's computer player does."""

    def plan(self, position: Position) -> list[Command]:
        return computer_move(position)

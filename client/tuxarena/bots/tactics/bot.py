"""The base of every tactics bot."""

from collections.abc import Iterable, Iterator

from tuxarena.bots.base import BaseBot, Decision
from tuxarena.bots.tactics.cells import play
from tuxarena.protocol.tactics import Command, EndTurn
from tuxarena.rules.tactics.computer import computer_move
from tuxarena.rules.tactics.position import Position
from tuxarena.views.tactics import View


class Bot(BaseBot[View]):
    """Override `plan`, and perhaps `deploy`. To answer every view yourself, override `act`."""

    game = "tactics"

    __commands: Iterator[Command] = iter(())
    __expected: Position | None = None
    __last: tuple[View, Command] | None = None

    def plan(self, position: Position) -> Iterable[Command]:
        """One or more commands for the side to move; none ends the turn.

        It is asked again if the turn is not over when they have been played.
        """
        raise NotImplementedError(f"{type(self).__name__} needs a method plan(self, position)")

    def deploy(self, position: Position) -> Iterable[Command]:
        """As `plan`, while units are being placed. By default, as the computer does."""
        return computer_move(position)

    def act(self, view: View) -> Decision:
        """Send the plan's next command. Raises IllegalError if the rules would refuse it."""
        if not view.my_turn:
            return None
        position = view.position
        # One command to a frame, so that a view that lags can never start a second plan.
        if self.__last is not None and self.__last[0].position == position:
            answered, sent = self.__last
            self.__last = view, sent
            return None if _only_seats_changed(answered, view) else sent
        command = next(self.__commands, None) if position == self.__expected else None
        if command is None:
            self.__commands = iter((self.deploy if position.deploying else self.plan)(position))
            command = next(self.__commands, EndTurn())
        self.__expected, self.__last = play(position, command), (view, command)
        if self.__expected.turn not in view.sides:
            self.__commands = iter(())  # A snapshot could not copy a generator that is left over.
        return command


def _only_seats_changed(before: View, now: View) -> bool:
    """If so, a command is still on its way. A refusal or a new connection may have lost it."""
    same_connection = now.position.kinds is before.position.kinds  # Each brings the level anew.
    return same_connection and now.seats != before.seats

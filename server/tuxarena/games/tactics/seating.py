"""Who plays each side."""

from collections.abc import Sequence
from dataclasses import dataclass

from tuxarena.formats.tactics.scripts import Side
from tuxarena.games.interface import Carried, Player, RefusedError
from tuxarena.names import find_name
from tuxarena.protocol.messages import LAST_PLAYER_ID, PlayerId, Score
from tuxarena.protocol.tactics import Seat


@dataclass(slots=True)
class Chair:
    side: Side
    local: bool
    """Whether a person may take it."""
    computer: bool
    holder: Player | None = None

    @property
    def player(self) -> PlayerId | None:
        return self.holder.id if self.holder else None

    @property
    def person(self) -> PlayerId | None:
        """Its holder, unless that is one of the server's bots."""
        return self.holder.id if self.holder and not self.holder.bot else None

    @property
    def free(self) -> bool:
        """Whether a person can take it now."""
        return self.local and self.person is None

    @property
    def empty(self) -> bool:
        return self.holder is None and not self.computer


class Sides:
    """People take the `local` seats in order, and those who find none free watch.

    The server's bots take the computer's seats first, and give up any other to a person.
    """

    def __init__(self, sides: Sequence[Side], open_seats: bool) -> None:
        self.chairs = [
            Chair(side, local=open_seats or not side.computer, computer=open_seats or side.computer)
            for side in sides
        ]
        self.present: dict[PlayerId, Player] = {}

    def join(self, player: Player) -> None:
        """Give a player the seats that they had in the last match, or else the first free one."""
        self.present[player.id] = player
        if player.bot:
            self._seat_bot(player)
            return
        held, taken = _listed(player.carried, "held"), _listed(player.carried, "taken")
        free = [n for n, chair in enumerate(self.chairs) if chair.free and n not in taken]
        empty = [number for number in free if self.chairs[number].empty]
        for number in [each for each in free if each in held] or (empty or free)[:1]:
            self.sit(player.id, number)
        for number in empty:
            if number in _listed(player.carried, "delegated") and self.chairs[number].empty:
                self.chairs[number].computer = True

    def leave(self, player: PlayerId) -> list[int]:
        """Hand a player's seats to the computer, and say which they were."""
        abandoned = self.held_by(player)
        for number in abandoned:
            self.delegate(player, number)
        del self.present[player]
        return abandoned

    def carried(self, player: PlayerId) -> Carried:
        chairs = list(enumerate(self.chairs))
        return {
            "held": self.held_by(player),
            "taken": [number for number, chair in chairs if chair.person not in (None, player)],
            "delegated": [number for number, chair in chairs if chair.computer and chair.local],
        }

    def sit(self, player: PlayerId, number: int) -> None:
        chair = self._chair(number)
        if not chair.free:
            raise RefusedError(
                "that seat is taken" if chair.local else "that is the computer's seat"
            )
        ousted, chair.holder, chair.computer = chair.holder, self.present[player], False
        if ousted:
            self._seat_bot(ousted)

    def delegate(self, player: PlayerId, number: int) -> None:
        chair = self._chair(number)
        if chair.computer:
            raise RefusedError("the computer plays that seat already")
        if chair.player not in (None, player):
            raise RefusedError("that seat is somebody else's")
        chair.holder, chair.computer = None, True

    def held_by(self, player: PlayerId) -> list[int]:
        return [number for number, chair in enumerate(self.chairs) if chair.player == player]

    def people(self) -> set[PlayerId]:
        """Those who hold a seat."""
        return {chair.person for chair in self.chairs if chair.person is not None}

    def names(self) -> list[str]:
        """Each side's name: the script's, or else its player's. No two are the same."""
        names: list[str] = []
        for number, chair in enumerate(self.chairs, 1):
            stand_in = "Computer" if chair.computer else f"Seat {number}"
            name = chair.side.name or (chair.holder.name if chair.holder else stand_in)
            while find_name(name, names) is not None:
                name = f"{name} {number}"
            names.append(name)
        return names

    def seats(self) -> list[Seat]:
        return [
            Seat(name, each.side.colour, each.local, each.player, each.computer)
            for name, each in zip(self.names(), self.chairs, strict=True)
        ]

    def scores(self, credits: Sequence[int]) -> list[Score]:
        """A player's first seat goes by their id, and every other by one that no player has."""
        scores: dict[int, Score] = {}
        for number, seat in enumerate(self.seats()):
            spare = LAST_PLAYER_ID + 1 + number
            id = spare if seat.player is None or seat.player in scores else seat.player
            scores[id] = Score(id, seat.name, credits[number])
        return list(scores.values())

    def _seat_bot(self, bot: Player) -> None:
        """From the last seat back, since people fill them from the first."""
        vacant = [chair for chair in reversed(self.chairs) if chair.holder is None]
        if chair := max(vacant, key=lambda chair: chair.side.computer, default=None):
            chair.holder, chair.computer = bot, False

    def _chair(self, number: int) -> Chair:
        if number >= len(self.chairs):
            raise RefusedError(f"the sides are numbered from 0 to {len(self.chairs) - 1}")
        return self.chairs[number]


def _listed(carried: Carried, key: str) -> list[object]:
    numbers = carried.get(key)
    return numbers if isinstance(numbers, list) else []

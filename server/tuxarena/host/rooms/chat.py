"""One room's chat: who may speak, how often, and the commands that can be typed in it."""

import re
from collections.abc import Callable, Mapping

from tuxarena.host.access.addresses import address_group
from tuxarena.host.access.rate_limits import TokenBucket
from tuxarena.host.rooms.seats import Seat
from tuxarena.host.rooms.votes import HOW_TO_VOTE, Voting
from tuxarena.names import plainly_spelt
from tuxarena.protocol.messages import Say, Vote
from tuxarena.text import quoted

CHAT_BURST = 10
COMMAND = re.compile(r"/[^\W\d_]\S*")
HELP = f"Everybody in the room sees a line, unless it starts with a slash. {HOW_TO_VOTE}"


class RoomChat:
    def __init__(
        self,
        voting: Voting,
        say: Callable[[Seat, Say], None],
        per_minute: int,
        game_commands: Callable[[], Mapping[str, str]],
    ) -> None:
        self._game_commands = game_commands
        self._voting = voting
        self._say = say
        self._per_minute = per_minute
        self._muted_addresses: set[str] = set()

    def seated(self, seat: Seat) -> None:
        seat.chat = TokenBucket(CHAT_BURST, self._per_minute)
        seat.muted = not seat.bot and address_group(seat.address) in self._muted_addresses

    def mute(self, seat: Seat, muted: bool) -> None:
        """It holds also for whoever joins from that address later."""
        seat.muted = muted
        change = self._muted_addresses.add if muted else self._muted_addresses.discard
        change(address_group(seat.address))

    def allows(self, seat: Seat) -> bool:
        """Whether a seat may speak or vote just now. If not, it is told why."""
        if seat.muted:
            seat.refuse("you are muted")
        elif seat.chat and not seat.chat.spend():
            seat.refuse("you are chatting too fast; wait a moment")
        else:
            return True
        return False

    def hear(self, seat: Seat, message: Say | Vote) -> None:
        if isinstance(message, Vote):
            self._voting.cast(seat, message)
            return
        first, kind, subject, *_ = [*plainly_spelt(message.text).split(maxsplit=2), "", "", ""]
        command, kind = first.casefold(), kind.casefold()
        if not COMMAND.fullmatch(command):
            self._say(seat, message)
        elif command == "/vote":
            known = kind in Vote.__struct_fields__
            self._voting.cast(seat, Vote(**{kind: subject}) if known else Vote())
        elif command == "/help":
            seat.tell(" ".join([HELP, *self._game_commands().values()]))
        elif command in self._game_commands():
            self._say(seat, message)
        else:
            seat.refuse(f"there is no command {quoted(first)}, so nobody saw that line; try /help")

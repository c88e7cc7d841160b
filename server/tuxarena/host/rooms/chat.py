"""One room's chat: who may speak, how often, and the commands that can be typed in it."""

import re
from collections.abc import Callable, Mapping

from tuxarena.host.access.addresses import address_group
from tuxarena.host.access.rate_limits import TokenBucket
from tuxarena.host.rooms.seats import Seat
from tuxarena.host.rooms.services import Services
from tuxarena.host.rooms.specs import RoomSpec
from tuxarena.host.rooms.votes import Voting
from tuxarena.matches.chat_commands import split_command
from tuxarena.names import plainly_spelt
from tuxarena.protocol.messages import Say, Vote
from tuxarena.text import printable, quoted

CHAT_BURST = 10
COMMAND = re.compile(r"/[^\W\d_]\S*")
HELP = "Everybody in the room sees a line, unless it starts with a slash."


class RoomChat:
    def __init__(
        self,
        voting: Voting,
        say: Callable[[Seat, Say], None],
        spec: RoomSpec,
        services: Services,
        game_commands: Callable[[], Mapping[str, str]],
    ) -> None:
        self._game_commands = game_commands
        self._voting = voting
        self._say = say
        self._spec = spec
        self._services = services
        self._muted_addresses: set[str] = set()

    def seated(self, seat: Seat) -> None:
        self.limit(seat)
        seat.muted = not seat.bot and address_group(seat.address) in self._muted_addresses
        own, general = self._spec.config.welcome, self._services.config.welcome
        for line in ((general if own is None else own) or "").splitlines():
            if line.strip():
                seat.tell(printable(line.strip()))

    def limit(self, seat: Seat) -> None:
        seat.chat = TokenBucket(CHAT_BURST, self._services.config.chat_per_minute)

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
        command, text = split_command(message.text)
        if not COMMAND.fullmatch(command):
            self._say(seat, message)
        elif command == "/vote":
            kind, subject = split_command(text)
            known = kind in Vote.__struct_fields__
            self._voting.cast(seat, Vote(**{kind: plainly_spelt(subject)}) if known else Vote())
        elif command == "/help":
            seat.tell(
                " ".join(
                    [HELP, f"To vote, say {self._voting.usage}", *self._game_commands().values()]
                )
            )
        elif command in self._game_commands():
            self._say(seat, message)
        else:
            seat.refuse(
                f"there is no command {quoted(command)}, so nobody saw that line; try /help"
            )

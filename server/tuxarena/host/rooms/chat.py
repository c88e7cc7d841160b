"""One room's chat: who may speak, how often, and the commands that can be typed in it."""

import re
from collections.abc import Callable, Mapping

from tuxarena.host.access.rate_limits import TokenBucket
from tuxarena.host.community.authority import terms_of
from tuxarena.host.community.identities import CODE
from tuxarena.host.rooms.memory import RoomMemory
from tuxarena.host.rooms.seats import Seat
from tuxarena.host.rooms.services import Services
from tuxarena.host.rooms.specs import RoomSpec
from tuxarena.host.rooms.votes import Voting
from tuxarena.matches.chat_commands import split_command
from tuxarena.names import plainly_spelt
from tuxarena.protocol.community import ListModeration, ListStandings
from tuxarena.protocol.messages import ListMaps, Say, Vote
from tuxarena.text import printable, quoted

CHAT_BURST = 10
COMMAND = re.compile(r"/[^\W\d_]\S*")
HELP = (
    "Everybody in the room sees what you type, unless it starts with a slash. "
    "/standings shows who leads, and /code lets you be the same player on another device."
)
NO_MODERATOR = "only a moderator can do that"


class RoomChat:
    def __init__(
        self,
        room_name: str,
        voting: Voting,
        memory: RoomMemory,
        say: Callable[[Seat, Say], None],
        spec: RoomSpec,
        services: Services,
        game_commands: Callable[[], Mapping[str, str]],
    ) -> None:
        self._room_name = room_name
        self._game_commands = game_commands
        self._voting = voting
        self._memory = memory
        self._say = say
        self._spec = spec
        self._services = services
        self._private = {
            "/help": self._help,
            "/standings": memory.tell_standings,
            "/code": memory.use_code,
        }
        """The commands that nobody else hears of, which a muted player can use too."""

    def seated(self, seat: Seat) -> None:
        self.limit(seat)
        own, general = self._spec.config.welcome, self._services.config.welcome
        for line in ((general if own is None else own) or "").splitlines():
            if line.strip():
                seat.tell(printable(line.strip()))

    def limit(self, seat: Seat) -> None:
        seat.chat = TokenBucket(CHAT_BURST, self._services.config.chat_per_minute)

    def allows(self, seat: Seat) -> bool:
        """Whether a seat is within its rate of lines and votes. If not, it is told so."""
        if seat.chat and not seat.chat.spend():
            seat.refuse("you are chatting too fast; wait a moment")
            return False
        return True

    def answer(self, seat: Seat, request: ListMaps | ListStandings | ListModeration) -> None:
        if not seat.lists.spend():
            seat.refuse("you ask for lists too often; wait a moment")
        elif isinstance(request, ListMaps):
            self._voting.list_maps(seat)
        elif isinstance(request, ListStandings):
            self._memory.send_standings(seat)
        elif seat.moderator:
            self._services.moderators.send_choices(self._room_name, seat)
        else:
            seat.refuse(NO_MODERATOR)

    def hear(self, seat: Seat, message: Say | Vote) -> None:
        command, text = split_command(message.text) if isinstance(message, Say) else ("", "")
        if command in self._private:
            self._private[command](seat, text)
        elif seat.muted:
            mute = self._services.community.authority.against("mute", seat.identity, seat.name)
            seat.refuse(f"you are muted{terms_of(mute) if mute else ''}")
        elif isinstance(message, Vote):
            self._voting.cast(seat, message)
        elif CODE.search(message.text):
            seat.refuse("that looks like a secret code, so nobody saw it; say /code and the code")
        elif COMMAND.fullmatch(command):
            self._command(seat, message, command, text)
        else:
            self._say(seat, message)

    def _command(self, seat: Seat, line: Say, command: str, text: str) -> None:
        moderators = self._services.moderators
        if command == "/vote":
            kind, subject = split_command(text)
            known = kind in Vote.__struct_fields__
            self._voting.cast(seat, Vote(**{kind: plainly_spelt(subject)}) if known else Vote())
        elif command in moderators.commands and seat.moderator:
            moderators.obey(self._room_name, seat, command, text)
        elif command in self._game_commands():
            self._say(seat, line)
        elif command in moderators.commands:
            seat.refuse(NO_MODERATOR)
        else:
            seat.refuse(
                f"there is no command {quoted(command)}, so nobody saw that line; try /help"
            )

    def _help(self, seat: Seat, _: str) -> None:
        voting = f"To vote, say {self._voting.usage}"
        seat.tell(" ".join([HELP, voting, *self._game_commands().values()]))
        if seat.moderator:
            seat.tell(self._services.moderators.help)

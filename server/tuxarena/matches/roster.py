"""Who is in a match, and the messages waiting for each."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tuxarena.matches.calls import Owner
from tuxarena.matches.inputs import InputQueue
from tuxarena.names import first_free_name, numbered_names
from tuxarena.protocol.codec import encode
from tuxarena.protocol.messages import LAST_PLAYER_ID, Message, PlayerId, Watch

RESERVED_NAME = "server"


class EncodedMessage(NamedTuple):
    """A message that must arrive, encoded once for all who get it."""

    type: str
    data: bytes

    @classmethod
    def of(cls, message: Message) -> "EncodedMessage":
        return cls(str(message.__struct_config__.tag), encode(message))


@dataclass(slots=True)
class Member:
    """A player or a spectator."""

    id: PlayerId
    name: str
    character: str | None
    spectator: bool
    bot: bool
    owner: Owner | None = None
    inputs: InputQueue | None = None
    watch: Watch = field(default_factory=Watch)
    outbox: list[EncodedMessage] = field(default_factory=list)
    seen_revision: int | None = None


class Roster:
    def __init__(self) -> None:
        self.members: dict[PlayerId, Member] = {}
        self.players: dict[PlayerId, Member] = {}
        """The members who are not spectators."""
        self._last_id = 0

    def __iter__(self) -> Iterator[Member]:
        return iter(self.members.values())

    def __getitem__(self, member: PlayerId) -> Member:
        return self.members[member]

    def add(self, name: str, character: str | None, spectator: bool, bot: bool) -> Member:
        member = Member(self._fresh_id(), self._unique(name.strip()), character, spectator, bot)
        self.members[member.id] = member
        if not spectator:
            self.players[member.id] = member
        return member

    def remove(self, member: PlayerId) -> Member:
        self.players.pop(member, None)
        return self.members.pop(member)

    def post(self, message: EncodedMessage, to: PlayerId | None = None) -> None:
        """Hand a message to one member, who may have left, or to all."""
        if to is None:
            for member in self:
                member.outbox.append(message)
        elif to in self.members:
            self.members[to].outbox.append(message)

    def _fresh_id(self) -> PlayerId:
        while True:
            self._last_id = self._last_id % LAST_PLAYER_ID + 1
            if self._last_id not in self.members:
                return self._last_id

    def _unique(self, name: str) -> str:
        taken = [RESERVED_NAME, *(member.name for member in self)]
        unique = first_free_name(numbered_names(name), taken)
        assert unique is not None
        return unique

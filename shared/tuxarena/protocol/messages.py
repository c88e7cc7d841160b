"""The messages that every game shares. Each game adds its own in a module beside this one."""

from dataclasses import dataclass
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct

from tuxarena.names import LONGEST_NAME as LONGEST_NAME
from tuxarena.text import UNPRINTABLE

PROTOCOL = 1
DEFAULT_PORT = 8390
LONGEST_CHAT = 200
LAST_PLAYER_ID = 4095
"""Players have ids from 1 to this, so that a game can number other things from here on."""

PlayerId = int
Word = Annotated[str, Meta(max_length=256)]
Coordinate = Annotated[float, Meta(ge=-1e9, le=1e9)]
PingId = int | Annotated[float, Meta(ge=-1e300, le=1e300)]
Flag = bool | Literal[0, 1]


class Message(Struct, tag_field="type", frozen=True):
    """One WebSocket message. Its tag is its `type` on the wire."""


class _KeyedMessage(Message, frozen=True):
    """Has a player's `key`, which must reach no log or traceback."""

    def __repr__(self) -> str:
        names = (name for name in self.__struct_fields__ if name != "key")
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in names)
        return f"{type(self).__name__}({fields})"


def _require_printable(what: str, text: str) -> None:
    if UNPRINTABLE.search(text):
        raise ValueError(f"{what} may not hold control, line-break or direction characters")
    if not text.strip():
        raise ValueError(f"{what} may not be blank")


class Hello(_KeyedMessage, tag="hello", frozen=True, omit_defaults=True):
    """A client's first message."""

    protocol: int
    name: Annotated[str, Meta(max_length=LONGEST_NAME)]
    character: Word | None = None
    password: Word | None = None
    spectate: Flag = False
    resume: Word | None = None
    bot_token: Word | None = None
    """Marks the seat of a bot that the server itself started."""
    key: Word | None = None
    """The secret from an earlier `welcome`, by which the server knows this player."""
    bot: Flag = False
    """A program plays, and the standings are to say so."""

    def __post_init__(self) -> None:
        _require_printable("a name", self.name)


class Say(Message, tag="chat", frozen=True):
    """A line of chat, for everybody in the room."""

    text: Annotated[str, Meta(max_length=LONGEST_CHAT)]

    def __post_init__(self) -> None:
        _require_printable("a chat line", self.text)


class Watch(Message, tag="watch", frozen=True, omit_defaults=True):
    """Where a spectator looks: over a player's shoulder, or else at a point of the map."""

    player: PlayerId | None = None
    at: tuple[Coordinate, Coordinate] | None = None
    whole: Flag = False
    """To be sent all of the map, and not only what is around there."""


class Vote(Message, tag="vote", frozen=True, omit_defaults=True):
    """A vote for the next map, for a game type, or for removing the player of that name."""

    map: Word | None = None
    kick: Word | None = None
    gametype: Word | None = None


class Ping(Message, tag="ping", frozen=True):
    """Asks for a `pong`, since a web page cannot send the pings of WebSocket itself."""

    id: PingId


class ListMaps(Message, tag="maps", frozen=True):
    """Asks which maps and game types can be voted for."""


class HeldInput(Message, tag="input", frozen=True, omit_defaults=True):
    """What a player is pressing. A game with such input adds its fields, each None if left out."""

    seq: Annotated[int, Meta(ge=0)] | None = None

    def after(self, earlier: Self) -> Self:
        """This input, with each field that it leaves out taken from the one before."""
        raise NotImplementedError

    def keeping_presses_of(self, dropped: Self) -> Self:
        """This input, plus any button press that would be lost with the one before."""
        raise NotImplementedError


class Welcome(_KeyedMessage, tag="welcome", frozen=True):
    """The answer to a good `hello`."""

    protocol: int
    you: PlayerId
    name: str
    room: str
    game: str
    tick_rate: Annotated[int, Meta(ge=1)]
    resume: str
    spectator: bool = False
    key: Word | None = None
    """Release 0.1 gives none, and nor does a game that is played without a server."""


class LevelStart(Message, tag="level", frozen=True):
    """Sent on joining and on each change of level. Each game adds its fields."""

    map: str
    mode: str
    pack: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
    entry: str
    """The map's name inside the pack."""


class State(Message, tag="state", frozen=True, kw_only=True):
    """All that one player can see. Each game adds its fields, and `entities` if it has rows."""

    tick: int
    ack: int
    paused: bool = False


class Notice(Message, tag="notice", frozen=True):
    """Something that the map, the objective or the server says."""

    text: str
    kind: str = "game"
    """`game`, `objective` or `server`."""


class Chat(Message, tag="chat", frozen=True, omit_defaults=True):
    """Something that a player said."""

    name: str
    text: str
    team: str | None = None
    """The team to which alone it was said."""


class Kill(Message, tag="kill", frozen=True):
    """A player killed or was killed. With no killer, the map did it."""

    killer: str | None
    victim: str
    weapon: str | None
    text: str = ""
    """The obituary."""
    killer_id: int | None = None
    victim_id: int | None = None


class Score(Struct, frozen=True, omit_defaults=True):
    id: PlayerId
    name: str
    score: int
    team: str | None = None
    colour: str | None = None
    """As `#rrggbb`."""
    kills: int | None = None
    deaths: int | None = None


class TeamScore(Struct, frozen=True):
    name: str
    score: int
    colour: str


class Scores(Message, tag="scores", frozen=True, omit_defaults=True):
    """Every player, the best first. Sent on joining and whenever it changes."""

    scores: tuple[Score, ...]
    teams: tuple[TeamScore, ...] = ()


class Result(Message, tag="result", frozen=True, omit_defaults=True):
    """The game is decided. A tie or a co-operative game has no winner."""

    winner: str | None
    reason: str
    scores: tuple[Score, ...]
    teams: tuple[TeamScore, ...] = ()
    next_map: str | None = None
    """What follows, unless a vote chooses another."""
    maps: tuple[str, ...] = ()
    """The room's rotation, to offer for that vote."""


class Pong(Message, tag="pong", frozen=True):
    """The answer to the `ping` with this id."""

    id: PingId


class MapList(Message, tag="maps", frozen=True, omit_defaults=True):
    """What can be voted for, which is nothing if the room has no voting."""

    maps: tuple[str, ...]
    gametypes: tuple[str, ...] = ()


class Redirect(_KeyedMessage, tag="redirect", frozen=True, omit_defaults=True):
    """The room is on another node."""

    url: str
    key: Word | None = None
    """For a client that had none, so that it has the same one on both nodes."""


class Error(Message, tag="error", frozen=True):
    """A refusal, or the reason why the connection is about to end."""

    code: str
    message: str


@dataclass(frozen=True, slots=True)
class Dialect:
    """One game's own messages. Each `protocol.<game>` has one, called DIALECT."""

    level: type[LevelStart]
    state: type[State]
    idle: HeldInput | None = None
    """The input of a player who presses nothing, in a game with held input."""
    commands: tuple[type[Message], ...] = ()
    """What else a client may send: each is applied once, or refused."""
    news: tuple[type[Message], ...] = ()
    """What else the server sends: none is ever dropped."""

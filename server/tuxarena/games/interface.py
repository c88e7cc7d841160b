"""What a match needs of a game.

A game is one level. It has no `await`, file, clock or global, and the order of a set decides
nothing, so a level, a seed and the calls made on it are enough to play it again.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from tuxarena.catalog import part
from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import Level
from tuxarena.formats.problems import DataError
from tuxarena.protocol.messages import Message, PlayerId, Score, TeamScore

RESULT_SECONDS = 8

Carried = Mapping[str, Any]
"""What a player takes to the next level: plain values that JSON can hold."""


class GameTypeSpec(Struct, frozen=True):
    """Which game type is played, in plain values that a recording can hold."""

    name: str
    options: dict[str, Any] = {}
    """Those that the host has set."""
    sha256: str = ""
    """Of its file. A built-in type has none."""


class GameTypeChoice(NamedTuple):
    """A game type that has been loaded, and what it asks of the levels."""

    spec: GameTypeSpec
    mode: str
    default_map: str | None
    prepare: Callable[[Level[Any]], Level[Any]]
    defaults: Mapping[str, Any]
    """Of every option that it has."""


class GameTypeError(DataError):
    """A mistake in a game type's code."""


class Start(Struct, frozen=True):
    """How one player of xtux starts, in place of what the game type would choose."""

    at: tuple[float, float] | None = None
    """Of the match's first life, as is the heading."""
    heading: float | None = None
    weapons: dict[str, int | None] | None = None
    """Of every life, each with its rounds, or None for those of a pickup. The first is in hand."""


class Settings(Struct, frozen=True):
    """The host's choices. A game ignores those that mean nothing to it, and 0 means no limit."""

    tick_rate: Annotated[int, Meta(ge=1)] = 30
    time_limit_seconds: float = 0
    score_limit: int = 0
    turn_seconds: float = 0
    friendly_fire: bool = True
    in_rotation: bool = False
    """The host has a list of maps to take turns, so a competitive map's own exits do nothing."""
    open_seats: bool = False
    """Those who join may take the seats that the map gives to the computer."""
    gametype: GameTypeSpec | None = None
    """A level in another mode than this type's is played as its own mode has it."""
    fair_rounds: bool = False
    """Safe spawns, and no fighting after the result. The recordings of release 0.1 have it off."""
    warming_up: bool = False
    first_tick: int = 0
    """The match's tick when the level starts. The match itself sets this and `warming_up`."""
    starts: dict[PlayerId, Start] = {}


@dataclass(frozen=True, slots=True)
class Player:
    id: PlayerId
    name: str
    character: str | None = None
    carried: Carried = field(default_factory=dict)
    bot: bool = False
    """One of the server's own, which gives way to people."""


@dataclass(frozen=True, slots=True)
class Verdict:
    winner: str | None
    reason: str
    shown_seconds: float = RESULT_SECONDS


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a level ended."""

    next_map: str | None = None
    """A name in the data. None is the next of the rotation, or else the same map again."""
    verdict: Verdict | None = None
    """Present if this decides the game."""
    completed: bool = False
    """A step in a campaign, which is decided when such a step leads to a level already played."""
    title: str | None = None
    """The level's, if the players are to get a summary of it."""
    closing_words: str = ""
    """For the result, should this step turn out to end the campaign."""
    order: tuple[str, ...] | None = None
    """In a race, the names of those who finished, the first first."""


class Sight(Struct, frozen=True, gc=False):
    """What one viewer is sent."""

    fields: Mapping[str, object]
    """The game's fields of `state`."""
    rows: Sequence[bytes] | None = None
    """`state.entities`, in a game that has them. Each is encoded once a tick, for all viewers."""
    shared: bool = False
    """Whether several viewers get this same object, which then need be encoded only once."""


class Post(NamedTuple):
    message: Message
    to: PlayerId | None = None
    """None is everybody."""


class RefusedError(TuxarenaError):
    """A command that the rules do not allow. It has changed nothing."""


class Game(ABC):
    """The rules and the state of one level, which a match steps and asks what each player sees."""

    def __init__(self) -> None:
        self.outcome: Outcome | None = None
        """Set once the level is over. It goes on being stepped until the next one is ready."""
        self.revision = 0
        """Rises whenever somebody's sight may have changed. No rise, no frame."""
        self.posts: list[Post] = []
        """Messages that must arrive, in order. The match empties it."""

    @abstractmethod
    def join(self, player: Player) -> None:
        """Add a player, making the best of an unknown character or of unusable `carried`."""

    @abstractmethod
    def leave(self, player: PlayerId) -> None: ...

    @abstractmethod
    def command(self, player: PlayerId, command: Message) -> None:
        """Apply one of the dialect's commands, between ticks. Raises RefusedError."""

    @abstractmethod
    def step(self, held: Mapping[PlayerId, Any]) -> None:
        """Advance one tick. In a game with held input, `held` has every player's."""

    @abstractmethod
    def describe(self) -> Mapping[str, object]:
        """The game's fields of `level`, which only `change_limits` can alter."""

    @abstractmethod
    def sight(self, player: PlayerId) -> Sight:
        """What a player sees. Asking changes nothing."""

    @abstractmethod
    def overview(self, at: tuple[float, float] | None) -> Sight:
        """What a spectator sees who follows nobody and looks at a point, or has chosen none."""

    def unencoded_sight(self, player: PlayerId) -> dict[str, object] | None:
        """A player's sight as new fields, `entities` among them, if the game has that shortcut."""
        return None

    def widened(self, sight: Sight) -> Sight:
        """A spectator's sight with all of the map in it, in a game that leaves some out."""
        return sight

    @abstractmethod
    def scores(self) -> Sequence[Score]:
        """In any order."""

    @abstractmethod
    def checksum(self) -> int:
        """32 bits that depend on the whole state, and are the same in every process."""

    def teams(self) -> Sequence[TeamScore]:
        return ()

    def move(self, player: PlayerId, team: str) -> None:
        """Put a player on the team of that name, between ticks. Raises RefusedError."""
        raise RefusedError("this game has no teams")

    def chat_commands(self) -> Mapping[str, str]:
        """A sentence of help for each, by its name with the slash, in lower case."""
        return {}

    def hear(self, player: PlayerId, command: str, text: str) -> None:
        """Carry out one of `chat_commands`, between ticks. Raises RefusedError."""
        raise RefusedError("this game has no such command")

    def carried(self, player: PlayerId) -> Carried:
        return {}

    def change_limits(self, settings: Settings) -> bool:
        """Take up the score and time limits in mid-level, if it can. Tells whether one changed."""
        return False

    def play_on(self) -> None:
        """The next map could not be loaded: stay playable, and do not ask again at once."""
        self.outcome = None

    def close(self) -> None:  # noqa: B027
        """Free whatever the garbage collector cannot."""


@dataclass(frozen=True, slots=True)
class Ruleset:
    """How to start a game. Each `games.<game>` has one, called RULESET."""

    version: int
    """Raised by any change that could alter how a recorded match plays out."""
    start: Callable[[Level[Any], Settings, Random], Game]
    """May raise a TuxarenaError."""
    choose_gametype: Callable[[str | None, str, Mapping[str, object]], GameTypeChoice] | None = None
    """From a type's name or file, the mode whose type to take without one, and the options."""
    built_in_gametypes: Callable[[], Sequence[str]] = tuple


def ruleset_of(game: str) -> Ruleset:
    ruleset: Ruleset = part("games", game, "RULESET")
    return ruleset

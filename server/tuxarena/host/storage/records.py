"""What goes into the database and comes out of it. Times are seconds since 1970."""

from typing import Literal, NamedTuple

from msgspec import Struct

from tuxarena.errors import TuxarenaError
from tuxarena.protocol.messages import TeamScore

DAY_SECONDS = 24 * 3600
NAME_KEPT_SECONDS = 30 * DAY_SECONDS
NOT_STORED = -1
TONIGHT_SECONDS = 12 * 3600

KeyHash = str
Kind = Literal["ban", "mute"]
Period = Literal["tonight", "all"]


class UnavailableError(TuxarenaError):
    """The database is down, locked or damaged. The same request may work later."""


class UnusableError(UnavailableError):
    """The database is a newer release's, or another program's."""


class Visit(NamedTuple):
    """Somebody has taken a seat."""

    key: KeyHash
    came_back: bool
    """The key was in their `hello`."""
    name: str
    address: str
    bot: bool
    time: float
    private: bool = False
    """The room has a password."""


class Recognition(NamedTuple):
    """What the database says of somebody who wants a seat."""

    database: str
    """Tells this database from any other."""
    known_key: bool
    player: int | None
    """The one to whom the key belongs."""
    last_name: str
    name: str
    """The one that was asked for, with a number after it if it is reserved for another."""


class StoredPlayer(NamedTuple):
    id: int
    name: str
    claimed: bool
    """One of their keys has come back, so they are no longer known by their name alone."""
    address: str
    keys: frozenset[KeyHash]


class Sanction(Struct, frozen=True):
    """A ban or a mute of one player."""

    kind: Kind
    name: str
    keys: frozenset[KeyHash]
    address: str = ""
    """Where a ban also refuses unknown keys."""
    reason: str = ""
    given_by: str = ""
    """A moderator's name, or empty for the administrator."""
    until: float | None = None


class Authority(Struct, frozen=True):
    """The roles and the sanctions, as they stood at one revision of the database."""

    revision: int = NOT_STORED
    moderators: dict[KeyHash, str] = {}
    """The name that goes with each key."""
    sanctions: tuple[Sanction, ...] = ()


class Participant(NamedTuple):
    """One line of a round's scores."""

    name: str
    score: int
    team: str | None
    kills: int
    deaths: int
    place: int | None
    """0 for the winners, and None if the round has none."""
    bot: bool
    key: KeyHash | None
    seated: bool
    """False for a side that the game itself plays."""
    seat_name: str = ""
    """Who played, where `name` may be that which a tactics map gives their side."""


class PlayedRound(NamedTuple):
    token: str
    """Keeps a round from being stored twice, when it is not known whether a write worked."""
    room: str
    private: bool
    game: str
    map: str
    gametype: str
    winner: str | None
    teams: tuple[TeamScore, ...]
    participants: tuple[Participant, ...]
    seconds: float
    ended: float
    recording: str | None = None
    first_step: int = 0
    node: str | None = None
    """In a cluster, the URL of the server that has the recording."""


class Scope(NamedTuple):
    """Which rounds count: by default, those of every room while it had no password."""

    room: str = ""
    private: bool = False


class StoredScore(Struct, frozen=True):
    id: int | None
    name: str
    bot: bool
    score: int
    team: str | None
    kills: int
    deaths: int
    won: bool


class StoredRound(Struct, frozen=True):
    id: int
    room: str
    game: str
    map: str
    gametype: str
    winner: str | None
    seconds: float
    ended: float
    teams: tuple[TeamScore, ...]
    scores: tuple[StoredScore, ...]
    recording: str | None
    first_step: int
    node: str | None

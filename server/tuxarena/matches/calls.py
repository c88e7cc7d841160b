"""Everything that can be done to a match, as values that a recording can hold."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from tuxarena.formats.levels import Level
from tuxarena.games.interface import Settings
from tuxarena.protocol.messages import PlayerId


class MatchSetup(Struct, frozen=True):
    """What a match starts from, besides its first level."""

    seed: int = 0
    settings: Settings = Settings()
    rotation: tuple[str, ...] = ()
    min_players: Annotated[int, Meta(ge=0)] = 0
    """Until this many are in, play is a warm-up with no limits."""
    stowed: dict[str, dict[str, Any]] | None = None
    """What players carry, by name, in a campaign that is being saved."""
    resumed: bool = False
    """That campaign was saved on the first level."""
    began_on: str | None = None
    """The map with which that campaign began, so that a way back there completes it."""


class Owner(Struct, frozen=True, array_like=True):
    """Who a joiner is to a server's database, by which a campaign finds their saved inventory."""

    database: str
    player: int | None
    """None for a guest, who is known by name alone."""
    last_name: str


class Call(Struct, frozen=True, array_like=True):
    """The tags and the order of the fields are part of the recording format."""


class Join(Call, tag=1, frozen=True):
    name: str
    character: str | None
    spectator: bool
    bot: bool = False
    owner: Owner | None = None


class Leave(Call, tag=2, frozen=True):
    player: PlayerId


class Receive(Call, tag=3, frozen=True):
    player: PlayerId
    message: Any


class Disconnect(Call, tag=4, frozen=True):
    player: PlayerId


class Reconnect(Call, tag=5, frozen=True):
    player: PlayerId


class Announce(Call, tag=6, frozen=True):
    text: str
    to: PlayerId | None


class Pause(Call, tag=7, frozen=True):
    paused: bool


class Request(Call, tag=8, frozen=True):
    map: str
    mode: str
    now: bool
    voted: bool = False


class Load(Call, tag=9, frozen=True):
    pack: str
    entry: str
    mode: str

    @classmethod
    def of(cls, level: Level[Any]) -> "Load":
        return cls(level.pack.sha256, level.source.found.name, level.mode)


class FailToLoad(Call, tag=10, frozen=True):
    reason: str


class Configure(Call, tag=11, frozen=True):
    settings: Settings
    rotation: tuple[str, ...]
    min_players: int
    afresh: bool


class Move(Call, tag=12, frozen=True):
    player: PlayerId
    team: str


_AboutMembers = Join | Leave | Receive | Disconnect | Reconnect | Announce | Move
AnyCall = _AboutMembers | Pause | Request | Load | FailToLoad | Configure

"""The messages about what a server remembers: standings, and its moderators."""

from msgspec import Struct

from tuxarena.protocol.messages import Message, PlayerId


class ListStandings(Message, tag="standings", frozen=True):
    """Asks for the room's standings."""


class ListModeration(Message, tag="moderation", frozen=True):
    """A moderator asks what can be done in the room."""


class Standing(Struct, frozen=True, gc=False):
    rank: int
    """Counted from 1. Those who are level share one."""
    id: int
    """The player's number on this server, which is not their id in any room."""
    name: str
    bot: bool
    rounds: int
    wins: int
    kills: int
    deaths: int
    rating: float


class Standings(Message, tag="standings", frozen=True):
    """The best of the room, followed by the asker if they are not among them."""

    tonight: tuple[Standing, ...]
    all_time: tuple[Standing, ...]
    you: int | None = None
    """The asker's `id` in these lists."""


class Role(Message, tag="role", frozen=True):
    """Sent to a moderator on joining, and to whoever gains or loses the role."""

    moderator: bool


class ModeratedSeat(Struct, frozen=True):
    id: PlayerId
    name: str
    bot: bool
    spectator: bool
    muted: bool
    moderator: bool


class Moderation(Message, tag="moderation", frozen=True):
    """What a moderator's menu offers. The menu acts by sending chat commands."""

    seats: tuple[ModeratedSeat, ...]
    maps: tuple[str, ...]
    gametypes: tuple[str, ...]
    settings: dict[str, str]
    """Each key that `/set` takes, with its value as it would be typed."""

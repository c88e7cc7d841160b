"""A room, as a server lists it at /rooms and in its cluster's directory."""

from msgspec import Struct


class ListedMember(Struct, frozen=True):
    name: str
    bot: bool
    spectator: bool


class RoomListing(Struct, frozen=True, kw_only=True):
    name: str
    game: str
    map: str
    mode: str
    players: int = 0
    capacity: int
    url: str
    """Where to join it, which also tells whose it is."""
    bots: int = 0
    spectators: int = 0
    locked: bool = False
    """Whether it has a password. If so, it keeps its pack, entry and members to itself."""
    pack: str | None = None
    entry: str | None = None
    members: tuple[ListedMember, ...] = ()
    gametype: str | None = None
    """If the host has named one."""

    @property
    def has_seat(self) -> bool:
        return self.players - self.bots < self.capacity

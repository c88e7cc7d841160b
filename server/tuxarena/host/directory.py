"""Which node has which room."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from tuxarena.host.refusals import RefusalError


class Entry(Struct, frozen=True, kw_only=True):
    """A room, as /rooms lists it. Its `url` also tells whose it is."""

    name: str
    game: str
    map: str
    mode: str
    players: int = 0
    capacity: int
    url: str
    bots: int = 0
    spectators: int = 0
    locked: bool = False

    @property
    def has_seat(self) -> bool:
        return self.players - self.bots < self.capacity


class DirectoryDownError(RefusalError):
    def __init__(self) -> None:
        super().__init__("unavailable", "the cluster's directory is not answering; try again soon")


class Directory:
    """The directory of a node that stands alone, and so owns every name."""

    shared = False

    async def enrol(self) -> None:
        """Raises a TuxarenaError if it is set up wrongly, or a live node has this one's URL."""

    async def claim(self, entry: Entry) -> Entry:
        """Take a name if it is free, and give its owner's entry. Raises DirectoryDownError."""
        return entry

    async def renew(self, entries: Sequence[Entry]) -> Collection[str]:
        """Keep the entries alive, and name those that others own. Raises DirectoryDownError."""
        return ()

    async def release(self, entries: Sequence[Entry]) -> None:
        """Give names up now, if possible. Otherwise they expire."""

    async def find(self, name: str) -> Entry | None:
        """Raises DirectoryDownError."""
        return None

    async def entries(self) -> Sequence[Entry]:
        """Every node's rooms, or none while the directory is down."""
        return ()

    async def close(self) -> None:
        pass

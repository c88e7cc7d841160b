"""Which node has which room."""

from collections.abc import Collection, Sequence

from tuxarena.host.errors import RefusalError
from tuxarena.protocol.rooms import RoomListing


class DirectoryDownError(RefusalError):
    def __init__(self) -> None:
        super().__init__("unavailable", "the cluster's directory is not answering; try again soon")


class Directory:
    """The directory of a node that stands alone, and so owns every name."""

    shared = False

    async def register(self) -> None:
        """Raises a TuxarenaError if it is set up wrongly, or a live node has this one's URL."""

    async def claim(self, entry: RoomListing) -> RoomListing:
        """Take a name if it is free, and give its owner's entry. Raises DirectoryDownError."""
        return entry

    async def renew(self, entries: Sequence[RoomListing]) -> Collection[str]:
        """Keep the entries alive, and name those that others own. Raises DirectoryDownError."""
        return ()

    async def release(self, entries: Sequence[RoomListing]) -> None:
        """Give names up now, if possible. Otherwise they expire."""

    async def find(self, name: str) -> RoomListing | None:
        """Raises DirectoryDownError."""
        return None

    async def entries(self) -> Sequence[RoomListing]:
        """Every node's rooms, or none while the directory is down."""
        return ()

    async def close(self) -> None:
        pass

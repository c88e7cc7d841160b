"""What all the rooms of one server share."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from tuxarena.formats.levels import MapFile, PackedLevel
from tuxarena.host.community.community import Community
from tuxarena.host.config.model import Config
from tuxarena.host.limits import Timings
from tuxarena.host.net.stream import Traffic
from tuxarena.host.rooms.bots import BotLauncher
from tuxarena.host.rooms.seats import Seat
from tuxarena.host.storage.archive import Archive
from tuxarena.host.threads import ReadQueue

RECENT_LEVELS = 8


class ModeratorCommands(Protocol):
    """They reach beyond one room, so the server hands them in. Each answers the seat itself."""

    commands: tuple[str, ...]
    help: str

    def obey(self, room_name: str, seat: Seat, command: str, text: str) -> None: ...
    def send_choices(self, room_name: str, seat: Seat) -> None: ...


@dataclass(slots=True)
class Services:
    config: Config
    timings: Timings
    traffic: Traffic = field(default_factory=Traffic)
    archive: Archive | None = None
    bots: BotLauncher | None = None
    bots_url: str = ""
    """Where the server's own bots connect."""
    recent_levels: deque[PackedLevel] = field(default_factory=lambda: deque(maxlen=RECENT_LEVELS))
    """Those that rooms have moved on from, for clients that are still fetching them."""
    node_url: str | None = None
    """Where others reach this server, if it is one of a cluster."""
    on_reload: Callable[[MapFile], None] = lambda map: None
    """Is told of each map that `watch` has reloaded."""
    reads: ReadQueue = field(init=False)
    community: Community = field(init=False)
    moderators: ModeratorCommands = field(init=False)

    def __post_init__(self) -> None:
        self.reads = ReadQueue(self.timings)
        self.community = Community(self.config.database, self.timings)

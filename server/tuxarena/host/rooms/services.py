"""What all the rooms of one server share."""

from collections import deque
from dataclasses import dataclass, field

from tuxarena.formats.levels import PackedLevel
from tuxarena.host.config.model import Config
from tuxarena.host.limits import Timings
from tuxarena.host.net.stream import Traffic
from tuxarena.host.rooms.bots import BotLauncher
from tuxarena.host.storage.archive import Archive
from tuxarena.host.threads import ReadQueue

RECENT_LEVELS = 8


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
    reads: ReadQueue = field(init=False)

    def __post_init__(self) -> None:
        self.reads = ReadQueue(self.timings)

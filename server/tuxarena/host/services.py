"""What all the rooms of one server share."""

from collections import deque
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from tuxarena.formats.packs import Pack
from tuxarena.host.bots import BotSupply
from tuxarena.host.config import Config
from tuxarena.host.limits import Timings
from tuxarena.host.recordings import Archive
from tuxarena.host.transport import Traffic

RECENT_PACKS = 8


@dataclass(slots=True)
class Services:
    config: Config
    timings: Timings
    traffic: Traffic = field(default_factory=Traffic)
    archive: Archive | None = None
    bots: BotSupply | None = None
    bots_url: str = ""
    """Where the server's own bots connect."""
    recent_packs: deque[Pack] = field(default_factory=lambda: deque(maxlen=RECENT_PACKS))
    """Those that rooms have moved on from, for clients that are still fetching them."""
    reader: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1, "read"))
    """One thread, so that rooms which change level together neither crowd out a tick nor swell."""
    saver: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1, "save"))
    """One thread, so that saves reach the disk in order."""

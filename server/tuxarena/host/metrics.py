"""What /metrics tells."""

import asyncio
from collections.abc import Callable, Iterator, Mapping, Sequence

from prometheus_client import (
    CONTENT_TYPE_PLAIN_0_0_4,
    CollectorRegistry,
    Counter,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from tuxarena.host.community.store import Store
from tuxarena.host.net.stream import Traffic
from tuxarena.host.rooms.pacing import Pace
from tuxarena.protocol.rooms import RoomListing

CONTENT_TYPE = CONTENT_TYPE_PLAIN_0_0_4
TICK_BUCKETS_SECONDS = (0.0005, 0.001, 0.002, 0.004, 0.008, 0.016, 0.033, 0.066, 0.25, 1)


class Metrics(Collector):
    def __init__(
        self,
        traffic: Traffic,
        rooms: Callable[[], Sequence[RoomListing]],
        paces: Callable[[], Mapping[str, Pace]],
        sockets: Callable[[], int],
        store: Store,
    ) -> None:
        self._store = store
        self._paces = paces
        self._rooms = rooms
        self._sockets = sockets
        self._registry = registry = CollectorRegistry()
        self._traffic = traffic
        self.tick_seconds = Histogram(
            "tuxarena_tick_seconds",
            "Time taken by one tick of all the rooms.",
            buckets=TICK_BUCKETS_SECONDS,
            registry=registry,
        )
        self.late_ticks = Counter(
            "tuxarena_late_ticks", "Ticks begun after the next was due.", registry=registry
        )
        self.skipped_ticks = Counter(
            "tuxarena_skipped_ticks", "Ticks given up after a stall.", registry=registry
        )
        self.disconnects = Counter(
            "tuxarena_disconnects", "WebSockets that ended.", ["reason"], registry=registry
        )
        ProcessCollector(registry=registry)
        registry.register(self)

    def exposition(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        rooms, paces, traffic = self._rooms(), self._paces(), self._traffic
        for name, meaning, value in (
            ("rooms", "Rooms open on this node.", len(rooms)),
            ("slowed_rooms", "Rooms that run slow.", sum(pace.slowed for pace in paces.values())),
            ("players", "Seats taken, by people and bots.", sum(room.players for room in rooms)),
            ("bots", "Seats taken by the server's bots.", sum(room.bots for room in rooms)),
            ("spectators", "Spectators.", sum(room.spectators for room in rooms)),
            ("connections", "Open sockets.", self._sockets()),
            ("database_failing", "1 while it cannot be used.", bool(self._store.failure)),
            ("waiting_writes", "Changes that wait for the database.", self._store.waiting),
            ("tasks", "Tasks on the event loop.", len(asyncio.all_tasks())),
        ):
            yield GaugeMetricFamily(f"tuxarena_{name}", meaning, value)
        for name, meaning, value in (
            ("received_bytes", "Bytes from clients.", traffic.bytes_received),
            ("sent_bytes", "Bytes to clients.", traffic.bytes_sent),
            ("dropped_frames", "Frames skipped for clients that lag.", traffic.frames_dropped),
        ):
            yield CounterMetricFamily(f"tuxarena_{name}", meaning, value)
        skipped = CounterMetricFamily(
            "tuxarena_room_skipped_ticks", "Ticks that a slow room had to skip.", labels=["room"]
        )
        for room, pace in paces.items():
            if pace.skipped:
                skipped.add_metric([room], pace.skipped)
        yield skipped

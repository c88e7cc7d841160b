"""Building each digest and preview once, however many ask for it."""

import asyncio
from functools import partial
from time import monotonic

from tuxarena.formats.levels import PackedLevel
from tuxarena.host.limits import Timings
from tuxarena.host.logs import log
from tuxarena.host.threads import in_thread
from tuxarena.host.web.browser import BrowserClient, Product

AT_ONCE: dict[Product, int] = {"digest": 2, "preview": 1}
"""Each has its own queue, so that no player waits behind the pictures of a front page."""
MAX_KEPT_BYTES = 128 * 2**20
MAX_KEPT_BUILDS = 512

Key = tuple[Product, str]


class Builds:
    """Keeps the builds that were asked for last. One that failed is not tried again at once."""

    def __init__(self, client: BrowserClient, timings: Timings) -> None:
        self._client = client
        self._timings = timings
        self._turns = {product: asyncio.Semaphore(count) for product, count in AT_ONCE.items()}
        self._builds: dict[Key, asyncio.Task[bytes | None]] = {}
        self._retry_at: dict[Key, float] = {}

    def start(self, product: Product, level: PackedLevel) -> asyncio.Task[bytes | None]:
        """The task gives None if the build fails, and then the log has the reason."""
        key = product, level.path
        if key in self._retry_at and monotonic() > self._retry_at[key]:
            self._forget(key)
        build = self._builds.pop(key, None) or asyncio.create_task(self._build(product, level))
        self._builds[key] = build
        return build

    def close(self) -> None:
        for build in self._builds.values():
            build.cancel()

    async def _build(self, product: Product, level: PackedLevel) -> bytes | None:
        timings, built = self._timings, None
        async with self._turns[product]:
            try:
                work = partial(self._client.build, product, level, timings.build_seconds)
                built = await in_thread(work)
            except Exception as error:
                log.error("cannot build the %s of %s for browsers: %s", product, level.entry, error)
                self._retry_at[product, level.path] = monotonic() + timings.rebuild_seconds
        self._make_space(len(built or b""))
        return built

    def _make_space(self, needed_bytes: int) -> None:
        done = ((key, build) for key, build in self._builds.items() if build.done())
        sizes = {key: len(build.result() or b"") for key, build in done}
        excess_bytes = sum(sizes.values()) + needed_bytes - MAX_KEPT_BYTES
        for key, size in sizes.items():
            if excess_bytes > 0 or len(self._builds) > MAX_KEPT_BUILDS:
                excess_bytes -= size
                self._forget(key)

    def _forget(self, key: Key) -> None:
        del self._builds[key]
        self._retry_at.pop(key, None)

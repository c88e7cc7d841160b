"""A whole server: putting its parts together, keeping them going, and stopping them."""

import asyncio
import socket
import ssl
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from typing import Self

from tuxarena.errors import TuxarenaError
from tuxarena.extras import require_extra
from tuxarena.host.access.bans import Bans, StoredBans
from tuxarena.host.access.origins import Origins
from tuxarena.host.access.quotas import Quotas
from tuxarena.host.admin.endpoint import AdminEndpoint
from tuxarena.host.admin.moderators import Moderators
from tuxarena.host.cluster.directory import Directory
from tuxarena.host.config.model import Config, check_config, gametype_files
from tuxarena.host.errors import RefusalError
from tuxarena.host.handshake import Handshake
from tuxarena.host.limits import Timings
from tuxarena.host.live.config import LiveConfig
from tuxarena.host.logs import log
from tuxarena.host.metrics import Metrics
from tuxarena.host.net.http import HttpServer
from tuxarena.host.net.sockets import BACKLOG, lan_host, listen, url_of
from tuxarena.host.net.stream import Stream
from tuxarena.host.net.tls import Tls
from tuxarena.host.rooms.bots import BotLauncher
from tuxarena.host.rooms.lobby import SHUTDOWN, Lobby
from tuxarena.host.rooms.services import Services
from tuxarena.host.rooms.specs import make_specs
from tuxarena.host.router import Router
from tuxarena.host.storage.archive import Archive
from tuxarena.host.ticker import Ticker
from tuxarena.host.watchdog import watching_hooks
from tuxarena.host.web.app import WebApp
from tuxarena.host.web.browser import BrowserClient

FAREWELL_POLL_SECONDS = 0.01


class Server:
    """Checks all that it is given, and only then listens. It serves inside an `async with`."""

    def __init__(
        self,
        config: Config,
        *,
        admin_token: str | None = None,
        bots: BotLauncher | None = None,
        browser: BrowserClient | None = None,
        exit_when_empty: bool = False,
        timings: Timings | None = None,
        read_config: Callable[[], Config] | None = None,
    ) -> None:
        """`read_config` gives the config anew, for a reload."""
        check_config(config)
        if config.directory:
            require_extra("cluster", "redis", "a shared directory")
        self._timings = timings or Timings()
        self._watched_files: set[str] = set()
        with watching_hooks(gametype_files(config), self._timings.first_hook_seconds):
            specs = make_specs(config, self._timings)
        for spec in specs.values():
            if bots and spec.config.bot:
                bots.check(spec.config.bot, spec.level.game)
        self._bans = bans = StoredBans(Path(config.bans), self._timings) if config.bans else Bans()
        self._tls = Tls(config.certificate, config.key) if config.certificate else None
        self.services = Services(config, self._timings, archive=_archive(config), bots=bots)
        self._exit_when_empty = exit_when_empty

        self._socket = listen(config.host, config.port)
        name, self.port = self._socket.getsockname()[:2]
        bound, secure = ip_address(name), bool(self._tls)
        self.shared = bool(config.public_url) or not bound.is_loopback
        """Whether other machines can join."""
        self.url = url_of(config.host, self.port, secure)
        reachable = lan_host() if bound.is_unspecified else config.host
        public_url = config.public_url or url_of(reachable, self.port, secure)
        self.public_url = public_url.rstrip("/")

        self.lobby = lobby = Lobby(specs, self.services, self._directory(), self.public_url)
        self.metrics = Metrics(
            self.services.traffic,
            lobby.listings,
            lobby.paces,
            lambda: len(self.streams),
            self.services.community.store,
        )
        self._ticker = Ticker(lobby.tick, config.tick_rate, self.metrics)
        quotas = Quotas(config)
        origins = Origins(config, self.shared)
        self.live = LiveConfig(lobby, read_config, self._follow_config)
        self.services.moderators = Moderators(lobby, bans, self.live)
        self.services.node_url = self.public_url if config.directory else None
        self._web = WebApp(lobby, quotas, origins, self.metrics, self._healthy, browser)
        self._router = Router(
            quotas,
            origins,
            HttpServer(self._web, self._timings),
            Handshake(lobby, quotas, bans, self._ticker.wake),
            AdminEndpoint(lobby, bans, self.live, admin_token),
            self.metrics,
        )
        self._listeners: list[asyncio.Server] = []
        self._loops: list[asyncio.Task[None]] = []
        self._stopping = asyncio.Event()
        self._cleanup = ExitStack()

    @property
    def streams(self) -> set[Stream]:
        return self._router.streams

    def stop(self) -> None:
        self._stopping.set()

    async def until_stopped(self) -> None:
        """Wait for `stop`, or for a drain or the last player's leaving to empty the server."""
        await self._stopping.wait()
        for loop in self._loops:
            if loop.done():
                loop.result()

    async def __aenter__(self) -> Self:
        services, lobby = self.services, self.lobby
        community = services.community
        try:
            await community.open()
            await lobby.directory.register()
        except TuxarenaError:
            self._socket.close()
            community.store.close()
            raise
        self._cleanup.callback(community.store.close)
        self._cleanup.callback(asyncio.create_task(community.store.keep_writing()).cancel)
        self._watch_hooks(services.config)
        if services.bots:
            # A port of their own spares bots the TLS, the caps and the bans of the public one.
            private = listen("127.0.0.1", 0)
            services.bots_url = url_of(*private.getsockname())
            await self._accept(private, replace(self._router, for_bots=True), None)
        with suppress(RefusalError):  # The log has the reason, and the next who asks tries again.
            await lobby.reach(lobby.default_spec.name, lobby.default_spec)
        await self._accept(self._socket, self._router, self._tls.context if self._tls else None)
        for loop in (
            self._ticker.run,
            self._check_timeouts,
            self._renew,
            self._refresh_tls,
            self._enforce_bans,
            partial(community.follow, lobby.apply_authority),
            community.keep_tidy,
        ):
            self._loops.append(asyncio.create_task(loop()))
            self._loops[-1].add_done_callback(lambda _: self.stop())
        return self

    async def __aexit__(self, *_: object) -> None:
        """Raises a TuxarenaError if a save, a ban or a round is lost."""
        log.info("shutting down")
        for listener in self._listeners:
            listener.close()
        for loop in self._loops:
            loop.cancel()
        self._web.close()
        self.lobby.close_rooms()
        store = self.services.community.store
        seconds = self._timings.shutdown_seconds
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds), asyncio.TaskGroup() as tasks:
                tasks.create_task(self._close_sockets())
                tasks.create_task(self.lobby.finish())
                tasks.create_task(self.lobby.close_saves())
                tasks.create_task(self._bans.close())
                tasks.create_task(store.finish())
        self._cleanup.close()
        files = [*(save_file.file for save_file in self.lobby.save_files), *self._bans.files]
        unsaved = [str(file.path) for file in files if file.unsaved]
        if lost := ", ".join([*unsaved, str(store.name)] if store.unsaved else unsaved):
            raise TuxarenaError(f"the latest changes to {lost} could not be written, and are lost")

    def _follow_config(self, config: Config) -> None:
        self._router.quotas.configure(config)
        self._router.origins.configure(config)
        self._watch_hooks(config)

    def _watch_hooks(self, config: Config) -> None:
        files = gametype_files(config) - self._watched_files
        self._watched_files |= files
        self._cleanup.enter_context(watching_hooks(files, self._timings.hook_seconds))

    def _directory(self) -> Directory:
        if not self.services.config.directory:
            return Directory()
        from tuxarena.host.cluster.redis import SharedDirectory

        return SharedDirectory(self.services.config.directory, self.public_url, self._timings)

    async def _accept(
        self, listening: socket.socket, router: Router, tls: ssl.SSLContext | None
    ) -> None:
        timings, traffic = self._timings, self.services.traffic
        listener = await asyncio.get_running_loop().create_server(
            lambda: Stream(router, timings, traffic),
            sock=listening,
            backlog=BACKLOG,
            ssl=tls,
            ssl_handshake_timeout=timings.hello_seconds if tls else None,
        )
        self._listeners.append(listener)

    def _healthy(self) -> bool:
        return not any(loop.done() for loop in self._loops)

    async def _check_timeouts(self) -> None:
        """Deadlines count these checks and not the clock, so a frozen server blames no client."""
        seconds, lobby = self._timings.check_seconds, self.lobby
        while True:
            self._router.check_timeouts(seconds)
            lobby.check_timeouts(seconds)
            if self.services.bots:
                self.services.bots.tidy()
            finished = lobby.draining or (self._exit_when_empty and lobby.visited)
            if finished and not lobby.people:
                self.stop()
            await asyncio.sleep(seconds)

    async def _renew(self) -> None:
        while True:
            await asyncio.sleep(self._timings.renewal_seconds)
            await self.lobby.renew()

    async def _refresh_tls(self) -> None:
        while True:
            await asyncio.sleep(self._timings.certificate_seconds)
            if self._tls:
                await self._tls.refresh()

    async def _enforce_bans(self) -> None:
        """Send away those whom another server with the same file has banned."""
        enforced = self._bans.all
        while True:
            await asyncio.sleep(self._timings.bans_seconds)
            await self._bans.refresh()
            if self._bans.all is not enforced:
                enforced = self._bans.all
                self.lobby.remove_banned(self._bans.reason_against)

    async def _close_sockets(self) -> None:
        """Give clients a moment to take the news. Those that never answer are cut off."""
        self._router.dismiss_all(*SHUTDOWN)
        for _ in range(round(self._timings.linger_seconds / FAREWELL_POLL_SECONDS)):
            if not self.streams:
                return
            await asyncio.sleep(FAREWELL_POLL_SECONDS)
        for stream in list(self.streams):
            stream.abort()


def _archive(config: Config) -> Archive | None:
    if not config.record:
        return None
    limit_mib = config.record_limit_mib
    return Archive(Path(config.record), round(limit_mib * 2**20) if limit_mib else None)

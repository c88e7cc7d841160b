"""A whole server: putting its parts together, keeping them going, and stopping them."""

import asyncio
import socket
import ssl
from contextlib import suppress
from dataclasses import replace
from ipaddress import ip_address
from pathlib import Path
from typing import Self

from tuxarena.errors import TuxarenaError
from tuxarena.extras import require_extra
from tuxarena.host.admin.desk import Desk
from tuxarena.host.archive import Archive
from tuxarena.host.bans import Bans, StoredBans
from tuxarena.host.bots import BotSupply
from tuxarena.host.config import Config, contradictions
from tuxarena.host.directory import Directory
from tuxarena.host.door import Door
from tuxarena.host.guards import Gate
from tuxarena.host.limits import Timings
from tuxarena.host.listening import BACKLOG, lan_host, listen, url_of
from tuxarena.host.lobby import SHUTDOWN, Lobby
from tuxarena.host.logs import log
from tuxarena.host.metrics import Metrics
from tuxarena.host.plans import make_plans
from tuxarena.host.reception import Reception
from tuxarena.host.refusals import RefusalError
from tuxarena.host.services import Services
from tuxarena.host.ticker import Ticker
from tuxarena.host.tls import Tls
from tuxarena.host.transport import Connection
from tuxarena.host.web import Web

FAREWELL_POLL_SECONDS = 0.01


class Server:
    """Checks all that it is given, and only then listens. It serves inside an `async with`."""

    def __init__(
        self,
        config: Config,
        *,
        admin_token: str | None = None,
        bots: BotSupply | None = None,
        exit_when_empty: bool = False,
        timings: Timings | None = None,
    ) -> None:
        if contradiction := next(contradictions(config), None):
            raise TuxarenaError(contradiction)
        if config.directory:
            require_extra("cluster", "redis", "a shared directory")
        self._timings = timings or Timings()
        plans = make_plans(config, self._timings)
        for plan in plans.values():
            if bots and plan.config.bot:
                bots.check(plan.config.bot, plan.level.game)
        self._bans = bans = StoredBans(Path(config.bans), self._timings) if config.bans else Bans()
        self._tls = Tls(config.certificate, config.key) if config.certificate else None
        self.services = Services(config, self._timings, archive=_archive(config), bots=bots)
        self._exit_when_empty = exit_when_empty

        self._socket = listen(config.host, config.port)
        bound, port = self._socket.getsockname()[:2]
        self.bound = ip_address(bound)
        self.url = url_of(config.host, port, secure=bool(self._tls))
        reachable = lan_host() if self.bound.is_unspecified else config.host
        public_url = config.public_url or url_of(reachable, port, bool(self._tls))
        self.public_url = public_url.rstrip("/")

        self.lobby = lobby = Lobby(plans, self.services, self._directory(), self.public_url)
        self.metrics = Metrics(
            self.services.traffic, lobby.entries, lobby.paces, lambda: len(self.connections)
        )
        self._ticker = Ticker(lobby.tick, config.tick_rate, self.metrics)
        gate = Gate(config)
        self._reception = Reception(
            gate,
            Web(lobby, gate, self.metrics, self._healthy),
            Door(lobby, gate, bans, self._ticker.wake),
            Desk(lobby, bans, admin_token),
            self.metrics,
        )
        self._listeners: list[asyncio.Server] = []
        self._duties: list[asyncio.Task[None]] = []
        self._stopping = asyncio.Event()

    @property
    def connections(self) -> set[Connection]:
        return self._reception.connections

    def stop(self) -> None:
        self._stopping.set()

    async def until_stopped(self) -> None:
        """Wait for `stop`, or for a drain or the last player's leaving to empty the server."""
        await self._stopping.wait()
        for duty in self._duties:
            if duty.done():
                duty.result()

    async def __aenter__(self) -> Self:
        services, lobby = self.services, self.lobby
        try:
            await lobby.directory.enrol()
        except TuxarenaError:
            self._socket.close()
            raise
        if services.bots:
            # A port of their own spares bots the TLS, the caps and the bans of the public one.
            private = listen("127.0.0.1", 0)
            services.bots_url = url_of(*private.getsockname())
            await self._accept(private, replace(self._reception, for_bots=True), None)
        with suppress(RefusalError):  # The log has the reason, and the next who asks tries again.
            await lobby.reach(lobby.default_plan.name, lobby.default_plan)
        await self._accept(self._socket, self._reception, self._tls.context if self._tls else None)
        for duty in (
            self._ticker.run,
            self._patrol,
            self._renew,
            self._refresh_tls,
            self._enforce_bans,
        ):
            self._duties.append(asyncio.create_task(duty()))
            self._duties[-1].add_done_callback(lambda _: self.stop())
        return self

    async def __aexit__(self, *_: object) -> None:
        """Raises a TuxarenaError if a save or a ban is lost."""
        log.info("shutting down")
        for listener in self._listeners:
            listener.close()
        for duty in self._duties:
            duty.cancel()
        self.lobby.close_rooms()
        seconds = self._timings.shutdown_seconds
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds), asyncio.TaskGroup() as chores:
                chores.create_task(self._see_off())
                chores.create_task(self.lobby.finish())
                chores.create_task(self.lobby.close_saves())
                chores.create_task(self._bans.close())
        files = [*(save_file.file for save_file in self.lobby.save_files), *self._bans.files]
        if lost := ", ".join(str(file.path) for file in files if file.unsaved):
            raise TuxarenaError(f"the latest changes to {lost} could not be written, and are lost")

    def _directory(self) -> Directory:
        if not self.services.config.directory:
            return Directory()
        from tuxarena.host.cluster import SharedDirectory

        return SharedDirectory(self.services.config.directory, self.public_url, self._timings)

    async def _accept(
        self, listening: socket.socket, reception: Reception, tls: ssl.SSLContext | None
    ) -> None:
        timings, traffic = self._timings, self.services.traffic
        listener = await asyncio.get_running_loop().create_server(
            lambda: Connection(reception, timings, traffic),
            sock=listening,
            backlog=BACKLOG,
            ssl=tls,
            ssl_handshake_timeout=timings.hello_seconds if tls else None,
        )
        self._listeners.append(listener)

    def _healthy(self) -> bool:
        return not any(duty.done() for duty in self._duties)

    async def _patrol(self) -> None:
        """Deadlines count patrols and not the clock, so a frozen server blames no client."""
        seconds, lobby = self._timings.patrol_seconds, self.lobby
        while True:
            self._reception.patrol(seconds)
            lobby.patrol(seconds)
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

    async def _see_off(self) -> None:
        """Give clients a moment to take the news. Those that never answer are cut off."""
        for connection in list(self.connections):
            connection.dismiss(*SHUTDOWN)
        for _ in range(round(self._timings.linger_seconds / FAREWELL_POLL_SECONDS)):
            if not self.connections:
                return
            await asyncio.sleep(FAREWELL_POLL_SECONDS)
        for connection in list(self.connections):
            connection.abort()


def _archive(config: Config) -> Archive | None:
    if not config.record:
        return None
    limit_mib = config.record_limit_mib
    return Archive(Path(config.record), round(limit_mib * 2**20) if limit_mib else None)

"""The parts of a server's memory, and the chores that keep it in step with the database."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import time
from typing import TYPE_CHECKING

from tuxarena.host.community.authority import Authorities
from tuxarena.host.community.identities import Identities, Identity
from tuxarena.host.community.store import Store
from tuxarena.host.limits import Timings
from tuxarena.host.storage.records import (
    TONIGHT_SECONDS,
    Period,
    Scope,
    UnavailableError,
    UnusableError,
)
from tuxarena.protocol.community import Standings
from tuxarena.protocol.messages import Hello

if TYPE_CHECKING:
    from tuxarena.host.storage.database.connection import Tables

STANDINGS_IN_GAME = 10


class Community:
    def __init__(self, location: str | None, timings: Timings) -> None:
        """Raises a TuxarenaError."""
        self.store = store = Store(location, timings)
        self.identities = Identities(store)
        self.authority = Authorities(store)
        self._timings = timings

    async def open(self) -> None:
        """Raises UnusableError. A database that is only down is reported, and tried again."""
        try:
            await self.authority.refresh()
        except UnusableError:
            raise
        except UnavailableError:
            pass

    async def identify(self, hello: Hello, name: str) -> Identity:
        """Afterwards, `authority` has whatever another node did before this was called."""
        identifying = self.identities.identify(hello.key, name, bool(hello.bot))
        identity, _ = await asyncio.gather(identifying, self.authority.catch_up())
        return identity

    async def follow(self, on_change: Callable[[], None]) -> None:
        """Keep up with the roles and sanctions, which lapse and which other nodes change."""
        authority, applied = self.authority, None
        while True:
            await asyncio.sleep(self._timings.authority_seconds)
            with suppress(UnavailableError):  # The log has it, and games go on.
                await authority.refresh()
            present = authority.known, authority.in_force("mute")
            if present != applied:
                applied = present
                on_change()

    async def keep_tidy(self) -> None:
        while True:
            self.store.write(lambda tables: tables.tidy(time()), routine=True)
            await asyncio.sleep(self._timings.tidy_seconds)

    async def standings(self, scope: Scope, key: str | None) -> Standings:
        """For the player who has the key of this hash. Raises UnavailableError."""

        def query(tables: "Tables") -> Standings:
            you, best_and = tables.players.holder_of(key), tables.standings.best_and
            tonight = best_and(you, STANDINGS_IN_GAME, scope, start_of("tonight"))
            return Standings(
                tuple(tonight), tuple(best_and(you, STANDINGS_IN_GAME, scope, None)), you
            )

        return await self.store.read(query)


def start_of(period: Period) -> float | None:
    return time() - TONIGHT_SECONDS if period == "tonight" else None

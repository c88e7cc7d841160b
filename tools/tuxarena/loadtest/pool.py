"""Many simulated players: seating them, keeping them pressing keys, and sending them home."""

import asyncio
from collections import Counter
from itertools import count
from random import Random
from time import monotonic
from typing import Self

from tuxarena.link import Address
from tuxarena.link.joining import take_seat
from tuxarena.loadtest.measurements import Measurements
from tuxarena.loadtest.player import SimulatedPlayer
from tuxarena.protocol.messages import Hello

PHASES = 8
"""Real players do not all press at the same moment of a tick, so these take turns."""
LEAVE_SECONDS = 3


class PlayerPool:
    """Its players press keys by their own clock, however the server fares, in an `async with`."""

    def __init__(self) -> None:
        self.players: list[SimulatedPlayer] = []
        self.measurements = Measurements()
        self.pressing = True
        self._seeds = count()
        self._anybody = asyncio.Event()

    async def seat(self, address: Address, hello: Hello) -> SimulatedPlayer:
        """Raises LinkError or ProtocolError."""
        seat = await take_seat(address, hello)
        player = SimulatedPlayer(seat, self.measurements, Random(next(self._seeds)))
        self.players.append(player)
        self._anybody.set()
        return player

    def start_measuring(self) -> Measurements:
        """Forget what was measured so far."""
        self.measurements = Measurements()
        for player in self.players:
            player.measurements = self.measurements
        return self.measurements

    @property
    def lost(self) -> Counter[str]:
        """The players whose connections have ended, by reason."""
        return Counter(player.ended.result() for player in self.players if player.ended.done())

    async def __aenter__(self) -> Self:
        self._pressing = asyncio.create_task(self._keep_pressing())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._pressing.cancel()
        for player in self.players:
            player.leave()
        if self.players:
            await asyncio.wait([player.ended for player in self.players], timeout=LEAVE_SECONDS)
        for player in self.players:
            player.drop()

    async def _keep_pressing(self) -> None:
        await self._anybody.wait()
        step, due = 1 / self.players[0].welcome.tick_rate / PHASES, monotonic()
        for phase in count():
            for player in self.players[phase % PHASES :: PHASES] if self.pressing else ():
                player.press()
            # After a stall, catch up on one tick at most.
            due = max(due + step, monotonic() - step * PHASES)
            await asyncio.sleep(max(0, due - monotonic()))

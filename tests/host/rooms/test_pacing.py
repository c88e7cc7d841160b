"""Sharing the ticks among rooms: on a clock that the test winds, and then in a real server."""

import asyncio
import os
import time
from itertools import pairwise
from threading import Event

import pytest

from tests.host.harness import match_of, metric, order
from tests.running import serving
from tests.waiting import PATIENCE_SECONDS, until
from tuxarena.host.garbage import should_collect
from tuxarena.host.rooms.pacing import Change, Pace, tick_rooms

PERIOD = 1 / 30
SECONDS = 10


class Clock:
    now = 0

    def __call__(self):
        return self.now


class Room:
    def __init__(self, clock, cost):
        self.pace, self.ticks = Pace(), []
        self.clock, self.cost, self.done_at = clock, cost, 0

    @property
    def busy(self):
        return self.clock.now < self.done_at

    def tick(self):
        self.ticks.append(self.clock.now)
        self.clock.now += self.cost

    def tick_in_thread(self):
        self.ticks.append(self.clock.now)
        self.done_at = self.clock.now + self.cost
        self.pace.took(self.cost)


def run(*costs, stall_seconds=0):
    clock = Clock()
    rooms = [Room(clock, cost) for cost in costs]
    for number in range(30 * SECONDS):
        clock.now = max(clock.now, number * PERIOD) + (number == 100) * stall_seconds
        tick_rooms(rooms, PERIOD, (number + 1) * PERIOD, False, clock, clock)
    return rooms


@pytest.mark.parametrize("costs", [[0.03], [0.025, 0.001, 0.001], [0.0001] * 200])
def test_while_all_fits_no_room_skips_a_tick(costs):
    assert {(len(room.ticks), room.pace.change()) for room in run(*costs)} == {(300, None)}


@pytest.mark.parametrize("costs", [[0.0001] * 200, [0.02, 0.001]])
def test_rooms_that_fit_make_up_for_a_stall_of_the_machine(costs):
    assert {len(room.ticks) for room in run(*costs, stall_seconds=0.1)} == {300}


@pytest.mark.parametrize("costs", [[0.039] * 3, [0.007] * 20, [2], [0.1, 0.3, 0.038, 0.038]])
def test_costly_rooms_slow_down_alone_and_none_stops(costs):
    quiet, *costly = run(0.0005, *costs)
    settled = [at for at in quiet.ticks if at > 2 * max(costs) + 1]
    assert len(quiet.ticks) == 300
    assert max(later - earlier for earlier, later in pairwise(settled)) < 0.1
    assert quiet.pace.change() is None
    assert all(room.pace.change() is Change.SLOWED for room in costly)
    assert all(room.ticks[-1] > SECONDS / 2 for room in costly)


def test_equal_rooms_that_do_not_fit_get_equal_shares():
    counts = [len(room.ticks) for room in run(*[0.001] * 50)]
    assert 190 < min(counts) <= max(counts) < 215


@pytest.mark.parametrize(
    ("blocks", "left", "playing", "due"),
    [
        (110_000, 100_000, False, False),
        (200_000, 100_000, True, True),
        (3_000_000, 100_000, True, False),
        (3_000_000, 100_000, False, True),
        (20_000_000, 3_000_000, True, True),
    ],
)
def test_a_large_heap_is_collected_when_nobody_plays_or_it_has_grown_huge(
    blocks, left, playing, due
):
    assert should_collect(blocks, left, playing) == due


def work_hard():
    until = time.thread_time() + 0.05
    while time.thread_time() < until:
        pass


def slow_down(server, wait):
    game = match_of(server).game
    step = game.step
    game.step = lambda held: (wait(), step(held))
    return lambda: setattr(game, "step", step)


async def test_a_slowed_room_says_so_and_still_takes_all_that_is_sent(host, join, caplog):
    server = await host({"main": {}, "quiet": {}}, tick_rate=240, token="sesame")
    await join(server, room="quiet")
    ann = await join(server, "ann", "main")
    restore = slow_down(server, work_hard)
    await ann.notice("runs slower")
    assert "slowed down, since a tick of yard.map takes" in caplog.text
    assert await metric(server, "slowed_rooms") == 1
    assert await metric(server, "room_skipped_ticks_total", room="main") > 0

    bob = await join(server, "bob", "main")
    await bob.notice("runs slower")
    await bob.send("input", seq=7)
    await bob.send("weapon", name="banana")
    await bob.send("chat", text="hello")
    await bob.state(lambda state: state["ack"] == 7)
    assert "banana" in (await bob.next("error"))["message"]
    await ann.next("chat")
    await order(server, "kick", "bob", room="main")
    await ann.notice("bob left")
    restore()
    await ann.notice("back to full speed")


async def test_a_room_whose_tick_never_ends_stops_alone(host, join):
    server = await host({"main": {}, "quiet": {}})
    quiet, ann = await join(server, room="quiet"), await join(server, room="main")
    deeds, freed = iter([work_hard]), Event()
    slow_down(server, lambda: next(deeds, lambda: freed.wait(PATIENCE_SECONDS))())
    try:
        await until(lambda: server.lobby.rooms["main"].busy)
        for _ in range(5):
            await quiet.state()
        server.lobby.rooms["main"].close("room_closed", "")
        assert await ann.ending() == "room_closed"
    finally:
        freed.set()


async def test_a_read_that_blocks_for_good_holds_up_no_other_room_nor_the_exit(join, maps):
    """A named pipe in a map's place, once the map has been found, is never done opening."""
    config = maps / "server.toml"
    config.write_text('data = "."\n[rooms.a]\nmaps = ["yard", "garden"]\n[rooms.b]\nmaps = "yard"')
    with serving("--config", config) as server:
        stuck, other = await join(server, room="a"), await join(server, room="b")
        (maps / "maps" / "garden.map").unlink()
        os.mkfifo(maps / "maps" / "garden.map")
        await stuck.send("vote", map="garden")
        await stuck.notice("on its way")
        await other.send("vote", map="gateway")
        await other.next("level", where=lambda level: level["map"] == "gateway.map")
        await stuck.state()
        server.terminate()
        assert await asyncio.to_thread(server.wait, 30) == 0


async def test_a_read_that_takes_too_long_is_given_up(host, join, monkeypatch):
    server, freed = await host(), Event()
    ann = await join(server)
    monkeypatch.setattr(server.lobby.default_spec.playlist, "load", lambda *_: freed.wait())
    object.__setattr__(server.services.timings, "read_seconds", 0.2)
    try:
        await ann.send("vote", map="garden")
        await ann.notice("could not be read in 0.2 s")
    finally:
        freed.set()

"""Recording live rooms, onto disks that are sound, full and slow."""

import asyncio
import errno
import os
from threading import Barrier, Event

import pytest

from tests.waiting import until
from tuxarena.errors import TuxarenaError
from tuxarena.host.recordings import Archive
from tuxarena.matches.recording import SUFFIX, Recording
from tuxarena.matches.recording.verify import verify


class Disk:
    """Stands between a recording and its file, and calls a test before each write."""

    def __init__(self, path, before_write=lambda: None, before_close=lambda: None):
        self._file = path.open("xb")
        self._before_write, self._before_close = before_write, before_close
        self.flush = self._file.flush

    def write(self, block):
        self._before_write()
        self._file.write(block)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self._file:
            self._before_close()


@pytest.fixture
def tapes(tmp_path):
    return tmp_path / "tapes"


async def finish(server, tapes):
    server.lobby.close_rooms()
    await asyncio.to_thread(server.services.archive.wait, 30)
    return [Recording(file.read_bytes()) for file in sorted(tapes.iterdir())]


async def test_a_live_game_with_joins_leaves_and_a_level_change_verifies(host, join, tapes):
    server = await host(maps=("gateway",), record=str(tapes))
    ann, bob = await join(server, "ann"), await join(server, "bob")
    await ann.send("input", move=[1, 0], fire=True)
    await bob.drop()
    await join(server, resume=bob.answer["resume"])
    cat = await join(server, "cat")
    await ann.next("level", where=lambda level: level["map"] == "garden.map")
    await cat.leave()
    await ann.notice("cat left")
    ticks = server.lobby.rooms["main"].match.tick
    [recording] = await finish(server, tapes)
    assert recording.fault is None
    verified = verify(recording)
    assert (verified.ticks, verified.players) == (ticks, ("ann", "bob"))


async def test_a_room_that_nobody_visited_leaves_no_recording(host, tapes):
    assert await finish(await host(record=str(tapes)), tapes) == []


async def test_a_file_in_place_of_the_folder_stops_the_start(host, tapes):
    tapes.touch()
    with pytest.raises(TuxarenaError, match="is a file, where a folder is needed"):
        await host(record=str(tapes))


async def test_a_full_disk_stops_the_recording_and_not_the_game(host, join, tapes, caplog):
    writes = iter(range(5))

    def fill_up():
        if next(writes, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    server = await host({"idle": {}, "main": {}}, tick_rate=3)
    server.services.archive = Archive(tapes, None, lambda path: Disk(path, fill_up))
    ann = await join(server, room="main")
    match = server.lobby.rooms["main"].match
    for _ in range(12):
        match.step()
    await until(lambda: match.witness is None)
    await ann.state()
    assert caplog.text.count("No space left on device") == 1
    [recording] = await finish(server, tapes)
    assert (recording.steps, bool(recording.fault)) == (6, True)


async def test_a_disk_that_hangs_holds_up_no_tick(host, join, tapes, caplog, monkeypatch):
    monkeypatch.setattr("tuxarena.host.recordings.MAX_WAITING_BLOCKS", 3)
    freed = Event()
    server = await host({"idle": {}, "main": {}}, tick_rate=120)
    server.services.archive = Archive(tapes, None, lambda path: Disk(path, freed.wait))
    try:
        ann = await join(server, room="main")
        await until(lambda: "the disk cannot keep up" in caplog.text)
        await ann.state()
    finally:
        freed.set()


async def test_recordings_are_finished_side_by_side(host, join, tapes):
    names = [f"room{number}" for number in range(10)]
    all_closing = Barrier(len(names), timeout=20)
    server = await host({name: {} for name in ("idle", *names)})
    server.services.archive = Archive(
        tapes, None, lambda path: Disk(path, before_close=all_closing.wait)
    )
    for name in names:
        await (await join(server, room=name)).state()
    assert [recording.fault for recording in await finish(server, tapes)] == [None] * 10
    assert not all_closing.broken


def test_the_oldest_recordings_make_way_and_no_other_file_is_touched(tmp_path):
    names = [f"b-20200101-000000-0000{SUFFIX}", f"a-20200102-000000-0000{SUFFIX}", f"best{SUFFIX}"]
    for age, name in enumerate(names):
        (tmp_path / name).write_bytes(b"x" * 40)
        os.utime(tmp_path / name, (age, age))
    archive = Archive(tmp_path, 100)
    archive.reserve(30)
    assert {file.name for file in tmp_path.iterdir()} == set(names[1:])
    with pytest.raises(OSError, match="limit"):
        archive.reserve(71)
    assert [file.name for file in tmp_path.iterdir()] == names[2:]

"""Recording live rooms, onto disks that are sound, full and slow."""

import errno
import logging
import os
from contextlib import contextmanager
from threading import Barrier, Event

import pytest

from tests.host.harness import match_of
from tests.waiting import until
from tuxarena.errors import TuxarenaError
from tuxarena.host.storage.archive import Archive
from tuxarena.matches.recording import SUFFIX, Recording
from tuxarena.matches.recording.verify import verify


class Disk(Archive):
    """Calls a test before each write to a recording, and before each is closed."""

    def __init__(self, folder, before_write=lambda: None, before_close=lambda: None):
        super().__init__(folder, None)
        self._before_write, self._before_close = before_write, before_close

    def space_for(self, size):
        self._before_write()
        return super().space_for(size)

    @contextmanager
    def create(self, path):
        with super().create(path) as file:
            yield file
            self._before_close()


@pytest.fixture
def tapes(tmp_path):
    return tmp_path / "tapes"


async def finish(server, tapes):
    server.lobby.close_rooms()
    await server.lobby.finish()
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
    ticks = match_of(server).tick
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
    server.services.archive = Disk(tapes, fill_up)
    ann = await join(server, room="main")
    match = match_of(server)
    for _ in range(12):
        match.step()
    await until(lambda: match.observer is None)
    await ann.state()
    assert caplog.text.count("No space left on device") == 1
    [recording] = await finish(server, tapes)
    assert (recording.steps, bool(recording.fault)) == (6, True)


async def test_a_disk_that_hangs_holds_up_no_tick(host, join, tapes, caplog, monkeypatch):
    monkeypatch.setattr("tuxarena.host.storage.recordings.MAX_WAITING_BLOCKS", 3)
    freed = Event()
    server = await host({"idle": {}, "main": {}}, tick_rate=120)
    server.services.archive = Disk(tapes, freed.wait)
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
    server.services.archive = Disk(tapes, before_close=all_closing.wait)
    for name in names:
        await (await join(server, room=name)).state()
    assert [recording.fault for recording in await finish(server, tapes)] == [None] * 10
    assert not all_closing.broken


def old_recording(folder, age, size=40):
    path = folder / f"room-20200101-000000-{age:04}{SUFFIX}"
    path.write_bytes(b"x" * size)
    os.utime(path, (1000 - age, 1000 - age))
    return path


def make_space(archive, size):
    with archive.space_for(size):
        pass


def test_the_oldest_recordings_make_way_with_a_word_and_no_other_file_does(tmp_path, caplog):
    caplog.set_level(logging.INFO, "tuxarena")
    newer, older = old_recording(tmp_path, 1), old_recording(tmp_path, 2)
    kept = old_recording(tmp_path, 3).rename(tmp_path / f"best{SUFFIX}")
    make_space(Archive(tmp_path, 100), 30)
    assert set(tmp_path.iterdir()) == {newer, kept}
    assert f"deleted {older}" in caplog.text


def test_nothing_is_deleted_if_that_would_not_make_enough_space(tmp_path):
    old = old_recording(tmp_path, 1)
    with pytest.raises(OSError, match="limit"):
        make_space(Archive(tmp_path, 100), 101)
    assert old.exists()


def test_space_that_the_host_has_freed_is_counted(tmp_path):
    newer, older = old_recording(tmp_path, 1), old_recording(tmp_path, 2)
    archive = Archive(tmp_path, 100)
    make_space(archive, 0)
    newer.unlink()
    make_space(archive, 30)
    assert older.exists()


def test_another_servers_recording_is_spared_until_it_is_finished(tmp_path):
    ours, theirs = Archive(tmp_path, 100), Archive(tmp_path, 100)
    with theirs.create(path := theirs.new_path("room")) as file:
        file.write(b"x" * 80)
        file.flush()
        with pytest.raises(OSError, match="limit"):
            make_space(ours, 30)
    make_space(ours, 30)
    assert not path.exists()


async def test_a_room_that_nobody_visited_takes_no_space_from_a_finished_recording(host, tapes):
    tapes.mkdir()
    old = old_recording(tapes, 1, 2**20)
    server = await host(record=str(tapes), record_limit_mib=1.001)
    await server.__aexit__()
    assert list(tapes.iterdir()) == [old]

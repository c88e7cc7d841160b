"""A file of bans that servers share, on a disk that may fail."""

import asyncio
import json
import stat
from threading import Event

import pytest

from tests.host.harness import order
from tests.test_storage import full_disk
from tests.waiting import until
from tuxarena.errors import TuxarenaError
from tuxarena.host.access.bans import StoredBans
from tuxarena.host.limits import Timings
from tuxarena.host.rooms.specs import RoomSpec


@pytest.fixture
def file(tmp_path):
    return tmp_path / "bans.json"


@pytest.fixture
def start(host, file):
    return lambda: host(token="sesame", bans=str(file))


def banned_in(file):
    return {ban["address"] for ban in json.loads(file.read_text())["bans"]}


async def test_two_servers_that_ban_at_once_store_and_enforce_every_ban(start, file):
    file.write_text('{"version": 1, "bans": []}')
    file.chmod(0o600)
    servers, addresses = [await start(), await start()], [f"127.0.1.{n}" for n in range(80)]
    await asyncio.gather(*(order(servers[n % 2], "ban", each) for n, each in enumerate(addresses)))
    assert (banned_in(file), stat.S_IMODE(file.stat().st_mode)) == (set(addresses), 0o600)
    for server in servers:
        assert (await order(server, "bans"))["text"] == "80 bans."


async def test_a_ban_on_one_server_holds_on_the_other_until_either_lifts_it(start, join, knock):
    first, second = await start(), await start()
    ann = await join(second)
    await order(first, "ban", "127.0.0.1")
    assert (await knock(second, "bob")).answer["code"] == "banned"
    assert await ann.ending() == "banned"
    await order(second, "unban", "127.0.0.1")
    await join(first)


async def test_a_ban_that_cannot_be_stored_holds_says_so_and_is_stored_later(
    start, knock, file, monkeypatch
):
    server = await start()
    with monkeypatch.context() as disk:
        disk.setattr("os.fsync", full_disk)
        answer = await order(server, "ban", "127.0.0.1")
        assert (answer["code"], "No space" in answer["message"]) == ("failed", True)
        assert (await knock(server)).answer["code"] == "banned"
    await until(file.exists)
    assert banned_in(file) == {"127.0.0.1"}


async def test_a_file_that_is_damaged_meanwhile_lifts_no_ban_and_is_left_alone(start, knock, file):
    server = await start()
    await order(server, "ban", "127.0.0.1")
    file.write_text("{")
    assert (await knock(server)).answer["code"] == "banned"
    assert "damaged" in (await order(server, "ban", "127.0.0.2"))["message"]
    with pytest.raises(TuxarenaError, match=r"bans\.json could not be written"):
        await server.__aexit__()
    assert file.read_text() == "{"
    file.unlink()


async def test_a_ban_catches_somebody_whose_room_is_still_opening(host, knock, monkeypatch):
    server, banned = await host({"main": {}, "later": {}}, token="sesame"), Event()
    opening = RoomSpec.new_match
    monkeypatch.setattr(RoomSpec, "new_match", lambda *given: banned.wait() and opening(*given))
    joining = asyncio.create_task(knock(server, room="later"))
    await until(lambda: server.services.reads.running)
    await order(server, "ban", "127.0.0.1")
    banned.set()
    assert (await joining).answer["code"] == "banned"


def test_a_slip_in_editing_the_list_is_named_with_its_line(tmp_path):
    (tmp_path / "bans.json").write_text('{\n"version": 1,\n"bans": [{"address": "::1"},]\n}\n')
    with pytest.raises(TuxarenaError, match="trailing comma in array, on line 3"):
        StoredBans(tmp_path / "bans.json", Timings())

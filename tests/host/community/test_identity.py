"""Keys, reserved names and codes, over real sockets."""

import json
import logging
import re

import pytest

from tests.host.community.evening import reply, rounds, win, wins, written
from tests.host.harness import match_of, order
from tests.host.rooms.test_levels import walk_to_the_garden
from tests.host.storage.test_saves import ARMED, saved_at, stopped
from tests.waiting import until
from tuxarena.matches.recording import Recording
from tuxarena.matches.recording.blocks import blocks_of
from tuxarena.matches.recording.verify import verify


def key_of(client):
    return client.answer["key"]


async def code_of(client):
    return re.search(r"/code (\S+)", await reply(client, "/code"))[1]


async def test_a_key_is_new_unless_the_server_gave_it(club, join):
    server = await club()
    first = await join(server)
    await first.leave()
    assert key_of(await join(server, key=key_of(first))) == key_of(first)
    made_up = ["x" * 43, "", "\0", "ø" * 43]
    fresh = {key_of(await join(server, "bob", key=key)) for key in [None, *made_up]}
    assert len(fresh - {key_of(first), *made_up}) == 5


async def test_a_client_that_sends_no_key_back_keeps_its_name_and_its_standing(club, join):
    server = await club()
    for _ in range(2):
        ann = await join(server)
        assert ann.answer["name"] == "ann"
        await win(server, ann)
        await ann.leave()
    await rounds(server, 2)
    assert await wins(server) == {"ann": 2}


async def test_a_name_is_reserved_once_its_key_has_come_back(club, join, regular):
    server = await club()
    ann = await regular(server, "Ann")
    await win(server, ann)
    await ann.leave()
    await written(server)
    stranger = await join(server, "ann")
    assert stranger.answer["name"] == "ann 2"
    assert "/code" in await stranger.notice("belongs to another player")
    await win(server, stranger)
    await rounds(server, 2)
    assert "Ann" in await wins(server)
    annie = await join(server, "Annie", key=key_of(ann))
    await written(server)
    assert "Ann" not in await wins(server)
    await win(server, annie)
    await rounds(server, 3)
    assert await wins(server) == {"Annie": 2, "ann 2": 1}


async def test_a_key_takes_back_a_held_seat_without_the_token(club, join):
    server = await club({"main": {"capacity": 1}})
    crashed = await join(server, "Ann")
    await crashed.drop()
    await until(lambda: next(server.lobby.seats).connection is None)
    back = await join(server, "Ann", key=key_of(crashed))
    for field in ("you", "name", "key"):
        assert back.answer[field] == crashed.answer[field]


async def test_a_key_takes_back_a_seat_whose_connection_has_gone_silent(club, join):
    server = await club(timings={"probe_seconds": 0.1})
    frozen = await join(server, "Ann")
    frozen.socket.transport.pause_reading()
    assert (await join(server, "Ann", key=key_of(frozen))).answer["you"] == frozen.answer["you"]


async def test_a_key_is_no_way_round_a_password(club, join, knock):
    server = await club({"main": {"password": "fish"}})
    ann = await join(server, password="fish")
    await ann.drop()
    assert (await knock(server, key=key_of(ann))).answer["code"] == "bad_password"


async def test_a_second_window_with_the_same_key_plays_as_a_guest(club, join, regular):
    server = await club()
    ann = await regular(server, "Ann")
    twin = await join(server, "Bob", key=key_of(ann))
    assert key_of(twin) == key_of(ann)
    await win(server, twin)
    await rounds(server, 1)
    assert await wins(server) == {"Bob": 1, "Ann": 0}


@pytest.fixture
def campaign(host, maps):
    async def start(database="club.sqlite"):
        files = {"save": str(maps / "campaign.json"), "record": str(maps / "tapes")}
        return await host(maps=("gateway",), database=str(maps / database), **files)

    saved_at(maps / "campaign.json", "gateway.map", Ann=ARMED)
    return start


async def is_armed(client):
    return "HARPOON" in (await client.state())["me"]["weapons"]


async def test_an_inventory_goes_by_name_until_the_key_comes_back(campaign, join, maps):
    server = await campaign()
    ann = await join(server, "Ann")
    assert await is_armed(ann)
    await ann.leave()
    await written(server)
    annie = await join(server, "Annie", key=key_of(ann))
    assert await is_armed(annie)
    await stopped(server)
    verify(Recording(next((maps / "tapes").iterdir()).read_bytes()))

    server = await campaign()
    assert not await is_armed(await join(server, "Ann"))
    assert await is_armed(await join(server, "Nan", key=key_of(ann)))


async def test_after_a_crash_on_the_second_level_a_key_brings_name_and_weapons(campaign, join):
    server = await campaign()
    ann = await join(server, "Ann")
    await walk_to_the_garden(ann)
    await ann.drop()
    await until(lambda: next(server.lobby.seats).connection is None)
    back = await join(server, "Ann", key=key_of(ann))
    assert (back.answer["name"], await is_armed(back)) == ("Ann", True)


async def test_a_second_window_takes_nothing_of_its_keys_inventory(campaign, join, regular):
    server = await campaign()
    ann = await regular(server, "Ann")
    assert await is_armed(ann)
    assert not await is_armed(await join(server, "Bob", key=key_of(ann)))


async def test_a_lapsed_name_brings_no_inventory_and_costs_its_owner_none(
    campaign, join, regular, monkeypatch
):
    server = await campaign()
    ann = await regular(server, "Ann")
    await ann.leave()
    await written(server)
    monkeypatch.setattr("tuxarena.host.storage.database.players.NAME_KEPT_SECONDS", 0)
    stranger = await join(server, "Ann")
    assert (stranger.answer["name"], await is_armed(stranger)) == ("Ann", False)
    await walk_to_the_garden(stranger)
    assert await is_armed(await join(server, "Ann", key=key_of(ann)))


async def test_a_save_that_is_moved_without_its_database_goes_by_name(
    campaign, join, regular, maps
):
    server = await campaign()
    await walk_to_the_garden(await regular(server, "Ann"))
    await stopped(server)
    assert "owner" in json.loads((maps / "campaign.json").read_text())["players"]["Ann"]
    assert await is_armed(await join(await campaign("another.sqlite"), "Ann"))


async def test_a_code_brings_an_identity_to_another_device(club, join, regular):
    server = await club()
    laptop = await regular(server, "Ann")
    await win(server, laptop)
    code = await code_of(laptop)
    await laptop.leave()
    phone = await join(server, "Ann")
    await phone.send("chat", text=f"/code {code.replace('-', ' ')}")
    assert await phone.ending() == "rejoin"
    phone = await join(server, "Ann", key=key_of(phone))
    await win(server, phone)
    await rounds(server, 2)
    assert await wins(server) == {"Ann": 2}
    assert "used" in await reply(await join(server, "Eve"), f"/code {code}")


async def test_a_code_from_the_new_device_does_not_cost_the_old_one_its_player(club, join, regular):
    server = await club()
    laptop = await regular(server, "Ann")
    await win(server, laptop)
    phone = await regular(server, "Annie")
    assert "would be lost" in await reply(laptop, f"/code {await code_of(phone)}")
    assert "now plays as Ann." in await reply(phone, f"/code <{await code_of(laptop)}>")


async def test_guesses_at_a_code_are_limited(club, join):
    server = await club()
    code = await code_of(await join(server))
    eve = await join(server, "eve")
    for guess in range(5):
        assert "wrong, used" in await reply(eve, f"/code {guess}")
    assert "too many" in await reply(await join(server, "eve's friend"), f"/code {code}")


async def test_no_key_or_code_reaches_a_log_a_recording_or_the_database(club, join, maps, caplog):
    caplog.set_level(logging.INFO)
    server = await club(record=str(maps / "tapes"))
    ann, bob = await join(server), await join(server, "bob")
    code = await code_of(ann)
    for slip in (code, f"Code {code.replace('-', '')}", f"\\code {code.replace('-', ' ')}"):
        assert "nobody saw it" in await reply(bob, slip)
    assert "now plays as ann" in await reply(bob, f"/code {code}")
    status = await order(server, "status")
    assert match_of(server).tick
    await stopped(server)
    recorded = [block.content() for block in blocks_of(next(maps.glob("tapes/*")).read_bytes())]
    stored = [file.read_bytes() for file in maps.glob("club.sqlite*")]
    assert b"ann" in b"".join(recorded)
    assert b"ann" in b"".join(stored)
    for secret in (key_of(ann), key_of(bob), code, code.replace("-", "")):
        assert secret not in f"{caplog.text}{status}{recorded}{stored}"

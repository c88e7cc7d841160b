"""Saving a campaign, so that nothing but play or an order moves it."""

import asyncio
import json
import resource
import subprocess

import psutil
import pytest

from tests.host.harness import match_of, order, write_map
from tests.host.rooms.test_levels import walk_to_the_garden
from tests.running import serving
from tests.test_storage import full_disk
from tests.waiting import until
from tuxarena.errors import TuxarenaError

ARMED = {"health": 37, "weapons": ["RIVETER", "HARPOON"]}


@pytest.fixture
def save(maps):
    file = maps / "saves" / "campaign.json"
    file.parent.mkdir()
    return file


def saved_at(save, map, **players):
    content = {"game": "xtux", "map": map, "mode": "SAVETHEWORLD", "players": players}
    save.write_text(json.dumps({"version": 1, **content}))
    return save.read_text()


def map_in(save):
    return json.loads(save.read_text())["map"]


async def arrives(client, map):
    await client.next("level", where=lambda level: level["map"] == map)
    return (await client.state())["me"]


async def stopped(server):
    await server.__aexit__()


async def test_a_campaign_resumes_on_its_level_with_each_players_own_things(host, join, maps, save):
    write_map(maps, "gateway", exit_to="garden.map", items="RIVETER_PICKUP 140 80 0 0")
    first = await host(maps=("gateway",), save=str(save))
    zoe = await join(first, "Zo\u00eb")
    match_of(first).game.world.avatars[zoe.answer["you"]].health = 37
    assert not save.exists()
    await walk_to_the_garden(zoe)
    before = (await zoe.state())["me"]
    await stopped(first)
    assert json.loads(save.read_text())["version"] == 1

    second = await host(maps=("gateway",), save=str(save))
    zoe, bob = await join(second, "zoe\u0308"), await join(second, "bob")
    after = await arrives(zoe, "garden.map")
    assert (after["health"], "RIVETER" in after["weapons"]) == (37, True)
    assert after["ammo"] == before["ammo"]
    assert "RIVETER" not in (await bob.state())["me"]["weapons"]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ('{"version": 1, "game": "xt', "damaged"),
        ('{"version": 1}', "damaged"),
        ('{"version": 2}', "newer tuxarena"),
        ("", r"campaign\.json is empty; delete it"),
        (
            '{"version": 1, "game": "xtux", "map": "gone.map", "mode": "HOLYWAR", "players": {}}',
            "cannot resume",
        ),
    ],
)
async def test_an_unusable_save_is_refused_and_left_as_it_is(host, save, content, complaint):
    save.write_text(content)
    with pytest.raises(TuxarenaError, match=complaint):
        await host(save=str(save))
    assert save.read_text() == content


async def test_the_end_of_a_warm_up_gives_everybody_what_was_saved(host, join, save):
    before = saved_at(save, "garden.map", ada=ARMED, bob=ARMED)
    server = await host(save=str(save), min_players=2)
    for player in (await join(server, "ada"), await join(server, "bob")):
        await player.notice("warm-up is over")
        assert "HARPOON" in (await player.state())["me"]["weapons"]
    await stopped(server)
    assert save.read_text() == before


async def test_a_vote_is_a_detour_whose_exits_save_nothing(host, join, maps, save):
    write_map(maps, "last")
    before = saved_at(save, "last.map", ada=ARMED)
    server = await host(save=str(save))
    ada = await join(server, "ada")
    await ada.next("level")
    await ada.send("vote", map="gateway")
    await ada.notice("The campaign is saved at last.map")
    match_of(server).game.world.avatars[ada.answer["you"]].health = 5
    await walk_to_the_garden(ada)
    await ada.send("vote", map="last")
    assert (await arrives(ada, "last.map"))["health"] == 37

    await ada.send("vote", map="yard")
    await arrives(ada, "yard.map")
    await ada.leave()
    await until(lambda: not server.lobby.rooms)
    assert (await (await join(server)).next("level"))["map"] == "last.map"
    await stopped(server)
    assert save.read_text() == before


async def test_an_order_moves_the_save_and_its_previous_version_is_kept(host, save):
    before = saved_at(save, "garden.map", ada=ARMED)
    server = await host(save=str(save), token="sesame")
    for words in (["restart"], ["map", "yard"], ["restart"]):
        await order(server, *words)
    await stopped(server)
    assert (map_in(save), save.with_name("campaign.json.bak").read_text()) == ("yard.map", before)


async def test_only_an_order_that_names_the_voted_map_saves_it(host, join, save):
    before = saved_at(save, "garden.map")
    server = await host(save=str(save), token="sesame")
    stranger = await join(server)
    await stranger.send("vote", map="yard")
    await stranger.notice("The campaign is saved at")
    for words in (["restart"], ["mode", "holywar"]):
        await order(server, *words)
    assert (server.lobby.save_files[0].file.unsaved, save.read_text()) == (False, before)
    await order(server, "map", "yard")
    await until(lambda: map_in(save) == "yard.map")


async def test_a_player_whose_saved_name_is_now_reserved_keeps_their_things(host, join, save):
    saved_at(save, "garden.map", **{"Eve (bot)": ARMED})
    eve = await join(await host(save=str(save)), "Eve (bot)")
    assert (await arrives(eve, "garden.map"))["health"] == 37


async def test_a_second_server_on_the_same_save_is_refused(host, save, monkeypatch):
    monkeypatch.setattr("tuxarena.storage.LOCK_SECONDS", 0)
    await host({"main": {}, "unopened": {"save": str(save)}})
    with pytest.raises(TuxarenaError, match=r"another server is using the save .*campaign\.json"):
        await host(save=str(save))


async def test_a_room_reads_its_save_when_it_opens(host, join, knock, save):
    server = await host({"main": {}, "later": {"save": str(save)}})
    save.write_text("{")
    assert (await knock(server, room="later")).answer["code"] == "unavailable"
    saved_at(save, "garden.map", ann=ARMED)
    assert (await arrives(await join(server, room="later"), "garden.map"))["health"] == 37


async def test_a_save_that_fails_is_reported_and_tried_again(host, join, save, monkeypatch, caplog):
    before = saved_at(save, "gateway.map")
    with monkeypatch.context() as disk:
        disk.setattr("os.fsync", full_disk)
        ann = await join(await host(save=str(save)))
        await walk_to_the_garden(ann)
        await ann.notice("could not be saved")
        assert save.read_text() == before
    await until(lambda: map_in(save) == "garden.map")
    assert caplog.text.count("No space left on device") == 1


@pytest.mark.parametrize(("mended", "status", "map"), [(True, 0, "garden"), (False, 1, "gateway")])
@pytest.mark.slow
async def test_at_exit_a_save_is_tried_a_last_time(join, maps, save, mended, status, map):
    saved_at(save, "gateway.map")
    flags = ("--data", maps, "--map", "gateway", "--save", save)
    with serving(*flags, stderr=subprocess.PIPE) as server:
        process = psutil.Process(server.pid)
        usual = process.rlimit(resource.RLIMIT_FSIZE)
        process.rlimit(resource.RLIMIT_FSIZE, (1, usual[1]))
        ann = await join(server)
        await walk_to_the_garden(ann)
        await ann.notice("could not be saved")
        if mended:
            process.rlimit(resource.RLIMIT_FSIZE, usual)
        server.terminate()
        assert await asyncio.to_thread(server.wait, 30) == status
        assert (f"the latest changes to {save}" in server.stderr.read()) != mended
    assert map_in(save) == f"{map}.map"


async def test_a_resumed_campaign_ends_where_it_leads_back_to_its_first_map(host, join, save):
    saved_at(save, "gateway.map")
    ann = await join(await host(maps=("garden",), save=str(save)))
    await ann.send("input", move=[1, 0])
    assert "campaign is complete" in (await ann.next("result"))["reason"]

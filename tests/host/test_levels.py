"""Changing level, saving a campaign, and reloading a map as its author saves it."""

import json

import pytest

from tests.host.harness import get, write_map
from tests.waiting import until
from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import BUNDLED


async def walk_to_the_garden(client):
    await client.send("input", move=[1, 0])
    return await client.next("level", where=lambda level: level["map"] == "garden.map")


async def test_an_exit_leads_on_and_the_old_pack_can_still_be_fetched(host, join):
    server = await host(maps=("gateway",))
    ann = await join(server)
    for level in (await ann.next("level"), await walk_to_the_garden(ann)):
        assert (await get(server, f"/packs/{level['pack']}"))[0] == 200


async def test_a_rotation_moves_on_after_the_result(host, join):
    server = await host(maps=("yard", "garden"), mode="HOLYWAR", time_limit=0.1, tick_rate=240)
    ann = await join(server)
    await ann.next("result")
    match = server.lobby.rooms["main"].match
    await until(lambda: not match.wanted)
    for _ in range(8 * 240):
        match.step()
    await ann.next("level", where=lambda level: level["map"] == "garden.map")


async def test_rooms_that_reach_the_same_map_hold_one_copy_of_its_pack(host, join):
    server = await host({name: {"maps": ("gateway",)} for name in "ab"})
    for name in "ab":
        await walk_to_the_garden(await join(server, room=name))
    first, second = (room.match.level.pack for room in server.lobby.rooms.values())
    assert first is second


@pytest.mark.parametrize("content", ["garden\n6 4\nno.table\nnobody\nBASE\n", None])
async def test_a_bad_next_map_is_reported_without_paths_and_play_goes_on(
    host, join, maps, caplog, content
):
    garden = maps / "maps" / "garden.map"
    garden.write_text(content) if content else garden.unlink()
    ann = await join(await host(maps=("gateway",)))
    await ann.send("input", move=[1, 0])
    told = await ann.notice("Cannot go on to 'garden.map'")
    assert str(maps) not in told
    if content:
        assert "garden.map:" in told
        assert f"{garden}:" in caplog.text
    await ann.state()
    assert len(ann.all("level")) == 1


async def test_a_campaign_resumes_on_its_level_with_each_players_own_things(host, join, maps):
    write_map(maps, "gateway", exit_to="garden.map", items="RIVETER_PICKUP 140 80 0 0")
    save = maps / "saves" / "campaign.json"
    first = await host(maps=("gateway",), save=str(save))
    ann = await join(first, "ann")
    first.lobby.rooms["main"].match.game.world.avatars[ann.answer["you"]].health = 37
    assert not save.exists()
    await walk_to_the_garden(ann)
    before = (await ann.state())["me"]
    await until(save.exists)
    assert json.loads(save.read_text())["version"] == 1

    second = await host(maps=("gateway",), save=str(save))
    ann, bob = await join(second, "ann"), await join(second, "bob")
    assert (await ann.next("level"))["map"] == "garden.map"
    after = (await ann.state())["me"]
    assert (after["health"], "RIVETER" in after["weapons"]) == (37, True)
    assert after["ammo"] == before["ammo"]
    assert "RIVETER" not in (await bob.state())["me"]["weapons"]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ('{"version": 1, "game": "xt', "damaged"),
        ('{"version": 1}', "damaged"),
        ('{"version": 2}', "newer tuxarena"),
        (
            '{"version": 1, "game": "xtux", "map": "gone.map", "mode": "HOLYWAR", "players": {}}',
            "cannot resume",
        ),
    ],
)
async def test_an_unusable_save_is_refused_and_left_as_it_is(host, maps, content, complaint):
    save = maps / "campaign.json"
    save.write_text(content)
    with pytest.raises(TuxarenaError, match=complaint):
        await host(save=str(save))
    assert save.read_text() == content


async def test_a_save_that_fails_keeps_the_old_file_and_is_reported(host, join, maps, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    save = maps / "saves" / "campaign.json"
    save.parent.mkdir()
    old = '{"version":1,"game":"xtux","map":"gateway.map","mode":"SAVETHEWORLD","players":{}}'
    save.write_text(old)
    monkeypatch.setattr("os.fsync", full_disk)
    ann = await join(await host(save=str(save)))
    await walk_to_the_garden(ann)
    await ann.notice("could not be saved")
    assert [file.read_text() for file in save.parent.iterdir()] == [old]


async def test_watching_reloads_a_good_save_and_only_reports_a_broken_one(host, join, maps):
    ann = await join(await host(watch=True))
    await ann.next("level")
    file = write_map(maps, "yard", width=9)
    assert (await ann.next("level"))["width"] == 9

    file.write_text(file.read_text().replace("default.table", "mine.table"))
    told = await ann.notice("Cannot reload yard.map")
    assert "yard.map:3:" in told
    assert str(maps) not in told
    await ann.state()
    assert len(ann.all("level")) == 2

    (maps / "mine.table").write_bytes((BUNDLED / "default.table").read_bytes())
    assert (await ann.next("level"))["width"] == 9

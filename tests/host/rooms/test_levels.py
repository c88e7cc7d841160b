"""Changing level, and reloading a map as its author saves it."""

import pytest

from tests.host.harness import get, match_of, write_map
from tests.waiting import until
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
    match = match_of(server)
    await until(lambda: not match.wanted and not server.lobby.rooms["main"].busy)
    for _ in range(8 * 240):
        match.step()
    await ann.next("level", where=lambda level: level["map"] == "garden.map")


async def test_rooms_that_reach_the_same_map_hold_one_copy_of_its_pack(host, join):
    server = await host({name: {"maps": ("gateway",)} for name in "ab"})
    for name in "ab":
        await walk_to_the_garden(await join(server, room=name))
    first, second = (room.level.pack for room in server.lobby.rooms.values())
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


async def test_watching_reloads_a_good_save_and_only_reports_a_broken_one(host, join, maps):
    server, reloaded = await host(watch=True), []
    server.services.on_reload = reloaded.append
    ann = await join(server)
    await ann.next("level")
    file = write_map(maps, "yard", width=9)
    assert (await ann.next("level"))["width"] == 9
    assert [map.name for map in reloaded] == ["yard.map"]

    file.write_text(file.read_text().replace("default.table", "mine.table"))
    told = await ann.notice("Cannot reload yard.map")
    assert "yard.map:3:" in told
    assert str(maps) not in told
    await ann.state()
    assert len(ann.all("level")) == 2

    (maps / "mine.table").write_bytes((BUNDLED / "default.table").read_bytes())
    assert (await ann.next("level"))["width"] == 9

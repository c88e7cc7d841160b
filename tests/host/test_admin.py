"""Each administrator's command, over a real socket."""

import asyncio
import json
import logging

import pytest

from tests.host.harness import Launcher, match_of, order, rooms
from tests.waiting import until
from tuxarena.errors import TuxarenaError
from tuxarena.host.admin.commands import Commands
from tuxarena.host.admin.messages import USAGE
from tuxarena.host.admin.target import Target
from tuxarena.matches.recording.blocks import blocks_of


@pytest.fixture
async def server(host):
    return await host(token="sesame")


async def test_every_command_is_listed_and_every_listed_command_exists(server):
    groups = Commands(Target(server.lobby, ""), None, None).groups
    names = [name for group in groups for name in vars(type(group))]
    assert sorted(name for name in names if not name.startswith("_")) == sorted(USAGE)


@pytest.mark.parametrize("token", [None, ""])
async def test_admin_is_off_without_a_token(host, token):
    assert (await order(await host(token=token), "status", token=""))["code"] == "no_admin"


async def test_no_secret_reaches_the_log_a_listing_or_a_recording(host, join, tmp_path, caplog):
    caplog.set_level(logging.INFO, "tuxarena")
    server = await host(token="sesame", password="swordfish", record=str(tmp_path / "tapes"))
    ann = await join(server, password="swordfish")
    await order(server, "status", token="sesam")
    status = await order(server, "status")
    listing = await rooms(server)
    await order(server, "close", "main")
    await server.lobby.finish()
    [tape] = (tmp_path / "tapes").iterdir()
    recorded = b"".join(block.content() for block in blocks_of(tape.read_bytes()))
    assert b"ann" in recorded
    for secret in ("sesam", "swordfish", ann.answer["resume"]):
        assert secret not in f"{caplog.text}{status}{listing}{recorded}"
    assert "ann joined" in caplog.text


async def test_status_lists_rooms_and_seats(server, join):
    await join(server, "Zoë")
    await join(server, "eve", spectate=True)
    overview, seats = (await order(server, "status"))["tables"]
    assert overview["rows"][0][:5] == ["main", "yard.map", "SAVETHEWORLD", 1, 32]
    assert [row[2:] for row in seats["rows"]] == [
        ["Zoë", "127.0.0.1", "player"],
        ["eve", "127.0.0.1", "spectator"],
    ]


async def test_a_kicked_player_is_told_why_and_cannot_resume(server, join, knock):
    ann = await join(server)
    await order(server, "kick", "ANN", "be", "nice")
    assert await ann.ending() == "kicked"
    assert "be nice" in ann.messages[-1]["message"]
    assert (await knock(server, resume=ann.answer["resume"])).answer["code"] == "bad_resume"


async def test_a_ban_of_an_address_lasts_across_a_restart_until_it_is_lifted(
    host, join, knock, tmp_path
):
    file = tmp_path / "state" / "bans.json"
    first = await host(token="sesame", bans=str(file))
    ann = await join(first)
    await order(first, "ban", "127.0.0.1", "cheating")
    assert await ann.ending() == "banned"
    assert json.loads(file.read_text())["version"] == 1

    second = await host(token="sesame", bans=str(file))
    assert "cheating" in (await knock(second, "disguised")).answer["message"]
    listed = (await order(second, "bans"))["tables"][0]["rows"]
    assert listed == [["127.0.0.1", "", "cheating", "", ""]]
    await order(second, "unban", "127.0.0.1")
    await join(second)
    await join(await host(bans=str(file)))


async def test_a_name_that_passes_for_an_address_bans_nobody_else(server, join):
    ann, pest = await join(server), await join(server, "0.0.0.0/0")
    assert "id:N" in (await order(server, "ban", "0.0.0.0/0"))["message"]
    await order(server, "kick", f"id:{pest.answer['you']}")
    assert await pest.ending() == "kicked"
    await ann.state()


async def test_a_mode_of_another_game_does_not_restart_the_room(host):
    server = await host(token="sesame", maps=(), mode="TACTICS")
    assert "no mode but TACTICS" in (await order(server, "mode", "holywar"))["message"]
    assert match_of(server).levels_started == 1


async def test_the_log_tells_which_room_an_order_was_for(server, caplog):
    caplog.set_level(logging.INFO, "tuxarena")
    await order(server, "pause", room="main")
    assert [each.room for each in caplog.records if "admin at" in each.message] == ["main"]


async def test_a_new_room_takes_the_first_rooms_mode(host):
    server = await host(token="sesame", mode="HOLYWAR")
    await order(server, "open", "same")
    await order(server, "open", "other", "garden", "savetheworld")
    modes = {name: room["mode"] for name, room in (await rooms(server)).items()}
    assert modes == {"main": "HOLYWAR", "same": "HOLYWAR", "other": "SAVETHEWORLD"}


async def test_a_blank_file_is_an_empty_list_of_bans(host, tmp_path):
    (tmp_path / "bans.json").write_text("\n")
    server = await host(token="sesame", bans=str(tmp_path / "bans.json"))
    assert (await order(server, "bans"))["text"] == "0 bans."


async def test_a_network_can_be_banned(server, knock, join):
    await order(server, "ban", "127.0.0.0/8")
    assert (await knock(server)).answer["code"] == "banned"
    await order(server, "unban", "127.0.0.0/8")
    await join(server)


async def test_an_empty_name_lifts_none_of_the_bans_that_have_no_name(server):
    await order(server, "ban", "192.0.2.1")
    assert "not banned" in (await order(server, "unban", ""))["message"]
    assert (await order(server, "bans"))["text"] == "1 ban."


@pytest.mark.parametrize("content", ["{", '{"version": 1, "bans": [{"address": "somewhere"}]}'])
async def test_a_damaged_list_of_bans_stops_the_start(host, tmp_path, content):
    (tmp_path / "bans.json").write_text(content)
    with pytest.raises(TuxarenaError, match="repair it"):
        await host(bans=str(tmp_path / "bans.json"))


async def test_a_ban_by_name_in_an_old_file_is_lifted_by_that_name(host, join, tmp_path):
    file = tmp_path / "bans.json"
    file.write_text('{"version": 1, "bans": [{"address": "127.0.0.1", "name": "ann"}]}')
    server = await host(token="sesame", bans=str(file))
    await order(server, "unban", "ANN")
    await join(server)


async def test_say_reaches_every_room_as_plain_text(host, join):
    server = await host({"a": {}, "b": {}}, token="sesame")
    clients = [await join(server, room=room) for room in "ab"]
    await order(server, "say", "back", "soon\x1b[2J")
    for client in clients:
        assert await client.notice("back") == "back soon\\x1b[2J"


async def test_a_pause_freezes_the_tick(server, join):
    ann = await join(server)
    await order(server, "pause")
    frozen = await ann.next("state", where=lambda state: state.get("paused"))
    await ann.send("chat", text="still talking")
    await ann.next("chat")
    assert match_of(server).tick == frozen["tick"]
    await order(server, "unpause")
    await ann.state(lambda state: state["tick"] > frozen["tick"])


async def test_the_map_and_the_mode_change_and_the_level_restarts(server, join):
    ann = await join(server)
    for words in (["map", "garden"], ["mode", "holywar"], ["restart"]):
        assert (await order(server, *words))["type"] == "answer"
    levels = [await ann.next("level") for _ in range(4)]
    assert [(level["map"], level["mode"]) for level in levels[1:]] == [
        ("garden.map", "SAVETHEWORLD"),
        ("garden.map", "HOLYWAR"),
        ("garden.map", "HOLYWAR"),
    ]


async def test_an_empty_room_changes_map_too(server):
    await order(server, "map", "garden")
    assert (await rooms(server))["main"]["map"] == "garden.map"


async def test_bots_are_added_and_removed(host, join):
    launcher = Launcher()
    server = await host(token="sesame", launcher=launcher)
    await order(server, "bots", "add")
    await until(lambda: launcher.counts == [1])
    bot = await join(launcher, "bot", "main", bot_token=launcher.token)
    await order(server, "bots", "0")
    assert await bot.ending() == "dismissed"


async def test_rooms_are_closed_reopened_and_made(server, join, knock):
    ann = await join(server)
    await order(server, "close", "main")
    assert await ann.ending() == "room_closed"
    assert (await knock(server, room="main")).answer["code"] == "room_closed"
    await order(server, "open", "extra", "garden", "holywar")
    assert list(await rooms(server)) == ["extra"]
    assert (await (await join(server)).next("level"))["mode"] == "HOLYWAR"
    await order(server, "open", "main")
    await join(server, room="main")


async def test_a_drain_lets_players_finish_and_then_stops_the_server(server, join, knock):
    ann = await join(server)
    await order(server, "drain")
    assert (await knock(server, "bob")).answer["code"] == "draining"
    ann = await join(server, resume=ann.answer["resume"])
    await ann.state()
    await ann.leave()
    await asyncio.wait_for(server.until_stopped(), 30)


@pytest.mark.parametrize(
    ("words", "code", "complaint"),
    [
        ([], "bad_usage", "choose from status"),
        (["stats"], "bad_usage", "did you mean 'status'"),
        (["run"], "bad_usage", "no command"),
        (["kick"], "bad_usage", "usage: kick NAME"),
        (["bots", "many"], "bad_usage", "usage: bots"),
        (["bots", "3", "5"], "bad_usage", "usage: bots"),
        (["kick", "nobody"], "failed", "nobody here"),
        (["unban", "192.0.2.1"], "failed", "not banned"),
        (["map", "nowhere"], "failed", "no map called"),
        (["mode", "tag"], "failed", "no mode"),
        (["open", "x", "/etc/passwd"], "failed", "outside the data"),
        (["open", "x", "skirmish", "holywar"], "failed", "no mode but TACTICS"),
        (["open", "a b"], "failed", "cannot be a room's name"),
        (["close", "nowhere"], "no_such_room", "no room called"),
    ],
)
async def test_a_wrong_command_says_what_is_wrong(server, words, code, complaint):
    answer = await order(server, *words)
    assert answer["code"] == code
    assert complaint in answer["message"]

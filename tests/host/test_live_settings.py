"""`set` and `reload`, while players stay connected."""

import logging

import pytest

from tests.host.harness import BRISK, Launcher, match_of, order, rooms
from tests.running import tuxarena_here
from tests.waiting import until
from tuxarena.host.config.file import read_config
from tuxarena.host.server import Server
from tuxarena.matches.recording import Recording
from tuxarena.matches.recording.verify import verify

OWN_TYPE = """from tuxarena.gametypes import GameType
class Own(GameType):
    objective = "{}"
"""
YARD = '[rooms.main]\nmaps = "yard"\nmode = "HOLYWAR"\n'


def changes(answer):
    assert answer["type"] == "answer", answer
    return [tuple(row) for row in answer["tables"][0]["rows"]]


async def settings(server, room=""):
    return {key: value for _, key, value in changes(await order(server, "set", room=room))}


async def level(client, **fields):
    return await client.next("level", where=lambda level: fields.items() <= level.items())


async def finished_recording(server, folder):
    await order(server, "close", "main")
    await server.lobby.finish()
    [file] = folder.iterdir()
    return file


@pytest.fixture
async def arena(host, tmp_path):
    return await host(token="sesame", mode="HOLYWAR", frag_limit=9, record=str(tmp_path / "tapes"))


@pytest.fixture
def configured(maps, cleanup):
    """Starts a server from a file. Its `reload` rewrites the file, and gives the answer."""
    file = maps / "server.toml"

    async def start(text):
        async def reload(text):
            file.write_text(f'port = 0\ndata = "."\n{text}')
            return await order(server, "reload")

        file.write_text(f'port = 0\ndata = "."\n{text}')
        server = Server(
            read_config(file),
            admin_token="sesame",
            timings=BRISK,
            read_config=lambda: read_config(file),
        )
        server.reload = reload
        return await cleanup.enter_async_context(server)

    return start


async def test_a_new_frag_limit_holds_in_this_round_and_the_recording_verifies(
    arena, join, tmp_path
):
    ann = await join(arena)
    answer = await order(arena, "set", "frag-limit", "3")
    assert changes(answer) == [("main", "frag_limit", "9", "3", "now")]
    assert "score of 3" in (await level(ann, frag_limit=3))["objective"]["text"]
    await ann.notice("frag_limit goes from 9 to 3")
    assert match_of(arena).levels_started == 1
    await order(arena, "set", "time_limit", "0.1")
    assert (await ann.next("result"))["reason"] == "Time is up."
    await order(arena, "set", "maps", "garden,", "gateway")
    await order(arena, "set", "gametype", "ctf")
    await level(ann, gametype="ctf", map="garden.map", frag_limit=3)
    await ann.state()
    file = await finished_recording(arena, tmp_path / "tapes")
    assert verify(Recording(file.read_bytes())).players == ("ann",)


async def test_a_limit_that_somebody_has_reached_ends_the_round(arena, join):
    ann = await join(arena)
    match_of(arena).game.world.avatars[ann.answer["you"]].frags = 4
    await order(arena, "set", "frag_limit", "4")
    assert (await ann.next("result"))["winner"] == "ann"


async def test_an_option_waits_for_the_next_round_unless_nobody_plays(arena, join):
    assert changes(await order(arena, "set", "health", "7"))[0][2:] == ("default", "7", "now")
    ann = await join(arena)
    assert (await ann.state())["me"]["health"] == 7
    assert changes(await order(arena, "set", "health=8"))[0][4] == "from the next round"
    assert (await ann.state())["me"]["health"] == 7
    await order(arena, "restart")
    await ann.state(lambda state: state["me"]["health"] == 8)


async def test_an_option_holds_in_a_mode_that_was_ordered(host, join):
    server = await host(token="sesame")
    await order(server, "mode", "HOLYWAR")
    await order(server, "set", "health", "7")
    assert (await (await join(server)).state())["me"]["health"] == 7


async def test_a_new_rotation_follows_this_round(arena, join):
    ann = await join(arena)
    answer = await order(arena, "set", "maps", "garden", "gateway")
    assert changes(answer)[0][2:] == ("yard.map", "garden.map, gateway.map", "from the next round")
    await order(arena, "set", "time_limit", "0.1")
    result = await ann.next("result")
    assert (result["next_map"], result["maps"]) == ("garden.map", ["garden.map", "gateway.map"])


async def test_a_type_takes_its_mode_and_leaves_behind_the_options_that_it_lacks(host, join):
    options = {"flag_return": 5, "instagib": True}
    server = await host(token="sesame", gametype="ctf", options=options)
    ann = await join(server)
    await order(server, "set", "gametype", "survival")
    await level(ann, gametype="survival", mode="SAVETHEWORLD")
    now = await settings(server)
    assert (now["instagib"], "flag_return" in now) == ("true", False)
    await order(server, "set", "mode", "holywar")
    await level(ann, gametype="deathmatch", mode="HOLYWAR")


@pytest.mark.parametrize(
    "words",
    [
        ("set", "password", "blue fish"),
        ("set", "Password=blue", "fish"),
        ("set password blue fish",),
    ],
)
async def test_a_password_keeps_out_newcomers_and_is_never_shown(arena, join, knock, caplog, words):
    caplog.set_level(logging.INFO, "tuxarena")
    ann = await join(arena)
    answers = [await order(arena, *words), await order(arena, "set")]
    for typo in (("set", "pasword", "blue"), ("st", "password", "blue"), ("st password blue",)):
        answers.append(await order(arena, *typo))
    assert (await knock(arena, "bob")).answer["code"] == "bad_password"
    await join(arena, "cy", password="blue fish")
    assert "blue" not in f"{caplog.text}{answers}{ann.all('notice')}"
    await order(arena, "set", "password", "none")
    await join(arena, "bob")
    assert ann.connected


async def test_fewer_seats_than_players_throws_nobody_out(arena, join, knock):
    ann, bob = await join(arena), await join(arena, "bob")
    await order(arena, "set", "capacity", "1")
    assert (await knock(arena, "cy")).answer["code"] == "room_full"
    tick = (await ann.state())["tick"]
    await bob.state(lambda state: state["tick"] > tick + 3)


async def test_fewer_players_to_wait_for_ends_a_warm_up(host, join):
    server = await host(token="sesame", min_players=3)
    ann = await join(server)
    await order(server, "set", "min_players", "1")
    await ann.notice("The warm-up is over.")


async def test_a_bad_setting_changes_nothing(arena, join, maps):
    (maps / "maps/broken.map").write_text("nonsense")
    (own := maps / "own.py").write_text(f"open({str(maps / 'ran')!r}, 'w')")
    ann, before = await join(arena), await settings(arena)
    for *words, reason in [
        ("frag_limit", "-1", ">= 0"),
        ("frag_limt", "1", "frag_limit"),
        ("time_limit", "nan", "time_limit"),
        ("instagib", "perhaps", "true or false"),
        ("weapons", "SPOON", "SPOON"),
        ("min_players", "99", "over its capacity"),
        ("mode", "TACTICS", "no mode"),
        ("maps", "garden", "broken", "broken.map"),
        ("maps", "skirmish", "tactics"),
        ("maps", str(maps / "maps/garden.map"), "outside the data"),
        ("gametype", "ctff", "ctf"),
        ("gametype", str(own), "only in a flag or the config"),
        ("vote_gametypes", "ctf", str(own), "only in a flag or the config"),
        ("bot", str(own), "only in a flag or the config"),
        ("bot", "exec:true", "only in a flag or the config"),
        ("save", str(maps / "save.json"), "only in a flag or the config"),
        ("data", "none", "only in a flag or the config"),
    ]:
        assert reason in (await order(arena, "set", *words))["message"]
    assert await settings(arena) == before
    assert (len(ann.all("level")), (maps / "ran").exists()) == (1, False)


async def test_what_the_config_names_can_be_chosen_by_name(host, join, tmp_path):
    (own := tmp_path / "own.py").write_text(OWN_TYPE.format("Win."))
    launcher, sent = Launcher(), []
    launcher.check, launcher.send = lambda *_: None, lambda *given: sent.append(given[3])
    declared = {"main": {}, "other": {"gametype": str(own), "bot": "ace=exec:./ace"}}
    tapes = tmp_path / "tapes"
    server = await host(declared, token="sesame", launcher=launcher, record=str(tapes))
    ann = await join(server, room="main")
    await order(server, "set", "gametype", "own", room="main")
    await level(ann, gametype="own")
    await order(server, "set", "bot", "ace", room="main")
    assert await until(lambda: sent) == ["ace=exec:./ace"]
    assert str(tmp_path) not in str(await settings(server, "main"))
    file = await finished_recording(server, tapes)
    assert tuxarena_here("replay", file, "--verify", "--gametype", own).returncode == 0


async def test_a_reload_adds_changes_and_removes_rooms(configured, join, knock):
    old = '[rooms.old]\nmaps = "garden"\n'
    server = await configured(YARD + old)
    ann, bob = await join(server, "ann", "main"), await join(server, "bob", "old")
    await order(server, "open", "extra")
    answer = await server.reload(
        f'tick_rate = 20\n{YARD}frag_limit = 5\n[rooms.new]\nmaps = "yard"'
    )
    assert changes(answer) == [
        ("", "tick_rate", "30", "20", "after a restart of the server"),
        ("new", "room", "none", "declared", "now"),
        ("old", "room", "declared", "none", "once the room is empty"),
        ("main", "frag_limit", "0", "5", "now"),
    ]
    assert "needs a restart for tick_rate" in answer["text"]
    await level(ann, frag_limit=5)
    assert (await join(server, "cy", "new")).answer["tick_rate"] == 30
    assert (await knock(server, "di", "old")).answer["code"] == "no_such_room"
    assert set(await rooms(server)) == {"main", "extra", "new"}
    await bob.state()
    await server.reload(YARD + old)
    di = await join(server, "di", "old")
    await bob.notice("di joined")
    await server.reload(YARD)
    await bob.leave()
    await di.leave()
    await until(lambda: "old" not in server.lobby.rooms)


async def test_a_broken_config_changes_nothing(configured, join, maps):
    (maps / "maps/broken.map").write_text("nonsense")
    (maps / "broken.py").write_text("1 / 0")
    server = await configured(YARD)
    ann, before = await join(server), await settings(server)
    sound = (
        f'{YARD}frag_limit = 5\n[rooms.saved]\nmaps = "yard"\nsave = "save.json"\n[rooms.last]\n'
    )
    for fault, reason in [
        ("capacity = ", "server.toml:11"),
        ('maps = ["yard", "broken"]', "broken.map"),
        ('gametype = "broken.py"', "ZeroDivisionError"),
        ('maps = "yard"\nsave = "broken.py"', "saved campaign"),
    ]:
        assert reason in (await server.reload(sound + fault))["message"]
        assert (await settings(server), list(server.lobby.specs)) == (before, ["main"])
    assert len(changes(await server.reload(sound + 'maps = "yard"'))) == 3
    assert ann.connected


async def test_a_reload_takes_up_an_edited_game_type_and_undoes_set(configured, join, maps):
    (own := maps / "own.py").write_text(OWN_TYPE.format("Run."))
    server = await configured(text := YARD + 'gametype = "own.py"')
    ann = await join(server)
    assert changes(await server.reload(text)) == []
    own.write_text(OWN_TYPE.format("Hide."))
    assert len(changes(await order(server, "set", "votes", "off"))) == 1
    assert [row[1:] for row in changes(await server.reload(text))] == [
        ("votes", "false", "true", "now"),
        ("gametype", "own", "own, changed", "now, in a new round"),
    ]
    await ann.next("level", where=lambda level: level["objective"]["text"] == "Hide.")


async def test_a_room_goes_over_to_another_game_once_it_is_empty(configured, join):
    server = await configured(YARD)
    ann = await join(server)
    answer = await server.reload('[rooms.main]\nmaps = "skirmish"')
    assert {row[4] for row in changes(answer)} == {"once the room is empty"}
    await ann.state()
    await ann.leave()
    await until(lambda: not server.lobby.rooms)
    assert (await join(server)).answer["game"] == "tactics"


async def test_a_reload_changes_the_servers_limits_and_welcome(configured, join, knock):
    server = await configured(YARD)
    ann = await join(server)
    await server.reload(f'max_connections = 2\nwelcome = "Hello!\\nBe kind."\n{YARD}')
    bob = await join(server, "bob")
    assert [await bob.notice(""), await bob.notice("")] == ["Hello!", "Be kind."]
    assert (await knock(server, "cy")).answer["code"] == "server_full"
    assert "Hello!" not in str(ann.messages)


async def test_there_is_nothing_to_reload_without_a_file(arena):
    assert "without --config" in (await order(arena, "reload"))["message"]

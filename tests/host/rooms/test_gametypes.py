"""Game types on a live server."""

import pytest

from tests.host.harness import match_of, order, rooms
from tests.waiting import until
from tuxarena.errors import TuxarenaError

FAULTY = """from tuxarena.gametypes import GameType, command
class Faulty(GameType):
    @command
    def crash(self, player, text):
        raise KeyError(text)
"""


async def test_a_types_chat_commands_are_listed_and_reach_it(host, join):
    server = await host(gametype="ctf")
    ann, bob, cy = [await join(server, name) for name in ("ann", "bob", "cy")]
    await ann.send("chat", text="/help")
    await ann.notice("/t TEXT")
    await ann.send("chat", text="/t left")
    await ann.send("chat", text="hello")
    assert (await cy.next("chat"))["team"] == "red"
    assert (await bob.next("chat"))["text"] == "hello"


async def test_a_mistake_in_play_closes_that_room_alone(host, join, tmp_path, caplog):
    (file := tmp_path / "faulty.py").write_text(FAULTY)
    server = await host({"faulty": {"gametype": str(file)}, "hill": {"gametype": "hill"}})
    ann, bob = await join(server, "ann", "faulty"), await join(server, "bob", "hill")
    await ann.send("chat", text="/crash now")
    assert (await ann.next("error"))["code"] == "room_failed"
    assert "faulty.py:5: error: KeyError: 'now'" in caplog.text
    await bob.send("chat", text="still here")
    assert (await bob.next("chat"))["text"] == "still here"


async def test_a_hook_that_never_returns_closes_that_room_alone(host, join, tmp_path, caplog):
    (file := tmp_path / "endless.py").write_text(
        "from tuxarena.gametypes import GameType\n"
        "class Endless(GameType):\n"
        "    def on_tick(self):\n"
        "        while True: pass\n"
    )
    declared = {"endless": {"gametype": str(file)}, "other": {}}
    server = await host(declared, timings={"hook_seconds": 0.2})
    bob = await join(server, "bob", "other")
    assert await (await join(server, "ann", "endless")).ending() == "room_failed"
    assert "endless.py:4: error: EndlessHookError: this hook did not return" in caplog.text
    await bob.state()


async def test_the_list_of_rooms_tells_each_ones_type(host):
    listed = await rooms(await host({"flags": {"gametype": "ctf"}, "plain": {}}))
    assert [room["gametype"] for room in listed.values()] == ["ctf", None]


async def test_a_file_that_loops_as_it_loads_costs_only_its_room(host, tmp_path, caplog):
    (file := tmp_path / "stuck.py").write_text("while True: pass\n")
    declared = {"stuck": {"gametype": str(file)}, "other": {}}
    server = await host(declared, timings={"first_hook_seconds": 0.2})
    assert list(server.lobby.specs) == ["other"]
    assert "stuck.py:1: error: EndlessHookError" in caplog.text


async def test_no_other_type_is_played_on_a_campaigns_save(host, tmp_path):
    with pytest.raises(TuxarenaError, match="only a campaign can be saved"):
        await host(gametype="survival", save=str(tmp_path / "campaign.json"))


async def test_players_vote_among_the_types_that_the_host_offers(host, join, tmp_path):
    (file := tmp_path / "faulty.py").write_text(FAULTY)
    offers = {"vote_gametypes": ("ctf", str(file)), "options": {"flag_return": 5}}
    server = await host(mode="HOLYWAR", token="sesame", **offers)
    ann, bob = await join(server, "ann"), await join(server, "bob")
    await ann.send("maps")
    assert (await ann.next("maps"))["gametypes"] == ["deathmatch", "ctf", "faulty"]
    for typed in ("hill", str(file)):
        await ann.send("vote", gametype=typed)
        assert "not one of this room's game types" in (await ann.next("error"))["message"]
    await ann.send("chat", text="/vote gametype CTF")
    await bob.notice("ann votes for a game type (1 of 2): /vote gametype ctf")
    await bob.send("vote", gametype="ctf")
    await ann.next("level", where=lambda level: level["gametype"] == "ctf")
    await order(server, "set", "frag_limit", "3")
    assert (await rooms(server))["main"]["gametype"] == "ctf"
    assert match_of(server).setup.settings.gametype.options == {"flag_return": 5}
    await ann.leave()
    await bob.leave()
    await until(lambda: not server.lobby.rooms)
    assert (await (await join(server)).next("level"))["gametype"] == "deathmatch"


async def test_a_map_that_was_voted_for_is_played_under_the_type_chosen_since(host, join):
    server = await host(mode="HOLYWAR", frag_limit=5, vote_gametypes=("campaign",), token="sesame")
    ann = await join(server)
    await ann.send("vote", map="garden")
    await ann.notice("is the next map")
    await ann.send("vote", gametype="campaign")
    await ann.next("level", where=lambda level: level["gametype"] == "campaign")
    await order(server, "set", "time_limit", "0.1")
    level = await ann.next("level", where=lambda level: level["map"] == "garden.map")
    assert level["gametype"] == "campaign"


async def test_people_who_are_left_on_one_side_are_shared_out_for_the_next_round(host, join):
    server = await host(gametype="teams")
    match = match_of(server)
    _, bob, _ = [await join(server, name) for name in ("ann", "bob", "cy")]
    for number in range(2):
        match.join(f"bot {number}", bot=True)
    await bob.state()
    await bob.leave()
    await until(lambda: len(match.scores()) == 4)
    match.step()

    def sides():
        return sorted(score.team for score in match.scores() if "bot" not in score.name)

    assert sides() == ["red", "red"]
    match.load(match.level)
    match.step()
    assert sides() == ["blue", "red"]
    assert sorted(score.team for score in match.scores()) == ["blue", "blue", "red", "red"]

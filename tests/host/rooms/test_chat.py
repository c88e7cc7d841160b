"""Chat and votes."""

from threading import Event

import pytest

from tests.host.harness import match_of
from tests.waiting import until


async def test_chat_past_its_rate_is_refused_and_its_sender_stays(host, join):
    server = await host(chat_per_minute=1)
    ann, bob = await join(server, "ann"), await join(server, "bob")
    for number in range(11):
        await ann.send("chat", text=str(number))
    assert "too fast" in (await ann.next("error"))["message"]
    await bob.send("chat", text="done")
    await ann.next("chat", where=lambda chat: chat["name"] == "bob")
    assert [chat["text"] for chat in ann.all("chat")] == [*map(str, range(10)), "done"]


async def test_a_majority_changes_the_map_and_nobody_votes_twice(host, join):
    server = await host()
    ann, bob, _ = [await join(server, name) for name in ("ann", "bob", "cat")]
    for _ in range(2):
        await ann.send("chat", text="/vote map garden")
        await bob.notice("(1 of 2): /vote map garden.map")
    await bob.send("vote", map="garden.map")
    await ann.next("level", where=lambda level: level["map"] == "garden.map")
    assert not bob.all("chat")


async def test_in_a_room_with_a_limit_the_vote_is_for_the_next_level(host, join):
    server = await host(maps=("yard", "gateway", "garden"), mode="HOLYWAR", frag_limit=1)
    ann = await join(server)
    await ann.send("vote", map="courtyard")
    assert "not one of this room's maps" in (await ann.next("error"))["message"]
    await ann.send("vote", map="GARDEN")
    await ann.notice("garden.map is the next map")
    match = match_of(server)
    assert (match.level.map, match.wanted) == ("yard.map", None)


async def test_a_bare_name_means_a_tactics_script_and_not_its_empty_board(host, join):
    ann = await join(await host(maps=(), mode="TACTICS"))
    await ann.send("chat", text="/vote map bridges")
    assert "bridges.xml is on its way" in await ann.notice("vote passed")


async def test_a_vote_lapses(host, join):
    server = await host(timings={"vote_seconds": 0})
    ann, bob = await join(server, "ann"), await join(server, "bob")
    for voter in (ann, bob):
        await voter.send("vote", map="garden")
        await ann.notice(f"{voter.answer['name']} votes for a map (1 of 2)")


async def test_a_player_who_is_voted_out_stays_out_for_a_while(host, join, knock):
    server = await host()
    ann, bob, pest = [await join(server, name) for name in ("ann", "bob", "a pest")]
    await ann.send("chat", text="/vote kick A Pest")
    await bob.send("vote", kick="a pest")
    assert await pest.ending() == "kicked"
    assert (await knock(server, "a pest")).answer["code"] == "kicked"
    await join(server, "a neighbour")


async def test_one_player_alone_cannot_vote_another_out(host, join):
    server = await host()
    ann, bob = await join(server, "ann"), await join(server, "bob")
    await ann.send("vote", kick="bob")
    await bob.notice("(1 of 2)")
    await bob.state()


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("/vote", "to vote, say"),
        ("/vote map", "to vote, say"),
        ("/vote map gardn", "did you mean 'garden.map'"),
        ("/vote map ../../etc/passwd", "not one of this room's maps; try "),
        ("/vote map default.table", "not one of this room's maps"),
        ("/vote kick nobody", "nobody here"),
        ("/vote kick ann", "yourself"),
    ],
)
async def test_a_vote_that_makes_no_sense_says_why(host, join, line, complaint):
    ann = await join(await host())
    await ann.send("chat", text=line)
    assert complaint in (await ann.next("error"))["message"]


@pytest.mark.parametrize(("votes", "spectate"), [(False, False), (True, True)])
async def test_spectators_do_not_vote_nor_anybody_where_it_is_off(host, join, votes, spectate):
    ann = await join(await host(votes=votes), spectate=spectate)
    await ann.send("vote", map="garden")
    await until(lambda: ann.all("error"))
    assert len(ann.all("level")) == 1


@pytest.mark.parametrize("going", ["leave", "drop"])
async def test_a_vote_carries_when_somebody_who_did_not_vote_goes(host, join, going):
    server = await host()
    ann, bob, cat, _ = [await join(server, name) for name in ("ann", "bob", "cat", "dan")]
    for voter in (ann, bob):
        await voter.send("vote", map="garden")
    await ann.notice("(2 of 3)")
    await getattr(cat, going)()
    await ann.next("level", where=lambda level: level["map"] == "garden.map")


async def test_so_does_a_kick_and_a_twin_name_does_not_get_round_it(host, join, knock):
    server = await host()
    ann, bob, cat, _, pest = [await join(server, name) for name in (*"abcd", "pest")]
    for voter in (ann, bob):
        await voter.send("vote", kick="P\u0435st")
    await ann.notice("(2 of 3)")
    await cat.leave()
    assert await pest.ending() == "kicked"
    assert (await knock(server, "pe\u200bst")).answer["code"] == "kicked"


@pytest.mark.parametrize(
    ("line", "type", "words"),
    [
        ("/w bob hi", "error", "no command '/w', so nobody saw"),
        ("\u200b /w bob hi", "error", "no command"),
        (" /HELP", "notice", "/vote map NAME"),
        ("\uff0fme waves", "error", "no command"),
    ],
)
async def test_a_command_gets_a_private_answer(host, join, line, type, words):
    server = await host()
    ann, bob = await join(server, "ann"), await join(server, "bob")
    for text in (line, "/ :/ and/or"):
        await ann.send("chat", text=text)
    await ann.next(type, where=lambda answer: words in str(answer))
    assert (await bob.next("chat"))["text"] == "/ :/ and/or"
    assert not bob.all("notice")


async def test_a_run_of_votes_has_the_room_read_one_map_at_a_time(host, join, monkeypatch):
    server, freed, read = await host(maps=("yard", "garden", "gateway")), Event(), []
    ann, playlist = await join(server), server.lobby.default_spec.playlist
    load = playlist.load
    monkeypatch.setattr(
        playlist, "load", lambda *a: (read.append(a[0].map), freed.wait(), load(*a))[2]
    )
    for map in ("garden", "yard", "garden", "gateway"):
        await ann.send("vote", map=map)
        await ann.notice("vote passed")
    freed.set()
    await ann.next("level", where=lambda level: level["map"] == "gateway.map")
    assert read == ["garden.map", "gateway.map"]


async def test_anybody_can_list_the_maps_to_vote_for_but_not_too_often(host, join):
    server = await host({"all": {}, "two": {"maps": ("yard", "garden")}, "none": {"votes": False}})
    listed = {}
    for room in server.lobby.specs:
        ann = await join(server, room=room, spectate=True)
        await ann.send("maps")
        listed[room] = (await ann.next("maps"))["maps"]
    assert set(listed.pop("all")) > {"yard.map", "garden.map", "gateway.map"}
    assert listed == {"two": ["yard.map", "garden.map"], "none": []}
    for _ in range(20):
        await ann.send("maps")
    assert "too often" in (await ann.next("error"))["message"]

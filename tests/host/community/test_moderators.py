"""Roles, bans and mutes, given by the administrator or from the chat."""

import logging

import pytest

from tests.host.community.evening import reply, written
from tests.host.harness import match_of, order
from tests.host.storage.test_saves import stopped
from tests.waiting import until
from tuxarena.matches.recording import Recording
from tuxarena.matches.recording.verify import verify


@pytest.fixture
async def server(club, maps):
    return await club(record=str(maps / "tapes"))


@pytest.fixture
async def mod(server, join):
    client = await join(server, "Mo")
    await order(server, "promote", "mo")
    assert (await client.next("role"))["moderator"]
    return client


async def test_a_ban_spares_the_known_keys_at_its_address(server, join, knock):
    ann, absent, bob = [await join(server, name) for name in ("Ann", "Cy", "Bob")]
    await absent.leave()
    assert (await order(server, "ban", "bob", "2h", "spam"))["text"] == "Banned Bob for 2 hours."
    assert await bob.ending() == "banned"
    await ann.state()
    own = await knock(server, "Rob", key=bob.answer["key"])
    assert own.answer["message"] == "you are banned from this server for 2 hours: spam"
    for key in (None, "x" * 43):
        refusal = (await knock(server, "Rob", key=key)).answer
        assert refusal["code"] == "banned"
        assert "somebody there is banned for 2 hours: spam" in refusal["message"]
    await join(server, "Cy", key=absent.answer["key"])
    await ann.drop()
    await join(server, "Ann", resume=ann.answer["resume"])
    await join(server, "Dee", options={"local_addr": ("127.0.0.2", 0)})
    await order(server, "unban", "127.0.0.1")
    await join(server, "Bob", key=bob.answer["key"])


async def test_somebody_who_has_left_can_still_be_banned(server, join, knock):
    bob = await join(server, "Bob")
    await bob.leave()
    await written(server)
    assert (await order(server, "ban", "bob"))["text"] == "Banned Bob."
    assert (await knock(server, "Rob")).answer["code"] == "banned"


async def test_a_mute_follows_the_key_and_the_name_alone(server, join):
    bob, namesake = await join(server, "Bob"), await join(server, "Bob")
    await order(server, "mute", "Bob")
    await bob.leave()
    for name, key in (("Rob", bob.answer["key"]), ("BOB", None)):
        muted = await join(server, name, key=key)
        assert "you are muted" in await reply(muted, "boo")
        assert "Tonight" in await reply(muted, "/standings")
    for innocent in (namesake, await join(server, "Newcomer")):
        assert await reply(innocent, "hello") == "hello"
    await order(server, "unmute", "bob")
    assert await reply(muted, "sorry") == "sorry"


async def test_a_sanction_lapses(server, join):
    bob, cy = await join(server, "Bob"), await join(server, "Cy")
    await order(server, "ban", "Cy", "1s")
    await order(server, "mute", "Bob", "1s")
    await until(lambda: not next(server.lobby.seats).muted)
    assert await reply(bob, "at last") == "at last"
    await join(server, "Cy", key=cy.answer["key"])


async def test_the_role_goes_with_the_key_and_not_the_name(server, mod, join):
    await mod.leave()
    impostor = await join(server, "Mo")
    assert await reply(impostor, "/kick Mo") == "only a moderator can do that"
    await impostor.send("moderation")
    assert (await impostor.next("error"))["message"] == "only a moderator can do that"
    await impostor.leave()
    back = await join(server, "Mo", key=mod.answer["key"])
    await back.next("role")
    assert (await order(server, "moderators"))["tables"][0]["rows"] == [["Mo"]]
    await order(server, "demote", "mo")
    assert not (await back.next("role"))["moderator"]
    assert await reply(back, "/restart") == "only a moderator can do that"


async def test_a_guest_who_is_not_there_cannot_be_promoted(server, join):
    await (await join(server)).leave()
    await written(server)
    assert "by name alone" in (await order(server, "promote", "ann"))["message"]


async def test_each_act_is_logged_with_its_moderator(server, mod, join, caplog):
    caplog.set_level(logging.INFO, "tuxarena")
    kicked, _, banned = [await join(server, name) for name in ("Big Bob", "Big", "Cy")]
    assert await reply(mod, "/kick big bob be nice") == "Kicked Big Bob."
    assert await kicked.ending() == "kicked"
    assert await reply(mod, "/mute Big") == "Muted Big for 10 minutes."
    assert await reply(mod, f"/ban id:{banned.answer['you']} 7d cheat") == "Banned Cy for 7 days."
    assert await reply(mod, '/ban "Big Bob"') == "Banned Big Bob for 1 hour."
    assert "127.0.0.1" not in await reply(mod, "/bans")
    assert await reply(mod, "/unban cy") == "Lifted the ban on Cy."
    assert caplog.text.count("moderator Mo at 127.0.0.1: ") == 6
    assert "ban id:4 7d cheat (Banned Cy for 7 days.)" in caplog.text
    [row] = (await order(server, "bans"))["tables"][0]["rows"]
    assert (row[1], row[4]) == ("Big Bob", "Mo")


async def test_an_order_for_a_namesake_who_has_left_spares_the_one_who_is_there(server, mod, join):
    ann, namesake = await join(server, "Ann"), await join(server, "Ann")
    await namesake.leave()
    await written(server)
    assert "nobody here is called 'Ann 2'" in await reply(mod, "/kick Ann 2")
    assert await reply(mod, "/ban ann 2 spam") == "Banned Ann 2 for 1 hour."
    assert await reply(mod, "/unban ann 2") == "Lifted the ban on Ann 2."
    assert await reply(mod, "/mute Ann 2 days") == "Muted Ann for 2 days."
    await ann.state()


async def test_a_time_is_read_as_people_type_it(server, join):
    await join(server, "Bob")
    for typed, answer in {
        "10 minutes spam": "Muted Bob for 10 minutes.",
        "1H30min": "Muted Bob for 90 minutes.",
        "0.5d": "Muted Bob for 12 hours.",
        "3 strikes": "Muted Bob. No time was given",
        "spam 2h": "Muted Bob. No time was given",
    }.items():
        assert (await order(server, "mute", "Bob", *typed.split()))["text"].startswith(answer)
    assert "to 300," in (await order(server, "set", "time_limit", "5m"))["text"]


async def test_a_moderator_cannot_be_voted_out(server, mod, join):
    assert "is a moderator" in await reply(await join(server, "Bob"), "/vote kick Mo")


async def test_no_name_captures_a_command_that_gives_an_id(server, mod, join):
    bob = await join(server, "Bob")
    command = f"id:{bob.answer['you']} 10m"
    await join(server, command)
    assert await reply(mod, f"/mute {command}") == "Muted Bob for 10 minutes."


async def test_what_a_moderator_cannot_do(server, mod, join, maps):
    _ = await join(server, "Peer"), await join(server, "Bob"), await join(server, "Cy")
    await order(server, "promote", "Peer")
    await order(server, "mute", "Cy")
    (maps / "maps" / "broken.map").write_text("nonsense")
    for line, words in {
        "/kick Peer": "is a moderator",
        "/ban Peer": "is a moderator",
        "/ban Bob 31d": "30 days at most",
        "/ban 127.0.0.1": "nobody here",
        "/mute #3": "nobody here",
        "/unmute Cy": "only the administrator",
        "/mute Cy 1s": "only the administrator",
        "/set password=fish": "only the administrator",
        "/set bot exec:true": "only the administrator",
        f"/set gametype {maps.name}/sudden.py": "only in a flag or the config",
        "/promote Bob": "there is no command",
        "/map broken": "broken.map:1",
        "/map ../sudden.py": "sudden.py",
        "/move Bob red": "no teams",
    }.items():
        server.lobby.rooms["main"].chat.limit(next(server.lobby.seats))
        answer = await reply(mod, line)
        assert words in answer
        assert str(maps) not in answer
    assert match_of(server).levels_started == 1


async def test_a_moderator_changes_the_game_and_the_teams(server, mod, join, maps):
    bob = await join(server, "Bob")
    await mod.send("moderation")
    choices = await mod.next("moderation")
    assert [(s["name"], s["moderator"]) for s in choices["seats"]] == [("Mo", True), ("Bob", False)]
    assert {"ctf", "sudden"} < set(choices["gametypes"])
    assert "garden.map" in choices["maps"]
    assert (choices["settings"]["prize"], "password" in choices["settings"]) == ("3", False)
    assert [v for k, v in choices["settings"].items() if "friendly" in k] in (["true"], ["false"])
    assert "Say /restart" in await reply(mod, "/set prize 5")
    assert "has that value already" in await reply(mod, "/set prize 5")
    await mod.send("chat", text="/set gametype teams")
    await bob.next("level", where=lambda level: level["gametype"] == "teams")
    await mod.send("chat", text="/map garden")
    await bob.next("level", where=lambda level: level["map"] == "garden.map")
    await bob.state()
    [team] = [score.team for score in match_of(server).scores() if score.name == "Mo"]
    assert "red, blue" in await reply(mod, "/move bob purple")
    told = [notice["text"] for notice in mod.all("notice") if " goes from " in notice["text"]]
    assert [sum(change in text for text in told) for change in ("to 5", "to teams")] == [1, 1]
    await mod.send("chat", text=f"/move bob {team}")
    await bob.next(
        "scores", where=lambda s: [each.get("team") for each in s["scores"]] == [team] * 2
    )
    await stopped(server)
    assert verify(Recording(next((maps / "tapes").iterdir()).read_bytes())).players == ("Mo", "Bob")

"""Rounds and standings: in the game, as JSON and as pages."""

import json
import sqlite3
from contextlib import closing
from urllib.parse import parse_qs

import pytest

from tests.host.community.evening import fetch, reply, rounds, win, wins, written
from tests.host.harness import exchange, get, match_of, order
from tests.host.rooms.test_levels import walk_to_the_garden
from tests.waiting import until
from tuxarena.cli.browser_client import InstalledBrowserClient


async def get_with(server, path, header):
    host = server.url.partition("://")[2]
    request = f"GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n{header}\r\n\r\n"
    return (await exchange(server, request.encode())).decode()


async def test_a_round_is_in_the_json_with_its_scores(club, join, any_database):
    server = await club({"main": {}, "pit": {}}, database=any_database)
    ann, _ = await join(server), await join(server, "robo", bot=True)
    await join(server, "eve", spectate=True)
    await win(server, ann, "main")
    await win(server, await join(server, "cy", "pit"), "pit")
    latest, first = await rounds(server, 2)
    assert (latest["room"], first["room"]) == ("pit", "main")
    assert (first["map"], first["gametype"], first["winner"]) == ("yard.map", "sudden", "ann")
    assert [(s["name"], s["score"], s["won"], s["bot"]) for s in first["scores"]] == [
        ("ann", 3, True, False),
        ("robo", 0, False, True),
    ]
    best, worst = await fetch(server, "/standings?room=main")
    assert (best["name"], best["rounds"], best["wins"], worst["bot"]) == ("ann", 1, 1, True)
    assert best["rating"] > 0 > worst["rating"]
    assert await wins(server, "?period=tonight") == {"ann": 1, "cy": 1, "robo": 0}
    assert await fetch(server, "/rounds?page=2") == await fetch(server, "/standings?room=no") == []
    page = await fetch(server, f"/player?id={best['id']}")
    assert (page["name"], list(page["rooms"]), page["latest"]) == ("ann", ["main"], [first])


async def test_a_campaigns_level_is_a_round_with_no_winner(host, join, tmp_path):
    server = await host(maps=("gateway",), database=str(tmp_path / "db"))
    await walk_to_the_garden(await join(server))
    [level] = await rounds(server, 1)
    assert (level["map"], level["gametype"], level["winner"]) == ("gateway.map", "campaign", None)


async def test_a_round_that_is_cut_short_counts_only_if_it_was_fought(club, join):
    server = await club()
    ann = await join(server)
    await order(server, "restart")
    await ann.send("give_up")
    await ann.next("kill")
    await order(server, "restart")
    [kept] = await rounds(server, 1)
    assert (kept["winner"], kept["scores"][0]["deaths"]) == (None, 1)


async def test_the_game_shows_the_rooms_standings(club, join):
    server = await club()
    ann, bob = await join(server), await join(server, "bob")
    assert await reply(bob, "/standings") == "Tonight: no rounds yet"
    await win(server, ann)
    await written(server)
    await bob.send("standings")
    shown = await bob.next("standings")
    for period in ("tonight", "all_time"):
        assert [(row["rank"], row["name"]) for row in shown[period]] == [(1, "ann"), (2, "bob")]
    assert shown["you"] == shown["tonight"][1]["id"]
    assert await reply(bob, "/standings") == "Tonight: 1. ann (1 win), 2. bob (0 wins)"


async def test_nothing_from_a_room_with_a_password_is_shown_to_outsiders(club, join):
    server = await club({"main": {}, "den": {"password": "fish"}})
    spy = await join(server, "secret agent", "den", password="fish")
    await win(server, spy, "den")
    await written(server)
    for path in ("/standings", "/standings?room=den", "/standings?period=tonight", "/rounds"):
        assert await fetch(server, path) == []
    assert (await get(server, "/player?id=1"))[0] == 404
    assert "no rounds" in await reply(await join(server), "/standings")
    assert "secret agent (1 win)" in await reply(spy, "/standings")
    await order(server, "set", "password", "none", room="den")
    await win(server, spy, "den")  # It began under the password.
    await written(server)
    assert await fetch(server, "/rounds") == []
    await win(server, spy, "den")
    await rounds(server, 1)


async def test_a_name_that_is_used_under_a_password_stays_there(club, join, regular):
    server = await club({"main": {}, "den": {"password": "fish"}})
    ann = await regular(server, "Ann")
    await win(server, ann, "main")
    await ann.leave()
    await join(server, "Secret", "den", password="fish", key=ann.answer["key"])
    await written(server)
    assert await wins(server) == {"Ann": 1}


async def test_a_round_that_starts_after_the_password_is_gone_is_public(club, join):
    server = await club({"main": {"password": "fish"}})
    ann = await join(server, password="fish")
    await order(server, "set", "password", "none")
    await order(server, "restart")
    await win(server, ann)
    await rounds(server, 1)


async def test_names_stay_text_on_every_page(club, join):
    server = await club(browser=InstalledBrowserClient())
    await win(server, await join(server, '<b onclick="x">&{{1}}'))
    await rounds(server, 1)
    for path in ("/standings", "/standings?period=tonight&room=main", "/rounds", "/player?id=1"):
        page = await get_with(server, path, "Accept: text/html")
        assert "&lt;b onclick=&#34;x&#34;&gt;&amp;{{1}}" in page
        assert "<b onclick" not in page


@pytest.mark.parametrize("query", ["page=0", "page=x", "id=99999999999", "room=%00", "period=now"])
async def test_a_bad_query_is_named(club, query):
    status, body = await get(await club(), f"/standings?{query}")
    assert (status, query.partition("=")[0] in body.decode()) == (400, True)


async def test_another_sites_page_cannot_read_a_private_servers_names(club):
    answer = await get_with(await club(), "/standings", "Origin: http://localhost:1")
    assert answer.startswith("HTTP/1.1 403")


async def test_forgetting_a_player_ends_their_seat_and_frees_their_name(club, join, regular):
    server = await club()
    ann, _ = await regular(server, "Ann"), await join(server, "bob")
    await win(server, ann)
    assert "no player" in (await order(server, "forget", "Anne"))["message"]
    assert "Forgot Ann" in (await order(server, "forget", "ann"))["text"]
    assert await ann.ending() == "kicked"
    assert "Ann" not in str([await fetch(server, path) for path in ("/rounds", "/standings")])
    anew = await join(server, "Ann", key=ann.answer["key"])
    assert (anew.answer["name"], anew.answer["key"] == ann.answer["key"]) == ("Ann", False)


@pytest.fixture
def recorded(club, maps):
    return lambda **more: club(record=str(maps / "tapes"), browser=InstalledBrowserClient(), **more)


async def test_a_round_links_to_its_moment_in_a_published_recording(recorded, join):
    server = await recorded(publish_recordings=True)
    ann = await join(server)
    await win(server, ann)
    await order(server, "pause")
    await ann.next("state", where=lambda state: state.get("paused"))
    await order(server, "unpause")
    await win(server, ann)
    await win(server, ann)
    links = [parse_qs(each["replay"].partition("#")[2]) for each in await rounds(server, 3)]
    index = f"/replays/{links[0]['replay'][0]}/index.json"

    async def starts():
        found = json.loads((await get(server, index))[1])["rounds"]
        return len(found) > 3 and [each["step"] for each in found[:3]]

    assert await until(starts) == [int(link["step"][0]) for link in reversed(links)]
    assert (await get(server, index.replace("index", "segments/0")))[0] == 200
    assert (await get(server, index.replace("index", "segments/999")))[0] == 404

    with closing(sqlite3.connect(server.services.config.database)) as other:
        other.execute("BEGIN EXCLUSIVE")
        await order(server, "set", "password", "fish")
        assert (await get(server, index))[0] == 404
    await written(server)
    assert {each["replay"] for each in await rounds(server, 3)} == {None}


async def test_a_later_round_does_not_publish_a_forgotten_player_again(recorded, join, maps):
    server = await recorded(publish_recordings=True)
    ann, bob = await join(server), await join(server, "bob")
    await win(server, ann)
    await order(server, "forget", "ann")
    await win(server, bob)
    await until(lambda: any((maps / "tapes").iterdir()))
    assert {each["replay"] for each in await rounds(server, 2)} == {None}


@pytest.mark.parametrize(("published", "password"), [(False, None), (True, "fish")])
async def test_any_other_recording_is_not_served(recorded, join, maps, published, password):
    server = await recorded(rooms={"main": {"password": password}}, publish_recordings=published)
    await win(server, await join(server, password=password))
    await written(server)
    await until(lambda: match_of(server).tick > 30)
    [file] = (maps / "tapes").iterdir()
    assert (await get(server, f"/replays/{file.stem}/index.json"))[0] == 404
    assert not any(each["replay"] for each in await fetch(server, "/rounds"))

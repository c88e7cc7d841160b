import asyncio

import pygame
import pytest
from platformdirs import user_data_path

from tests.app.rooms import HOSTILE_NEWS, frozen_room, yard
from tests.host.storage.test_saves import saved_at
from tests.link.mocks import tcp_proxy
from tests.running import serving
from tests.window.driving import hold, in_window, post, release, tap, write
from tuxarena.app.session.sources import LiveSource
from tuxarena.app.settings import UserSettings
from tuxarena.app.waiting import FrameLimiter
from tuxarena.frontends.forms import PrivateGame, RemoteGame
from tuxarena.link import join, make_hello
from tuxarena.link.packs import PackCache
from tuxarena.protocol.messages import Error, ListMaps, Notice, Score, Scores, Vote, Watch
from tuxarena.protocol.xtux import Input, Looks
from tuxarena.scene.display import DisplayClosed

pytestmark = pytest.mark.slow


@pytest.fixture
def server(tmp_path_factory):
    with serving("--map", yard(tmp_path_factory.mktemp("maps"))) as server:
        yield server


def pixels(driver):
    """The middle of the world, clear of every panel."""
    picture = driver.window.picture
    return pygame.image.tobytes(picture.subsurface(picture.get_rect().scale_by(0.5)), "RGB")


async def next_input(driver, room):
    await driver.pass_frames(2)
    count = len(room.heard)
    await driver.until(lambda: len(room.heard) > count + 1)
    return room.heard[-1]


async def test_a_player_moves_fires_and_chats_on_a_map_that_only_the_server_has(server):
    async with (
        in_window(RemoteGame(server.url)) as driver,
        join(server.url, make_hello("Witness", spectate=True)) as witness,
    ):
        await driver.sees("Back Yard")
        start = await driver.until(lambda: witness.feed.state() and witness.feed.state().me)
        camera, picture = driver.scene.camera, pixels(driver)
        hold("d")
        await driver.until(lambda: witness.feed.state().me.x > start.x + 40)
        release("d")
        await driver.until(lambda: driver.scene.camera.centre[0] > camera.centre[0] + 30)
        assert pixels(driver) != picture

        post(pygame.MOUSEBUTTONDOWN, pos=(20, 140), button=1)
        await driver.until(lambda: witness.feed.state().me.looks & Looks.FIRING)
        assert 128 < witness.feed.state().me.heading < 256
        await driver.until(lambda: driver.sounds)

        tap("return")
        write("well done")
        tap("return")
        await driver.sees("Zoë: well done")


async def test_losing_focus_lets_go_of_every_key_until_a_fresh_press(tmp_path):
    async with frozen_room(yard(tmp_path)) as room, in_window(RemoteGame(room.url)) as driver:
        await driver.sees("Back Yard")
        hold("d", "space")
        sent = await next_input(driver, room)
        assert (sent.move, sent.fire) == ((1, 0), True)
        for change in (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED):
            post(change)
            await driver.pass_frames(15)
            sent = await next_input(driver, room)
            assert (sent.move, sent.fire) == ((0, 0), False)
        hold("d")
        sent = await next_input(driver, room)
        assert (sent.move, sent.fire) == ((1, 0), False)


async def test_keys_are_rebound_in_the_settings_file_and_idle_while_typing(tmp_path):
    UserSettings().change(keys={"xtux": {"fire": "j"}, "common": {"chat": "d"}})
    async with frozen_room(yard(tmp_path)) as room, in_window(RemoteGame(room.url)) as driver:
        await driver.sees("Back Yard")
        hold("j")
        assert (await next_input(driver, room)).fire
        tap("d")
        hold("a")
        sent = await next_input(driver, room)
        assert (driver.scene.prompt, sent.move, sent.fire) == ("", (0, 0), False)
        assert all(isinstance(message, Input) for message in room.heard)


async def test_a_maps_name_reaches_no_file_and_hides_no_change(tmp_path, monkeypatch):
    (work := tmp_path / "work").mkdir()
    monkeypatch.chdir(work)
    pictures = []
    visits = [("../x", 20), ("..\\x", 20), (str(tmp_path / "x"), 20), ("arena", 20), ("arena", 21)]
    for name, wall_column in visits:
        async with (
            frozen_room(yard(work, wall_column), called=name) as room,
            in_window(RemoteGame(room.url)) as driver,
        ):
            await driver.sees("Back Yard")
            pictures.append(driver.scene.minimap.image.get_buffer().raw)
    assert pictures[0] == pictures[3] != pictures[4]
    assert set(tmp_path.rglob("*")) == {work, work / "arena.map"}
    cache = PackCache().folder
    written = [file for file in cache.parents[2].rglob("*") if file.is_file()]
    assert [file.parent for file in written] == [cache, cache]


async def test_a_servers_control_characters_do_no_harm(tmp_path):
    async with (
        frozen_room(yard(tmp_path), news=HOSTILE_NEWS) as room,
        in_window(RemoteGame(room.url)) as driver,
    ):
        await driver.sees("Back Yard")
        hold("tab")
        await driver.sees("Scores")
        tap("return")
        await driver.sees("Zoë: still here")


async def test_play_goes_on_after_a_break_in_the_network(server):
    async with tcp_proxy(server.url) as line, in_window(RemoteGame(line.url)) as driver:
        await driver.sees("Back Yard")
        line.cut()
        await driver.sees("Reconnected.")
        await driver.sees("Back Yard")
        x = driver.scene.camera.centre[0]
        hold("a")
        await driver.until(lambda: driver.scene.camera.centre[0] < x - 100)


async def test_a_spectator_follows_each_player_and_roams(server):
    async with (
        join(server.url, make_hello("Ann")),
        join(server.url, make_hello("Bob")),
        in_window(RemoteGame(server.url, spectate=True)) as driver,
    ):
        await driver.sees("Next player: N.  Roam: W A S D.")
        await driver.sees("Watching Ann")
        await driver.sees("Back Yard")
        tap("n")
        await driver.sees("Watching Bob")
        hold("a")
        await driver.sees("Roaming")
        await driver.until(lambda: driver.scene.camera.centre[0] == 0)


async def test_help_a_screenshot_and_leaving(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with in_window(RemoteGame(server.url)) as driver:
        await driver.sees("Back Yard")
        tap("f1", "f12", "f3")
        await driver.sees("Screenshot F12")
        (file,) = tmp_path.iterdir()
        assert pygame.image.load(file).size == driver.window.picture.size
        assert UserSettings().chosen.muted
        tap("escape", "escape", "up", "return")
        await driver.task


async def test_the_menu_lists_a_servers_rooms_and_joins_one(server):
    UserSettings().change(server="no such server")
    async with in_window() as driver:
        await driver.choose("Join a server")
        await driver.choose("Show its rooms")
        await driver.sees("not a server's address")
        tap("up", *["backspace"] * 20)
        write(server.url)
        await driver.choose("Show its rooms")
        await driver.sees("arena")
        tap("down", "return")
        await driver.sees("Back Yard")
        post(pygame.QUIT)
        with pytest.raises(DisplayClosed):
            await driver.task
    assert UserSettings().chosen.server == server.url


async def test_the_menu_starts_a_deathmatch_and_is_there_again_afterwards():
    async with in_window() as driver:
        await driver.choose("Deathmatch")
        tap("down", "down", "down", "left", "left")
        await driver.sees("Bots 1")
        await driver.choose("Start")
        await driver.sees("The Courtyard")
        hold("tab")
        await driver.sees("2.  ")
        release("tab")
        await driver.leave()
        await driver.sees("Join a server")


async def test_what_is_said_while_a_level_loads_is_there_when_it_has(tmp_path, monkeypatch):
    may_load, load = asyncio.Event(), LiveSource.load

    async def load_late(*arguments):
        await may_load.wait()
        return await load(*arguments)

    monkeypatch.setattr(LiveSource, "load", load_late)
    news = [Notice("Ring the bell.", "objective")]
    async with (
        frozen_room(yard(tmp_path), news=news) as room,
        in_window(RemoteGame(room.url)) as driver,
    ):
        await driver.sees(": Ring the bell.")
        with monkeypatch.context() as slowly:
            slowly.setattr(FrameLimiter, "next_frame", lambda _: asyncio.sleep(0.01, 60))
            await driver.pass_frames(4)
        assert "Loading arena.map" in driver.words
        assert ": Ring the bell." in driver.words
        may_load.set()
        await driver.sees("Back Yard")
        assert driver.scene.objective == "Ring the bell."


async def test_a_newcomer_is_told_the_first_keys_as_they_are_bound(tmp_path):
    UserSettings().change(keys={"xtux": {"fire": "j"}})
    async with frozen_room(yard(tmp_path)) as room, in_window(RemoteGame(room.url)) as driver:
        await driver.sees("Move: W A S D.  Fire: J.  Change weapon: Q E.")


async def test_neither_the_scores_nor_the_help_get_stuck(tmp_path):
    async with frozen_room(yard(tmp_path)) as room, in_window(RemoteGame(room.url)) as driver:
        await driver.sees("Back Yard")
        hold("tab")
        await driver.sees("Scores")
        post(pygame.WINDOWFOCUSLOST)
        await driver.until(lambda: not driver.scene.panels)
        tap("f1")
        await driver.sees("Help")
        post(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_B)
        await driver.until(lambda: not driver.scene.panels)


async def test_the_pause_menu_lists_the_maps_and_game_types_to_vote_for():
    flags = "--mode=HOLYWAR", "--map=courtyard", "--map=geode", "--vote-gametype=hill"
    with serving(*flags) as server:
        async with in_window(RemoteGame(server.url)) as driver:
            await driver.sees("Health")
            tap("escape")
            await driver.choose("Vote")
            await driver.sees("courtyard playing")
            await driver.choose("geode")
            await driver.sees("The vote passed: geode")
            await driver.choose("Vote")
            await driver.sees("deathmatch playing")
            await driver.choose("hill")
            await driver.sees("The vote passed: hill")


async def test_with_a_server_that_lists_no_maps_the_menu_votes_by_name_and_for_a_kick(tmp_path):
    refusal = Error("bad_message", "no message type 'maps' here; send chat, watch, vote")
    news = [Scores((Score(1, "Ann", 0), Score(2, "Bob", 0))), refusal]
    async with (
        frozen_room(yard(tmp_path), news=news) as room,
        in_window(RemoteGame(room.url)) as driver,
    ):
        await driver.sees("Back Yard")
        tap("escape")
        await driver.choose("Vote")
        write("reactor")
        await driver.choose("Vote for this map")
        await driver.choose("Vote")
        await driver.choose("Vote to remove this player")
        await driver.until(lambda: Vote(kick="Bob") in room.heard)
        assert Vote(map="reactor") in room.heard
        assert ListMaps() in room.heard
        assert "message type" not in driver.words


async def test_a_spectator_asks_for_the_same_player_after_a_break_and_has_no_vote(tmp_path):
    news = [Scores((Score(2, "Bob", 0), Score(3, "Cy", 0)))]
    async with (
        frozen_room(yard(tmp_path), news=news, spectator=True) as room,
        tcp_proxy(room.url) as line,
        in_window(RemoteGame(line.url, spectate=True)) as driver,
    ):
        await driver.sees("Back Yard")
        tap("n")
        await driver.until(lambda: room.heard == [Watch(player=3)])
        line.cut()
        await driver.until(lambda: room.heard == [Watch(player=3)] * 2)
        tap("escape")
        await driver.sees("Leave")
        assert "Vote" not in driver.words


async def test_the_menu_obeys_function_keys_and_makes_the_file_that_it_names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with in_window() as driver:
        await driver.choose("Settings")
        assert "[keys.xtux]" in UserSettings().path.read_text()
        tap("f3")
        await driver.sees("Mute on")
        tap("f12")
        await driver.sees("Saved tuxarena-")


async def test_a_campaign_is_continued_where_it_was_saved_or_set_aside():
    folder = user_data_path("tuxarena", ensure_exists=True)
    saved_at(folder / "campaign.json", "cold_storage.map")
    async with in_window() as driver:
        await driver.choose("Continue")
        await driver.sees("Cold Storage")
        await driver.leave()
        await driver.choose("New campaign")
        await driver.choose("Start over")
        await driver.sees("First Light")
    assert "cold_storage" in (folder / "campaign.old.json").read_text()


async def test_the_host_of_an_open_game_is_told_what_to_tell_the_others(tmp_path):
    game = PrivateGame((f"--map={yard(tmp_path)}", "--public-url=ws://example.org:9"))
    async with in_window(game) as driver:
        await driver.sees("tuxarena play ws://example.org:9")
        tap("escape")
        await driver.sees("Leave")
        assert "ws://example.org:9" in driver.scene.panels[-1].items[-1].text


async def test_function_keys_work_in_the_menu_and_in_the_chat_box(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with frozen_room(yard(tmp_path)) as room, in_window(RemoteGame(room.url)) as driver:
        await driver.sees("Back Yard")
        tap("escape", "f12", "f2")
        await driver.sees("Saved tuxarena-")
        assert "Leave" in driver.words
        assert not driver.scene.minimap
        assert len(list(tmp_path.glob("tuxarena-*.png"))) == 1
        tap("f10", "return", "f2")
        await driver.until(lambda: driver.scene.minimap and driver.scene.prompt == "")
        tap("escape", "escape", "f1")
        await driver.sees("Screenshot F12")


async def test_a_locked_room_in_the_list_asks_for_its_password(tmp_path):
    with serving("--map", yard(tmp_path), "--password", "fish") as server:
        UserSettings().change(server=server.url)
        async with in_window() as driver:
            for choice in ("Join a server", "Show its rooms", "main (locked)"):
                await driver.choose(choice)
            write("fish")
            await driver.choose("Join")
            await driver.sees("Back Yard")

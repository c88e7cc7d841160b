import pygame
import pytest

from tests.frontends.rooms import HOSTILE_NEWS, still_room, yard
from tests.link.mocks import cable
from tests.running import serving
from tests.window.driving import hold, in_window, post, release, tap, write
from tuxarena.frontends.forms import Visit
from tuxarena.frontends.settings import Settings
from tuxarena.link import join, make_hello
from tuxarena.link.packs import PackCache
from tuxarena.protocol.xtux import Input, Looks
from tuxarena.scene.display import DisplayClosed


@pytest.fixture(scope="module")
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
        in_window(Visit(server.url)) as driver,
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

        post(pygame.MOUSEBUTTONDOWN, pos=(100, 300), button=1)
        await driver.until(lambda: witness.feed.state().me.looks & Looks.FIRING)
        assert 128 < witness.feed.state().me.heading < 256
        await driver.until(lambda: driver.sounds)

        tap("return")
        write("well done")
        tap("return")
        await driver.sees("Zoë: well done")


async def test_losing_focus_lets_go_of_every_key_until_a_fresh_press(tmp_path):
    async with still_room(yard(tmp_path)) as room, in_window(Visit(room.url)) as driver:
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
    Settings().change(keys={"xtux": {"fire": "j"}, "common": {"chat": "d"}})
    async with still_room(yard(tmp_path)) as room, in_window(Visit(room.url)) as driver:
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
            still_room(yard(work, wall_column), called=name) as room,
            in_window(Visit(room.url)) as driver,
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
        still_room(yard(tmp_path), news=HOSTILE_NEWS) as room,
        in_window(Visit(room.url)) as driver,
    ):
        await driver.sees("Back Yard")
        hold("tab")
        await driver.sees("Scores")
        tap("return")
        await driver.sees("Zoë: still here")


async def test_play_goes_on_after_a_break_in_the_network(server):
    async with cable(server.url) as line, in_window(Visit(line.url)) as driver:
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
        in_window(Visit(server.url, spectate=True)) as driver,
    ):
        await driver.sees("Watching Ann")
        await driver.sees("Back Yard")
        tap("n")
        await driver.sees("Watching Bob")
        hold("a")
        await driver.sees("Roaming")
        await driver.until(lambda: driver.scene.camera.centre[0] == 0)


async def test_help_a_screenshot_and_leaving(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with in_window(Visit(server.url)) as driver:
        await driver.sees("Back Yard")
        tap("f1", "f12", "f3")
        await driver.sees("Screenshot F12")
        (file,) = tmp_path.iterdir()
        assert pygame.image.load(file).size == driver.window.picture.size
        assert Settings().chosen.muted
        tap("escape", "escape", "up", "return")
        await driver.task


async def test_the_menu_lists_a_servers_rooms_and_joins_one(server):
    Settings().change(server="no such server")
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
    assert Settings().chosen.server == server.url


async def test_the_menu_starts_a_deathmatch_and_is_there_again_afterwards():
    async with in_window() as driver:
        await driver.choose("Deathmatch")
        tap("down", "down", "left", "left")
        await driver.sees("Bots 1")
        await driver.choose("Start")
        await driver.sees("The Courtyard")
        hold("tab")
        await driver.sees("2.  ")
        tap("escape", "escape")
        await driver.choose("Leave")
        await driver.sees("Join a server")

"""Standings, the code for another device, and waiting for a server that restarts."""

import asyncio

import pytest

from tests.app.rooms import frozen_room, yard
from tests.running import serving
from tests.window.driving import in_window, tap, write
from tuxarena.app.waiting import FrameLimiter
from tuxarena.frontends.forms import RemoteGame
from tuxarena.link import Keyring
from tuxarena.protocol.community import ListStandings, Standing, Standings
from tuxarena.protocol.messages import Error, Notice, Say
from tuxarena.scene import Label, theme

pytestmark = pytest.mark.slow


def table(driver):
    labels = (item for item in driver.scene.panels[-1].items if isinstance(item, Label))
    return [(row.text, row.colour == theme.GOLD, *row.cells) for row in labels if row.cells][1:]


async def test_the_standings_or_why_there_are_none(tmp_path):
    bot = Standing(1, 5, "hard (bot)", True, 9, 8, 70, 6, 31.25)
    ann = Standing(14, 7, "Ann", False, 3, 0, 2, 11, 4.0)
    replies = [
        Standings((), (bot, ann), you=7),
        Error("refused", "the database is down"),
        Error("bad_message", "no message type 'standings' here"),
    ]
    async with (
        frozen_room(yard(tmp_path), answers={ListStandings(): replies}) as room,
        in_window(RemoteGame(room.url)) as driver,
    ):
        await driver.sees("Back Yard")
        tap("escape")
        await driver.choose("Standings")
        await driver.sees("No round has finished yet.")
        await driver.choose("Period")
        assert table(driver) == [
            ("1.  [bot] hard", False, "9", "8", "70", "6", "31.2"),
            ("14.  [you] Ann", True, "3", "0", "2", "11", "4.0"),
        ]
        for reason in ("The database is down", "This server is too old for that."):
            await driver.choose("Back")
            assert "another device" not in driver.words
            await driver.choose("Standings")
            await driver.sees(reason)
        assert "no message type" not in driver.words


async def test_a_code_stays_in_view_whether_it_is_chosen_or_typed(tmp_path, monkeypatch):
    codes = [Notice(f"Type /code {n} there.", "server") for n in ("123-456-789", "987-654-321")]
    async with (
        frozen_room(yard(tmp_path), key="secret", answers={Say("/code"): codes}) as room,
        in_window(RemoteGame(room.url)) as driver,
    ):
        await driver.sees("Back Yard")
        tap("escape")
        await driver.choose("Play on another device")
        await driver.sees("Your code 123-456-789")
        tap("escape", "escape", "return")
        write("/code")
        tap("return")
        await driver.sees("Your code 987-654-321")
        monkeypatch.setattr(FrameLimiter, "next_frame", lambda _: asyncio.sleep(0.01, 600))
        await driver.pass_frames(4)
        assert "Type /code 987-654-321 there." in driver.words
        assert Keyring().key_for(room.address) == "secret"
        assert room.heard.count(Say("/code")) == 2


async def test_play_goes_on_after_a_restart_until_the_player_gives_up(tmp_path):
    room = ("--map", yard(tmp_path))
    with serving(*room) as first:
        async with in_window(RemoteGame(first.url)) as driver:
            await driver.sees("Back Yard")
            first.terminate()
            await driver.sees("Waiting for the server...")
            await asyncio.to_thread(first.wait)
            with serving(*room, "--port", first.url.rpartition(":")[2]) as second:
                await driver.sees("Reconnected, but your seat was not kept.")
                await driver.sees("Back Yard")
                second.kill()
                await driver.sees("To stop waiting, press Escape and choose Leave")
                tap("escape", "up", "return")
                await driver.task

"""Recordings made by a release can be watched in every later one. The files are never remade.

Nothing here verifies them, since that needs the rules of their day.
"""

import asyncio
from itertools import count
from pathlib import Path

import pytest

from tests.window.driving import WindowDriver
from tuxarena.app.session.session import Session
from tuxarena.app.settings import UserSettings
from tuxarena.matches.recording import Recording
from tuxarena.protocol.messages import Result
from tuxarena.replay.playback import Playback
from tuxarena.replay.source import LONGEST_FRAME_SECONDS, ReplaySource
from tuxarena.window.display import open_window

RELEASE = Path(__file__).parent / "release-0.1"
MATCHES = {
    "xtux": ("my_level.map", 172, [("Zoë", 2), ("bo", 0)]),
    "tactics": ("skirmish.xml", 94, [("Zoë", 300), ("bo", 0)]),
    "mice": ("first_steps.xml", 484, [("bo", 16), ("cy", 14), ("Zoë", 2)]),
}


def recording_of(game):
    return Recording((RELEASE / f"{game}.tuxrec").read_bytes())


@pytest.mark.parametrize("game", MATCHES)
def test_it_plays_to_its_end_through_every_players_eyes(game):
    map, ticks, scores = MATCHES[game]
    recording = recording_of(game)
    assert (recording.header.game, recording.steps, recording.fault) == (game, ticks, None)
    playback = Playback(recording)
    for player in range(1, len(scores) + 1):
        playback.seek(0)
        playback.follow(player)
        for step in range(ticks):
            playback.play_to(step)
            view = playback.feed.view()
        (result,) = (each for each in playback.feed.take_news() if isinstance(each, Result))
        assert (playback.feed.level.map, view.tick) == (map, ticks)
        assert [(entry.name, entry.score) for entry in result.scores] == scores


@pytest.mark.parametrize("game", MATCHES)
async def test_it_is_drawn_from_start_to_end(game):
    _, _, ((winner, _), *_) = MATCHES[game]
    theatre = ReplaySource(recording_of(game), count(step=LONGEST_FRAME_SECONDS).__next__)
    with open_window() as window:
        driver = WindowDriver(window)
        driver.task = asyncio.create_task(Session(theatre, window, UserSettings()).run())
        try:
            await driver.until(lambda: driver.scene.status)
            width, height = window.picture.get_size()
            places = ((x, y) for x in range(0, width, 9) for y in range(0, height, 9))
            assert len({tuple(window.picture.get_at(place)) for place in places}) > 50
            await driver.sees(f"{winner} wins")
        finally:
            driver.task.cancel()
            await asyncio.wait([driver.task])

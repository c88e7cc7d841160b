"""Recordings made by a release can be watched in every later one. The files are never remade.

Nothing here verifies them, since that needs the rules of their day.
"""

import asyncio
from itertools import count
from pathlib import Path
from shutil import copytree

import pytest

from tests.window.driving import WindowDriver
from tuxarena.app.session.session import Session
from tuxarena.app.settings import UserSettings
from tuxarena.lockstep import read_recording
from tuxarena.matches.recording import Recording
from tuxarena.protocol.messages import Chat, Result
from tuxarena.replay.playback import Playback
from tuxarena.replay.source import LONGEST_FRAME_SECONDS, ReplaySource
from tuxarena.tournament.store import GameStore
from tuxarena.window.display import open_window

HERE = Path(__file__).parent
MATCHES = {
    "0.1/xtux": ("my_level.map", 172, "Zoë", [("Zoë", 2), ("bo", 0)]),
    "0.1/tactics": ("skirmish.xml", 94, "Zoë", [("Zoë", 300), ("bo", 0)]),
    "0.1/mice": ("first_steps.xml", 484, "bo", [("bo", 16), ("cy", 14), ("Zoë", 2)]),
    "0.2/xtux": ("my_level.map", 149, "Zoë", [("Zoë", 1), ("bo", 0)]),
    "0.2/ctf": ("my_level.map", 352, "red", [("Floe", 5), ("Ann", 0), ("Renée", 0)]),
    "0.2/tactics": ("skirmish.xml", 119, "Zoë", [("Zoë", 400), ("bo", 0)]),
    "0.2/mice": ("first_steps.xml", 484, "bot 2", [("bot 2", 16), ("bot", 1)]),
}


def file_of(match):
    return HERE / f"release-{match}.tuxrec"


def recording_of(match):
    return Recording(file_of(match).read_bytes())


@pytest.mark.parametrize("match", MATCHES)
def test_it_plays_to_its_end_through_every_players_eyes(match):
    map, ticks, winner, scores = MATCHES[match]
    recording, game = recording_of(match), file_of(match).stem.replace("ctf", "xtux")
    assert (recording.header.game, recording.steps, recording.fault) == (game, ticks, None)
    playback = Playback(recording)
    for player in range(1, len(scores) + 1):
        playback.seek(0)
        playback.follow(player)
        for step in range(ticks):
            playback.play_to(step)
            view = playback.feed.view()
        (result,) = (each for each in playback.feed.take_news() if isinstance(each, Result))
        assert (playback.feed.level.map, view.tick, result.winner) == (map, ticks, winner)
        assert [(entry.name, entry.score) for entry in result.scores] == scores


@pytest.mark.parametrize("match", MATCHES)
async def test_it_is_drawn_from_start_to_end(match):
    _, _, winner, _ = MATCHES[match]
    theatre = ReplaySource(recording_of(match), count(step=LONGEST_FRAME_SECONDS).__next__)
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


def test_a_bots_drawings_are_kept():
    moments = read_recording(file_of("0.2/xtux"), "Zoë")
    line, circle, text = next(moment.drawing for moment in moments if moment.drawing)
    assert (line.end, line.colour, circle.radius, text.text) == ((591, 542), "red", 40, "next")


def test_a_round_of_teams_keeps_its_markers_its_goals_and_its_team_chat():
    moments = list(read_recording(file_of("0.2/ctf"), "Ann"))
    view, news = moments[5].view, [each for moment in moments for each in moment.news]
    assert view.team == "blue"
    assert [marker.label for marker in view.markers] == ["red flag", "blue flag"]
    assert [goal.action for goal in view.goals] == ["reach", "guard"]
    assert Chat("Ann", "hold the base", "blue") in news
    assert [(team.name, team.score) for team in moments[-1].view.teams] == [("red", 1), ("blue", 0)]


def test_a_game_that_a_tournament_kept_has_its_result_its_logs_and_its_recording(tmp_path):
    store = GameStore(copytree(HERE / "release-0.2" / "tournament", tmp_path / "_results"))
    kept = store.find(key := "f16557e15f3c06aeb983")
    assert (kept.report.ticks, kept.report.winner, kept.logs) == (20, None, ("ready\n", ""))
    assert [score.name for score in kept.report.scores] == ["ada", "bo"]
    recording = store.recording(key, kept)
    assert (recording.steps, recording.fault) == (20, None)
    assert recording.level(recording.header.first).map == "skirmish.xml"

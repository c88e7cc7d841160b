from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.replay.recordings import with_intermission
from tuxarena.lockstep import play
from tuxarena.lockstep.game import MatchOptions
from tuxarena.lockstep.local_match import LocalMatch
from tuxarena.matches.calls import MatchSetup
from tuxarena.matches.recording import Recording
from tuxarena.protocol.messages import LevelStart, Notice, Result, Watch
from tuxarena.protocol.xtux import Input
from tuxarena.replay.source import ReplaySource

FRAME_SECONDS = 1 / 32


@pytest.fixture(scope="module")
def live():
    """Twelve seconds of two players. The level changes after eight."""
    blocks, states = [], {}
    with closing(
        LocalMatch(MatchOptions(mode="HOLYWAR").level_cache(), MatchSetup(), blocks.append)
    ) as local:
        ann, bo = local.join("ann"), local.join("bo")
        ann.send(Input(move=(1, 1), fire=True))
        for step in range(360):
            if step in (40, 41):
                local.match.announce(f"for {step}", (ann, bo)[step - 40].welcome.you)
            if step == 239:
                local.match.request("first_light")
            local.step()
            states[local.match.tick] = ann.updated_feed().state()
    return SimpleNamespace(content=b"".join(blocks), states=states, bo=bo.welcome.you)


class Evening:
    def __init__(self, content):
        self.now = 0
        self.source = ReplaySource(Recording(content), lambda: self.now)
        self.feed = self.source.feed
        self.source.advance()

    def wait(self, seconds, *actions):
        for action in actions:
            self.source.press(action)
        self.source.advance()
        for _ in range(round(seconds / FRAME_SECONDS)):
            self.now += FRAME_SECONDS
            self.source.advance()
        return self.feed.state()


def test_it_shows_what_the_player_saw_and_was_told(live):
    evening = Evening(live.content)
    for _ in range(47):
        shown = evening.wait(0.25)
        seen = live.states[shown.tick]
        assert shown.entities == seen.entities
        assert (shown.me.x, shown.me.y) == pytest.approx((seen.me.x, seen.me.y), abs=0.001)
    news = evening.feed.take_news()
    levels = [each.map for each in news if isinstance(each, LevelStart)]
    told = [each.text for each in news if isinstance(each, Notice) and each.kind == "server"]
    assert (levels, told) == (["courtyard.map", "first_light.map"], ["for 40"])


def test_pause_and_speed(live):
    evening = Evening(live.content)
    assert evening.wait(1).tick == 31
    assert (evening.wait(5, "pause").tick, evening.source.banner()) == (31, "Paused")
    assert evening.wait(1, "pause", "faster", "faster").tick == 151
    assert evening.source.footnote() == "0:05 / 0:12  x4"


def test_seeking_crosses_a_level_change_both_ways(live):
    evening = Evening(live.content)
    assert evening.wait(0, "forward", "forward").tick == 301
    assert evening.feed.level.map == "first_light.map"
    assert evening.wait(0, "back").tick == 151
    assert evening.feed.level.map == "courtyard.map"
    assert [score.name for score in evening.feed.scores] == ["ann", "bo"]
    evening.wait(0, "far forward")
    assert evening.source.banner() == "The end"
    assert evening.wait(0, "restart").tick == 1


def test_another_player_can_be_followed(live):
    evening = Evening(live.content)
    evening.source.send(Watch(player=live.bo))
    assert evening.wait(2).me.id == live.bo
    assert Notice("for 41", "server") in evening.feed.take_news()


def test_a_cut_recording_says_why_it_stops(live):
    evening = Evening(live.content[:-20])
    evening.wait(60)
    assert evening.source.banner() == "The recording is cut off after 11 s"


def test_the_feed_jumps_only_between_pictures(live):
    evening = Evening(live.content)
    evening.source.press("far forward")
    assert evening.feed.level.map == "courtyard.map"
    evening.source.advance()
    assert evening.feed.level.map == "first_light.map"


def test_a_client_that_stalls_misses_little(live):
    evening = Evening(live.content)
    evening.now += 10
    assert evening.wait(0).tick == 16


def test_turns_that_bots_rattled_off_are_shown_slowly_and_to_the_last_move(tmp_path):
    report = play(["basic", "basic"], mode="TACTICS", record=tmp_path / "turns")
    evening = Evening((tmp_path / "turns").read_bytes())
    assert 5 <= evening.wait(2).played <= 12
    assert evening.wait(0, "far forward").tick == report.ticks
    assert evening.feed.view().position.over


def test_it_stands_still_under_the_menu(live):
    evening = Evening(live.content)
    tick = evening.wait(1).tick
    evening.source.suspend(True)
    assert evening.wait(1).tick == tick
    evening.source.suspend(False)
    assert evening.wait(1).tick == tick + 30


def test_a_jump_shows_the_result_for_as_long_as_it_stood():
    evening, has_result = Evening(with_intermission()), []
    for action in ("forward", "forward", "back", "restart"):
        evening.feed.take_news()
        evening.wait(0, action)
        has_result.append(any(isinstance(news, Result) for news in evening.feed.take_news()))
    assert has_result == [True, False, True, False]

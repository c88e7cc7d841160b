"""What bots draw, and reading a recording from Python."""

import pytest

from tests.bots.programs import program
from tests.games.xtux.stage import write_map
from tests.manual import examples
from tests.running import ROOT
from tuxarena.bots import Bot, Input, Kill
from tuxarena.errors import TuxarenaError
from tuxarena.lockstep import play, read_recording
from tuxarena.matches.recording import Recording
from tuxarena.matches.recording.verify import verify
from tuxarena.protocol.drawings import Circle, Line, Text
from tuxarena.protocol.messages import Result
from tuxarena.replay.source import ReplaySource


class Walker(Bot):
    def act(self, view):
        return Input(move=(1, 0))


class Artist(Walker):
    def act(self, view):
        if view.tick == 10:
            self.draw_line(view.me, (1, 2), "no such colour")
            self.draw_circle((float("nan"), 0), 1)
        if view.tick >= 20:
            self.draw_circle((3, 4), 5, "red")
            for _ in range(100):
                self.draw_text((6, 7), "\n" + "x" * 100)
        return super().act(view)


@pytest.fixture
def recorded(tmp_path):
    def record(*bots, ticks=70, **options):
        file, map = tmp_path / "duel.tuxrec", write_map(tmp_path, entities=["SPAWN 64 64 0 0"])
        return file, play(bots, map=map, mode="HOLYWAR", ticks=ticks, record=file, **options)

    return record


def test_drawings_are_bounded_and_change_no_checksum(recorded):
    _, plain = recorded(Walker)
    file, report = recorded(Artist)
    assert report.checksum == plain.checksum == verify(Recording(file.read_bytes())).checksum
    drawings = {moment.tick: moment.drawing for moment in read_recording(file)}
    (line,) = drawings[13]
    assert (type(line), line.end, drawings[10], drawings[16]) == (Line, (1, 2), (), ())
    texts = [Text((6, 7), r"\n" + "x" * 78)] * 63
    assert drawings[22] == drawings[67] == (Circle((3, 4), 5, colour="red"), *texts)


def test_a_program_draws_too_and_a_window_can_hide_it(recorded, tmp_path):
    shapes = [{"type": "circle", "at": [1, 2], "radius": 3, "colour": "?"}, {"type": "text"}]
    file, _ = recorded(Walker, f"pen={program(tmp_path, repr(shapes))}")
    assert list(read_recording(file, "pen"))[-1].drawing == (Circle((1, 2), 3, colour="?"),)
    assert list(read_recording(file))[-1].drawing == ()
    source = ReplaySource(Recording(file.read_bytes()))
    for key, radii in (("forward", [3]), ("drawings", [])):
        source.press(key)
        source.advance()
        assert [thing.radius for thing in source.overlay()] == radii


def test_the_manuals_reader_finds_each_death(recorded, tmp_path, monkeypatch, capsys):
    file, report = recorded("bot=hard", "bot=random", ticks=2000, frag_limit=2)
    monkeypatch.chdir(tmp_path)
    exec(*examples("recordings.md", "python"))
    assert capsys.readouterr().out.count("Died at") == report.score_of(1).deaths > 0
    news = [each for moment in read_recording(file) for each in moment.news]
    assert sum(isinstance(each, Kill) for each in news) >= 2
    assert [each.winner for each in news if isinstance(each, Result)] == ["bot"]


@pytest.mark.parametrize("game", ["xtux", "tactics", "mice"])
def test_a_recording_of_the_first_release_is_read_to_its_result(game):
    moments = list(read_recording(ROOT / f"tests/compatibility/release-0.1/{game}.tuxrec"))
    assert any(isinstance(news, Result) for moment in moments for news in moment.news)


def test_a_wrong_name_and_a_cut_are_put_into_words(recorded):
    file, _ = recorded(Walker)
    with pytest.raises(TuxarenaError, match="has no 'walker'; did you mean 'Walker'"):
        next(read_recording(file, "walker"))
    file.write_bytes(file.read_bytes()[:-30])
    ticks = []
    with pytest.raises(TuxarenaError, match="cut off after 2 s"):
        ticks.extend(moment.tick for moment in read_recording(file))
    assert ticks[-1] == 58

import pytest

from tests.games.xtux.stage import write_map
from tests.matches.test_members import outbox
from tuxarena.formats.levels import load_level, locate
from tuxarena.games.interface import Settings
from tuxarena.matches.calls import MatchSetup
from tuxarena.matches.match import Match
from tuxarena.matches.summaries import PlayedLevel, Summaries
from tuxarena.protocol.messages import Score

SPAWN = "SPAWN 64 64 0 0"


def told(folder, objectives, ticks, **settings):
    """The summaries, levels and results that one idle player is sent, as lines of text."""
    levels = {}
    for name, objective in objectives.items():
        path = write_map(folder, name=name, entities=[SPAWN], objective=objective)
        levels[name] = load_level(locate(str(path)), "SAVETHEWORLD")
    match = Match(levels["a.map"], MatchSetup(settings=Settings(**settings)))
    ann = match.join("ann")
    for _ in range(ticks):
        match.step()
        if match.wanted:
            match.load(levels[match.wanted.map])
    fields = {"level": "map", "result": "reason", "notice": "text"}
    sent = (each for each in outbox(match, ann) if each.get("kind", "server") == "server")
    return [each[fields[each["type"]]] for each in sent if each["type"] in fields]


@pytest.mark.parametrize(("words", "ending"), [(["success_msg Home!"], " Home!"), ([], "")])
def test_each_level_is_summed_up_and_only_the_last_has_a_result(tmp_path, words, ending):
    objectives = {
        "a.map": ["type ELIMINATE_CLASS", "nextmap b.map", "success_msg Onward."],
        "b.map": ["type ELIMINATE_CLASS", "nextmap a.map", *words],
    }
    assert told(tmp_path, objectives, ticks=200) == [
        "a.map",
        "Stage: complete in 0:03. ann: 0 kills, 0 deaths.",
        "b.map",
        "Stage: complete in 0:03. ann: 0 kills, 0 deaths.",
        "In all: 2 levels in 0:06. ann: 0 kills, 0 deaths.",
        f"The campaign is complete.{ending}",
    ]


def test_a_level_whose_time_ran_out_is_not_called_complete(tmp_path):
    lines = told(tmp_path, {"a.map": []}, ticks=40, time_limit_seconds=1)
    assert lines == ["a.map", "Stage: left after 0:01. ann: 0 kills, 0 deaths.", "a.map"]


def played(seconds, **players):
    scores = [Score(0, name, 0, kills=k, deaths=d) for name, (k, d) in players.items()]
    return PlayedLevel(seconds, scores)


def test_the_totals_count_each_completed_level_once_and_then_start_again():
    summaries = Summaries()
    summaries.of_level("a", "A", played(50, ann=(1, 1)), completed=True)
    summaries.of_level("a", "A", played(60, ann=(2, 1)), completed=True)
    summaries.of_level("b", "B", played(99, ann=(9, 9)), completed=False)
    summaries.of_level("c", "C", played(15, ann=(1, 0), bob=(4, 2)), completed=True)
    assert summaries.of_campaign().text == (
        "In all: 2 levels in 1:15. bob: 4 kills, 2 deaths. ann: 3 kills, 1 death."
    )
    assert summaries.of_campaign() is None


def test_a_crowd_is_summed_up_by_those_with_the_most_kills():
    crowd = played(1, **{f"p{number}": (number, 0) for number in range(20)})
    text = Summaries().of_level("a", "A", crowd, completed=True).text
    assert text.endswith("p14: 14 kills, 0 deaths. And 14 more players.")

from types import SimpleNamespace

from tuxarena.app.session.message_log import MessageLog
from tuxarena.app.session.round_buttons import round_buttons
from tuxarena.app.session.scoreboard import result_panel, scores_panel
from tuxarena.protocol.messages import Chat, Result, Score, TeamScore
from tuxarena.scene import Camera, Scene, theme
from tuxarena.scene.badges import colour_from, team_badges
from tuxarena.terminal.frames import FrameComposer
from tuxarena.terminal.palettes import NO_COLOUR

TEAMS = (TeamScore("red", 1, "#ff0000"), TeamScore("blue", 3, "#0000ff"))
SCORES = (Score(1, "Ada", 9, "red", "#ff0000", 4, 2), Score(2, "Bob", 7, "blue", "#0000ff", 2, 5))


def lines_of(panel):
    scene = Scene(Camera((0, 0), (1, 1)), panels=[panel])
    text = str(FrameComposer(NO_COLOUR).compose(scene, (80, 24))[0])
    lines = (" ".join(line.strip(" |+-").split()) for line in text.splitlines())
    return [line for line in lines if line]


def test_the_result_is_grouped_by_team_and_names_the_next_map():
    result = Result("blue", "Three captures.", SCORES, TEAMS, "geode.map")
    assert lines_of(result_panel(result, 1, can_vote=True)) == [
        "Team blue wins",
        "Three captures.",
        "Score Kills Deaths",
        "Team blue 3",
        "B 1. Bob 7 2 5",
        "Team red 1",
        "R 1. Ada 9 4 2",
        "Next map geode",
        "To play another map, choose Vote in the menu.",
    ]


def test_scores_without_kills_are_a_plain_list():
    assert lines_of(scores_panel([Score(1, "Ada", 9)], (), 1)) == ["Scores", "1. Ada 9"]


def test_teams_with_one_initial_and_one_colour_still_differ():
    badges = team_badges([TeamScore(name, 0, "#ff0000") for name in ("bats", "bears")])
    assert [(each.letter, each.shape) for each in badges.values()] == [("1", 0), ("2", 1)]


def test_a_colour_that_cannot_be_read_is_white():
    assert {colour_from(text) for text in ("", "red", "#12345", "#1234567")} == {theme.INK}


def test_team_chat_is_marked():
    log = MessageLog()
    log.on_message(Chat("Ada", "go", "red"))
    assert [each.speaker for each in log.remarks()] == ["[team] Ada"]


def test_the_menu_says_ready_and_changes_sides():
    sent, state = [], SimpleNamespace(status=["Type /ready."])
    feed = SimpleNamespace(
        scores=SCORES, teams=TEAMS, welcome=SimpleNamespace(you=1), state=lambda: state
    )
    for button in round_buttons(SimpleNamespace(feed=feed, live=True, send=sent.append)):
        button.act()
    assert [each.text for each in sent] == ["/ready", "/team blue"]


def test_teams_that_end_level_have_drawn():
    teams = tuple(TeamScore(name, 2, "#ff0000") for name in ("red", "blue"))
    results = Result(None, "", (), teams), Result(None, "", ())
    assert [result_panel(each, 1, can_vote=False).title for each in results] == [
        "A draw",
        "Game over",
    ]

import pytest

from tests.matches.test_members import outbox
from tests.matches.toy import level
from tuxarena.formats.playlist import Wanted
from tuxarena.games.interface import Outcome, Settings, Verdict

WON = Verdict("ann", "most frags")


def end(match, *outcome, **fields):
    match.game.outcome = Outcome(*outcome, **fields)
    match.step()


def steps_until_next_level(match):
    started, tick = match.levels_started, match.tick
    while match.levels_started == started and match.tick < tick + 1000:
        match.step()
    return match.tick - tick


def test_play_goes_on_until_the_wanted_level_is_loaded(toy_match):
    match = toy_match()
    ann, first = match.join("ann"), match.game
    end(match, "b", completed=True)
    match.step()
    assert (match.wanted, first.revision) == (Wanted("b", "ANY"), 2)
    match.load(level("b"))
    assert (match.level.map, match.wanted, first.closed) == ("b", None, True)
    assert match.game.players[ann.id].carried == {"levels": 1}
    assert outbox(match, ann)[-1]["map"] == "b"


@pytest.mark.parametrize("fail", ["load", "start"])
def test_a_broken_next_level_is_reported_and_this_one_goes_on(toy_match, fail):
    match = toy_match()
    ann, first = match.join("ann"), match.game
    end(match, "unstartable", completed=True)
    if fail == "load":
        match.fail_to_load("no room for it")
    else:
        match.load(level("unstartable"))
    match.step()
    assert (match.game, first.outcome, match.wanted) == (first, None, None)
    assert outbox(match, ann)[-1]["text"] == "Cannot go on to 'unstartable': no room for it"


def test_a_campaign_is_decided_when_it_leads_to_a_level_already_played(toy_match):
    match = toy_match()
    end(match, "b", completed=True)
    match.load(level("b"))
    assert match.result is None
    end(match, "a", completed=True)
    match.load(level("a"))
    assert (match.result.winner, match.level.map) == (None, "b")
    assert steps_until_next_level(match) == 8 * 30
    end(match, "b", completed=True)
    match.load(level("b"))
    assert (match.result, match.level.map) == (None, "b")


def test_a_level_that_leads_to_itself_decides_a_campaign_only_if_completed(toy_match):
    match = toy_match()
    end(match)
    assert (match.result, match.levels_started) == (None, 2)
    end(match, completed=True)
    assert match.result.reason == "The campaign is complete."


def test_a_result_stays_up_for_latecomers_and_a_broken_next_map_means_a_rematch(toy_match):
    match = toy_match()
    end(match, "b", WON)
    match.fail_to_load("broken")
    assert outbox(match, match.join("late"))[-1]["winner"] == "ann"
    assert steps_until_next_level(match) == 8 * 30
    assert match.level.map == "a"


def test_a_rotation_overrides_the_next_map_and_comes_round(toy_match):
    match = toy_match(rotation=("a", "b"))
    assert match.game.settings.in_rotation
    for slot, name in [(1, "b"), (0, "a")]:
        end(match, "elsewhere", WON)
        assert match.wanted == Wanted(name, "ANY", slot)
        match.load(level(name))
        steps_until_next_level(match)
        assert match.level.map == name


def test_a_chosen_map_waits_for_the_level_to_end(toy_match):
    match = toy_match(rotation=("a", "b"))
    match.request("voted", now=False)
    assert match.wanted is None
    end(match, None, WON)
    assert match.wanted.map == "voted"


def play_out(match):
    """Decide the game, and give the map that follows."""
    if not match.result:
        end(match, None, WON)
    match.load(level(match.wanted.map))
    steps_until_next_level(match)
    return match.level.map


@pytest.mark.parametrize("when", ["at once", "during the level", "during the result"])
@pytest.mark.parametrize(("voted", "order"), [("b", "bca"), ("c", "cab"), ("a", "abc")])
def test_a_rotation_goes_on_from_the_map_that_was_voted_for(toy_match, when, voted, order):
    match = toy_match(rotation=("a", "b", "c"))
    if when == "during the result":
        end(match, None, WON)
    match.request(voted, now=when == "at once", voted=True)
    if when == "at once":
        match.load(level(voted))
    first = match.level.map if when == "at once" else play_out(match)
    assert first + play_out(match) + play_out(match) == order


def test_a_rotation_passes_over_a_broken_map(toy_match):
    match = toy_match(rotation=("a", "b", "c"))
    end(match, None, WON)
    match.fail_to_load("broken")
    steps_until_next_level(match)
    assert match.level.map + play_out(match) == "ac"


def test_the_winner_heads_the_result_even_with_fewer_points(toy_match):
    match = toy_match()
    for name in ("ann", "bo", "cy"):
        match.join(name)
    end(match, None, WON)
    assert [entry.name for entry in match.result.scores] == ["ann", "cy", "bo"]


def test_a_request_cuts_a_result_short(toy_match):
    match = toy_match()
    end(match, None, WON)
    match.request("b", "OTHER")
    assert match.wanted == Wanted("b", "OTHER")
    match.load(level("b", "OTHER"))
    assert (match.level.map, match.result) == ("b", None)


def test_a_level_that_nobody_asked_for_replaces_the_current_one_at_once(toy_match):
    match = toy_match()
    match.load(level("a"))
    assert (match.levels_started, match.result) == (2, None)


def test_a_warm_up_has_no_limits_and_ends_with_a_fresh_start(toy_match):
    match = toy_match(min_players=2, settings=Settings(score_limit=5))
    ann = match.join("ann")
    match.join("eve", spectator=True)
    assert match.game.settings.score_limit == 0
    match.join("bo")
    match.step()
    assert (match.game.settings.score_limit, len(match.game.players)) == (5, 2)
    assert match.game.players[ann.id].carried == {}


def test_a_saved_campaign_knows_its_players_by_name(toy_match):
    match = toy_match(stowed={"ann": {"levels": 3}, "away": {"levels": 1}})
    match.join("ann")
    end(match, "b", completed=True)
    match.load(level("b"))
    assert match.campaign.checkpoint.players == {"ann": {"levels": 4}, "away": {"levels": 1}}

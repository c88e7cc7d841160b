import pytest

from tests.games.mice.arena import (
    STANDING,
    Arena,
    cheese,
    floor,
    ground,
    hole,
    level_of,
    thing,
    xml,
)
from tuxarena.formats.playlist import Playlist
from tuxarena.games.interface import RefusedError, Settings
from tuxarena.games.mice.summoning import MAX_SUMMONED
from tuxarena.lockstep.local_match import LevelCache, LocalMatch
from tuxarena.matches.calls import MatchSetup
from tuxarena.matches.match import Match
from tuxarena.protocol.messages import Kill
from tuxarena.protocol.mice import MOUSE, Input, Look, Summon
from tuxarena.rules.mice.objects import Code

COURSE = cheese(150) + hole(220)
LEDGE = ground(200, 375, 240, 50)


def test_nothing_moves_during_the_countdown_which_waits_for_a_player():
    arena = Arena(players=0, begun=False).run(200)
    arena.join(1)
    assert arena.hold(run=1).run(60).field("countdown") == 1
    assert (arena.run(30).me().x, arena.field("clock")) == (100, 120)
    assert arena.run(30).me().x > 190


def test_the_hole_takes_only_a_mouse_with_cheese():
    arena = Arena(items=hole(150) + cheese(250)).hold(run=1).run(50)
    assert (arena.me().status, arena.me().cheeses) == ("playing", 1)
    assert arena.hold(run=-1).run(50).me().status == "home"
    assert (arena.scores(), arena.round.outcome.verdict.winner) == ([16], "p1")


def test_points_for_each_place_for_dying_and_for_the_shaman():
    arena = Arena(LEDGE, COURSE, players=7)
    for id in range(2, 7):
        arena.hold(id, run=1).run(3)
    assert arena.hold(7, run=-1).run(90).scores() == [5, 16, 14, 12, 10, 10, 1]


def test_the_shaman_goes_home_last():
    arena = Arena(items=cheese(100) + hole(130), players=2).hold(1, run=1).run(4).hold(1).run(30)
    assert arena.me(1).status == "playing"
    assert arena.hold(2, run=1).run(10).me(1).status == "home"
    assert arena.round.outcome.verdict.winner == "p2"


def test_the_best_scorer_is_the_shaman_and_starts_again_from_nothing():
    arena = Arena(items='<DC X="300" Y="335"/>', players=0, begun=False)
    arena.join(1, score=5)
    assert arena.field("shaman") is None
    arena.join(2, score="many")
    assert (arena.field("shaman"), arena.me(1).x) == (1, 300)
    arena.join(3, score=9)
    arena.join(4, score=9)
    assert (arena.run(90).field("shaman"), arena.me(1).x, arena.me(3).x) == (3, 100, 300)
    assert arena.scores() == [5, 0, 0, 9]


def test_a_shaman_who_leaves_the_countdown_is_replaced():
    arena = Arena(players=3, begun=False)
    arena.round.leave(1)
    assert (arena.run(90).field("shaman", 2), arena.field("clock", 2)) == (2, 120)


@pytest.mark.parametrize(("items", "shaman", "points"), [("", 1, 1), (cheese(100), None, 0)])
def test_a_late_joiner_starts_at_once_and_makes_a_lone_mouse_without_cheese_the_shaman(
    items, shaman, points
):
    arena = Arena(items=COURSE + items).run(600)
    arena.join(2, score=50)
    assert arena.hold(2, run=1).run(60).scores() == [points, 66]
    assert arena.field("shaman") == shaman


@pytest.mark.parametrize(
    ("players", "falling", "is_shortened"),
    [(5, 1, True), (3, 2, True), (2, 2, False), (4, 2, False)],
)
def test_the_clock_drops_to_20_seconds(players, falling, is_shortened):
    arena = Arena(LEDGE, players=players).hold(falling, run=-1).run(60)
    assert arena.me(falling).status == "dead"
    assert (arena.field("clock") <= 20) == is_shortened


def test_a_mouse_that_never_moves_is_put_out():
    arena = Arena(players=2).hold(1, jump=True).run(899)
    assert not arena.posted(Kill)
    assert [(kill.victim_id, kill.weapon) for kill in arena.run(1).posted(Kill)] == [
        (2, "idleness")
    ]


def test_the_hosts_time_limit_ends_the_round():
    arena = Arena(host=Settings(time_limit_seconds=2))
    assert arena.run(59).round.outcome is None
    verdict = arena.run(1).round.outcome.verdict
    assert (verdict.winner, verdict.reason) == (
        None,
        "Time is up. No mouse brought the cheese home.",
    )


def test_a_summon_takes_a_second_and_has_its_angle_ghost_and_anchor():
    arena = Arena(players=2)
    arena.round.command(1, Summon(Code.PLANK, 150, 250, 45, ghost=True, anchor=11))
    assert arena.run(29).seen(Code.PLANK)[0].state == Look.SUMMONING | Look.GHOST
    (plank,) = arena.run(30).seen(Code.PLANK)
    assert (plank.x, plank.y, plank.angle, plank.state) == (150, 250, 450, Look.GHOST)


def test_moving_breaks_off_a_summon():
    arena = Arena(players=2)
    arena.round.command(1, Summon(Code.BALL, 150, 250))
    assert not arena.run(20).hold(run=1).run(1).hold().run(30).seen(Code.BALL)


def test_an_arrow_is_instant_and_reaches_anywhere():
    arena = Arena(players=2)
    arena.round.command(1, Summon(Code.ARROW, 700, 50))
    assert [(arrow.x, arrow.y) for arrow in arena.seen(Code.ARROW)] == [(700, 50)]
    with pytest.raises(RefusedError, match="too soon"):
        arena.round.command(1, Summon(Code.ARROW, 600, 50))


@pytest.mark.parametrize(
    ("player", "summon", "reason"),
    [
        (2, Summon(1, 150, 300), "only the shaman"),
        (1, Summon(1, 221, STANDING), "out of range: that is 12[12] px away"),
        (1, Summon(Code.SPIRIT, 1e9, 0), "off the map"),
        (1, Summon(Code.BLUE_PORTAL, 150, 300), "no tool 26"),
        (1, Summon(99, 150, 300), "no tool 99"),
    ],
)
def test_a_refused_summon_changes_nothing(player, summon, reason):
    arena, untouched = Arena(players=2), Arena(players=2)
    with pytest.raises(RefusedError, match=reason):
        arena.round.command(player, summon)
    assert arena.run(40).round.checksum() == untouched.run(40).round.checksum()


def test_a_summon_during_the_countdown_or_another_summon_is_too_soon():
    arena, box = Arena(players=2, begun=False), Summon(1, 150, 300)
    with pytest.raises(RefusedError, match="too soon"):
        arena.round.command(1, box)
    arena.run(90).round.command(1, box)
    with pytest.raises(RefusedError, match="too soon"):
        arena.run(29).round.command(1, box)


def test_the_cap_on_summoned_objects():
    arena = Arena(players=2).hold(2, jump=True)
    for _ in range(MAX_SUMMONED):
        arena.summon(Code.BALLOON, 200, 300, ghost=True)
    with pytest.raises(RefusedError, match="only 50 objects"):
        arena.summon(Code.BALLOON, 200, 300)


@pytest.mark.parametrize(("who", "blind"), [(0, {1, 2}), (1, {1}), (2, {2})])
def test_the_night_hides_what_is_far_from_those_it_blinds(who, blind):
    objects = thing(1, 400, STANDING) + thing(1, 190, STANDING)
    arena = Arena(floor(), '<DC X="600" Y="335"/>', objects, settings=f'N="100,{who}"', players=2)
    in_the_dark = {1: [(MOUSE, 600)], 2: [(1, 190), (MOUSE, 100)]}
    for player in (1, 2):
        seen = [(each.kind, each.x) for each in arena.seen(by=player)]
        assert seen == in_the_dark[player] if player in blind else len(seen) == 4
        assert arena.field("night", player) == (100 if player in blind else None)


def test_rounds_rotate_over_a_folder_and_the_winner_is_the_next_shaman(tmp_path):
    for name in ("a", "b"):
        (tmp_path / f"{name}.xml").write_text(xml(items=COURSE))
    playlist = Playlist([str(tmp_path)], None)
    local = LocalMatch(LevelCache(playlist), MatchSetup(rotation=playlist.rotation))
    seats = [local.join(name) for name in ("first", "second")]
    for seat in seats:
        seat.send(Input(run=1))
    seats[0].send(Input(run=0))
    shamans = {}
    for tick in range(700):
        local.step()
        if tick == 100:
            seats[0].send(Input(run=1))
        shamans[len(local.levels)] = seats[0].updated_feed().view().state.shaman
        assert local.match.result is None
    assert local.levels[:2] == ["a.xml", "b.xml"]
    assert (shamans[1], shamans[2]) == (1, 2)


def test_a_map_that_fails_to_load_is_passed_over():
    match = Match(level_of(xml("")), MatchSetup(rotation=("a", "b", "c")))
    match.join("lemming")
    asked = []
    for _ in range(350):
        match.step()
        if match.wanted:
            asked.append(match.wanted.map)
            match.fail_to_load("it is broken")
    assert asked == ["b", "c"]

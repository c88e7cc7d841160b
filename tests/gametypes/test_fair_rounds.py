"""Spawning, the shield, the start of a round and its end."""

from math import dist

from tests.compatibility.test_recordings import recording_of
from tuxarena.matches.recording.verify import verify
from tuxarena.protocol.messages import Result, Say
from tuxarena.protocol.xtux import GiveUp, Looks


def test_players_spawn_away_from_enemies(typed):
    play = typed("deathmatch", fair_rounds=True)
    ann, bob = play.join("ann", at=(230, 400)), play.join("bob", "SAGE")
    for _ in range(20):
        bob.send(GiveUp())
        play.until(lambda: bob.avatar.alive)
        assert dist(bob.avatar.centre, ann.avatar.centre) > 640


def test_the_shield_lasts_two_seconds_or_until_its_owner_fires(typed):
    play = typed("deathmatch", {"weapons": "pistol"}, fair_rounds=True)
    ann, bob = play.join("ann", at=(100, 300)), play.join("bob", at=(250, 300))
    ann.shoot()
    assert (bob.me.health, bob.me.looks, ann.me.looks & Looks.SHIELDED) == (100, Looks.SHIELDED, 0)
    play.run(59)
    ann.shoot()
    assert bob.me.health == 90


def test_fighting_stops_at_the_result_and_nothing_is_taken_to_the_next_round(typed):
    play = typed("deathmatch", {"shield": 0}, score_limit=1, fair_rounds=True)
    ann, bob = play.join("ann", at=(100, 300)), play.join("bob", at=(250, 300))
    ann.arm("RAILGUN")
    ann.shoot(wait=60)
    (result,) = ann.news(Result)
    assert [(each.kills, each.deaths) for each in result.scores] == [(1, 0), (0, 1)]
    assert result.next_map == "stage.map"
    bob.put(250, 300)
    ann.shoot()
    assert bob.me.health == 100
    play.until(lambda: play.match.levels_started == 2)
    assert ann.me.weapons == ("DISC",)


def test_a_round_can_wait_for_its_players_and_count_down(typed):
    play = typed("teams", {"ready_up": True, "countdown": 2}, time_limit_seconds=10)
    ann, bob = play.join("ann", at=(100, 300)), play.join("bob")
    play.match.join("bot", bot=True)
    ann.send(Say("/ready"))
    ann.hold((1, 0), 100)
    assert (ann.me.x, ann.me.stuck, ann.state.status) == (100, True, ("Waiting for 1 player.",))
    bob.hold(fire=True, ticks=31)
    assert (ann.state.status, ann.state.seconds_left) == (("Starting in 1",), 10)
    play.run(32)
    assert (ann.me.x > 100, ann.me.stuck, ann.state.status) == (True, False, ())
    assert ann.notices[-3:] == ["Starting in 2", "Starting in 1", "Go!"]


def test_somebody_who_is_away_holds_a_round_up_for_30_seconds_at_most(typed):
    play = typed("deathmatch", {"ready_up": True})
    ann, _ = play.join("ann"), play.join("bob")
    ann.send(Say("/ready"))
    assert play.until(lambda: not play.world.waiting, 1000) == 900


def test_a_deathmatch_recorded_by_the_first_release_still_verifies():
    assert verify(recording_of("0.1/xtux")).checksum == 2924995457

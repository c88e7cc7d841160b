"""Lag compensation, with the clients' own interpolation and a link that takes 150 ms both ways."""

from collections import deque

import pytest

from tests.games.xtux.stage import DOWN, RIGHT, UP
from tuxarena.games.xtux.entities import LONG_AGO
from tuxarena.protocol.xtux import Input
from tuxarena.rules.xtux.geometry import bearing, muzzle
from tuxarena.views.timeline import Timeline

RATE, ONE_WAY_SECONDS = 30, 0.075


def duel(stage):
    play = stage(mode="HOLYWAR")
    ann, bob = play.join("ann", at=(100, 340)), play.join("bob", "SPRINTER", at=(500, 120))
    ann.arm("XRAY")
    return play, ann, bob


def share_of_hits(stage, compensated):
    play, ann, bob = duel(stage)
    timeline, frames, inputs = Timeline(RATE), deque(), deque()
    shots = hits = 0
    for step in range(1200):
        now = step / RATE
        while inputs and inputs[0][0] <= now:
            ann.send(inputs.popleft()[1])
        bob.hold(UP if step // 70 % 2 else DOWN)
        bob.avatar.health = 100.0
        play.run(1)
        shots += ann.avatar.fired_at == play.world.clock.now
        hits += bob.avatar.health < 100
        frames.append((now + ONE_WAY_SECONDS, ann.state))
        if frames[0][0] > now + 1 / RATE:
            continue
        arrival, state = frames.popleft()
        timeline.add(state, state.tick, arrival)
        before, after, blend = timeline.at(arrival)
        rows = [row for each in (before, after) for row in each.entities if row.id == bob.id]
        x, y = blend.point(*((row.x + 16, row.y + 24) for row in rows), 1e9)
        me = ann.avatar
        start = muzzle(me.kind, me.x, me.y, bearing(x - me.centre[0], y - me.centre[1]))
        seen = before.tick + (after.tick - before.tick) * blend.share if compensated else None
        aim = Input(heading=bearing(x - start[0], y - start[1]), fire=step > 30, seen=seen)
        inputs.append((arrival + ONE_WAY_SECONDS, aim))
    assert shots > 60
    return hits / shots


def test_a_shooter_hits_a_crossing_target_as_drawn_only_with_compensation(stage):
    assert share_of_hits(stage, compensated=True) >= 0.95
    assert share_of_hits(stage, compensated=False) < 0.5


@pytest.mark.parametrize(("claimed", "granted"), [(3, 3), (7.5, 7.5), (1e9, 7.5), (-1e9, 0)])
def test_a_claimed_delay_holds_and_gains_250_ms_at_most(stage, claimed, granted):
    play, ann, bob = duel(stage)
    ann.hold(seen=play.match.tick + 1 - claimed)
    bob.hold(RIGHT, 30)
    x, _ = play.world.rewind.position(bob.avatar, ann.avatar.delay_ticks)
    assert bob.avatar.x - x == pytest.approx(220 * granted / RATE)


@pytest.mark.parametrize(("gives_up", "health"), [(False, 90), (True, 100)])
def test_a_new_life_is_not_hit_where_the_last_one_stood(stage, gives_up, health):
    play, ann, bob = duel(stage)
    bob.put(200, 350)
    ann.hold(seen=play.match.tick - 6, ticks=12)
    if gives_up:
        bob.avatar.handle.respawn()
    bob.put(200, 250)
    ann.avatar.fired_at = LONG_AGO
    ann.shoot()
    assert bob.me.health == health

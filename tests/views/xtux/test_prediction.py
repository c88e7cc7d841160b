from itertools import pairwise
from random import Random

import pytest

from tests.frontends.xtux.rig import FRAME_RATE, Rig, level_of
from tuxarena.formats.levels import load_level, locate
from tuxarena.protocol.xtux import IDLE, Input
from tuxarena.views.xtux.prediction import Prediction

LAG = {"round_trip": 0.150, "jitter": 0.030}
RIGHT = Input(move=(1, 0))


def xs(scenes):
    return [scene.camera.centre[0] for scene in scenes]


@pytest.mark.parametrize("frames_before", [60, 61])
def test_movement_starts_on_the_next_drawn_frame(tmp_path, frames_before):
    rig = Rig(level_of(tmp_path), **LAG)
    *_, resting = xs(rig.run(frames_before / FRAME_RATE))
    rig.hold("right")
    assert rig.frame().camera.centre[0] >= resting + 2
    assert rig.view.me.x == 900


def test_walking_is_even_from_frame_to_frame_despite_jitter(tmp_path):
    rig = Rig(level_of(tmp_path), **LAG)
    rig.run(3)
    rig.hold("right")
    steps = {round(b - a) for a, b in pairwise(xs(rig.run(3))[2:])}
    assert steps == {2, 3}


@pytest.mark.parametrize("seed", range(3))
def test_nineteen_acks_in_twenty_need_no_correction(seed, monkeypatch):
    acks, wrong = [], []
    correct = Prediction.correct

    def counting(prediction, view, now):
        before = prediction.me(IDLE, now + 1)
        correct(prediction, view, now)
        after = prediction.me(IDLE, now + 1)
        acks.append(view.me)
        wrong.append((before.x, before.y) != (after.x, after.y))

    monkeypatch.setattr(Prediction, "correct", counting)
    rig, rng = Rig(load_level(locate("courtyard"), "HOLYWAR"), seed=seed, **LAG), Random(seed)
    for _ in range(60):
        rig.hold(*rng.sample(["up", "down", "left", "right"], rng.randint(1, 2)))
        rig.run(rng.uniform(0.1, 0.5))
    assert len({(me.x, me.y) for me in acks}) > 300
    assert sum(wrong) <= 0.05 * len(acks)


def test_the_prediction_ends_where_the_server_does(tmp_path):
    rig = Rig(level_of(tmp_path, object={(17, y): "C" for y in range(1, 19)}), **LAG)
    rig.hold("right", "up")
    furthest = max(xs(rig.run(2.5)))
    rig.hold()
    rig.run(1)
    assert rig.view.me.x == 17 * 64 - 55
    assert furthest == pytest.approx(rig.view.me.centre[0], abs=1)
    assert rig.scene.camera.centre == pytest.approx(rig.view.me.centre, abs=1)


def test_a_shut_door_stops_the_prediction_too(tmp_path):
    door = {(16, y): "d" for y in range(1, 19)}
    rig = Rig(level_of(tmp_path, event=door, eventmeta=["DOOR d n y y n <GATE_GOLD>"]), **LAG)
    rig.hold("right")
    assert max(xs(rig.run(2))) == pytest.approx(16 * 64 - 55 + 27, abs=1)


def views_at(tmp_path, *places):
    return [Rig(level_of(tmp_path, entity=[f"SPAWN {x} 600 0 0"])).view for x in places]


def test_a_correction_is_eased_over_100_ms(tmp_path):
    here, pushed = views_at(tmp_path, 900, 940)
    prediction = Prediction(here)
    prediction.correct(pushed, 5)
    shown = [prediction.me(IDLE, 5 + ms / 1000).x for ms in (0, 25, 50, 100, 200)]
    assert shown == pytest.approx([900, 910, 920, 940, 940])


def test_a_teleport_is_not_eased(tmp_path):
    here, far_away = views_at(tmp_path, 900, 200)
    prediction = Prediction(here)
    prediction.correct(far_away, 5)
    assert prediction.me(IDLE, 5).x == 200


def test_the_player_stops_when_the_server_falls_silent(tmp_path):
    prediction = Prediction(*views_at(tmp_path, 900))
    sent = [prediction.send(RIGHT, tick / 30).seq for tick in range(300)]
    assert sent == sorted(set(sent))
    assert prediction.me(RIGHT, 10).x == pytest.approx(900 + 160)


def test_nobody_moves_while_the_match_is_paused(tmp_path):
    rig = Rig(level_of(tmp_path), **LAG)
    rig.match.pause(True)
    rig.run(0.5)
    rig.hold("right")
    assert len(set(xs(rig.run(1)))) == 1

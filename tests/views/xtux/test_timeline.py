from itertools import pairwise

import pytest

from tests.frontends.xtux.rig import Rig, level_of
from tuxarena.protocol.xtux import Input

PX_A_FRAME = 160 / 60


def walker(rig, move=(1, 0)):
    other = rig.match.join("Bob").id
    rig.match.receive(other, Input(move=move))


def places(rig, glyph, seconds):
    return [rig.marked(glyph)[0].box.x for _ in range(round(seconds * 60)) if rig.frame()]


def test_others_glide_between_frames_that_come_unevenly(tmp_path):
    rig = Rig(level_of(tmp_path), round_trip=0.150, jitter=0.030)
    walker(rig)
    rig.run(0.7)
    steps = [b - a for a, b in pairwise(places(rig, "&", 2))]
    assert steps == pytest.approx([PX_A_FRAME] * len(steps), abs=0.7)


def test_a_watched_player_glides_with_only_every_third_frame(tmp_path):
    rig = Rig(level_of(tmp_path, entity=["SPAWN 100 600 0 0"]), spectator=True, frame_every=3)
    walker(rig)
    rig.run(1)
    steps = [b - a for a, b in pairwise(places(rig, "@", 2))]
    assert 1 <= min(steps) <= max(steps) <= 4


def test_others_are_never_seen_on_the_way_through_a_teleport(tmp_path):
    level = level_of(tmp_path, event={(16, 10): "t"}, eventmeta=["TELEPORT t 8 9 0 0"])
    rig = Rig(level)
    walker(rig)
    rig.run(0.2)
    seen = places(rig, "&", 1)
    assert min(seen) < 550
    assert not [x for x in seen if 650 < x < 850]

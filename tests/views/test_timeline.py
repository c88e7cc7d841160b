import pytest

from tuxarena.views.timeline import Blend, Timeline


@pytest.mark.parametrize(("jitter", "expected"), [(0, ("c", "d", 0.5)), (0.1, ("b", "c", 0.5))])
def test_a_moment_lies_a_frame_and_the_margin_for_jitter_behind(jitter, expected):
    timeline = Timeline(10, jitter)
    for tick, frame in enumerate("abcd"):
        timeline.add(frame, tick, 50 + tick / 10)
    before, after, blend = timeline.at(50.35)
    assert (before, after, round(blend.share, 6)) == expected


def test_an_earlier_tick_starts_the_timeline_again():
    timeline = Timeline(10)
    timeline.add("late", 90, 0)
    timeline.add("early", 3, 0.1)
    assert timeline.at(0.1) == ("early", "early", Blend(0, 0))


def test_what_moves_too_fast_is_never_between():
    assert Blend(0.25, 0.1).point((0, 0), (8, 4), top_speed=100) == (2, 1)
    assert Blend(0.25, 0.1).point((0, 0), (11, 0), top_speed=100) is None

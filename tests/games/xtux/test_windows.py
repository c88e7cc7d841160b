"""What frames remember of a view from tick to tick must never go stale."""

from tests.games.xtux.stage import RIGHT

PLAIN = ("." * 70,) * 50


def test_a_giant_who_joins_later_is_seen_as_soon_as_its_feet_are_in_view(stage):
    play = stage(rows=PLAIN)
    ann = play.join(at=(2000, 1700))
    assert ann.sees("GIANT") == []
    top_of_view = ann.me.y + 62 / 2 - 6 * 64
    play.join("bo", "giant", at=(2000, top_of_view - 599))
    assert len(ann.sees("GIANT")) == 1


def test_one_who_stands_still_sees_another_come_and_go(stage):
    play = stage(rows=PLAIN)
    ann, bo = play.join(at=(2000, 1700)), play.join("bo", at=(1000, 1700))
    bo.hold(RIGHT)
    for _ in range(400):
        play.run(1)
        assert bool(ann.sees("HERO")) == (-640 - 27 <= bo.me.x - ann.me.x <= 640 + 27)
    assert bo.me.x > 3000

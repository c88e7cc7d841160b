"""What bounds the cost of a step in mice, and of a command in tactics."""

from tests import heavy
from tests.games.mice.arena import Arena
from tests.tactics import local_match_on, position
from tuxarena.formats.levels import load_level, locate
from tuxarena.games.mice.objects import FUSE_STEPS, MAX_BLASTS_IN_A_STEP
from tuxarena.protocol.tactics import Fire, Step
from tuxarena.rules.tactics.position import LARGEST_SIZE
from tuxarena.rules.tactics.turns import play


def test_a_round_ends_before_the_step_in_which_a_crowd_would_meet(tmp_path):
    arena = Arena(level=load_level(locate(str(heavy.slabs(tmp_path))))).run(40)
    world = arena.round.world
    assert "on top of each other" in arena.round.outcome.verdict.reason
    assert max(thing.body.y for thing in world.things.values()) < 345
    assert world.steps > 15


def test_bombs_that_are_all_due_at_once_go_off_over_several_steps(tmp_path):
    arena = Arena(level=load_level(locate(str(heavy.fireworks(tmp_path))))).run(FUSE_STEPS - 1)
    things = arena.round.world.things
    before = len(things)
    arena.run(2)
    assert before - len(things) == 2 * MAX_BLASTS_IN_A_STEP


def test_no_unit_grows_past_the_largest_size():
    rows = ["A1" + " ." * 39, *[". " * 40] * 38, ". " * 39 + "X1"]
    start = position("/".join(rows), A={"max_size": 9999, "weapons": ["heal p9999"]})
    grown = play(start, Fire(ord("A"), 0, (1, 1)))
    assert grown.unit(ord("A")).size == LARGEST_SIZE


def test_nor_does_one_by_walking():
    tail = tuple((x, 1) for x in range(LARGEST_SIZE, 0, -1))
    start = position("A1" + " ." * LARGEST_SIZE + " X1", A={"max_size": 9999, "sectors": tail})
    assert play(start, Step(ord("A"), "right")).unit(ord("A")).size == LARGEST_SIZE


def test_all_who_watch_a_board_share_one_sight(tmp_path):
    game = local_match_on(heavy.treasury(tmp_path, side=64)).match.game
    assert game.sight(1) is game.sight(2) is game.overview(None)

from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.tactics import SCRIPT, diagram, position, write_files
from tuxarena.formats.levels import load_level, locate
from tuxarena.formats.tactics.units import WeaponType
from tuxarena.protocol.tactics import Deploy, EndTurn, Fire, Step, Undo, Withdraw
from tuxarena.rules.tactics.deployment import opening
from tuxarena.rules.tactics.position import OFFSETS, IllegalError
from tuxarena.rules.tactics.turns import LAST_ROUND, after, legal_commands, play, rest

A, B, X = map(ord, "ABX")


def opening_of(map):
    return opening(load_level(locate(str(map))).content)


def test_units_interleave_and_the_turn_ends_when_all_have_finished():
    now = position("A1 . . / B1 . . / X1 . .")
    now = after(now, [Step(A, "right"), Step(B, "right"), Step(A, "right"), rest(now.unit(A))])
    assert now.turn == 0
    now = play(now, rest(now.unit(B)))
    assert (now.round, now.turn) == (1, 1)
    now = play(now, EndTurn())
    assert (now.round, now.turn, now.unit(A).steps_left) == (2, 0, 3)


def test_a_side_without_units_is_skipped():
    now = play(position("A1 X1 . Z1"), Fire(A, 0, (2, 1)))
    assert (now.over, now.turn) == (False, 2)


def test_a_side_that_spends_its_last_unit_hands_on_the_turn():
    now = position("A1 X1 X2 Z1", A={"weapons": ["selfDestruct p1"]})
    now = play(now, Fire(A, 0, (2, 1)))
    assert (diagram(now), now.turn) == (". X1 . Z1", 1)


def test_undo_takes_back_only_the_last_units_run():
    now = after(position("A1 . . / B1 $ . / X1 . ."), [Step(A, "right")])
    undone = after(now, [Step(B, "right"), Step(B, "right"), Undo()])
    assert undone == replace(now, run=None)
    with pytest.raises(IllegalError, match="no steps to take back"):
        play(undone, Undo())


def test_a_boost_can_be_used_in_the_same_turn():
    now = position("A1 B1 . X1", A={"weapons": ["boost p1"]}, B={"speed": 0})
    assert diagram(after(now, [Fire(A, 0, (2, 1)), Step(B, "right")])) == "A1 B2 B1 X1"


def test_healing_skips_credits_and_falls_back_towards_the_head():
    now = position(". A1 A2 $ X1", A={"weapons": ["heal p3"]})
    assert diagram(play(now, Fire(A, 0, (2, 1)))) == "A3 A1 A2 $ X1"


@pytest.mark.parametrize(("scores", "winner"), [((5, 9, 99), 1), ((5, 5, 99), None)])
def test_after_the_last_round_the_richest_survivor_wins(scores, winner):
    now = play(replace(position("A1 . X1"), round=LAST_ROUND, scores=scores), EndTurn())
    assert not now.over
    now = play(now, EndTurn())
    assert (now.over, now.winner, now.round) == (True, winner, 200)
    assert legal_commands(now) == []


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (Step(X, "left"), "another side"),
        (Step(7, "left"), "no unit 7"),
        (Step(A, "up"), r"no tile at \(1,0\)"),
        (Fire(A, 2, (2, 1)), "numbered from 0 to 1"),
        (Fire(A, -1), "numbered from 0 to 1"),
        (Fire(A, 0), "needs a cell"),
        (Fire(A, 0, (2, 1)), "aimed at an enemy"),
        (Fire(A, 0, (1, 1)), "aimed at an enemy"),
        (Fire(A, 0, (4, 1)), "3 cells away; the range is 2"),
        (Fire(A, 0, (0, 1)), "off the board"),
        (Deploy(0, (2, 1)), "deployment is over"),
    ],
)
def test_an_illegal_command_is_refused_with_its_reason(command, reason):
    with pytest.raises(IllegalError, match=reason):
        play(position("A1 . . X1"), command)


def test_sides_deploy_in_order_on_their_own_start_locations(tmp_path):
    write_files(tmp_path)
    now = opening_of(tmp_path / "maps/yard.map")
    for command, reason in [
        (EndTurn(), "at least one"),
        (Deploy(0, (6, 1)), "not one of your start locations"),
        (Deploy(1, (1, 1)), "on offer"),
        (Undo(), "still being deployed"),
    ]:
        with pytest.raises(IllegalError, match=reason):
            play(now, command)
    now = after(now, [Deploy(0, (1, 1)), Deploy(0, (1, 2)), Withdraw(0)])
    with pytest.raises(IllegalError, match="already"):
        play(now, Deploy(0, (1, 2)))
    now = after(now, [EndTurn(), Deploy(0, (6, 1)), EndTurn()])
    assert (now.round, now.turn) == (1, 0)
    assert [(unit.side, unit.sectors) for unit in now.units] == [(0, ((1, 2),)), (1, ((6, 1),))]


def test_a_unit_that_starts_on_credits_takes_them(tmp_path):
    now = opening_of(write_files(tmp_path, SCRIPT.replace('x="6"', 'x="3"')))
    assert (now.scores, now.credits) == ((0, 50), {})


def melee(rng):
    """Three sides at close quarters, with every type of weapon among them."""
    kinds = rng.sample(list(WeaponType), len(WeaponType))
    arms = (
        {"weapons": [f"{kind} r2 p{rng.randint(0, 3)} m{rng.randint(0, 2)} c{rng.randint(0, 1)}"
                     for kind in kinds[first::6]] + ["hit r1 p1"]}
        for first in range(6)
    )  # fmt: skip
    board = "A1 . $ # X1 / B1 # . . Y1 / C1 . $ . # / $ . . # Z1"
    return position(board, **dict(zip("ABCXYZ", arms, strict=True)))


def check_invariants(now, credits):
    sectors = [cell for unit in now.units for cell in unit.sectors]
    assert len(sectors) == len(set(sectors))
    assert all(map(now.is_tile, [*sectors, *now.credits]))
    assert not set(sectors) & set(now.credits)
    assert sum(now.scores) + sum(now.credits.values()) == credits
    for unit in now.units:
        assert 1 <= unit.size <= unit.max_size
        assert unit.speed >= 0
        assert all(weapon.range >= 1 for weapon in unit.weapons)
        assert unit.side == now.turn or (unit.steps, unit.finished) == (0, False)
    assert now.over or now.deploying or now.ready


@given(st.integers(0, 10**6), st.booleans())
def test_random_legal_play_keeps_the_board_sound(seed, bundled):
    rng = Random(seed)
    now = start = opening_of("crossfire.map") if bundled else melee(rng)
    for _ in range(150):
        if not now.over:
            now = play(now, rng.choice(legal_commands(now)))
            check_invariants(now, sum(start.credits.values()))
            assert (now.width, now.height) == (start.width, start.height)


def is_accepted(now, command):
    try:
        play(now, command)
    except IllegalError:
        return False
    return True


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_the_legal_commands_are_exactly_those_that_are_accepted(seed):
    rng = Random(seed)
    now = melee(rng)
    for _ in range(rng.randint(0, 30)):
        now = now if now.over else play(now, rng.choice(legal_commands(now)))
    tried = [Undo(), EndTurn()]
    for unit in now.units:
        tried += (Step(unit.id, direction) for direction in OFFSETS)
        for number, weapon in enumerate(unit.weapons):
            aims = [None] if weapon.type is WeaponType.NO_ACTION else product(range(7), range(6))
            tried += (Fire(unit.id, number, at) for at in aims)
    assert {each for each in tried if is_accepted(now, each)} == set(legal_commands(now))


def test_equal_positions_are_one_key():
    start = position("A1 $ X1")
    assert len({start, after(start, [Step(A, "right"), Undo()]), play(start, EndTurn())}) == 2

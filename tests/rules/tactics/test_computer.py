import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tactics import diagram, position
from tuxarena.formats.levels import load_level, locate
from tuxarena.protocol.tactics import Fire
from tuxarena.rules.tactics import computer
from tuxarena.rules.tactics.computer import computer_move, computer_turn, deliberation
from tuxarena.rules.tactics.deployment import opening
from tuxarena.rules.tactics.movement import reachable, steps_to
from tuxarena.rules.tactics.position import distance
from tuxarena.rules.tactics.turns import after, play

A = ord("A")


def played_out(now):
    while not now.over:
        now = after(now, computer_turn(now))
    return now


def test_it_fires_the_strongest_hit_that_it_can_use_and_survive():
    weapons = ["hit p1", "hit p9 m3", "hit p8 c2", "selfDestruct p9", "hit p2", "hit r2 p2"]
    assert computer_move(position("A2 A1 X1", A={"weapons": weapons})) == [Fire(A, 4, (3, 1))]


@pytest.mark.parametrize(("board", "at"), [("X2 X1 A1 Y1", (4, 1)), ("Y1 A1 X1", (3, 1))])
def test_it_aims_at_the_smallest_enemy_and_then_the_earliest_placed(board, at):
    assert computer_move(position(board)) == [Fire(A, 0, at)]


def test_unarmed_it_walks_up_to_the_enemy_and_rests():
    now = position("A1 . . X1", A={"weapons": []})
    assert diagram(after(now, computer_move(now))) == "A3 A2 A1 X1"


def test_cut_off_it_goes_as_near_as_it_can():
    now = position("A1 . # # # X1 / . . # # # .")
    assert diagram(after(now, computer_move(now))) == "A2 A1 # # # X1 / . . # # # ."


def test_it_fills_its_start_locations_with_the_first_unit_file():
    now = opening(load_level(locate("bridges.map")).content)
    now = after(now, computer_turn(now))
    assert [now.kinds[unit.kind].name for unit in now.units] == ["Axe"] * 5


@given(st.randoms(use_true_random=True), st.sampled_from([1, 2, 3, 10**9]))
def test_it_walks_to_the_first_cell_in_range_or_else_to_the_first_of_the_nearest(rng, reach):
    marks = ["A1", "X1", "X2", "Y1", *rng.choices(".#", k=26)]
    rng.shuffle(marks)
    board = " / ".join(" ".join(marks[row : row + 6]) for row in range(0, 30, 6))
    now = position(board, A={"weapons": [f"hit r{reach} p1"], "speed": 30})
    enemy = [cell for unit in now.enemies_of(0) for cell in unit.sectors]
    goal = min(
        reachable(now, now.unit(A)),
        key=lambda cell: max(reach, min(distance(cell, sector) for sector in enemy)),
    )
    assert computer_move(now)[:-1] == steps_to(now, now.unit(A), goal)


def test_a_long_search_stops_for_breath_and_comes_to_the_same_move(monkeypatch):
    now = position("A1" + " ." * 20 + " X1 / #" + " ." * 21)
    move = computer_move(now)
    assert list(deliberation(now)) == move
    monkeypatch.setattr(computer, "CELLS_AT_A_STRETCH", 10)
    assert list(deliberation(now)) == [None] * 3 + move


def test_on_the_format_authors_script_the_second_side_wins_in_round_six(corpus):
    start = opening(load_level(locate(str(corpus / "tactics/script.xml"))).content)
    end = played_out(start)
    assert (end.winner, end.round, end.scores) == (1, 6, (100, 100))
    assert play(start, Fire(1, 0, (1, 4))).unit_at((1, 4)) is None

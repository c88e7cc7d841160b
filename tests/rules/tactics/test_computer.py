import pytest

from tests.tactics import diagram, position
from tuxarena.formats.levels import load_level, locate
from tuxarena.protocol.tactics import Fire
from tuxarena.rules.tactics import computer
from tuxarena.rules.tactics.computer import computer_move, computer_turn, deliberation
from tuxarena.rules.tactics.deployment import opening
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


def test_it_plays_the_same_however_it_measures_distances(monkeypatch):
    start = opening(load_level(locate("crossfire")).content)
    measured = played_out(start)
    monkeypatch.setattr(computer, "FEW_SECTORS", 0)
    assert played_out(start) == measured


def test_a_long_search_stops_for_breath_and_comes_to_the_same_move(monkeypatch):
    now = position("A1" + " ." * 20 + " X1 / #" + " ." * 21)
    move = computer_move(now)
    assert list(deliberation(now)) == move
    monkeypatch.setattr(computer, "CELLS_AT_A_STRETCH", 10)
    assert list(deliberation(now)) == [None] * 3 + move
    monkeypatch.setattr(computer, "FEW_SECTORS", 0)
    assert list(deliberation(now)) == [None] * 9 + move


def test_on_the_format_authors_script_the_second_side_wins_in_round_six(corpus):
    start = opening(load_level(locate(str(corpus / "tactics/script.xml"))).content)
    end = played_out(start)
    assert (end.winner, end.round, end.scores) == (1, 6, (100, 100))
    assert play(start, Fire(1, 0, (1, 4))).unit_at((1, 4)) is None

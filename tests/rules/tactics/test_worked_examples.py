"""Twelve small games, each of which shows a rule or two. `!` marks a command that is refused."""

import pytest

from tests.tactics import diagram, position, weapon
from tuxarena.protocol.tactics import EndTurn, Fire, Step, Undo
from tuxarena.rules.tactics.computer import computer_turn
from tuxarena.rules.tactics.position import OFFSETS, IllegalError
from tuxarena.rules.tactics.turns import after, legal_commands, play


def played(before, script, **changes):
    orders = script.split("; ")
    for order in orders:
        letter, _, deed = order.lstrip("!").partition(" ")
        if "@" in deed:
            own = changes.setdefault(letter, {}).setdefault("weapons", ["hit r2 p2"])
            own.append(deed.split(" @")[0])
    now = position(before, **changes)
    for order in orders:
        if order == "ai":
            now = after(now, computer_turn(now))
            continue
        command = command_for(now, order.lstrip("!"))
        assert (command in legal_commands(now)) != order.startswith("!")
        if order.startswith("!"):
            with pytest.raises(IllegalError):
                play(now, command)
        else:
            now = play(now, command)
    return now


def command_for(now, order):
    if order in ("undo", "end"):
        return Undo() if order == "undo" else EndTurn()
    letter, deed = order.split(" ", 1)
    unit = now.unit(ord(letter))
    if deed in OFFSETS:
        return Step(unit.id, deed)
    if deed == "noAction":
        return Fire(unit.id, len(unit.weapons) - 1)
    fired, at = deed.split(" @")
    return Fire(unit.id, unit.weapons.index(weapon(fired)), tuple(map(int, at.split(","))))


def unit(now, letter):
    return now.unit(ord(letter))


def test_a_unit_grows_to_its_greatest_size_and_stops_at_its_speed():
    now = played("A1 . . . . X1", "A right; A right; A right; !A right", A={"max_size": 3})
    assert diagram(now) == ". A3 A2 A1 . X1"


def test_a_unit_crosses_itself():
    now = played("A4 A3 A2 A1 / . . . X1", "A left; A down")
    assert diagram(now) == ". A4 A2 A3 / . . A1 X1"


def test_edges_gaps_enemies_and_friends_all_block():
    now = played("B1 A1 # / . X1 .", "!A up; !A right; !A down; !A left")
    assert diagram(now) == "B1 A1 # / . X1 ."


def test_range_is_measured_from_the_head_and_damage_comes_off_the_tail():
    now = played("A2 A1 # X1 / . . X3 X2", "!A hit r2 p2 @4,2; A hit r2 p2 @4,1; !A down")
    assert diagram(now) == "A2 A1 # X1 / . . . ."


def test_a_weapon_needs_its_size_and_takes_its_cost():
    now = played("A1 . X1 X2 X3", "!A hit r2 p1 m2 c1 @3,1; A right; A hit r2 p1 m2 c1 @3,1")
    assert diagram(now) == ". A1 X1 X2 ."


def test_undo_gives_credits_back_until_another_command_is_played():
    now = played("A1 $ $ X1", "A right; A right; undo; A right; A noAction; !undo")
    assert diagram(now) == "A2 A1 $ X1"
    assert now.scores == (100, 0)


def test_healing_adds_sectors_from_the_tail():
    now = played("A1 B1 . / X1 . #", "A heal r1 p3 @2,1", B={"max_size": 3})
    assert diagram(now) == "A1 B1 B2 / X1 B3 #"


def test_tiles_are_added_to_gaps_and_taken_only_where_bare():
    now = played(
        "A1 # B1 $ X1 / . . . . .",
        "!A mapOn r1 @1,2; A mapOn r1 @2,1; !B mapOff r2 @4,1; !B mapOff r2 @5,1; B mapOff r2 @3,2",
    )
    assert diagram(now) == "A1 . B1 $ X1 / . . # . ."


def test_speed_changes_and_a_cost_can_destroy_the_user():
    now = played(
        "A1 X1 / C1 B1", "A slow r1 p5 @2,1; !B boost r1 p2 c1 @2,1; B boost r1 p2 c1 @1,2"
    )
    assert diagram(now) == "A1 X1 / C1 ."
    assert (unit(now, "X").speed, unit(now, "C").speed) == (0, 5)


def test_size_and_range_change_within_their_floors():
    now = played(
        "A1 B1 C1 D1 / X1 X2 X3 .",
        "A decreaseRange r1 p9 @1,2; B decreaseSize r1 p9 @2,2; "
        "C addSize r1 p2 @3,1; D addRange r1 p1 @3,1",
    )
    assert diagram(now) == "A1 B1 C1 D1 / X1 . . ."
    assert (unit(now, "X").weapons[0].range, unit(now, "X").max_size) == (1, 1)
    assert (unit(now, "C").weapons[0].range, unit(now, "C").max_size) == (3, 6)


def test_mutual_destruction_is_a_draw():
    now = played("A2 A1 X1 X2", "A selfDestruct r1 p5 @3,1")
    assert diagram(now) == ". . . ."
    assert (now.over, now.winner) == (True, None)


def test_the_computer_finds_a_route_and_wins():
    now = played("A1 # # X1 / # . . .", "end; ai")
    assert diagram(now) == ". # # X4 / # X1 X2 X3"
    assert (now.over, now.winner) == (True, 1)

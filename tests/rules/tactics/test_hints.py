from random import Random

from msgspec.structs import replace

from tests import heavy
from tests.tactics import TWO_PEOPLE, local_match_on, position, write_files
from tuxarena.protocol.tactics import EndTurn, Fire, ShowLegal, Step
from tuxarena.rules.tactics.hints import FARTHEST_LISTED, changed_chains, legal_options
from tuxarena.rules.tactics.movement import reachable, steps_to
from tuxarena.rules.tactics.position import distance
from tuxarena.rules.tactics.turns import legal_commands, play
from tuxarena.rules.tactics.weapons import targets

A, X = ord("A"), ord("X")


def test_hints_agree_with_the_rules_throughout_random_play():
    random, armed = Random(1), {"weapons": ["hit r2 p1 m2", "heal p2", "mapOff r3", "mapOn r2"]}
    now = position("A1 . . # . . X1 / . $ . . . # . / B1 . # . . . Y1", A=armed, X=armed)
    while not now.over and now.round < 30:
        for unit, options in zip(now.ready, legal_options(now, None), strict=True):
            assert options.routes == tuple(
                (cell, steps_to(now, unit, cell)[-1].direction) for cell in reachable(now, unit)[1:]
            )
            for weapon, cells in zip(unit.weapons, options.targets, strict=True):
                assert sorted(cells or ()) == sorted(targets(now, unit, weapon))
                assert (cells is None) == (unit.size < weapon.min_size)
        before, now = now, play(now, random.choice(legal_commands(now)))
        chains = {unit.id: unit.sectors for unit in before.units} | dict(
            changed_chains(before, now)
        )
        assert {id: chain for id, chain in chains.items() if chain} == {
            unit.id: unit.sectors for unit in now.units
        }


def test_a_destroyed_unit_has_no_sectors_and_a_long_one_is_not_told():
    start = position("A1 X1 . Y1")
    assert changed_chains(start, play(start, Fire(A, 0, (2, 1)))) == ((X, ()),)
    tail = tuple((x, 1) for x in range(70, 0, -1))
    long = position("A1" + " ." * 70 + " X1", A={"max_size": 99, "sectors": tail})
    assert changed_chains(long, play(long, Step(A, "right"))) is None


def test_on_the_largest_board_the_unit_asked_for_is_listed_and_few_others(tmp_path):
    start = local_match_on(heavy.plain(tmp_path)).match.game.position
    start = replace(start, units=tuple(replace(unit, speed=9999) for unit in start.units))
    listed, head = legal_options(start, 40), start.unit(40).head
    assert listed[0].unit == 40
    assert len(listed) < 10
    assert max(distance(head, cell) for cell, _ in listed[0].routes) == FARTHEST_LISTED


def test_frames_say_what_is_legal_only_on_the_turns_of_one_who_asked(tmp_path):
    local = local_match_on(write_files(tmp_path, TWO_PEOPLE))
    game, ann, _ = local.match.game, local.join("Ann"), local.join("Bob")
    checksum = game.checksum()
    assert "legal" not in game.overview(None).fields
    ann.send(ShowLegal())
    assert [options.unit for options in game.overview(None).fields["legal"]] == [0]
    assert game.checksum() == checksum
    ann.send(EndTurn())
    assert "legal" not in game.overview(None).fields

"""No map and no player can crash the process, leak the engine's worlds or stall the server."""

import gc
import math
from contextlib import suppress
from random import Random

import pytest

from tests.games.mice.arena import Arena, floor, ground, level_of, thing, xml
from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import load_level, locate
from tuxarena.formats.mice.model import Point
from tuxarena.games.interface import RefusedError
from tuxarena.games.mice import links
from tuxarena.games.mice.engine import MAX_WORLDS, Design, Space, live_worlds
from tuxarena.games.mice.summoning import MAX_SUMMONED
from tuxarena.matches.match import Match
from tuxarena.protocol.mice import GROUND, Summon
from tuxarena.rules.mice.objects import ANCHORS, Code, Part

BOX = Design((Part(30, 30, 0.3, 0.2),))
ABSURD = ("0", "1", "-1", "0.3", "30", "1e-30", "9e50", "-9e50", "Infinity", "", "1000")


@pytest.fixture
def worlds_before():
    gc.collect()
    return live_worlds()


def absurd_map(rng):
    def numbers(count):
        return ",".join(rng.choices(ABSURD, k=count))

    def place():
        return rng.choice((100, 100, 130, 400, 999_999)), rng.choice((300, 300, 335, -5000))

    def joint():
        shapes = {"P1": 2, "P2": 2, "P3": 2, "P4": 2, "AXIS": 2, "MV": 2}
        shapes |= dict.fromkeys(("HZ", "AMP", "LIM1", "LIM2", "A", "R"), 1)
        given = " ".join(f'{k}="{numbers(n)}"' for k, n in shapes.items() if rng.random() < 0.5)
        tag = rng.choice(("JD", "JR", "JP", "JPL"))
        return f'<{tag} M1="{rng.randrange(10)}" M2="{rng.randrange(10)}" {given}/>'

    def any_ground():
        sizes, kind = rng.choices((0, 30, 9999), k=2), rng.randrange(22)
        more = {"v": rng.choice((0, 500)), "grav": numbers(1), "c": rng.randrange(5)}
        return ground(*place(), *sizes, kind, f"{rng.randrange(2)},{numbers(7)}", **more)

    motor = f'Mv="{numbers(1)}" Mp="{numbers(1)}"'
    return {
        "grounds": floor() + "".join(any_ground() for _ in range(9)),
        "objects": "".join(
            thing(rng.choice([*Code]), *place(), numbers(2), motor) for _ in range(12)
        ),
        "joints": "".join(joint() for _ in range(12)),
        "settings": f'G="{numbers(2)}" mgoc="{numbers(1)}" L="{numbers(1)}" C="" A=""',
    }


@pytest.mark.parametrize("seed", range(40))
def test_absurd_maps_stay_finite_and_repeat(seed):
    checksums = []
    for _ in range(2):
        arena = Arena(players=3, **absurd_map(Random(seed))).hold(2, run=1, jump=True)
        for me in arena.track(60, 2):
            assert math.isfinite(me.x + me.y + me.vx + me.vy)
        checksums.append(arena.round.checksum())
    assert checksums[0] == checksums[1]


def test_a_body_that_is_no_longer_finite_is_removed():
    arena = Arena(floor() + ground(400, 100, 20, 20, p="1,0,0,0"))
    (block,) = arena.round.world.things.values()
    block.body.handle.gravity_scale = math.nan
    assert not arena.run(2).seen(GROUND)
    assert arena.run(10).me().status == "playing"


def test_so_is_a_mouse_flung_farther_than_a_frame_can_say():
    arena = Arena(players=2)
    handle = arena.round.race.mice[2].body.handle
    handle.set_transform((1e18, 0), handle.rotation)
    assert [mouse.id for mouse in arena.run(1).seen()] == [1]
    assert (arena.me(2).status, arena.me(2).x) == ("dead", 100)


def test_what_is_gone_ignores_what_it_is_told():
    space = Space(0, 10)
    one, other = space.add(1, BOX, Point(0, 0)), space.add(2, BOX, Point(0, 20))
    rod = links.rod(space, links.End(one), links.End(other), 20)
    space.step(100)
    for end in (lambda: space.remove(one), space.close, space.close):
        end()
        space.remove(one)
        one.set_velocity(1, 1)
        one.set_mass(5)
        one.move_to(Point(5, 5))
        assert not rod.holds
        rod.cut()
        assert not links.pivot(space, one, other, Point(0, 0), (None, None), None).holds
        space.step(100)
    assert not other.exists
    assert not space.add(3, BOX, Point(0, 0)).exists


def test_a_room_past_the_engines_limit_is_refused(worlds_before):
    level = level_of(xml())
    matches = [Match(level) for _ in range(MAX_WORLDS - worlds_before)]
    try:
        with pytest.raises(TuxarenaError, match="128 mice rooms"):
            Match(level)
        matches.pop().close()
        matches.append(Match(level))
    finally:
        for match in matches:
            match.close()


def test_500_rounds_leak_no_world(worlds_before):
    match, rounds = Match(level_of(xml(items='<F X="100" Y="335"/><T X="100" Y="350"/>'))), []
    match.join("champion")
    while match.levels_started <= 500:
        # Keeping every round shows that the garbage collector is not what frees them.
        rounds += [match.game] if match.game not in rounds[-1:] else []
        match.step()
        assert live_worlds() <= worlds_before + 1
    match.close()
    assert live_worlds() == worlds_before


def test_a_forgotten_round_frees_its_world(worlds_before):
    Arena().run(5)
    gc.collect()
    assert live_worlds() == worlds_before


@pytest.mark.parametrize(
    ("parts", "limit"),
    [
        ({"objects": 600 * thing(Code.SMALL_BOX, 400, 100)}, "250,000"),
        ({"objects": 600 * thing(Code.SPIRIT, 400, 100)}, "250,000"),
        ({"grounds": 600 * floor(v=9000)}, "250,000"),
        ({"grounds": floor() + floor(p="1"), "joints": 2001 * '<JD M2="1"/>'}, "2,000"),
        ({"grounds": floor() + floor(p="1"), "joints": 101 * '<JPL M2="1"/>'}, "100"),
    ],
)
def test_a_map_with_too_much_in_motion_is_refused(parts, limit):
    with pytest.raises(TuxarenaError, match=f"over the limit of {limit};"):
        Arena(**parts)


def test_joints_that_only_draw_count_toward_no_limit():
    joints = 1500 * '<JPL M2="1"/><JD M1="2" M2="2"/>'
    assert Arena(2 * floor() + floor(p="1"), joints=joints).run(1).me().status == "playing"


def test_a_heap_of_bodies_ends_the_round_at_once():
    arena = Arena(objects=200 * thing(1, 400, 100)).run(1)
    assert "on top of each other" in arena.round.outcome.verdict.reason


def test_so_does_a_stack_of_slanting_grounds_that_touch_nothing():
    slants = 1000 * ground(400, 0, 3000, 10, p="0,0,0,0,45")
    level = level_of(xml(floor() + slants))
    assert Arena(level=level, players=2).run(5).round.outcome is None
    assert "on top of" in Arena(level=level, players=32).run(1).round.outcome.verdict.reason


def play_at_random(level, rng, ticks):
    """Eight mice and a shaman, in as many rounds as it takes. Gives the objects summoned."""
    summoned = 0
    while ticks:
        arena = Arena(level=level, players=9)
        tools = arena.round.describe()["tools"]
        while ticks and not arena.round.outcome:
            shaman, player = arena.round.race.shaman.body, rng.randint(1, 9)
            if player > 1:
                arena.hold(player, rng.choice((-1, 0, 1)), rng.random() < 0.5)
            elif tools:
                x, y = (part + rng.uniform(-80, 80) for part in (shaman.x, shaman.y))
                anchor = rng.choice((None, *ANCHORS))
                order = Summon(rng.choice(tools), x, y, rng.uniform(0, 360), anchor=anchor)
                with suppress(RefusedError):
                    arena.round.command(1, order)
            arena.run(1)
            ticks -= 1
        assert "on top of" not in str(arena.round.outcome)
        assert all(math.isfinite(arena.me(id).x + arena.me(id).y) for id in range(1, 10))
        summoned += MAX_SUMMONED - arena.me().summons_left
        arena.round.close()
    return summoned


def test_every_real_map_runs_with_random_mice_and_a_random_shaman(corpus):
    levels = [load_level(locate(str(path))) for path in sorted((corpus / "mice").glob("*.xml"))]
    summoned = [play_at_random(level, Random(seed), 600) for seed, level in enumerate(levels)]
    assert len(summoned) == 60
    assert sum(summoned) > 300

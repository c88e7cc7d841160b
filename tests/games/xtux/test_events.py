import pytest

from tests.games.xtux.stage import LEFT, RIGHT, STOP
from tuxarena.protocol.messages import Kill, Notice
from tuxarena.protocol.xtux import EffectType


def corridor(stage, row, *events, entities=(), **rest):
    """A map one tile high, with a player at its left end."""
    play = stage("SPAWN 0 0 64 0", *entities, rows=[row], events=events, **rest)
    return play, play.join()


def step_on(actor, column):
    """One visit to a cell of a corridor, and the rest that follows."""
    actor.put(column * 64, 0)
    actor.hold(RIGHT, 1)
    actor.put(0, 0)
    actor.hold(RIGHT, 1)
    actor.hold(STOP, 23)


def test_a_message_goes_whole_to_whoever_stepped_on_it(stage):
    play, ann = corridor(stage, ".m...", "MESSAGE m y n n y 3 blind mice")
    bob = play.join("bob")
    ann.hold(RIGHT, 60)
    assert (ann.notices, bob.notices) == (["3 blind mice"], [])
    assert ann.state.events == ((0, False),)


def test_a_repeating_event_rests_between_firings_and_standing_still_fires_nothing(stage):
    play, ann = corridor(stage, "m" * 20, "MESSAGE m y y n y Hi")
    play.run(30)
    assert ann.notices == []
    ann.hold(RIGHT, 23)
    assert len(ann.notices) == 1
    play.run(1)
    assert len(ann.notices) == 2


def test_an_event_on_a_wall_fires_when_bumped(stage):
    _, ann = corridor(stage, ".m.", "MESSAGE m y n n y Locked", solid="m")
    ann.hold(RIGHT, 10)
    assert (ann.notices, ann.me.x) == (["Locked"], 9)


def test_a_teleport_sets_place_heading_and_speed(stage):
    play, ann = corridor(stage, ".t......", "TELEPORT t y y y y 5 0 192 100")
    turns = ann.me.turns
    ann.hold(RIGHT, heading=64)
    play.until(lambda: ann.me.x > 100)
    assert (ann.me.x, ann.me.y, ann.me.heading, ann.me.vx) == (320, 0, 192, -100)
    assert ann.me.turns > turns
    assert ann.state.effects[-1].type == EffectType.SPAWN
    assert ann.level.events[0].to == (5, 0)


def test_the_held_heading_is_ignored_after_a_teleport_until_it_changes(stage):
    _, ann = corridor(stage, ".t......", "TELEPORT t y y y y 5 0 192 0")
    ann.hold(RIGHT, 10, heading=64)
    ann.hold(ticks=2, heading=64)
    assert ann.me.heading == 192
    ann.hold(ticks=1, heading=-1)
    assert ann.me.heading == 255


@pytest.mark.parametrize("target", ["4 0", "900 900"])
def test_a_teleport_into_a_wall_or_off_the_map_lands_on_free_ground(stage, target):
    play, ann = corridor(stage, ".t..#.", f"TELEPORT t y y y y {target} 0 0")
    ann.hold(RIGHT)
    play.until(lambda: ann.me.x > 100, 5)
    assert not play.world.terrain.blocks(ann.avatar.kind, ann.me.x, ann.me.y)


@pytest.mark.parametrize(("exclusive", "carried"), [("y", False), ("n", True)])
def test_only_an_event_that_is_not_exclusive_affects_a_projectile(stage, exclusive, carried):
    _play, ann = corridor(stage, "..t#......", f"TELEPORT t y y y {exclusive} 5 0 64 100")
    ann.shoot(wait=20)
    assert bool(ann.sees("DISC")) == carried


def test_the_fastest_mover_misses_no_event_and_hitscan_fires_none(stage):
    _play, ann = corridor(stage, "......s......", "TRIGGER s y y y n z n 1 Click")
    ann.arm("RAILGUN")
    ann.shoot(wait=300)
    assert ann.notices == []
    ann.arm("DART")
    ann.shoot(wait=1)
    assert ann.notices == ["Click"]


def test_damage_hurts_all_who_stand_in_it_whatever_their_resistance(stage):
    play, ann = corridor(stage, "d..", "DAMAGE d y y n n 45")
    bob = play.join("bob")
    ann.find("RESISTANCE")
    assert (ann.me.health, bob.me.health) == (55, 55)
    assert play.until(lambda: ann.me.health == bob.me.health == 10) == 23
    play.until(lambda: not ann.me.alive)
    assert ann.news(Kill)[0] == Kill(None, "ann", None, "", None, ann.id)
    assert ann.me.frags == 0


def test_damage_stops_once_one_has_left(stage):
    _, ann = corridor(stage, "d....", "DAMAGE d y y n n 45")
    ann.hold(RIGHT, 100)
    assert ann.me.health == 55


def test_a_map_target_turns_the_guide_arrow_on_and_off(stage):
    events = "MAP_TARGET a y y n y 1 7 0 2 doors down", "MAP_TARGET b y y n y 0 0 0"
    _, ann = corridor(stage, "..a.b...", *events)
    step_on(ann, 2)
    assert (ann.me.guide, ann.notices) == ((7, 0), ["2 doors down"])
    step_on(ann, 4)
    assert (ann.me.guide, len(ann.notices)) == (None, 1)


def test_losing_weapons_leaves_the_default_and_no_ammunition(stage):
    _, ann = corridor(stage, "..l.", "LOSEWEAPONS l y y n y Hand them over")
    ann.arm("SHOTGUN")
    step_on(ann, 2)
    assert (ann.me.weapon, ann.me.weapons, ann.me.ammo) == ("DISC", ("DISC",), {})
    assert ann.notices == ["Hand them over"]


@pytest.mark.parametrize(("start", "wanted"), [(200, 0), (10, 250)])
def test_lookat_holds_one_still_and_turns_the_short_way(stage, start, wanted):
    play, ann = corridor(stage, ".l....", f"LOOKAT l y n n y {wanted} Look")
    ann.hold(RIGHT, heading=start)
    play.until(lambda: ann.me.stuck)
    x, headings = ann.me.x, []
    play.until(lambda: headings.append(ann.me.heading) or not ann.me.stuck)
    assert (ann.me.x, ann.me.heading, ann.notices) == (x, wanted, ["Look"])
    assert len(headings) > 10
    assert not [heading for heading in headings if 10 < heading < 200]
    play.run(5)
    assert (ann.me.x > x, ann.me.heading) == (True, wanted)


def test_objective_text_reaches_everybody_and_those_who_join_later(stage):
    play, ann = corridor(stage, "..o.", "SET_OBJECTIVE o y n n y Find the key")
    bob = play.join("bob")
    step_on(ann, 2)
    assert bob.news(Notice) == play.join("cy").news(Notice) == [Notice("Find the key", "objective")]


def test_completing_the_objective_ends_the_level_three_seconds_later(stage):
    objective = "success_msg Well done", "nextmap onward.map"
    play, ann = corridor(stage, "c...", "OBJECTIVE_COMPLETE c y y n y Got it", objective=objective)
    ann.hold(RIGHT, 1)
    assert ann.notices == ["Got it"]
    assert play.until(lambda: play.match.wanted) == 90
    assert play.match.wanted.map == "onward.map"


def test_none_does_nothing_but_spend_itself(stage):
    _, ann = corridor(stage, ".n...", "NONE n y n n y")
    ann.hold(RIGHT, 30)
    assert (ann.me.x, ann.notices, ann.state.events) == (pytest.approx(160), [], ((0, False),))


def test_a_switch_flips_once_a_visit_and_speaks_to_all_when_it_turns_on(stage):
    play, ann = corridor(stage, "..ssssssss..", "TRIGGER s y y y y z n 1 Click")
    bob = play.join("bob")
    ann.hold(RIGHT, 140)
    assert (ann.state.switched_on, bob.notices) == ((0,), ["Click"])
    ann.hold(LEFT, 140)
    assert (ann.state.switched_on, bob.notices) == ((), ["Click"])


@pytest.mark.parametrize("rate", [30, 240])
def test_leaning_on_a_wall_switch_is_one_visit(stage, rate):
    _, ann = corridor(stage, ".s", "TRIGGER s y y y y z n 1 Click", solid="s", tick_rate=rate)
    ann.hold(RIGHT, 4 * rate)
    assert (ann.state.switched_on, ann.notices) == ((0,), ["Click"])


@pytest.mark.parametrize(
    ("lock", "pressed", "armed"),
    [
        ("KEY=5", "ac", True),
        ("KEY=5", "abc", False),
        ("KEY=5", "abcb", True),
        ("KEY>5", "ac", False),
        ("KEY>5", "abc", True),
        ("KEY=5", "abcd", True),
        ("KEY=0", "aa", False),
        ("", "a", False),
    ],
)
def test_a_lock_opens_by_the_sum_of_its_switches(stage, lock, pressed, armed):
    amounts = {"a": 1, "b": 2, "c": 4, "d": -2}
    switches = [f"TRIGGER {symbol} y y y y m n {amount}" for symbol, amount in amounts.items()]
    row = "..a.b.c.d.m"
    _, ann = corridor(stage, row, *switches, f"MESSAGE m n y n y {lock} Open")
    for symbol in pressed:
        step_on(ann, row.index(symbol))
    assert (dict(ann.state.events)[4], ann.notices) == (armed, [])


def test_a_trigger_can_arm_a_spent_event_and_another_trigger(stage):
    events = (
        "MESSAGE m y n n y KEY=1 Hi",
        "TRIGGER a y y y y b n 1",
        "TRIGGER b n y y y KEY=1 m n 1",
    )
    _, ann = corridor(stage, "..m.a.b", *events)
    for column in (2, 2, 6, 6, 2):
        step_on(ann, column)
    assert ann.notices == ["Hi"]
    for column in (4, 6, 6, 2):
        step_on(ann, column)
    assert ann.notices == ["Hi", "Hi"]


def test_a_switch_that_starts_on_has_its_door_open_from_the_start(stage):
    _, ann = corridor(stage, ".D..s", "DOOR D n y y n KEY=1 <GATE>", "TRIGGER s y y y y D y 1")
    assert (ann.state.events[0], ann.state.swinging) == ((0, True), ())
    ann.hold(RIGHT, 30)
    assert ann.me.x == pytest.approx(160)


def test_a_door_is_solid_until_it_has_opened_and_as_soon_as_it_closes(stage):
    play, ann = corridor(stage, "..s.D.", "DOOR D n y y n KEY=1 <GATE>", "TRIGGER s y y y y D n 1")
    bob = play.join("bob", at=(200, 0))
    bob.hold(RIGHT, 30)
    assert bob.me.x == 201
    ann.hold(RIGHT)
    play.until(lambda: ann.state.switched_on)
    ann.hold(LEFT)
    assert ann.state.swinging == ((0, 0),)
    assert play.until(lambda: bob.me.x > 201) == 10
    play.run(30)
    ann.hold(RIGHT)
    play.until(lambda: not ann.state.switched_on)
    assert ann.state.swinging == ((0, 100),)
    bob.put(320, 0)
    bob.hold(LEFT, 3)
    assert bob.me.x == 320


def test_a_door_that_nobody_sees_opens_all_the_same(stage):
    row = "..s" + "." * 40 + "D.."
    _play, ann = corridor(stage, row, "DOOR D n y y n KEY=1 <GATE>", "TRIGGER s y y y y D n 1")
    step_on(ann, 2)
    assert ann.state.events == ((1, True),)
    ann.put(42 * 64, 0)
    ann.hold(RIGHT, 30)
    assert ann.me.x > 44 * 64


@pytest.mark.parametrize(("exclusive", "health"), [("y", 975), ("n", 990)])
def test_no_door_stops_hitscan_and_an_exclusive_one_stops_only_goodies(stage, exclusive, health):
    door = f"DOOR D n y y {exclusive}"
    play, ann = corridor(stage, "..D...", door, entities=["DUMMY 256 0 0 0"])
    ann.shoot(wait=30)
    ann.arm("PISTOL")
    ann.shoot()
    ann.hold(RIGHT, 30)
    assert (play.only("DUMMY").health, ann.me.x) == (health, 73)


def test_a_bad_event_line_spoils_no_other(stage):
    events = "MESAGE a y y n y Lost", "MESSAGE m y n n y Kept"
    _, ann = corridor(stage, ".am..", *events)
    ann.hold(RIGHT, 40)
    assert ann.notices == ["Kept"]

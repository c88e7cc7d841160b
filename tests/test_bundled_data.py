"""What the bundled XTux game promises: a whole campaign, fair arenas, and every feature in use."""

from collections import Counter
from dataclasses import replace
from functools import cache
from math import dist
from typing import get_args

import pytest

from tests.running import ROOT, tuxarena
from tuxarena.formats.levels import default_map, load_level, locate
from tuxarena.formats.xtux.events import CompleteObjective, Door, Effect, EndLevel, Trigger
from tuxarena.formats.xtux.kinds import EntityClass, ItemAction, Pose, PowerUp
from tuxarena.formats.xtux.maps import Goal, Mode
from tuxarena.formats.xtux.tiles import TILE_PX, Clip
from tuxarena.formats.xtux.weapons import Ammo, WeaponClass
from tuxarena.frontends.forms import Picker
from tuxarena.frontends.xtux.menu import menu
from tuxarena.rules.xtux.reach import reach

DATA = ROOT / "data"
CAMPAIGN = [
    "first_light.map",
    "cold_storage.map",
    "crystal_deep.map",
    "the_forge.map",
    "overclock.map",
]
DEATHMATCH_ARENAS = ["courtyard.map", "reactor.map", "geode.map", "crucible.map", "archipelago.map"]
TEAM_ARENAS = ["twin_forts.map", "airlock.map", "slag_works.map", "undermountain.map"]
DUEL_ARENA = "thin_ice.map"
ARENAS = [*DEATHMATCH_ARENAS, *TEAM_ARENAS, DUEL_ARENA]
PLAYERS = dict.fromkeys(ARENAS, 8) | {
    "thin_ice.map": 2,
    "airlock.map": 6,
    "archipelago.map": 12,
    "slag_works.map": 12,
    "undermountain.map": 16,
}
LEVELS = [(name, Mode.SAVETHEWORLD) for name in CAMPAIGN] + [(n, Mode.HOLYWAR) for n in ARENAS]


@cache
def arena(name, mode=Mode.SAVETHEWORLD):
    return load_level(locate(name), mode).content


def kinds_of(class_):
    return [kind for kind in arena(CAMPAIGN[0]).kinds.values() if kind.class_ == class_]


def placed(level, class_):
    kinds = (level.kinds[placement.kind] for placement in level.placements)
    return [kind for kind in kinds if kind.class_ == class_]


def campaign_items(action):
    items = (item for name in CAMPAIGN for item in placed(arena(name), EntityClass.ITEM))
    return [item for item in items if item.item_action == action]


def ways_on(level):
    exits = {event.effect.map for event in level.events if isinstance(event.effect, EndLevel)}
    return exits | {level.objective.next_map}


def cell_of(placement):
    return placement.x // TILE_PX, placement.y // TILE_PX


def walkable(level, avoiding=()):
    """The cells that the first spawn point leads to, by teleport too, with every door open."""
    jumps = {c: e.effect.to for e in level.events if e.type == "TELEPORT" for c in e.cells}
    seen, frontier = set(), [cell_of(level.spawn_points[0])]
    while frontier:
        x, y = cell = frontier.pop()
        if cell not in seen and cell not in avoiding and level.clips[y][x] < Clip.GROUNDCLIP:
            seen.add(cell)
            around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
            frontier += [jumps[cell]] if cell in jumps else around
    return seen


def test_everything_passes_the_strict_check():
    result = tuxarena("check", "--strict", DATA)
    assert result.returncode == 0, result.stdout + result.stderr
    assert all(name in result.stdout for name in CAMPAIGN + ARENAS)


def test_every_map_is_in_the_campaign_or_is_an_arena():
    assert {file.name for file in (DATA / "maps").iterdir()} == {*CAMPAIGN, *ARENAS}


@pytest.mark.parametrize(
    ("mode", "names"), [(Mode.SAVETHEWORLD, CAMPAIGN), (Mode.HOLYWAR, DEATHMATCH_ARENAS)]
)
def test_the_levels_lead_from_the_default_round_to_it_again(mode, names):
    assert default_map(mode) == names[0]
    assert [ways_on(arena(name, mode)) for name in names] == [{n} for n in names[1:] + names[:1]]


@pytest.mark.parametrize("names", [TEAM_ARENAS, [DUEL_ARENA]])
def test_teams_and_duels_go_on_to_arenas_of_their_own_kind(names):
    ways = [ways_on(arena(name, Mode.HOLYWAR)) for name in names]
    assert ways == [{name} for name in names[1:] + names[:1]]


def test_the_start_menu_offers_every_arena():
    page = next(button for button in menu() if button.text == "Deathmatch").act()
    offered = next(f for f in page.fields() if isinstance(f, Picker) and f.text == "Arena")
    assert list(offered.options) == [arena(name, Mode.HOLYWAR).map.title for name in ARENAS]


def test_the_campaign_uses_every_type_of_event():
    used = {event.type for name in CAMPAIGN for event in arena(name).events if event.cells}
    assert used == {effect.TYPE for effect in get_args(Effect)}


def test_the_campaign_offers_every_class_of_weapon_and_its_ammunition():
    weapons = arena(CAMPAIGN[0]).weapons
    guns = [weapons[item.item_weapon] for item in campaign_items(ItemAction.GIVEWEAPON)]
    assert {gun.class_ for gun in guns} == set(WeaponClass)
    assert {gun.ammo for gun in guns} == {i.item_ammo for i in campaign_items(ItemAction.GIVEAMMO)}
    assert all(gun.gun_image and gun.icon for gun in guns)


def test_the_campaign_offers_every_power_up():
    assert {item.item_powerup for item in campaign_items(ItemAction.POWERUP)} == set(PowerUp)


def test_the_default_character_is_a_penguin_who_never_runs_out_of_shots():
    tux = kinds_of(EntityClass.GOODIE)[0]
    assert (tux.name, tux.width, tux.height, tux.speed, tux.health) == ("TUX", 54, 62, 160, 100)
    assert arena(CAMPAIGN[0]).weapons[tux.weapon].ammo == Ammo.INFINITE


@pytest.mark.parametrize(("class_", "least"), [(EntityClass.GOODIE, 4), (EntityClass.BADDIE, 5)])
def test_the_cast_walks_and_dies_in_eight_directions(class_, least):
    cast = kinds_of(class_)
    assert len(cast) >= least
    for animation in (kind.animations[pose] for kind in cast for pose in (Pose.ALIVE, Pose.DYING)):
        assert animation.directions == 8
        assert len(set(animation.steps)) >= 3


def test_every_monster_is_met_and_each_level_has_more_to_fight_until_the_boss():
    monsters = [placed(arena(name), EntityClass.BADDIE) for name in CAMPAIGN]
    assert {kind for level in monsters for kind in level} == set(kinds_of(EntityClass.BADDIE))
    health = [sum(kind.health for kind in level) for level in monsters[:-1]]
    assert health == sorted(health)
    assert max(kinds_of(EntityClass.BADDIE), key=lambda kind: kind.health) in monsters[-1]
    assert arena(CAMPAIGN[-1]).objective.goal == Goal.ELIMINATE_CLASS


@pytest.mark.parametrize("name", CAMPAIGN)
def test_no_monster_can_see_a_spawn_point_at_the_start(name):
    level = arena(name)
    for placement in level.placements:
        kind = level.kinds[placement.kind]
        if kind.class_ == EntityClass.BADDIE:
            for spawn in level.spawn_points:
                assert dist((spawn.x, spawn.y), (placement.x, placement.y)) > kind.sight, placement


@pytest.mark.parametrize("name", CAMPAIGN[:-1])
def test_every_event_can_be_reached_and_the_way_out_is_behind_a_gate(name):
    level, tux = arena(name), kinds_of(EntityClass.GOODIE)[0]
    found = reach(level, tux)
    assert found.touched == found.armed == {event.symbol for event in level.events}

    (way_out,) = (e for e in level.events if isinstance(e.effect, EndLevel | CompleteObjective))
    no_switches = tuple(e for e in level.events if not isinstance(e.effect, Trigger))
    assert way_out.symbol not in reach(replace(level, events=no_switches), tux).touched


@pytest.mark.parametrize("name", CAMPAIGN)
def test_a_switch_that_can_shut_a_gate_is_never_behind_that_gate(name):
    level, tux = arena(name), kinds_of(EntityClass.GOODIE)[0]
    for gate in (event for event in level.events if isinstance(event.effect, Door)):
        switches = [
            e
            for e in level.events
            if isinstance(e.effect, Trigger) and e.effect.target == gate.symbol
        ]
        jammed = tuple(replace(e, lock=None) if e is gate else e for e in level.events)
        assert {s.symbol for s in switches} <= reach(replace(level, events=jammed), tux).touched
        assert all(switch.exclusive for switch in switches), "a monster could use it up"


@pytest.mark.parametrize(("name", "mode"), LEVELS)
def test_everything_on_a_map_can_be_walked_to(name, mode):
    level = arena(name, mode)
    floor, everything = walkable(level), level.spawn_points + level.placements + level.marks
    assert [p for p in everything if cell_of(p) not in floor] == []


@pytest.mark.parametrize("name", ARENAS)
def test_an_arena_has_a_spawn_point_for_each_player_and_a_choice_of_guns(name):
    level = arena(name, Mode.HOLYWAR)
    assert len({cell_of(spawn) for spawn in level.spawn_points}) >= PLAYERS[name]
    assert len({item.item_weapon for item in placed(level, EntityClass.ITEM)} - {None}) >= 3


@pytest.mark.parametrize("name", TEAM_ARENAS)
def test_a_team_arena_is_its_own_mirror_image(name):
    """Left to right: a body meets the ground at its feet, so no other symmetry is exact."""
    level, tux = arena(name, Mode.HOLYWAR), kinds_of(EntityClass.GOODIE)[0]
    assert all(row == row[::-1] for row in level.clips)
    for event in level.events:
        assert {(level.width - 1 - x, y) for x, y in event.cells} == set(event.cells)
        assert event.type != "TELEPORT", "it sets a body down at the left of a tile"

    def width(kind):
        if kind.endswith("SPAWN"):
            return tux.width
        return TILE_PX if kind.endswith(("BASE", "HILL")) else level.kinds[kind].width

    def mirrored(kind, x, y, heading):
        other = kind.replace("RED_", "BLUE_") if "RED_" in kind else kind.replace("BLUE_", "RED_")
        return other, level.width * TILE_PX - x - width(kind), y, -heading % 256

    everything = level.spawn_points + level.placements + level.marks
    places = [(each.kind, each.x, each.y, each.heading) for each in everything]
    assert sorted(mirrored(*place) for place in places) == sorted(places)


@pytest.mark.parametrize("name", TEAM_ARENAS)
def test_a_team_arena_marks_bases_spawn_points_and_hills_that_favour_neither_side(name):
    level = arena(name, Mode.HOLYWAR)
    marked = Counter(mark.kind for mark in level.marks)
    assert (marked["RED_BASE"], marked["RED_SPAWN"]) == (1, PLAYERS[name] // 2)
    hills = [cell_of(mark) for mark in level.marks if mark.kind == "HILL"]
    assert {2 * column + 1 for column, _ in hills} == {level.width}


@pytest.mark.parametrize("name", TEAM_ARENAS)
@pytest.mark.parametrize("half", ["north", "south"])
def test_each_half_of_a_team_arena_has_a_way_between_the_bases_with_no_fire_or_gate(name, half):
    level = arena(name, Mode.HOLYWAR)
    rows = (
        range(level.height // 2 + 1) if half == "south" else range(level.height // 2, level.height)
    )
    shut = {(level.width // 2, row) for row in rows}.union(*(e.cells for e in level.events))
    bases = {cell_of(mark) for mark in level.marks if mark.kind.endswith("BASE")}
    assert bases <= walkable(level, avoiding=shut)

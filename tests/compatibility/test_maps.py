"""The Tiled map and the `extends bundled` files that release 0.2's `new --tiled` wrote."""

from pathlib import Path

from tuxarena.formats import read_level

MAP = Path(__file__).parent / "release-0.2" / "tiled" / "maps" / "my_level.tmx"


def test_the_map_has_its_tiles_events_and_entities():
    level = read_level(str(MAP))
    arena = level.content
    assert level.warnings == ()
    assert (arena.map.title, arena.map.width, arena.map.height) == ("My Level", 16, 10)
    assert arena.map.base.rows[5] == "#.......~~.#...#"
    assert sorted(event.symbol for event in arena.events) == ["e", "g", "n", "p", "s"]
    assert [(point.x, point.y) for point in arena.spawn_points] == [(132, 192), (132, 256)]
    assert [each.kind for each in arena.placements] == ["ICE_RIVETER_PICKUP", "HERRING", "SNOWMAN"]


def test_its_own_types_are_added_to_the_bundled_ones():
    arena = read_level(str(MAP)).content
    kinds, gun = arena.kinds, arena.weapons["ICE_RIVETER"]
    assert (kinds["SNOWMAN"].health, kinds["SNOWMAN"].ai) == (45, kinds["MITE"].ai)
    assert kinds["HERRING"].item_value == 40
    assert (gun.damage, gun.ammo) == (14, arena.weapons["RIVETER"].ammo)

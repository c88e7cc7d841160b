"""The costliest legal maps that we can build. Each builder fills a folder and gives a path."""

from itertools import product
from random import Random

from tests import tactics
from tests.games.mice import arena
from tests.games.xtux.cast import ITEM, KINDS, MONSTER, SHOT, WEAPONS, blocks
from tests.games.xtux.stage import write_map

MOST = 29_000
"""Placements, with room left for what is launched."""
START = 640, 384
HERO = "class GOODIE, health 1000000, width 54, height 62, speed 160, accel 200, weapon GUN"
BRUTE = f"{MONSTER}, health 1000000, sight 1000000, touchdamage 1"
SPRAY = "number 256, reload_time 30, spread 20"
DISCS = f"class PROJECTILE, projectile DISC, speed 300, {SPRAY}"
PELLETS = "class BULLET, damage 1, number 256, spread 128"
SYMBOLS = [chr(0x4E00 + number) for number in range(4096)]


def xtux(folder, places=(), thing=BRUTE, gun=PELLETS, side=40, *, hero=HERO, kinds=(), **map):
    """A square field with a THING at each place, on which the players' weapon is GUN."""
    map = {"rows": ("." * side,) * side, "spawns": [START], **map}
    entities = [f"SPAWN {x} {y} 0 0" for x, y in map.pop("spawns")]
    entities += [f"THING {x} {y} 0 0" for x, y in places]
    path = write_map(folder, entities=entities, **map)
    (folder / "entities").write_text(blocks({**KINDS, "HERO": hero, "THING": thing, **dict(kinds)}))
    (folder / "weapons").write_text(blocks({**WEAPONS, "GUN": gun}))
    return path


def heap(count):
    return [START] * count


def scatter(count, side):
    rng = Random(1)
    return [(rng.randrange(side * 64 - 99), rng.randrange(side * 64 - 99)) for _ in range(count)]


def spray(folder):
    return xtux(folder, gun=DISCS)


def mines(folder):
    """Projectiles that lie in one spot and never harm each other."""
    lying = {"DISC": f"{SHOT}, health 9"}
    return xtux(folder, gun=DISCS, kinds=lying, hero=HERO.replace("speed 160", "speed 0"))


def placed_mines(folder, count=MOST):
    return xtux(folder, heap(count), f"{SHOT}, weapon GUN, ai SEEK, sight 900", "class BULLET")


def wilderness(folder, count=MOST, side=1024):
    return xtux(folder, scatter(count, side), side=side)


def horde(folder, count=MOST):
    return xtux(folder, heap(count))


def firing_squad(folder, count=MOST):
    beams = "class BEAM, damage 1, number 256, spread 128, entstop 0"
    return xtux(folder, scatter(count, 40), f"{BRUTE}, weapon GUN", beams)


def breeders(folder):
    gun = f"class PROJECTILE, projectile THING, {SPRAY}"
    return xtux(folder, heap(8), f"{BRUTE}, weapon GUN", gun)


def powder(folder, count=MOST):
    return xtux(folder, heap(count), KINDS["KEG"], f"{PELLETS}, entstop 0, damage 9")


def bombs(folder, count=MOST, side=1024):
    gun = f"{DISCS}, explosion 1000000, splashdamage 1"
    return xtux(folder, scatter(count, side), gun=gun, side=side)


def giants(folder, count=5000, side=256):
    size = "width 4096, height 4096, speed 1000000, accel 1000000"
    return xtux(folder, scatter(count, side), f"{BRUTE}, {size}", side=side, hero=f"{HERO}, {size}")


def darts(folder, side=1024):
    fast = {"DISC": f"{SHOT}, speed 1000000"}
    return xtux(folder, gun=f"{DISCS}, speed 1000000", kinds=fast, side=side)


def hoard(folder, count=MOST):
    loud = f"{ITEM}, item_action POWERUP, item_announce_str %s {'!' * 5000}, item_pickup_str Mine"
    return xtux(folder, heap(count), loud.replace("POWERUP", "GIVEKEY"))


def switches(folder, count=2000):
    """Every cell is a trigger of its own, under bodies that each cover hundreds."""
    rows = ["".join(SYMBOLS[row * 64 : row * 64 + 64]) for row in range(64)]
    events = [
        f"TRIGGER {symbol} y y y n {SYMBOLS[number - 1]} 1 Click"
        for number, symbol in enumerate(SYMBOLS)
    ]
    size = "width 2048, height 2048"
    places, hero = heap(count), f"{HERO}, {size}"
    return xtux(folder, places, f"{BRUTE}, {size}", rows=rows, events=events, hero=hero)


def bedrock(folder, side=1024):
    """Thousands of spawn points in solid rock, far from the only open ground."""
    rows = ("#" * side,) * (side - 4) + ("#" * (side - 4) + "....",) * 4
    return xtux(folder, rows=rows, spawns=scatter(side * 20, side // 2))


XTUX = (
    *(spray, mines, placed_mines, wilderness, horde, firing_squad, breeders, powder, bombs),
    *(giants, darts, hoard, switches, bedrock),
)


def _mice(folder, *parts, **named):
    path = folder / "heavy.xml"
    path.write_text(arena.xml(*parts, **named))
    return path


def _box():
    walls = arena.ground(-25, 0, 50, 2000) + arena.ground(825, 0, 50, 2000)
    return arena.floor() + walls


def rubble(folder):
    """As many moving grounds as may be, which fall into a pile, held by as many joints."""
    places = product(range(150, 790, 26), range(-200, 300, 26))
    grounds = [arena.ground(x, y, 25, 25, p="1,0,0.3,0.2") for x, y in places][:495]
    joints = (f'<JD M1="{3 + n % 495}" M2="{3 + (n + 1 + n // 495) % 495}"/>' for n in range(2000))
    return _mice(folder, _box() + "".join(grounds), joints="".join(joints))


def stack(folder):
    """As many moving grounds as may be, all in one place."""
    return _mice(folder, _box() + arena.ground(400, 200, 90, 90, p="1,0,0.3,0.2") * 495)


def slabs(folder):
    """Bodies that all land at once on thousands of grounds in one place."""
    falling = (arena.ground(20 + 15 * n, 250, 10, 10, p="1,0,0.3,0.2") for n in range(49))
    return _mice(folder, arena.floor() * 4950 + "".join(falling), start=(100, 250))


def fireworks(folder):
    """Bombs that all go off in one step."""
    places = product(range(20, 790, 32), range(-300, 300, 32))
    bombs = [arena.thing(23, x, y) for x, y in places][:480]
    return _mice(folder, _box(), objects="".join(bombs))


def larder(folder):
    places = list(product(range(0, 355, 5), repeat=2))[:2499]
    items = "".join(arena.cheese(x, y + 180) + arena.hole(x + 400, y) for x, y in places)
    return _mice(folder, items=items, settings='C="" N=""')


MICE = (rubble, stack, slabs, fireworks, larder)


def _tactics(folder, side, credits, unit):
    """Two sides of 64 units at the top and the bottom. The computer plays both until people sit."""
    features = "".join(f'<feature type="credits" value="1" x="{x}" y="{y}"/>' for x, y in credits)
    rows = f"<row>{'1' * side}</row>" * side
    map = f"<mapFile><map>{rows}</map><features>{features}</features></mapFile>"
    players = "".join(
        f'<player id="{id}" type="AI">'
        + "".join(f'<unit src="units/pawn.xml" x="{x}" y="{y}"/>' for x in range(1, 65))
        + "</player>"
        for id, y in enumerate((1, side))
    )
    script = f'<startupScript version="1.0"><map src="maps/yard.map"/>{players}</startupScript>'
    return tactics.write_files(folder, script, map, unit)


def treasury(folder, side=256):
    """The largest board, with credits on every free cell, and units that can cover it."""
    unit = tactics.UNIT.replace(">2<", ">9999<").replace(">3<", ">99999<")
    unit = unit.replace(
        "<weapons>", '<weapons><weapon name="Grow" type="heal" range="1" power="99999"/>'
    )
    return _tactics(folder, side, product(range(1, side + 1), range(2, side)), unit)


def plain(folder, side=256):
    unit = tactics.UNIT.replace(">3<", ">99999<")
    unit = unit.replace(
        "<weapons>", '<weapons><weapon name="Grow" type="heal" range="1" power="99999"/>'
    )
    return _tactics(folder, side, (), unit)


TACTICS = (treasury, plain)

"""The xtux rules alone: the CPU time of a tick as the number of active entities grows."""

from math import isqrt
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from tests.games.xtux.stage import Stage, write_map

TILES_PER_ENTITY = 10
ENTITIES_PER_PLAYER = 25
MONSTERS = ("BITER", "BITER", "GUNNER", "RABBIT")
WARM_UP_TICKS = 20
ENTITY_TICKS = 300_000
"""Each size is timed over this much work."""


def crowd(folder, count):
    """Monsters and players scattered among pillars, as densely at any count."""
    rng, side = Random(1), isqrt(count * TILES_PER_ENTITY)
    rows = ["".join("#" if x % 6 == y % 6 == 5 else "." for x in range(side)) for y in range(side)]
    floor = [(x * 64, y * 64) for y in range(side) for x in range(side) if rows[y][x] == "."]
    places = rng.sample(floor, count)
    players = count // ENTITIES_PER_PLAYER
    lines = [f"SPAWN {x} {y} 0 0" for x, y in places[:players]]
    lines += [f"{rng.choice(MONSTERS)} {x} {y} 0 0" for x, y in places[players:]]
    play = Stage(write_map(folder, rows, entities=lines), "SAVETHEWORLD")
    return play, [play.join(f"p{number}") for number in range(players)], rng


def tick_ms(folder, count):
    """Short rounds on new levels, so that the monsters are not thinned out at the small sizes."""
    ticks, spent, timed = 30, 0.0, 0
    play, actors, rng = crowd(folder, count)
    while timed * count < ENTITY_TICKS:
        for actor in actors:
            actor.hold((rng.uniform(-1, 1), rng.uniform(-1, 1)), heading=rng.random() * 256, fire=1)
        play.run(WARM_UP_TICKS)
        started = process_time()
        play.run(ticks)
        spent += process_time() - started
        timed += ticks
        play.restart(timed)
        actors = [play.join(f"p{number}") for number in range(len(actors))]
    return spent / timed * 1000


def main() -> None:
    with TemporaryDirectory() as folder:
        times = {count: tick_ms(Path(folder), count) for count in (100, 1000, 10_000)}
    for count, ms in times.items():
        print(f"{count:>6,} active entities: {ms:6.2f} ms a tick")
    print(f"10,000 against 1,000: {times[10_000] / times[1000]:.1f} times (target: at most 13)")

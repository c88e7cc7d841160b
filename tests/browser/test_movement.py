"""The page's port of xtux movement gives the same numbers as the rules."""

import json
import shutil
import subprocess
from random import Random

import pytest

from tuxarena.browser import STATIC
from tuxarena.formats.xtux.kinds import Kind
from tuxarena.formats.xtux.tiles import Clip
from tuxarena.rules.xtux.movement import Body, move
from tuxarena.rules.xtux.terrain import Terrain

SIDE = 12
REPLAY = """
import { readFileSync } from "node:fs";
const { Terrain, move } = await import(process.argv[1]);
const paths = JSON.parse(readFileSync(0)).map(({ clips, doors, build, body, pushes, rate }) => {
  const terrain = new Terrain(clips);
  terrain.setDoor(doors, true);
  return pushes.map((push) => {
    move(body, build, push, terrain, 1 / rate);
    return [body.x, body.y, body.vx, body.vy];
  });
});
console.log(JSON.stringify(paths));
"""


def random_walk(rng):
    pushes = []
    while len(pushes) < 300:
        push = [rng.choice((-127, 0, 0, 127, rng.randint(-127, 127))) / 127 for _ in "xy"]
        pushes += [push] * rng.randint(1, 25)
    return {
        "clips": ["".join(rng.choices("0123", (20, 1, 1, 1), k=SIDE)) for _ in range(SIDE)],
        "doors": [(rng.randrange(SIDE), rng.randrange(SIDE)) for _ in range(5)],
        "build": {
            "width": rng.randint(1, 130),
            "height": rng.randint(1, 130),
            "accel": rng.choice((5, 20, 200, 3000)),
            "cliplevel": rng.randint(1, 3),
        },
        "body": {
            **{axis: rng.uniform(-20, 64 * SIDE) for axis in ("x", "y")},
            **{axis: rng.uniform(-900, 900) for axis in ("vx", "vy")},
            "speed": rng.choice((0, 40, 160, 2500)),
        },
        "pushes": pushes,
        "rate": rng.choice((10, 30, 60, 240)),
    }


def path_of(clips, doors, build, body, pushes, rate):
    terrain = Terrain.from_digits(clips)
    terrain.set_door(doors, exclusive=False, shut=True)
    kind = Kind("TUX", **{**build, "cliplevel": Clip(build["cliplevel"])}, speed=body["speed"])
    body = Body(kind, body["x"], body["y"], body["vx"], body["vy"])
    for push in pushes:
        move(body, *push, terrain, 1 / rate)
        yield [body.x, body.y, body.vx, body.vy]


def test_the_port_moves_as_the_rules_do_bit_for_bit():
    if not shutil.which("node"):
        pytest.skip("there is no node on PATH")
    walks = [random_walk(Random(seed)) for seed in range(150)]
    module = (STATIC / "xtux" / "movement.js").as_uri()
    command = ["node", "--input-type=module", "--eval", REPLAY, module]
    printed = subprocess.check_output(command, input=json.dumps(walks), text=True)
    for walk, path in zip(walks, json.loads(printed), strict=True):
        assert path == list(path_of(**walk))

"""The page's own mouse, held to the forecast in Python and to the server's physics."""

import math
from collections import deque
from random import Random
from statistics import quantiles

import pytest
from msgspec import convert, to_builtins

from tests.browser.guests import page_of
from tests.games.mice.arena import Arena, cheese, floor, ground, level_of, thing, xml
from tests.running import serving
from tuxarena.bots.mice.forecast import Forecast, PredictedMouse
from tuxarena.browser.mice import contents
from tuxarena.games.interface import Settings
from tuxarena.protocol.mice import MiceLevel, MiceState
from tuxarena.rules.mice.objects import Code
from tuxarena.rules.mice.stride import Stride
from tuxarena.views.mice import View

WALLS = floor() + ground(0, 200, 20, 400) + ground(400, 200, 20, 400, 1)
SLOPE = ground(300, 340, 150, 20, p="0,0,0.3,0.2,-20,0,0,0")
PLAYGROUND = xml(
    WALLS + SLOPE + ground(60, 250, 20, 20, 13) + ground(200, 150, 120, 90, 9),
    cheese(700),
    thing(Code.TRAMPOLINE, 150, 260) + thing(Code.BALL, 330, 200) + thing(1, 250, 250, "0,1"),
    settings='G="2,10"',
)

STEPS = """async ([level, kinds, state, cases]) => {
  const main = document.querySelector("script[type=module]").src;
  const { Forecast } = await import(new URL("mice/forecast.js", main));
  const { entitiesOf } = await import(new URL("mice/types.js", main));
  return cases.map(([mouse, keys]) =>
    new Forecast(level, kinds, entitiesOf(state), mouse).step(mouse, keys));
}"""
SHOWN = """async ([level, kinds, rate, ticks]) => {
  const main = document.querySelector("script[type=module]").src;
  const { Prediction } = await import(new URL("mice/prediction.js", main));
  const { entitiesOf } = await import(new URL("mice/types.js", main));
  const prediction = new Prediction(level, kinds, rate);
  let firstSeq;
  return ticks.map(([keys, state], tick) => {
    const { seq } = prediction.input(keys, tick / rate);
    firstSeq ??= seq;
    const frame = { ...state, ack: state.ack + firstSeq - 1 };
    prediction.observe(frame, entitiesOf(state), keys, tick / rate);
    const { x, y } = prediction.entity(keys, tick / rate);
    const jumping = prediction.entity({ ...keys, jump: true }, tick / rate + 1 / 60);
    return [x, y, jumping.y];
  });
}"""


def level_message(arena):
    names = {"map": "arena", "mode": "MICE", "pack": "0" * 64, "entry": "arena.xml"}
    return {**names, **to_builtins(arena.round.describe())}


def frame(arena, tick=0):
    fields = {**arena.round.sight(1).fields, "entities": arena.seen()}
    return {"tick": tick, "ack": tick, **to_builtins(fields)}


def kinds_in(text):
    return to_builtins(contents(level_of(text)).data["kinds"], str_keys=True)


def some_keys(random, ticks_held):
    while True:
        keys = {"run": random.choice((-1, 0, 1)), "jump": random.random() < 0.4}
        yield from [keys] * random.randint(1, ticks_held)


def as_in_the_page(mouse):
    return {
        **{name: getattr(mouse, name) for name in ("x", "y", "vx", "vy", "carrying", "touching")},
        "stepsToJump": mouse.stride.steps_to_jump,
        "jumping": mouse.stride.jumping,
        "brakingSteps": mouse.stride.braking_steps,
        "stepsInWater": mouse.steps_in_water,
    }


@pytest.fixture
async def page(new_guest):
    pytest.importorskip("pyb2d3")
    with serving("--map", "first_steps") as server:
        guest = await new_guest()
        await guest.page.goto(page_of(server))
        yield guest.page


async def test_the_page_steps_a_mouse_as_python_does(page):
    arena, random = Arena(level=level_of(PLAYGROUND)), Random(1)
    level, state = level_message(arena), frame(arena)
    forecast = Forecast(View(convert(level, MiceLevel), convert(state, MiceState), ()))
    cases, expected, presses = [], [], some_keys(random, 12)
    for start in range(30):
        at = random.uniform(30, 370), random.uniform(100, 300)
        mouse = PredictedMouse(*at, 0, 0, Stride(), carrying=start % 2 == 1)
        for _ in range(40):
            cases.append((as_in_the_page(mouse), next(presses)))
            forecast.step(mouse, **cases[-1][1])
            expected.append(as_in_the_page(mouse))
    for name in ("touching", "jumping", "stepsInWater", "stepsToJump"):
        assert sum(bool(each[name]) for each in expected) > 20, name
    found = await page.evaluate(STEPS, [level, kinds_in(PLAYGROUND), state, cases])
    assert found == [pytest.approx(each, abs=1e-9) for each in expected]


async def test_the_mouse_is_shown_where_the_server_will_have_it(page):
    text = xml(WALLS + SLOPE)
    for rate in (15, 30, 60):
        arena = Arena(level=level_of(text), host=Settings(tick_rate=rate), begun=False)
        level, presses = level_message(arena.run(4 * rate)), some_keys(Random(2), rate // 2)
        late = round(0.13 * rate)
        on_their_way = deque([frame(arena)] * late)
        ticks, truth = [], []
        for tick in range(1, 8 * rate):
            keys = next(presses) if tick > late else {"run": 0, "jump": False}
            on_their_way.append(frame(arena.hold(**keys).run(1), tick))
            ticks.append((keys, on_their_way.popleft()))
            truth.append((arena.me().x, arena.me().y))
        shown = await page.evaluate(SHOWN, [level, kinds_in(text), rate, ticks])

        heard = [(state["me"]["x"], state["me"]["y"]) for _, state in ticks]
        errors = quantiles(map(math.dist, (each[:2] for each in shown), truth), n=10)
        assert quantiles(map(math.dist, heard, truth))[1] > 8
        assert errors[4] < 0.5, rate
        assert errors[8] < 2.5, rate
        _, standing, a_frame_into_a_jump = shown[late - 1]
        assert a_frame_into_a_jump < standing - 1, rate

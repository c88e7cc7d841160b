"""The mice game, played in a browser."""

import json

import pytest
from websockets.asyncio.client import connect

from tests.browser.guests import DESKTOP, PHONE, PHONE_SIDEWAYS
from tests.games.mice.arena import cheese, ground, hole, xml
from tests.running import serving
from tuxarena.rules.mice.objects import Code

pytest.importorskip("pyb2d3")

STEP = ground(400, 375, 800, 50) + ground(500, 340, 600, 20)
"""A floor, with a step at x = 200 that takes a jump."""


@pytest.fixture
def short_map(tmp_path):
    path = tmp_path / "short.xml"
    path.write_text(xml(STEP, cheese(230, 315) + hole(120), start=(150, 335)))
    return path


def me(guest):
    return guest.latest("state")["me"]


def objects(guest):
    """The code, x, y and angle of each that has a body or is an anchor."""
    rows = guest.latest("state")["entities"]
    return [row[1:5] for row in rows if row[1] >= 0 and not row[5] & 32]


async def centre_of(guest, name):
    box = await guest.page.get_by_role("button", name=name, exact=True).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def test_keys_fetch_the_cheese_and_win(new_guest, short_map):
    with serving("--map", short_map) as server:
        guest = await new_guest(DESKTOP)
        await guest.join(server, "Ada")
        keyboard = guest.page.keyboard
        await keyboard.down("KeyD")
        await keyboard.down("Space")
        await guest.until(lambda: me(guest)["cheeses"])
        await guest.page.get_by_text("Carry the cheese to the hole.").wait_for(state="attached")
        await keyboard.up("KeyD")
        await keyboard.up("Space")
        await keyboard.down("ArrowLeft")
        assert (await guest.until(lambda: guest.latest("result")))["winner"] == "Ada"


async def test_thumbs_fetch_the_cheese_and_win(new_guest, short_map):
    with serving("--map", short_map) as server:
        guest = await new_guest(PHONE)
        await guest.join(server, "Ada")
        left, right, jump = [await centre_of(guest, n) for n in ("Run left", "Run right", "Jump")]
        await guest.touch(0, right)
        await guest.touch(1, jump)
        await guest.until(lambda: me(guest)["cheeses"])
        await guest.touch(1, None)
        await guest.touch(0, left)
        assert (await guest.until(lambda: guest.latest("result")))["winner"] == "Ada"


async def test_the_shaman_summons_by_mouse_and_then_by_touch(new_guest, short_map):
    with serving("--map", short_map) as server:
        shaman = await new_guest({**DESKTOP, "has_touch": True})
        page = shaman.page
        await shaman.join(server, "Ada")
        async with connect(server.url, max_queue=None) as other:
            await other.send(json.dumps({**shaman.sent[0], "name": "Bob"}))
            await shaman.until(lambda: me(shaman)["shaman"])
            other.transport.abort()  # A lost player keeps their seat for longer than this test.
        await shaman.until(lambda: shaman.latest("state")["steps"])

        await page.get_by_role("button", name="Long plank").click()
        for key in ("KeyX", "KeyC", "KeyC"):
            await page.keyboard.press(key)
        await page.mouse.click(1200, 100)
        await shaman.until(lambda: len(objects(shaman)) == 2)
        assert [code for code, *_ in objects(shaman)] == [Code.LONG_PLANK, Code.RED_ANCHOR]
        plank = next(each for each in shaman.sent if each["type"] == "summon")
        assert plank["angle"] == 15
        assert 250 < plank["x"] < 270, "a click out of range is brought within it"

        await page.set_viewport_size(PHONE_SIDEWAYS["viewport"])
        await shaman.press("Choose an object")
        await shaman.press("Small box")
        await shaman.touch(0, (300, 200))
        await shaman.touch(0, (100, 240))
        await shaman.touch(0, None)
        await shaman.press("Summon")
        await shaman.until(lambda: len(objects(shaman)) == 4)
        box = [each for each in shaman.sent if each["type"] == "summon"][-1]
        assert box["code"] == Code.SMALL_BOX
        assert box["x"] == pytest.approx(100 * 800 / 844, abs=1)
        assert not shaman.latest("error")

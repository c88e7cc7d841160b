"""The mice game, played in a browser."""

import json

import pytest
from websockets.asyncio.client import connect

from tests.browser.guests import DESKTOP, PHONE, PHONE_SIDEWAYS
from tests.games.mice.arena import cheese, ground, hole, level_of, xml
from tests.running import ROOT, serving
from tuxarena.browser.mice import contents
from tuxarena.formats.levels import load_level, locate
from tuxarena.rules.mice.objects import Code, may_be_placed, tools_of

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


def test_every_map_has_the_figures_of_its_objects_and_tools(corpus):
    paths = [*(ROOT / "data/mice").glob("*.xml"), *(corpus / "mice").glob("*.xml")]
    assert len(paths) > 50
    for path in paths:
        level = load_level(locate(str(path)))
        kinds, settings = contents(level).data["kinds"], level.content.settings
        placed = [each.code for each in level.content.objects if may_be_placed(each.code, settings)]
        assert all(kinds[code]["figures"] for code in (*placed, *tools_of(settings))), path.name


def test_a_map_of_huge_lawns_and_clouds_stays_small():
    grounds = "".join(ground(n, 0, 3000, 3000, 6 + n % 2 * 2) for n in range(200))
    still = contents(level_of(xml(grounds))).data["behind"]["still"]
    assert len(still) == 200
    assert len(json.dumps(still)) < 100_000


def test_a_ground_above_the_map_is_drawn_since_a_tall_screen_shows_it():
    assert contents(level_of(xml(ground(400, -200, 50, 10)))).data["behind"]["still"]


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
        await keyboard.up("KeyD")
        await keyboard.up("Space")
        await guest.page.get_by_text("Carry the cheese to the hole.").wait_for()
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

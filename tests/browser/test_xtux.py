import asyncio
from math import dist

import pytest

from tests.browser.arenas import SIZE_PX, shooting_range
from tests.browser.guests import DESKTOP, PHONE, page_of
from tests.running import serving
from tuxarena.link import join
from tuxarena.link.joining import make_hello

HALF_BODY_PX = 30


def me_of(guest):
    return guest.latest("state")["me"]


def rival_of(guest):
    return next(row[2:4] for row in guest.latest("state")["entities"] if row[0] < 4096)


async def walk_down(guest):
    if guest.has_touch:
        await guest.touch(0, (90, 600))
        await guest.touch(0, (90, 660))
    else:
        await guest.page.keyboard.down("KeyS")


async def stop(guest):
    await (guest.touch(0, None) if guest.has_touch else guest.page.keyboard.up("KeyS"))


async def open_fire(guest):
    (x, y), me = rival_of(guest), me_of(guest)
    if guest.has_touch:
        far = dist((x, y), (me["x"], me["y"])) / 60
        await guest.touch(1, (300, 600))
        await guest.touch(1, (300 + (x - me["x"]) / far, 600 + (y - me["y"]) / far))
    else:
        left, top = (1280 - SIZE_PX[0]) / 2, (720 - SIZE_PX[1]) / 2
        await guest.page.mouse.move(left + x + HALF_BODY_PX, top + y + HALF_BODY_PX)
        await guest.page.mouse.down()


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_a_deathmatch_is_played_to_its_result(new_guest, tmp_path, screen):
    with serving(*shooting_range(tmp_path), "-k", 1) as server:
        guest = await new_guest(screen)
        async with join(server.url, make_hello("Target")):
            await guest.page.goto(page_of(server))
            await guest.page.get_by_label("Name").fill("Ada")
            await guest.page.get_by_label("Fox").check()
            await guest.press("Play")
            await guest.sees_the_game()
            assert guest.latest("level")["kinds"][me_of(guest)["kind"]]["name"] == "FOX"

            start = me_of(guest)["y"]
            await walk_down(guest)
            await guest.until(lambda: me_of(guest)["y"] > start + 10)
            await stop(guest)
            await guest.until(lambda: me_of(guest)["vy"] == 0)
            await open_fire(guest)
            await guest.page.get_by_role("heading", name="Ada wins").wait_for()
            assert "Target" in await guest.page.locator(".kills").inner_text()
            assert await guest.page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [
                0,
                0,
                1,
            ]


async def test_a_page_that_loses_the_keys_stops_firing(new_guest, tmp_path):
    with serving(*shooting_range(tmp_path)) as server:
        guest = await new_guest()
        await guest.join(server)
        await guest.page.keyboard.down("Space")
        await guest.until(lambda: any(each.get("fire") for each in guest.sent))
        # A hidden tab gets no more frames.
        await guest.page.evaluate("window.requestAnimationFrame = () => 0; undefined")
        await asyncio.sleep(0.1)
        await guest.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        await guest.until(lambda: not [e for e in guest.sent if e["type"] == "input"][-1]["fire"])


async def test_a_spectator_follows_roams_and_sees_the_whole_arena(new_guest):
    with serving("--map", "courtyard", "--mode", "holywar") as server:
        guest = await new_guest()
        async with join(server.url, make_hello("Ann")), join(server.url, make_hello("Bob")):
            await guest.join(server, button="Watch")
            first, in_view = me_of(guest)["id"], len(guest.latest("state")["entities"])
            await guest.page.keyboard.press("KeyN")
            await guest.until(lambda: me_of(guest)["id"] != first)
            await guest.page.keyboard.press("KeyD", delay=100)
            await guest.until(lambda: "centre" in guest.latest("state"))
            await guest.press("Whole map")
            await guest.until(lambda: len(guest.latest("state")["entities"]) > in_view + 1)
            await guest.press("Automatic camera")
            assert "Bob" in await guest.page.locator(".leaders").inner_text()

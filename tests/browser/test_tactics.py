import re

import pytest
from playwright.async_api import expect

from tests.browser.guests import DESKTOP, PHONE, PHONE_SIDEWAYS
from tests.running import serving
from tests.tactics import MAP, SCRIPT, TWO_PEOPLE, UNIT, write_files

FIRST_UNIT = '<unit src="units/pawn.xml" x="1" y="1"/>'
PIKE = UNIT.replace('range="1" power="2"', 'range="2" power="9"')


class Table:
    """A guest at a board that is all on the screen."""

    def __init__(self, guest):
        self.guest = guest

    @property
    def state(self):
        return self.guest.latest("state")

    def chains(self, side=0):
        return [unit["sectors"] for unit in self.state["units"] if unit["side"] == side]

    async def advised(self, words):
        await expect(self.guest.page.locator(".advice")).to_contain_text(words)

    async def choose(self, x, y):
        """Click or tap a cell. An upright phone shows a wide board turned by a quarter."""
        page, rows = self.guest.page, self.state["rows"]
        area = await page.locator(".board-area").bounding_box()
        across, down = len(rows[0]), len(rows)
        if across > down and page.viewport_size == PHONE["viewport"]:
            x, y, across, down = y, across + 1 - x, down, across
        cell = min(area["width"] / (across + 0.25), area["height"] / (down + 0.25), 96)
        await (page.touchscreen.tap if self.guest.has_touch else page.mouse.click)(
            area["x"] + area["width"] / 2 + (x - (across + 1) / 2) * cell,
            area["y"] + area["height"] / 2 + (y - (down + 1) / 2) * cell,
        )


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_a_match_is_deployed_and_won_by_pointing(new_guest, tmp_path, screen):
    script = write_files(tmp_path, TWO_PEOPLE.replace(FIRST_UNIT, ""), unit=PIKE)
    with serving("--map", script) as server:
        guest = await new_guest(screen)
        await guest.join(server)
        table = Table(guest)
        await table.advised("Pick a unit")
        await table.choose(1, 2)
        await guest.until(lambda: table.chains() == [[[1, 2]]])
        await guest.press("Take back")
        await table.choose(1, 1)
        await guest.until(lambda: table.chains() == [[[1, 1]]])
        await guest.press("Ready")

        await table.advised("to walk")
        await table.choose(3, 1)
        await guest.until(lambda: table.state["scores"] == [50, 0])
        assert table.chains() == [[[3, 1], [2, 1], [1, 1]]]
        await guest.press("Undo")
        await guest.until(lambda: table.chains() == [[[1, 1]]])
        await table.choose(3, 1)
        await guest.press("End turn")

        await guest.press("Play this side here")
        await table.advised("to walk")
        await table.choose(5, 1)
        await table.choose(3, 1)
        await expect(guest.page.get_by_role("heading", name="South wins")).to_be_visible()
        assert guest.latest("error") is None


async def test_keys_alone_beat_the_computer_while_a_spectator_watches(new_guest, tmp_path):
    script = write_files(tmp_path, SCRIPT.replace('x="6"', 'x="5"'), unit=PIKE)
    with serving("--map", script, "--turn-limit", 90) as server:
        guest, watcher = await new_guest(), await new_guest(PHONE_SIDEWAYS)
        await watcher.join(server, "Bo", button="Watch")
        await guest.join(server)
        await Table(guest).advised("to walk")
        await Table(watcher).advised("North is moving")
        await expect(watcher.page.locator(".status")).to_contain_text("Time 1:")
        for key in ("ArrowDown", "Space", "u", "d", "d", "1", "Enter"):
            await guest.page.keyboard.press(key)
        await expect(guest.page.get_by_role("heading", name="North wins")).to_be_visible()
        await expect(watcher.page.locator(".sides")).to_contain_text("Southout")
        played = [each["command"]["type"] for each in guest.received if each["type"] == "played"]
        assert played == ["step", "undo", "step", "step", "fire"]


async def test_a_finger_drags_and_pinches_a_large_board_without_playing(new_guest, tmp_path):
    rows = "<map>" + f"<row>{'1' * 60}</row>" * 60 + "</map>"
    map = re.sub("<options>.*</map>", rows, MAP, flags=re.DOTALL)
    script = write_files(tmp_path, map=map, unit=UNIT.replace("<speed>2", "<speed>99"))
    with serving("--map", script) as server:
        guest = await new_guest(PHONE)
        await guest.join(server)
        table = Table(guest)
        await table.advised("to walk")

        async def cell_under_the_finger():
            await guest.page.touchscreen.tap(195, 250)
            await guest.until(lambda: table.state["run"])
            await guest.press("Undo")
            await guest.until(lambda: not table.state["run"])
            steps = [each for each in guest.sent if each["type"] == "step"]
            guest.sent.clear()
            return [sum(each["direction"] == way for each in steps) for way in ("right", "down")]

        async def slide(*strokes):
            for moment in (0, 1):
                for finger, stroke in enumerate(strokes):
                    await guest.touch(finger, stroke[moment])
            for finger in range(len(strokes)):
                await guest.touch(finger, None)
            await guest.page.evaluate("new Promise(requestAnimationFrame)")

        assert await cell_under_the_finger() == [4, 4]
        await slide([(100, 300), (130, 300)], [(300, 300), (270, 300)])
        assert await cell_under_the_finger() == [6, 6]
        await slide([(300, 300), (216, 300)])
        assert await cell_under_the_finger() == [9, 6]

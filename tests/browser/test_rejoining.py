"""The page through a restart or an upgrade of its server."""

import asyncio
import re

from playwright.async_api import expect

from tests.browser.arenas import shooting_range
from tests.browser.guests import PHONE, page_of
from tests.running import serving


async def stop(guest, server, how):
    await guest.page.wait_for_load_state("networkidle")
    how()
    await asyncio.to_thread(server.wait)


async def test_the_page_rejoins_after_a_restart_and_reloads_after_an_upgrade(new_guest, tmp_path):
    room = (*shooting_range(tmp_path), "--password", "fish")
    guest = await new_guest(PHONE)
    page, loads = guest.page, []
    page.on("load", loads.append)

    async def as_upgraded(route):
        html = await (await route.fetch()).text()
        await route.fulfill(body=re.sub(r'data-version="\w+"', 'data-version="next"', html))

    with serving(*room) as server:
        await guest.join(server, link="#room=main&password=fish")
        await stop(guest, server, server.terminate)
    await page.get_by_text("Waiting for the server").wait_for()
    again = (*room, "--port", server.url.rpartition(":")[2])

    with serving(*again) as server:
        await page.get_by_text("Reconnected, but your seat was not kept.").wait_for()
        await guest.sees_the_game()
        assert len(loads) == 1
        await stop(guest, server, server.kill)

    await page.context.set_offline(True)
    with serving(*again) as server:
        await page.route(page_of(server), as_upgraded, times=1)
        await page.context.set_offline(False)
        await guest.until(lambda: len(loads) == 2)
        await guest.sees_the_game()
        await stop(guest, server, server.kill)

    await guest.press("Stop waiting")
    await expect(page.get_by_label("Name")).to_have_value("Ada")
    await guest.leave_a_stopped_server()

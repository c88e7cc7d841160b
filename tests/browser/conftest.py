import shutil
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import async_playwright

from tests.browser.guests import DESKTOP, Guest


@pytest.fixture
async def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("there is no chromium on PATH")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program)
        yield browser
        await browser.close()


@pytest.fixture
async def new_guest(chromium):
    """Opens a browser on a screen. An error in any one's console fails the test."""
    guests = []

    async def open_on(screen=DESKTOP):
        context = await stack.enter_async_context(await chromium.new_context(**screen))
        guests.append(Guest(await context.new_page(), screen))
        return guests[-1]

    async with AsyncExitStack() as stack:
        yield open_on
        assert [error for guest in guests for error in guest.errors] == []

"""Somebody at the page, and the messages that their browser sends and gets."""

import asyncio
import json
from contextlib import suppress

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
PHONE_SIDEWAYS = {**PHONE, "viewport": {"width": 844, "height": 390}}
PATIENCE_SECONDS = 30


def page_of(server):
    """The address of the page of a server that `tests.running.serving` started."""
    return server.url.replace("ws", "http", 1) + "/"


class Guest:
    def __init__(self, page, screen):
        self.page = page
        self.has_touch = screen.get("has_touch", False)
        self.errors = []
        """What the console has shown. A test that expects one takes it out."""
        self.sent = []
        self.received = []
        self._fingers = {}
        self._devtools = None
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("websocket", self._overhear)

    def _overhear(self, socket):
        socket.on("framesent", lambda text: self.sent.append(json.loads(text)))
        socket.on("framereceived", lambda text: self.received.append(json.loads(text)))

    def latest(self, kind):
        """The newest message of a type from the server, or None."""
        return next((each for each in reversed(self.received) if each["type"] == kind), None)

    async def until(self, condition, seconds=PATIENCE_SECONDS):
        """Wait until a function gives something true, and return that."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not (found := condition()):  # noqa: ASYNC110
                    await asyncio.sleep(0.02)
                return found
        raise AssertionError(f"it did not happen in {seconds} s; the console has {self.errors}")

    async def press(self, name):
        """Click or tap the button with a name."""
        button = self.page.get_by_role("button", name=name, exact=True)
        await (button.tap() if self.has_touch else button.click())

    async def ask_to_join(self, server, name="Ada", link="", button="Play"):
        await self.page.goto(page_of(server) + link)
        await self.page.get_by_label("Name", exact=True).fill(name)
        await self.press(button)

    async def join(self, server, name="Ada", link="", button="Play"):
        """Go through the front page, and wait for the game's first picture."""
        await self.ask_to_join(server, name, link, button)
        await self.sees_the_game()

    async def sees_the_game(self):
        await self.page.locator(".session:not(.is-loading)").wait_for()

    async def leave_a_stopped_server(self):
        """The requests that it did not answer are no fault of the page's."""
        await self.page.close()
        self.errors[:] = [each for each in self.errors if "net::ERR_" not in each]

    async def touch(self, finger, at):
        """Put a numbered finger on (x, y), or move it there. None lifts it."""
        self._devtools = self._devtools or await self.page.context.new_cdp_session(self.page)
        if at is None:
            kind, points = "touchEnd", [self._fingers.pop(finger)]
        else:
            kind = "touchMove" if finger in self._fingers else "touchStart"
            self._fingers[finger] = {"id": finger, "x": at[0], "y": at[1]}
            points = list(self._fingers.values())
        await self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

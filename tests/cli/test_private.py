import asyncio

from tests.waiting import until
from tuxarena.app.session.session import Session
from tuxarena.app.session.sources import LiveSource
from tuxarena.app.settings import UserSettings
from tuxarena.cli.private import private_server
from tuxarena.link import join, make_hello
from tuxarena.scene.display import KeyDown
from tuxarena.window.display import Offscreen


class Keyboard(Offscreen):
    def __init__(self):
        super().__init__((320, 200))
        self.pressed = []

    def events(self):
        pressed, self.pressed = self.pressed, []
        return [KeyDown(key) for key in pressed]


async def test_the_menu_pauses_a_game_that_nobody_else_can_join():
    async with private_server([]) as own, join(own.url, make_hello("Ann")) as connection:
        display, state = Keyboard(), connection.feed.state
        playing = asyncio.create_task(
            Session(LiveSource(connection, own), display, UserSettings()).run()
        )
        display.pressed.append("escape")
        await until(lambda: state() and state().paused)
        stopped_at = state().tick
        display.pressed.append("escape")
        await until(lambda: state().tick > stopped_at and not state().paused)
        playing.cancel()

        orders = []
        shared = own._replace(invitation="Others can join", set_paused=orders.append)
        LiveSource(connection, shared).suspend(True)
        assert orders == []

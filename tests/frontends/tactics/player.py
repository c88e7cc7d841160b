"""One player's frontend, joined to a match with no sockets and a clock of its own."""

from tuxarena.frontends.interface import Controls
from tuxarena.frontends.tactics import FRONTEND
from tuxarena.frontends.tactics.camera import CELL
from tuxarena.protocol.messages import Error
from tuxarena.scene import Screen
from tuxarena.terminal.frames import FrameComposer
from tuxarena.terminal.palettes import NO_COLOUR

WINDOW = Screen(1280, 720)


class TacticsPlayer:
    def __init__(self, local, name="Ann"):
        self.local, self.seat = local, local.join(name)
        self.feed = self.seat.updated_feed()
        self.feed.take_news()
        self.presenter = FRONTEND.presenter(self.feed, local.match.level)
        self.now, self.controls, self.refusals = 0.0, Controls(), []
        self.presenter.observe(self.now)
        self.scene = self.presenter.paint(WINDOW, self.controls, self.now)

    @property
    def position(self):
        return self.local.match.game.position

    def wait(self, ticks=30):
        for _ in range(ticks):
            self.now += 1 / 30
            self.local.step()
            frames = self.feed.frames_received
            for news in self.seat.updated_feed().take_news():
                self.refusals += [news.message] if isinstance(news, Error) else []
                self.presenter.on_message(news, self.now)
            if self.feed.frames_received > frames:
                self.presenter.observe(self.now)
            self.scene = self.presenter.paint(WINDOW, self.controls, self.now)

    def messages(self, action):
        return self.presenter.press(action, self.controls, self.now)

    def press(self, *actions, ticks=30):
        for action in actions:
            for message in self.messages(action):
                self.seat.send(message)
        self.wait(ticks)

    def point(self, x, y):
        self.controls = Controls(pointer=((x - 0.5) * CELL, (y - 0.5) * CELL))

    def click(self, x, y, ticks=30):
        self.point(x, y)
        self.press("click", ticks=ticks)

    def text(self, columns=80, lines=24):
        """What a terminal without colours shows."""
        scene = self.presenter.paint(Screen(columns, 2 * lines, True), self.controls, self.now)
        return str(FrameComposer(NO_COLOUR).compose(scene, (columns, lines))[0])

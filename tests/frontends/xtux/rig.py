"""A real match and a real client, joined by a simulated network on a simulated clock."""

from collections import deque
from random import Random

from tests.formats.xtux.samples import map_text, written
from tuxarena.formats.levels import load_level, locate
from tuxarena.frontends.interface import Controls
from tuxarena.frontends.xtux import FRONTEND
from tuxarena.matches.match import Match
from tuxarena.protocol.codec import decode_from_client, encode
from tuxarena.protocol.messages import PROTOCOL, Welcome
from tuxarena.scene import Screen
from tuxarena.views.feed import Feed

TICK_RATE, FRAME_RATE = 30, 60
FIELD = ["#" * 30, *["#" + "." * 28 + "#"] * 18, "#" * 30]


def level_of(folder, base=FIELD, mode="SAVETHEWORLD", **sections):
    """A map on the bundled table. A grid is a dictionary of its keys by column and row."""
    sections = {"entity": ["SPAWN 900 600 0 0"], **sections}
    columns, rows = range(len(base[0])), range(len(base))
    for label, body in sections.items():
        if isinstance(body, dict):
            sections[label] = ["".join(body.get((x, y), "-") for x in columns) for y in rows]
    return load_level(locate(str(written(folder, map_text(base, **sections)))), mode)


class Wire:
    """One direction of a connection. Like TCP, it keeps the order."""

    def __init__(self, seconds, jitter, rng):
        self._seconds, self._jitter, self._rng = seconds, jitter, rng
        self._under_way = deque()

    def send(self, data, now):
        late = self._rng.uniform(-self._jitter, self._jitter)
        self._under_way.append((now + self._seconds + late, data))

    def arrivals(self, now):
        while self._under_way and self._under_way[0][0] <= now:
            yield self._under_way.popleft()[1]


class Rig:
    """Each direction takes half of `round_trip`, give or take half of `jitter`."""

    def __init__(
        self, level, round_trip=0, jitter=0, seed=0, spectator=False, frame_every=1, setup=None
    ):
        rng = Random(seed)
        self.match = Match(level, setup)
        self.id = self.match.join("Ada", None, spectator).id
        self.feed = Feed()
        self.feed.receive(
            encode(Welcome(PROTOCOL, self.id, "Ada", "", "xtux", TICK_RATE, "", spectator))
        )
        self.screen = Screen(1280, 720)
        self.controls = Controls("mouse")
        self.presenter = self.scene = None
        self.frames = 0
        self.sounds = []
        self._frame_every = frame_every
        self._up, self._down = (Wire(round_trip / 2, jitter / 2, rng) for _ in range(2))
        while self.scene is None:
            self.frame()

    @property
    def now(self):
        return self.frames / FRAME_RATE

    @property
    def view(self):
        return self.feed.view()

    def hold(self, *actions, scheme=None, **pointing):
        self.controls = Controls(scheme or self.controls.scheme, frozenset(actions), **pointing)

    def press(self, action):
        self._send(self.presenter.press(action, self.controls, self.now))

    def run(self, seconds):
        """Gives the scene of each frame."""
        return [self.frame() for _ in range(round(seconds * FRAME_RATE))]

    def frame(self):
        self.serve()
        return self.draw()

    def serve(self):
        """Move the clock on by a frame, and do the server's part."""
        self.frames += 1
        ticks, between_ticks = divmod(self.frames, FRAME_RATE // TICK_RATE)
        if not between_ticks:
            self._step(with_frame=ticks % self._frame_every == 0)

    def draw(self):
        """Do the client's part of a frame. Its ticks fall between the server's."""
        self._receive()
        if self.presenter:
            if self.frames % (FRAME_RATE // TICK_RATE) and not self.feed.welcome.spectator:
                self._send(self.presenter.tick(self.controls, self.now))
            self.scene = self.presenter.paint(self.screen, self.controls, self.now)
            self.sounds += [sound.name for sound in self.scene.sounds]
        return self.scene

    def marked(self, glyph):
        """What the last scene shows as this character."""
        return [thing for thing in self.scene.things if getattr(thing, "glyph", "") == glyph]

    def _send(self, messages):
        for message in messages:
            self._up.send(encode(message), self.now)

    def _step(self, with_frame):
        for data in self._up.arrivals(self.now):
            self.match.receive(self.id, decode_from_client(data, "xtux"))
        self.match.step()
        for letter in self.match.collect(self.id):
            self._down.send(letter.data, self.now)
        if with_frame and (frame := self.match.frame(self.id)):
            self._down.send(frame, self.now)

    def _receive(self):
        seen = self.feed.frames_received
        for data in self._down.arrivals(self.now):
            self.feed.receive(data)
        if self.feed.frames_received == seen:
            return
        self.presenter = self.presenter or FRONTEND.presenter(self.feed, self.match.level)
        for news in self.feed.take_news():
            self.presenter.on_message(news, self.now)
        self.presenter.observe(self.now)

"""One level of xtux, for a player, a spectator or a replay."""

from collections.abc import Sequence

from msgspec.structs import replace

from tuxarena.formats.levels import Level
from tuxarena.formats.xtux.maps import Arena
from tuxarena.frontends.interface import Controls, Play
from tuxarena.frontends.navigation import beside
from tuxarena.frontends.xtux.controls import SLOTS
from tuxarena.frontends.xtux.painter import Painter
from tuxarena.frontends.xtux.steering import Steering
from tuxarena.protocol.codec import ProtocolError
from tuxarena.protocol.messages import Message, Notice
from tuxarena.protocol.xtux import IDLE, ChooseWeapon, GiveUp, Input, XtuxLevel
from tuxarena.scene import Scene, Screen
from tuxarena.views.feed import Feed
from tuxarena.views.xtux.entities import Me
from tuxarena.views.xtux.prediction import Prediction
from tuxarena.views.xtux.timeline import Timeline
from tuxarena.views.xtux.view import View

WEAPON_STEPS = {"next-weapon": 1, "previous-weapon": -1}
CROSSHAIR_STEPS = {"crosshair-out": 1, "crosshair-in": -1}


class Driver:
    """The part of playing that a spectator has no use for."""

    def __init__(self, view: View) -> None:
        self.steering = Steering(view)
        self._prediction = Prediction(view)
        self._view = view
        self._wish: Input = IDLE

    def observe(self, view: View, now: float) -> None:
        self._view = view
        self._prediction.correct(view, now)
        self.steering.observe(view)

    def tick(self, controls: Controls, now: float) -> Input:
        self._wish = self.steering.tick(controls, self._view, self.me(now))
        return self._prediction.send(self._wish, now)

    def me(self, now: float, controls: Controls | None = None) -> Me:
        """With `controls`, what they ask for shows even before a tick has sent it."""
        me = self._prediction.me(self._wish, now)
        if controls is None:
            return me
        return self._prediction.me(self.steering.wish(controls, self._view, me), now)


class XtuxPlay(Play):
    def __init__(self, feed: Feed, level: Level[Arena]) -> None:
        assert isinstance(feed.level, XtuxLevel)
        told, arena = feed.level, level.content
        kinds = [kind.name for kind in told.kinds]
        if kinds != list(arena.kinds) or len(told.events) != len(arena.events):
            raise ProtocolError("the server's level differs from the one in its pack")
        self._feed = feed
        self._painter = Painter(arena)
        self._timeline = Timeline()
        self._driver: Driver | None = None
        self._objective = told.objective.text

    @property
    def _view(self) -> View:
        view: View = self._feed.view()
        return view

    def hear(self, news: Message, now: float) -> None:
        if isinstance(news, Notice) and news.kind == "objective":
            self._objective = news.text

    def observe(self, now: float) -> None:
        view, welcome = self._view, self._feed.welcome
        self._timeline.add(view, now)
        if view.state.me and welcome and not welcome.spectator:
            self._driver = self._driver or Driver(view)
            self._driver.observe(view, now)
        else:
            self._driver = None
        shown_me = self._driver.me(now) if self._driver else None
        self._painter.effects.observe(view, now, self._timeline.delay_seconds, shown_me)

    def press(self, action: str, controls: Controls, now: float) -> Sequence[Message]:
        if self._driver is None:
            return ()
        if action in CROSSHAIR_STEPS:
            self._driver.steering.move_crosshair(CROSSHAIR_STEPS[action])
        if action == "give-up":
            return [GiveUp()]
        name = _weapon_for(action, self._view.me)
        return [ChooseWeapon(name)] if name else ()

    def tick(self, controls: Controls, now: float) -> Sequence[Message]:
        return [self._driver.tick(controls, now)] if self._driver else ()

    def paint(self, screen: Screen, controls: Controls, now: float) -> Scene:
        moment, crosshair_px = self._timeline.at(now), None
        if self._driver:
            moment = moment._replace(me=self._driver.me(now, controls))
            crosshair_px = self._driver.steering.crosshair_px(controls)
        scene = self._painter.paint(screen, self._view, moment, crosshair_px, now)
        aims_by_pointer = self._driver is not None and crosshair_px is None
        return replace(scene, objective=self._objective, crosshair=aims_by_pointer)


def _weapon_for(action: str, me: Me) -> str | None:
    """By name even when cycling, since the server takes `next` only every 400 ms."""
    if action in SLOTS:
        return me.weapons[SLOTS[action]].name if SLOTS[action] < len(me.weapons) else None
    usable = [each for each in me.weapons if each == me.weapon or me.rounds_for(each) != 0]
    if action not in WEAPON_STEPS or not usable:
        return None
    return beside(me.weapon, usable, WEAPON_STEPS[action]).name

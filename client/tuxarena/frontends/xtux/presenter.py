"""One level of xtux, for a player, a spectator or a replay."""

from collections.abc import Sequence

from msgspec.structs import replace

from tuxarena.formats.levels import Level
from tuxarena.formats.xtux.maps import Arena
from tuxarena.frontends.interface import Controls, Presenter
from tuxarena.frontends.navigation import cycled
from tuxarena.frontends.xtux.controls import SLOTS
from tuxarena.frontends.xtux.painter import LevelPainter
from tuxarena.frontends.xtux.steering import Steering
from tuxarena.protocol.codec import ProtocolError
from tuxarena.protocol.messages import Message, Notice, Result
from tuxarena.protocol.xtux import IDLE, ChooseWeapon, GiveUp, Input, XtuxLevel
from tuxarena.scene import Scene, Screen
from tuxarena.views.feed import Feed
from tuxarena.views.timeline import Timeline
from tuxarena.views.xtux.entities import Me
from tuxarena.views.xtux.moment import moment_between
from tuxarena.views.xtux.prediction import Prediction
from tuxarena.views.xtux.view import View

WEAPON_STEPS = {"next-weapon": 1, "previous-weapon": -1}
CROSSHAIR_STEPS = {"crosshair-out": 1, "crosshair-in": -1}


class LocalPlayer:
    """The player at this keyboard: steered by the controls, and predicted ahead of the server."""

    def __init__(self, view: View) -> None:
        self.steering = Steering(view)
        self._prediction = Prediction(view)
        self._view = view
        self._input: Input = IDLE

    def observe(self, view: View, now: float) -> None:
        self._view = view
        self._prediction.correct(view, now)
        self.steering.observe(view)

    def tick(self, controls: Controls, now: float) -> Input:
        self._input = self.steering.tick(controls, self._view, self.me(now))
        return self._prediction.send(self._input, now)

    def me(self, now: float, controls: Controls | None = None) -> Me:
        """With `controls`, what they ask for shows even before a tick has sent it."""
        me = self._prediction.me(self._input, now)
        if controls is None:
            return me
        return self._prediction.me(self.steering.input_for(controls, self._view, me), now)


class XtuxPresenter(Presenter):
    """Paints the predicted player among the interpolated others, and sends each tick's input."""

    def __init__(self, feed: Feed, level: Level[Arena]) -> None:
        assert feed.welcome is not None
        assert isinstance(feed.level, XtuxLevel)
        told, arena = feed.level, level.content
        kinds = [kind.name for kind in told.kinds]
        if kinds != list(arena.kinds) or len(told.events) != len(arena.events):
            raise ProtocolError("the server's level differs from the one in its pack")
        self._feed = feed
        self._painter = LevelPainter(arena, playing=not feed.welcome.spectator)
        self._timeline = Timeline[View](feed.welcome.tick_rate)
        self._local_player: LocalPlayer | None = None
        self._objective = self._first_objective = told.objective.text
        self._keeps_objective = False
        """A game type that shows how play stands uses `objective` notices for passing news."""

    @property
    def _view(self) -> View:
        view: View = self._feed.view()
        return view

    def on_message(self, news: Message, now: float) -> None:
        if isinstance(news, Notice) and news.kind == "objective":
            self._objective = news.text
        self._painter.decided |= isinstance(news, Result)

    def observe(self, now: float) -> None:
        view, welcome = self._view, self._feed.welcome
        self._timeline.add(view, view.tick, now)
        self._keeps_objective |= bool(view.status or view.markers or view.teams)
        if view.state.me and welcome and not welcome.spectator:
            self._local_player = self._local_player or LocalPlayer(view)
            self._local_player.observe(view, now)
        else:
            self._local_player = None
        shown_me = self._local_player.me(now) if self._local_player else None
        self._painter.effects.observe(view, now, self._timeline.delay_seconds, shown_me)

    def press(self, action: str, controls: Controls, now: float) -> Sequence[Message]:
        if self._local_player is None:
            return ()
        if action in CROSSHAIR_STEPS:
            self._local_player.steering.move_crosshair(CROSSHAIR_STEPS[action])
        if action == "give-up":
            return [GiveUp()]
        name = _weapon_for(action, self._view.me)
        return [ChooseWeapon(name)] if name else ()

    def tick(self, controls: Controls, now: float) -> Sequence[Message]:
        if self._local_player is None:
            return ()
        seen = round(self._timeline.tick_at(now), 2)
        return [replace(self._local_player.tick(controls, now), seen=seen)]

    def paint(self, screen: Screen, controls: Controls, now: float) -> Scene:
        moment, crosshair_px = moment_between(*self._timeline.at(now)), None
        if self._local_player:
            moment = moment._replace(me=self._local_player.me(now, controls))
            crosshair_px = self._local_player.steering.crosshair_px(controls)
        scene = self._painter.paint(screen, self._view, moment, crosshair_px, now)
        aims_by_pointer = self._local_player is not None and crosshair_px is None
        objective = self._first_objective if self._keeps_objective else self._objective
        return replace(scene, objective=objective, crosshair=aims_by_pointer)


def _weapon_for(action: str, me: Me) -> str | None:
    """By name even when cycling, since the server takes `next` only every 400 ms."""
    if action in SLOTS:
        return me.weapons[SLOTS[action]].name if SLOTS[action] < len(me.weapons) else None
    usable = [each for each in me.weapons if each == me.weapon or me.rounds_for(each) != 0]
    if action not in WEAPON_STEPS or not usable:
        return None
    return cycled(me.weapon, usable, WEAPON_STEPS[action]).name

"""An xtux agent's observations, actions and rewards."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from gymnasium.spaces import Box, MultiDiscrete, Space
from numpy.typing import NDArray

from tuxarena.formats.levels import Level
from tuxarena.formats.xtux.maps import Arena, Mode
from tuxarena.games.interface import Start
from tuxarena.games.xtux.game import XtuxGame
from tuxarena.protocol.messages import Message, PlayerId
from tuxarena.protocol.xtux import NEXT, ChooseWeapon, Input
from tuxarena.training.adapter import Adapter, Encoding
from tuxarena.training.xtux.actions import MOVES, STEERINGS
from tuxarena.training.xtux.measures import MEASURES
from tuxarena.training.xtux.observation import SIZE, ObservationBuilder, me_in
from tuxarena.training.xtux.rich import RichObserver
from tuxarena.training.xtux.starts import start_on
from tuxarena.training.xtux.state import PLAYER_NUMBERS, state_of
from tuxarena.views.xtux.view import View

DEATH_REWARD, LEVEL_REWARD = -1, 10

_FLOAT32 = np.dtype(np.float32)


class Observer(Protocol):
    """What it gives depends on the view alone, so a snapshot can leave it out."""

    @property
    def space(self) -> Space[Any]: ...
    def observe(self, view: View) -> NDArray[Any]: ...


class VectorObserver:
    def __init__(self) -> None:
        self.space = Box(-1, 1, (SIZE,), np.float32)
        self._builder: ObservationBuilder | None = None

    def observe(self, view: View) -> NDArray[np.float32]:
        if self._builder is None or self._builder.level is not view.level:
            self._builder = ObservationBuilder(view.board)
        return np.frombuffer(self._builder.numbers(view), _FLOAT32)


class XtuxAdapter(Adapter[View]):
    tallied = ("damage_dealt", "damage_taken", "shots", "hits", "kills", "deaths", "pickups")
    measures = MEASURES

    def __init__(self, encoding: Encoding) -> None:
        if encoding.actions not in STEERINGS:
            raise ValueError(f"actions is 'absolute' or 'relative', not {encoding.actions!r}")
        self._observer = _observer_for(encoding)
        self._aims, self._steer = STEERINGS[encoding.actions]
        self.observation_space = self._observer.space
        self.action_space = MultiDiscrete([len(MOVES), self._aims, 2, 2])

    def observe(self, view: View) -> NDArray[Any]:
        return self._observer.observe(view)

    def messages_for(self, action: Any, view: View) -> Sequence[Message]:
        move, aim, fire, switch = np.asarray(action, int).tolist()
        if not (0 <= move < len(MOVES) and 0 <= aim < self._aims):
            raise ValueError(f"the action {action} is not in {self.action_space}")
        me = me_in(view)
        push, heading = self._steer(move, aim, me.heading)
        held = Input(move=push, heading=heading, fire=bool(fire))
        return (held, ChooseWeapon(NEXT)) if switch and len(me.weapons) > 1 else (held,)

    def reward(self, before: View, after: View) -> float:
        if after.level is not before.level:
            return self.final_reward(after)
        was, me = me_in(before), me_in(after)
        return me.frags - was.frags + DEATH_REWARD * (was.alive and not me.alive)

    def final_reward(self, view: View) -> float:
        return LEVEL_REWARD if view.level.mode == Mode.SAVETHEWORLD else 0

    def tally(self, game: XtuxGame, player: PlayerId) -> Sequence[float]:
        return game.world.avatars[player].tally.totals()

    def start(self, level: Level[Arena], place: Any, loadout: Any) -> Start:
        return start_on(level.content, place, loadout)

    def state(self, game: XtuxGame, views: Sequence[View]) -> NDArray[np.float32]:
        return state_of(game)

    def state_size(self, agents: int, opponents: int) -> int:
        return (agents + opponents) * PLAYER_NUMBERS


def _observer_for(encoding: Encoding) -> Observer:
    match encoding.observation, encoding.size:
        case "vector", None:
            return VectorObserver()
        case "rich", None:
            return RichObserver()
        case "pixels", size:
            from tuxarena.training.xtux.pixels import PixelObserver  # Only this imports pygame.

            return PixelObserver(size)
        case "vector" | "rich", _:
            raise ValueError("size goes with observation='pixels'")
    raise ValueError(f"observation is 'vector', 'rich' or 'pixels', not {encoding.observation!r}")

"""An xtux agent's observations, actions and rewards."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box, MultiDiscrete
from numpy.typing import NDArray

from tuxarena.formats.xtux.maps import HEADINGS, Mode
from tuxarena.protocol.messages import Message
from tuxarena.protocol.xtux import NEXT, ChooseWeapon, Input
from tuxarena.training.adapter import Adapter
from tuxarena.training.xtux.observation import SIZE, ObservationBuilder, me_in
from tuxarena.views.xtux.view import View

MOVES = ((0, 0), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
AIMS = 32
DEATH_REWARD, LEVEL_REWARD = -1, 10

_LEAST, _MOST = np.full(SIZE, -1, np.float32), np.full(SIZE, 1, np.float32)


class XtuxAdapter(Adapter[View]):
    def __init__(self) -> None:
        self.observation_space = Box(_LEAST, _MOST)
        self.action_space = MultiDiscrete([len(MOVES), AIMS, 2, 2])
        self._builder: ObservationBuilder | None = None

    def observe(self, view: View) -> NDArray[np.float32]:
        if self._builder is None or self._builder.board is not view.board:
            self._builder = ObservationBuilder(view.board)
        numbers = np.frombuffer(self._builder.numbers(view), np.float32)
        clipped: NDArray[np.float32] = np.minimum(np.maximum(numbers, _LEAST), _MOST)
        return clipped

    def messages_for(self, action: Any, view: View) -> Sequence[Message]:
        move, aim, fire, switch = np.asarray(action, int).tolist()
        if not (0 <= move < len(MOVES) and 0 <= aim < AIMS):
            raise ValueError(f"the action {action} is not in {self.action_space}")
        held = Input(move=MOVES[move], heading=aim * HEADINGS / AIMS, fire=bool(fire))
        return (held, ChooseWeapon(NEXT)) if switch and len(me_in(view).weapons) > 1 else (held,)

    def reward(self, before: View, after: View) -> float:
        if after.level is not before.level:
            return self.final_reward(after)
        was, me = me_in(before), me_in(after)
        return me.frags - was.frags + DEATH_REWARD * (was.alive and not me.alive)

    def final_reward(self, view: View) -> float:
        return LEVEL_REWARD if view.level.mode == Mode.SAVETHEWORLD else 0

"""An agent attends to one unit or start location at a time, and its commands are numbered."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tuxarena.formats.tactics.armoury import MAX_UNIT_FILES
from tuxarena.formats.tactics.boards import Cell
from tuxarena.formats.tactics.units import MAX_WEAPONS
from tuxarena.protocol.tactics import Command, Deploy, EndTurn, Fire, Step
from tuxarena.rules.tactics.deployment import free_starts
from tuxarena.rules.tactics.position import OFFSETS, IllegalError, Position
from tuxarena.rules.tactics.turns import rest
from tuxarena.training.adapter import Adapter, Encoding
from tuxarena.training.tactics.observation import NUMBERS, SIDE, observation, place_of
from tuxarena.views.tactics import View

END_TURN, REST, FIRST_STEP = 0, 1, 2
NEXT_UNIT = FIRST_STEP + len(OFFSETS)
FIRST_SHOT = NEXT_UNIT + 1
FIRST_DEPLOY = FIRST_SHOT + MAX_WEAPONS * SIDE**2
ACTIONS = FIRST_DEPLOY + MAX_UNIT_FILES


class TacticsAdapter(Adapter[View]):
    def __init__(self, encoding: Encoding) -> None:
        super().__init__(encoding)
        self.action_space = spaces.Discrete(ACTIONS)
        self.observation_space = spaces.Dict(
            observation=spaces.Box(-1, 1, (NUMBERS,), np.float32),
            action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
        )
        self.memory: tuple[View | None, list[Cell]] = None, []
        """The view in which the agent last turned to the next unit, and the heads then left."""

    def observe(self, view: View) -> dict[str, NDArray[Any]]:
        position = view.position
        side = position.turn if view.my_turn or not view.sides else view.sides[0]
        heads = [*self._queue(view), *(unit.head for unit in position.units_of(side)), (0, 0)]
        mask = np.zeros(ACTIONS, np.int8)
        mask[list(self._choices(view))] = 1
        return {"observation": observation(position, side, heads[0]), "action_mask": mask}

    def messages_for(self, action: Any, view: View) -> Sequence[Command]:
        choices = self._choices(view)
        if int(action) not in choices:
            raise IllegalError(f"action {action} is not allowed now; check the action mask")
        self.needs_another_action = int(action) == NEXT_UNIT
        if self.needs_another_action:
            self.memory = view, self._queue(view)[1:]
        return choices[int(action)]

    def reward(self, before: View, after: View) -> float:
        winner = after.position.winner
        return 0 if winner is None else 1 if winner in after.sides else -1

    def _queue(self, view: View) -> list[Cell]:
        """The heads or start locations that the agent can yet attend to, the present one first."""
        if self.memory[0] is view:
            return self.memory[1]
        if not view.my_turn:
            return []
        position = view.position
        walking = position.run.unit.id if position.run else None
        units = sorted(position.ready, key=lambda unit: unit.id != walking)
        return [unit.head for unit in units] or free_starts(position)

    def _choices(self, view: View) -> dict[int, list[Command]]:
        """What each allowed action sends. Out of turn there is one, which does nothing."""
        if not view.my_turn:
            return {END_TURN: []}
        queue = self._queue(view)
        centre = queue[0] if queue else None
        numbered = ((_number(view.position, centre, each), each) for each in view.legal)
        choices = {number: [command] for number, command in numbered if number is not None}
        return {**choices, NEXT_UNIT: []} if len(queue) > 1 else choices


def _number(position: Position, centre: Cell | None, command: Command) -> int | None:
    unit = centre and position.unit_at(centre)
    match command:
        case EndTurn():
            return END_TURN
        case Deploy(kind, at) if at == centre:
            return FIRST_DEPLOY + position.offer.index(kind)
        case Step(id, direction) if unit and id == unit.id:
            return FIRST_STEP + list(OFFSETS).index(direction)
        case Fire() if unit and command == rest(unit):
            return REST
        case Fire(id, weapon, (x, y)) if unit and id == unit.id:
            if place := place_of((x, y), unit.head):
                return FIRST_SHOT + (weapon * SIDE + place[0]) * SIDE + place[1]
    return None

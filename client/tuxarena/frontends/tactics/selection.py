"""What a player has selected, and the commands that their keys and clicks make of it."""

from collections.abc import Sequence

from tuxarena.formats.tactics.boards import Cell
from tuxarena.formats.tactics.units import Weapon, WeaponType
from tuxarena.frontends.navigation import cycled
from tuxarena.frontends.tactics.controls import KIND, WEAPON
from tuxarena.protocol.tactics import Command, Deploy, EndTurn, Fire, Step, Undo, Unit, Withdraw
from tuxarena.rules.tactics.computer import strongest_hit
from tuxarena.rules.tactics.deployment import free_starts
from tuxarena.rules.tactics.movement import reachable, steps_to
from tuxarena.rules.tactics.position import OFFSETS, Position
from tuxarena.rules.tactics.turns import rest
from tuxarena.rules.tactics.weapons import targets

STEPS = {f"step {direction}": direction for direction in OFFSETS}
CYCLES = {"next": 1, "next backwards": -1}


class Selection:
    def __init__(self, position: Position) -> None:
        self.cursor: Cell = (position.width + 1) // 2, (position.height + 1) // 2
        self.kind = position.offer[0] if position.offer else 0
        """The one to deploy."""
        self.armed: int | None = None
        """The weapon that the selected unit is aiming."""
        self._unit_id: int | None = None
        self._turn: tuple[int, int] | None = None

    def unit(self, position: Position) -> Unit | None:
        """The selected one, if it can act."""
        return next((unit for unit in position.ready if unit.id == self._unit_id), None)

    def weapon(self, unit: Unit) -> Weapon | None:
        """What a click on a target fires: the weapon taken up, or else the strongest `hit`."""
        return strongest_hit(unit) if self.armed is None else unit.weapons[self.armed]

    def auto_select(self, position: Position) -> bool:
        """On the player's turn, have something useful selected. Says whether that changed."""
        fresh = self._turn != (position.round, position.turn)
        self._turn = position.round, position.turn
        if position.ready and (fresh or self.unit(position) is None):
            self._select(position.ready[0])
            return True
        if fresh and (free := free_starts(position)):
            self.cursor = free[0]
        return fresh

    def move_cursor(self, position: Position, by: Cell) -> None:
        moved = (self.cursor[0] + by[0], self.cursor[1] + by[1])
        if position.on_board(moved):
            self.cursor = moved

    def press(self, action: str, position: Position) -> Sequence[Command]:
        """The commands that an action stands for, on the player's own turn."""
        if action == "end turn":
            return [EndTurn()]
        if position.deploying:
            return self._press_deploying(action, position)
        if action == "undo":
            if position.run:
                self._select(position.run.unit)
            return [Undo()]
        unit = self.unit(position)
        return self._press_for(unit, action, position) if unit else []

    def _press_deploying(self, action: str, position: Position) -> Sequence[Command]:
        placed = position.units_of(position.turn)
        if action in CYCLES:
            self.kind = cycled(self.kind, position.offer, CYCLES[action])
        elif action.startswith(KIND):
            self.kind = int(action.removeprefix(KIND))
        elif action == "undo" and placed:
            self.cursor = placed[-1].head
            return [Withdraw(placed[-1].id)]
        elif action == "choose":
            if unit := next((unit for unit in placed if unit.head == self.cursor), None):
                return [Withdraw(unit.id)]
            at, free = self.cursor, free_starts(position)
            if at in free:
                self.cursor = cycled(at, free, 1)
                return [Deploy(self.kind, at)]
        return []

    def _press_for(self, unit: Unit, action: str, position: Position) -> Sequence[Command]:
        if action == "choose":
            return self._choose(unit, position)
        if action == "rest":
            return [rest(unit)]
        if action in STEPS:
            self._select(unit)
            self.move_cursor(position, OFFSETS[STEPS[action]])
            return [Step(unit.id, STEPS[action])]
        if action in CYCLES:
            self._select(cycled(unit, position.ready, CYCLES[action]))
        elif action == "cancel":
            self.armed = None
        elif action == "next weapon":
            following = 0 if self.armed is None else self.armed + 1
            self._arm(unit, following, position)
        elif action.startswith(WEAPON):
            self._arm(unit, int(action.removeprefix(WEAPON)), position)
        return []

    def _arm(self, unit: Unit, number: int, position: Position) -> None:
        """Take up a weapon, and point at its next target."""
        again = self.armed == number
        self.armed = number if number < len(unit.weapons) - 1 else None
        if self.armed is not None and (cells := targets(position, unit, unit.weapons[number])):
            self.cursor = cycled(self.cursor, cells, int(again))

    def _choose(self, unit: Unit, position: Position) -> Sequence[Command]:
        weapon, at = self.weapon(unit), self.cursor
        if weapon and (self.armed is not None or at in targets(position, unit, weapon)):
            aim = None if weapon.type is WeaponType.NO_ACTION else at
            return [Fire(unit.id, unit.weapons.index(weapon), aim)]
        if at in reachable(position, unit):
            return steps_to(position, unit, at)
        if (other := position.unit_at(at)) and other in position.ready:
            self._select(other)
        return []

    def _select(self, unit: Unit) -> None:
        self._unit_id, self.armed, self.cursor = unit.id, None, unit.head

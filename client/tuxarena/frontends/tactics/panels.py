"""The words beside the board: the sides, the selected unit, and what can be done now."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tuxarena.formats.tactics.units import UnitKind, Weapon
from tuxarena.frontends.interface import Bindings
from tuxarena.frontends.tactics.board import UnitPictures
from tuxarena.frontends.tactics.colours import side_colour
from tuxarena.frontends.tactics.controls import KIND, WEAPON
from tuxarena.frontends.tactics.selection import CYCLES, Selection
from tuxarena.frontends.tactics.wording import shortened, weapon_summary
from tuxarena.protocol.tactics import Unit
from tuxarena.rules.tactics.position import Position, spelled
from tuxarena.scene import Choice, Colour, Item, Label, Panel, theme
from tuxarena.scene.colours import mixed
from tuxarena.text import counted
from tuxarena.views.tactics import View

KINDS_IN_A_ROW = 12
HURRY_SECONDS = 10


def seat_to_offer(view: View) -> int | None:
    """The empty seat that play is waiting for, or for a watcher any seat that a person may take."""
    free = [side for side, seat in enumerate(view.seats) if seat.local and seat.player is None]
    if view.position.turn in free and not view.seats[view.position.turn].computer:
        return view.position.turn
    return free[0] if free and not view.sides else None


@dataclass(frozen=True, slots=True)
class Sidebar:
    """The panels of one frame."""

    view: View
    position: Position
    """The one on the screen, which may be behind the view's."""
    selection: Selection
    pictures: UnitPictures
    keys: Bindings
    spectator: bool
    compact: bool

    @property
    def my_turn(self) -> bool:
        return self.position.turn in self.view.sides and not self.position.over

    def panels(self) -> Iterator[Panel]:
        position, selection = self.position, self.selection
        selected = selection.unit(position) if self.my_turn else None
        pointed_at = position.unit_at(selection.cursor)
        yield Panel("" if self.compact else "Sides", [*self._sides(), *self._seat_choices()])
        if self.my_turn and position.deploying:
            yield Panel("", list(self._turn_choices(None)))
            enemy = pointed_at if pointed_at and pointed_at.side != position.turn else None
            yield from self._deployment(enemy)
            return
        # Another unit's details need the room of those that the player has read already.
        other = None if pointed_at == selected else pointed_at
        if self.my_turn and not (other and self.compact):
            yield Panel("", list(self._turn_choices(selected)))
        if selected:
            yield self._selected_panel(selected, brief=other is not None)
        if other:
            yield self._pointed_at(other)

    def status(self, seconds_left: float | None) -> Iterator[Label]:
        position = self.position
        if not position.over:
            yield Label(
                "Turn", shortened(self.view.seats[position.turn].name), self._ink(position.turn)
            )
        if seconds_left is not None:
            colour = theme.RED if seconds_left < HURRY_SECONDS else None
            yield Label("Time", f"{max(seconds_left, 0):.0f}", colour)
        yield Label("Round", "deployment" if position.deploying else str(position.round))
        yield Label("Cell", spelled(self.selection.cursor))
        if unit := position.unit_at(self.selection.cursor):
            name = shortened(position.kinds[unit.kind].name)
            yield Label(name, f"{unit.size}/{unit.max_size}", self._ink(unit.side))
        elif self.selection.cursor in position.credits:
            yield Label("Credits", str(position.credits[self.selection.cursor]), theme.GOLD)

    def _ink(self, side: int) -> Colour:
        return mixed(side_colour(self.view.seats[side].colour), theme.INK, 0.25)

    def _key_of(self, action: str) -> str:
        return next(iter(self.keys.get(action, ())), "").capitalize()

    def _button(self, text: str, action: str, enabled: bool = True) -> Choice:
        return Choice(text, action, self._key_of(action), enabled=enabled)

    def _sides(self) -> Iterator[Label]:
        position = self.position
        for side, seat in enumerate(self.view.seats):
            units = len(position.units_of(side))
            standing = units or position.deploying
            mark = f"{side + 1} " if self.compact else ""
            who = " (you)" if side in self.view.sides else ""
            force = "" if self.compact else f"{counted(units, 'unit')}   "
            value = f"{force}${position.scores[side]}" if standing else "out"
            yield Label(
                f"{mark}{shortened(seat.name)}{who}",
                value,
                self._ink(side) if standing else theme.DIM,
            )

    def _seat_choices(self) -> Iterator[Item]:
        side = seat_to_offer(self.view)
        if side is None or self.position.over:
            return
        seat = self.view.seats[side]
        waiting = "Waiting for a player." if not seat.computer else f"Seat {side + 1} is free."
        yield Label(waiting, colour=theme.GOLD)
        if not self.spectator:
            yield self._button("Play this side here", "sit")
            if not seat.computer:
                yield self._button("Let the computer play", "delegate")

    def _turn_choices(self, selected: Unit | None) -> Iterator[Choice]:
        position = self.position
        if position.deploying:
            placed = bool(position.units_of(position.turn))
            yield self._button("Take back", "undo", placed)
            yield self._button("Ready", "end turn", placed)
        else:
            yield self._button("Undo steps", "undo", position.run is not None)
            yield self._button("No action", "rest", selected is not None)
            yield self._button("End turn", "end turn")

    def _deployment(self, enemy: Unit | None) -> Iterator[Panel]:
        chosen, offer, kinds = self.selection.kind, self.position.offer, self.position.kinds
        keys = ", ".join(filter(None, map(self._key_of, CYCLES)))
        picker = Choice(f"Unit ({keys})", "next", shortened(kinds[chosen].name), adjustable=True)
        yield Panel("Deploy", [picker] if enemy else [picker, *describe_kind(kinds[chosen])])
        if enemy:
            yield self._pointed_at(enemy)
        if not self.compact:
            first = offer.index(chosen) // KINDS_IN_A_ROW * KINDS_IN_A_ROW
            row = [
                Choice(kinds[n].name, f"{KIND}{n}", "", self.pictures.of(n), selected=n == chosen)
                for n in offer[first : first + KINDS_IN_A_ROW]
            ]
            yield Panel("", row, "bottom")

    def _pointed_at(self, unit: Unit) -> Panel:
        kind = self.position.kinds[unit.kind]
        facts = Label(f"Size {unit.size} of {unit.max_size}, speed {unit.speed}")
        return Panel(shortened(kind.name), [facts, *_weapon_lines(unit.weapons[:-1])])

    def _selected_panel(self, unit: Unit, brief: bool) -> Panel:
        facts = (
            Label("Size", f"{unit.size} of {unit.max_size}", None, self.pictures.of(unit.kind)),
            Label("Steps left", f"{unit.steps_left} of {unit.speed}"),
        )
        items: list[Item] = [] if brief else [*facts]
        for number, weapon in enumerate(unit.weapons[:-1]):
            action, armed = f"{WEAPON}{number}", number == self.selection.armed
            usable = unit.size >= weapon.min_size
            items.append(Choice(weapon.name, action, self._key_of(action), None, armed, usable))
            if armed or not brief:
                items.append(Label(weapon_summary(weapon), colour=theme.DIM))
            if armed and weapon.description and not (brief or self.compact):
                items.append(Label(weapon.description))
        return Panel(shortened(self.position.kinds[unit.kind].name), items)


def describe_kind(kind: UnitKind) -> Iterator[Label]:
    """The numbers first, since a long description may run off the screen."""
    yield Label(f"Size up to {kind.max_size}, speed {kind.speed}")
    yield from _weapon_lines(kind.weapons)
    if kind.description:
        yield Label(kind.description)


def _weapon_lines(weapons: Sequence[Weapon]) -> Iterator[Label]:
    return (Label(f"{each.name}: {weapon_summary(each)}", colour=theme.DIM) for each in weapons)

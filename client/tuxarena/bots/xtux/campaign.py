"""Where to go next to finish a level of the campaign."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from itertools import chain, combinations, islice
from math import inf
from random import Random
from typing import TypeVar

from tuxarena.formats.xtux.events import Door, Lock, Teleport, Trigger
from tuxarena.views.xtux.board import Event
from tuxarena.views.xtux.entities import Entity
from tuxarena.views.xtux.view import View

MOST_COMBINATIONS = 4096
"""Of one lock's switches. A lock that needs more thought is left to trial and error."""
TRIAL_SECONDS = 20
PLANS_ON_AN_EXIT = 3
"""An exit that has been stood on for this many plans leads to a map that is missing."""

Thing = TypeVar("Thing", Entity, Event)


class CampaignPlanner:
    def __init__(self, maps_played: Container[str], rng: Random) -> None:
        self._maps_played = maps_played
        self._rng = rng
        self._solved_for: object = None
        self._to_flip: list[int] = []
        self._plans_on_exit: Counter[int] = Counter()
        self._trial: Event | None = None
        self._trial_ends = 0

    def next_stop(self, view: View) -> Entity | Event | None:
        """None if there is nothing for it but to explore."""
        return (
            self._objective_target(view)
            or self._way_out(view)
            or nearest_on_foot(view, self._switches_to_flip(view))
            or self._guess(view)
        )

    def _objective_target(self, view: View) -> Entity | None:
        wanted = view.level.objective.class_
        targets = (e for e in view.entities if e.kind.class_ is wanted and not e.is_player)
        return nearest_on_foot(view, (each for each in targets if each.alive)) if wanted else None

    def _way_out(self, view: View) -> Event | None:
        """An exit that leads back is taken only from a level that has no other way on."""
        exits = view.exits.where(lambda exit: self._plans_on_exit[exit.id] < PLANS_ON_AN_EXIT)
        onwards = exits.where(lambda exit: exit.info.map not in self._maps_played)
        if not onwards and view.state.remaining:
            return None
        exit = nearest_on_foot(view, (each for each in onwards or exits if each.may_be_active))
        if exit and view.walking_distance(exit) == 0:
            self._plans_on_exit[exit.id] += 1
        return exit

    def _switches_to_flip(self, view: View) -> list[Event]:
        events = view.board.events
        if events is not self._solved_for:
            self._solved_for = events
            ways_on = chain(view.exits, view.events.named(Door.TYPE, Teleport.TYPE, Trigger.TYPE))
            self._to_flip = [
                switch.id
                for locked in ways_on
                if not locked.may_be_active
                for switch in combination_for(locked, list(view.switches))
            ]
        return [events[id] for id in self._to_flip if events[id].may_be_active]

    def _guess(self, view: View) -> Event | None:
        """Any switch, or a door that somebody may have opened, by turns with exploring."""
        if view.tick >= self._trial_ends:
            self._trial_ends = view.tick + TRIAL_SECONDS * view.board.tick_rate
            switches = view.switches.where(lambda switch: switch.may_be_active)
            locked = (e for e in chain(view.doors, view.exits) if not e.active)
            self._trial = self._rng.choice([None, *filter(view.can_reach, chain(switches, locked))])
        trial = self._trial
        if trial and (view.board.events[trial.id].on != trial.on or not view.can_reach(trial)):
            self._trial = None
        return self._trial


def nearest_on_foot(view: View, things: Iterable[Thing]) -> Thing | None:
    nearest, least = None, inf
    for thing in things:
        if (px := view.walking_distance(thing)) < least:
            nearest, least = thing, px
    return nearest


def combination_for(locked: Event, switches: Sequence[Event]) -> Sequence[Event]:
    """The fewest switches to flip so that their amounts open a lock, or none if none would."""
    if locked.info.key is None:
        return ()
    lock = Lock(locked.info.key, locked.info.key_above)
    own = [switch for switch in switches if switch.info.target == locked.id]
    counter = sum(switch.info.amount or 0 for switch in own if switch.on)
    # One that is on and no longer active has been used up. One that is off may be locked itself.
    free = [switch for switch in own if switch.may_be_active or not switch.on]
    choices = (flips for count in range(1, len(free) + 1) for flips in combinations(free, count))
    for flips in islice(choices, MOST_COMBINATIONS):
        if lock.opens_at(counter + sum((s.info.amount or 0) * (-1 if s.on else 1) for s in flips)):
            return flips
    return ()

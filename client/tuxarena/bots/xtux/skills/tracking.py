"""What is remembered of other players: where they went, and which guns they have."""

from collections import defaultdict

from msgspec.structs import replace

from tuxarena.bots.xtux.skills.firepower import Guns, damage_rate
from tuxarena.protocol.xtux import Effect, EffectType, Looks, WeaponInfo
from tuxarena.views.xtux.entities import Entity
from tuxarena.views.xtux.view import View

ARMING_SECONDS = 3
"""Somebody who has been out of view for so long has probably found a gun."""
TRAIL_SECONDS = 4
"""For so long, somebody who left the view is taken to be where they were."""
FOUND_PX = 100
EFFECT_TICKS = 10
"""An effect stays in the view for a while, so one that follows a sighting is no news."""
EMPTY_RATIO = 2
"""Nobody fires one gun while another that they have would do so many times as well."""


class Tracker:
    def __init__(self) -> None:
        self.likely_gun: WeaponInfo | None = None
        """What a player is taken to have found while out of view."""
        self._guns: defaultdict[int, dict[str, WeaponInfo]] = defaultdict(dict)
        self._seen_at: dict[int, int] = {}
        self._trails: dict[int, Entity] = {}
        self._bodies: dict[int, Entity] = {}
        """Each player as last seen. `_trails` has only those who may still be thereabouts."""
        self._tick = 0

    def watch(self, view: View) -> bool:
        """Whether somebody has turned up whose whereabouts were unknown."""
        self._tick = view.tick
        known = len(self._trails)
        for enemy in view.enemies:
            if enemy.is_player:
                self._note_player(view, enemy)
        for effect in view.state.effects:
            changed_sides = view.team and view.team_of(effect.source) == view.team
            if effect.source in self._bodies and not changed_sides:
                self._note_effect(view, effect)
        return len(self._trails) > known

    def note_death(self, player: int) -> None:
        """The dead come back elsewhere, and without their guns."""
        self._guns.pop(player, None)
        self._trails.pop(player, None)
        self._seen_at[player] = self._tick

    def guns_of(self, enemy: Entity) -> Guns:
        if enemy.id in self._guns:
            return tuple(self._guns[enemy.id].values())
        return (enemy.weapon,) if enemy.weapon else ()

    def last_seen(self, view: View) -> Entity | None:
        """The nearest player who was in view lately, as they were then."""
        since = view.tick - TRAIL_SECONDS * view.board.tick_rate
        self._trails = {
            id: enemy
            for id, enemy in self._trails.items()
            if self._seen_at[id] >= since and view.distance_to(enemy) > FOUND_PX
        }
        return min(self._trails.values(), key=view.distance_to, default=None)

    def _note_player(self, view: View, enemy: Entity) -> None:
        away = view.tick - self._seen_at.get(enemy.id, 0)
        if self.likely_gun and away > ARMING_SECONDS * view.board.tick_rate:
            self._guns[enemy.id][self.likely_gun.name] = self.likely_gun
        self._seen_at[enemy.id] = view.tick
        self._bodies[enemy.id] = self._trails[enemy.id] = enemy
        self._note_gun_in_hand(view, enemy)

    def _note_effect(self, view: View, effect: Effect) -> None:
        """A pickup shows what somebody took, and a ray gives away a shooter who is out of view."""
        id = effect.source
        if effect.type == EffectType.PICKUP:
            item = view.level.kinds[effect.detail].item
            if item and item.weapon in view.board.weapons:
                self._guns[id][item.weapon] = view.board.weapons[item.weapon]
        elif effect.type == EffectType.SHOT and self._seen_at[id] < view.tick - EFFECT_TICKS:
            body, gun = self._bodies[id], view.level.weapons[effect.detail]
            x, y = effect.x - body.kind.width / 2, effect.y - body.kind.height / 2
            self._note_player(
                view, replace(body, x=x, y=y, weapon=gun, looks=0, health=body.kind.health)
            )

    def _note_gun_in_hand(self, view: View, enemy: Entity) -> None:
        if enemy.weapon is None:
            return
        guns, px = self._guns[enemy.id], view.distance_to(enemy)
        guns[enemy.weapon.name] = enemy.weapon
        if enemy.looks & Looks.FIRING and (rate := damage_rate([enemy.weapon], px)):
            for gun in list(guns.values()):
                surely_reaches = px < gun.range or not gun.range
                if surely_reaches and damage_rate([gun], px) > rate * EMPTY_RATIO:
                    del guns[gun.name]

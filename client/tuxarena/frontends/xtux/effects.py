"""What happens in the game, as particles and sounds."""

from collections.abc import Iterable
from math import dist, inf
from random import Random

from tuxarena.formats.xtux.events import Door, Trigger
from tuxarena.formats.xtux.kinds import EntityClass, ItemAction
from tuxarena.formats.xtux.maps import Arena
from tuxarena.formats.xtux.weapons import Weapon, WeaponClass
from tuxarena.frontends.xtux import particles
from tuxarena.frontends.xtux.particles import Particles, numbered_colour, spray
from tuxarena.protocol.messages import LAST_PLAYER_ID
from tuxarena.protocol.xtux import Effect, EffectType, Looks
from tuxarena.scene import Colour, Point, Sound, SoundName
from tuxarena.views.xtux.entities import Entity
from tuxarena.views.xtux.view import View

EARSHOT_PX = 900
SOUND_REST_SECONDS = 0.09
"""A sound does not start again sooner, so that a beam or a volley is no louder than one shot."""
SHORTEST_DRIP_MS = 30
WOUNDED = int(Looks.WOUNDED)
WOUND_DRIP_MS = 300
BEAM_COLOUR = (130, 215, 255)
PLAYER_COLOURS = (13, 8, 17, 10, 15, 19, 16, 5)
SHARED_COLOUR = 6


def colours_of(player: int) -> list[Colour]:
    own = PLAYER_COLOURS[(player - 1) % len(PLAYER_COLOURS)]
    return [numbered_colour(own), numbered_colour(SHARED_COLOUR)]


class EffectPlayer:
    def __init__(self, arena: Arena) -> None:
        self.particles = Particles()
        self.drips = Particles()
        """Kept apart, to be drawn beneath the bodies that leave them."""
        self._arena = arena
        self._kinds = dict(enumerate(arena.kinds.values()))
        self._weapons = dict(enumerate(arena.weapons.values()))
        self._rng = Random(0)
        self._last_id = 0
        self._before: View | None = None
        self._cues: list[tuple[float, SoundName, Point, float]] = []
        self._sounded_at: dict[SoundName, float] = {}
        self._drips_due: dict[int, float] = {}

    def observe(self, view: View, now: float, delay: float, shown_me: Entity | None) -> None:
        """Others are drawn `delay` seconds late, and a predicted player early, as `shown_me`."""
        for effect in view.state.effects:
            if effect.id <= self._last_id:
                continue
            self._last_id = effect.id
            if shown_me and effect.source == shown_me.id:
                ahead = (shown_me.x - view.me.x, shown_me.y - view.me.y)
                self._show(effect, now, ahead if effect.type != EffectType.PICKUP else (0, 0))
            else:
                self._show(effect, now + delay, (0, 0))
        if self._before:
            self._notice_me(self._before, view, now if shown_me else now + delay)
            self._notice_others(self._before, view, now + delay)
            self._notice_events(self._before, view, now)
        self._before = view
        self._cues = [cue for cue in self._cues if cue[0] > now - 1]

    def drip(self, entities: Iterable[Entity], now: float) -> None:
        """Leave the trails of whatever drips or bleeds."""
        due, self._drips_due = self._drips_due, {}
        for entity in entities:
            kind = self._arena.kinds[entity.kind.name]
            if entity.looks & WOUNDED:
                colours, every_ms = particles.BLOOD, WOUND_DRIP_MS
            elif kind.dripping:
                colours = [numbered_colour(kind.drip1), numbered_colour(kind.drip2)]
                every_ms = max(kind.drip_ms, SHORTEST_DRIP_MS)
            else:
                continue
            self._drips_due[entity.id] = due.get(entity.id, now)
            if self._drips_due[entity.id] <= now:
                self._drips_due[entity.id] = now + every_ms / 1000
                self.drips.add(now, spray(self._rng, entity.centre, colours, 4, 12, 0.8))

    def take_sounds(self, listener: Point, now: float) -> list[Sound]:
        """Those that are due, each as loud as the nearest of its causes."""
        volumes: dict[SoundName, float] = {}
        for begins, name, at, volume in self._cues:
            if begins <= now and now - self._sounded_at.get(name, -inf) >= SOUND_REST_SECONDS:
                heard = volume * max(1 - dist(at, listener) / EARSHOT_PX, 0.1)
                volumes[name] = max(heard, volumes.get(name, 0))
        self._cues = [cue for cue in self._cues if cue[0] > now]
        self._sounded_at |= dict.fromkeys(volumes, now)
        return [Sound(name, volume) for name, volume in volumes.items()]

    def _cue(self, begins: float, name: SoundName, at: Point, volume: float = 1) -> None:
        self._cues.append((begins, name, at, volume))

    def _show(self, effect: Effect, begins: float, shift: Point) -> None:
        rng, add, at = self._rng, self.particles.add, (effect.x + shift[0], effect.y + shift[1])
        match effect.type:
            case EffectType.SHOT | EffectType.LAUNCH if weapon := self._weapons.get(effect.detail):
                self._fire(weapon, effect, at, begins)
            case EffectType.BLAST:
                flames = spray(rng, at, particles.FLAME, 48, effect.detail, 1)
                add(begins, particles.fireball(at, effect.detail), flames)
                self._cue(begins, "explosion", at)
            case EffectType.BLOOD:
                add(begins, spray(rng, at, particles.BLOOD, min(4 + effect.detail // 2, 24), 42, 1))
            case EffectType.SPAWN:
                add(begins, spray(rng, at, particles.MIST, 32, 60, 0.75))
                self._cue(begins, "teleport", at, 1 if effect.source <= LAST_PLAYER_ID else 0.3)
            case EffectType.PICKUP:
                add(begins, spray(rng, at, particles.GLITTER, 12, 36, 0.5))
                item = self._kinds.get(effect.detail)
                is_powerup = item and item.item_action is ItemAction.POWERUP
                self._cue(begins, "powerup" if is_powerup else "pickup", at)
            case EffectType.PUFF:
                add(begins, spray(rng, at, colours_of(effect.source), 8, 16, 1.5))

    def _fire(self, weapon: Weapon, effect: Effect, start: Point, begins: float) -> None:
        name, volume = sound_of(weapon)
        self._cue(begins, name, start, volume)
        if weapon.draw_particles and effect.type == EffectType.SHOT:
            self._trace(weapon, effect, start, begins)
        if weapon.mflash:
            self.particles.add(begins, particles.muzzle_flash(start))

    def _trace(self, weapon: Weapon, effect: Effect, start: Point, begins: float) -> None:
        rng, add, end = self._rng, self.particles.add, (effect.x2, effect.y2)
        if weapon.class_ is WeaponClass.BEAM:
            add(begins, particles.ray(start, end, BEAM_COLOUR, 0.07))
        elif weapon.class_ is WeaponClass.SLUG:
            colours = colours_of(effect.source)
            add(begins, particles.trail(rng, start, end, colours))
            add(begins, particles.ray(start, end, colours[0], 0.18))
        else:
            add(begins, particles.tracer(start, end), spray(rng, end, particles.SHARDS, 4, 16, 0.6))
            self.particles.mark_floor(begins, end)

    def _notice_me(self, before: View, view: View, begins: float) -> None:
        was, me = before.state.me, view.state.me
        if was and me and was.id == me.id and was.alive:
            if not me.alive or me.health < was.health:
                self._cue(begins, "hurt" if me.alive else "death", view.me.centre)
            elif me.weapon != was.weapon:
                self._cue(begins, "click", view.me.centre)

    def _notice_others(self, before: View, view: View, begins: float) -> None:
        present = {entity.id: entity for entity in view.entities}
        for was in before.entities:
            entity = present.get(was.id)
            if was.kind.class_ is EntityClass.PROJECTILE:
                if entity is None:
                    self.particles.add(
                        begins, spray(self._rng, was.centre, particles.MIST, 8, 22, 0.4)
                    )
            elif entity and was.alive and (not entity.alive or entity.health < was.health):
                self._cue(begins, "hit" if entity.alive else "death", entity.centre, 0.7)

    def _notice_events(self, before: View, view: View, begins: float) -> None:
        old, new = before.state, view.state
        if (old.events, old.switched_on) == (new.events, new.switched_on):
            return
        in_view = {id for id, _ in old.events}
        for was, event in zip(before.events, view.events, strict=True):
            if was.id in in_view:
                if event.name == Door.TYPE and event.active != was.active:
                    self._cue(begins, "door", event.centre_nearest(_listener(view)))
                elif event.name == Trigger.TYPE and event.on != was.on and event.info.visible:
                    self._cue(begins, "switch", event.centre_nearest(_listener(view)))


def _listener(view: View) -> Point:
    return view.me.centre if view.state.me else view.state.centre or (0, 0)


def sound_of(weapon: Weapon) -> tuple[SoundName, float]:
    match weapon.class_:
        case WeaponClass.BEAM:
            return "laser", 0.35
        case WeaponClass.SLUG:
            return "laser", 1
        case WeaponClass.PROJECTILE:
            return "rocket" if weapon.explosion else "swing", 0.8
    return ("blast", 1) if weapon.pellets > 1 else ("shot", 0.7)

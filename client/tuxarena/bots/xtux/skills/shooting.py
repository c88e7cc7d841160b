"""Which gun to fire, at an enemy or at what it has launched."""

from math import dist, hypot, inf
from typing import NamedTuple

from tuxarena.bots.xtux.skills import firepower
from tuxarena.bots.xtux.skills.aiming import aim
from tuxarena.bots.xtux.skills.firepower import BODY_RADIUS_PX, is_bomb, is_instant, usable_guns
from tuxarena.bots.xtux.weapons import endangers_ally
from tuxarena.formats.xtux.kinds import PowerUp
from tuxarena.protocol.xtux import EffectType, Looks, WeaponInfo
from tuxarena.views.xtux.entities import Entity, Me
from tuxarena.views.xtux.view import View

BOMB_INTERCEPT_PX = 420
"""A bomb is shot down early, while its blast is nearer to whoever launched it."""
INTERCEPT_PX = 170
"""Any other projectile is shot down only when a sidestep has failed."""
FEEBLE_SHARE = 0.5
"""A gun is left alone if it does less than this share of the best one's damage a second."""
IMPATIENCE = 1.3
"""A wait counts for more than its length, since the target may be gone by the end of it."""
READY_SECONDS = 0.2
"""About as long as it takes to step out of cover."""


class Shot(NamedTuple):
    gun: WeaponInfo
    heading: float


class Gunner:
    """All guns share one reload timer, and a change of gun takes no time.

    So the best opening is the heaviest shot, and the best sequel is a gun that reloads quickly.
    """

    def __init__(self) -> None:
        self._fired_at = -inf
        self._last_effect = -1

    def watch(self, view: View) -> None:
        """Note when I last fired. An effect stays for a few views, so each counts only once."""
        for effect in view.state.effects:
            is_shot = effect.type in (EffectType.SHOT, EffectType.LAUNCH)
            if is_shot and effect.source == view.me.id and effect.id > self._last_effect:
                self._fired_at, self._last_effect = view.tick, effect.id

    def is_ready(self, view: View) -> bool:
        """Whether an instant gun is about to be loaded, or I have none to wait for."""
        waits = (self._wait(view, gun) for gun in usable_guns(view.me) if is_instant(gun))
        return min(waits, default=0) < READY_SECONDS

    def best_shot(self, view: View, me: Me, target: Entity) -> Shot | None:
        """The one that leads to the quickest kill, of those that no wall would stop."""
        px, guns = dist(me.centre, target.centre), usable_guns(me)
        if target.is_player and (target.looks & Looks.FIRING or view.projectiles):
            # Their shots come straight along a bomb's path, and would burst it in my face.
            guns = tuple(gun for gun in guns if not is_bomb(gun))
        health = firepower.toughness(target)
        # A feeble shot would restart the timer, and so keep a better gun from ever firing.
        enough = firepower.damage_rate(guns, px) * FEEBLE_SHARE
        guns = tuple(gun for gun in guns if firepower.damage_rate([gun], px) >= enough)
        to_kill = firepower.seconds_to_kill(guns, px, health)
        seconds = {
            gun: IMPATIENCE * self._wait(view, gun) + rest
            for gun, rest in zip(guns, to_kill, strict=True)
        }
        for gun in sorted(guns, key=lambda gun: (seconds[gun], is_bomb(gun), gun.reload_ms)):
            if seconds[gun] < inf and (heading := aim(view, me, gun, target)) is not None:
                return None if is_instant(gun) and _own_bomb_is_near(view) else Shot(gun, heading)
        return None

    def intercept(self, view: View, me: Me, *, bombs_only: bool) -> Shot | None:
        """A shot at a projectile that would hit me, with the gun that is soonest loaded again."""
        for incoming in view.projectiles.by_distance():
            px = dist(me.centre, incoming.centre)
            if incoming.weapon and is_bomb(incoming.weapon):
                is_threat = px < BOMB_INTERCEPT_PX and _miss_px(incoming, me) < px
            else:
                near = px < INTERCEPT_PX and not bombs_only
                is_threat = near and _miss_px(incoming, me) < BODY_RADIUS_PX
            if not is_threat:
                continue
            arrives_in = (px - BODY_RADIUS_PX) / max(incoming.kind.speed, 1)
            for gun in sorted(usable_guns(me), key=firepower.reload_seconds):
                will_do = firepower.shot_damage(gun, px) and self._wait(view, gun) < arrives_in
                if will_do and not is_bomb(gun):
                    heading = aim(view, me, gun, incoming)
                    if heading is not None and not endangers_ally(view, incoming, heading):
                        return Shot(gun, heading)
        return None

    def _wait(self, view: View, gun: WeaponInfo) -> float:
        """The seconds until a gun could fire."""
        haste = 2 if PowerUp.DOUBLE_FIRE_RATE in view.me.powerups else 1
        since = (view.tick - self._fired_at) / view.board.tick_rate
        return max(firepower.reload_seconds(gun) / haste - since, 0)


def _own_bomb_is_near(view: View) -> bool:
    """My own rays would set it off."""
    return any(
        shot.owner == view.me.id
        and shot.weapon
        and is_bomb(shot.weapon)
        and view.distance_to(shot) < shot.weapon.explosion + 2 * BODY_RADIUS_PX
        for shot in view.entities
    )


def _miss_px(shot: Entity, me: Me) -> float:
    """How near a projectile's course passes, or infinity if it is flying away."""
    dx, dy = me.centre[0] - shot.centre[0], me.centre[1] - shot.centre[1]
    if dx * shot.vx + dy * shot.vy <= 0:
        return inf
    return abs(dx * shot.vy - dy * shot.vx) / hypot(shot.vx, shot.vy)

"""How a mouse runs, jumps and swims. Speeds are in m/s, which is also pixels a step."""

from dataclasses import dataclass

STEPS_PER_SECOND = 30
PX_PER_METRE = 30

MOUSE_RADIUS_PX = 15
MOUSE_FRICTION = 0.2
MOUSE_RESTITUTION = 0.2
MASS_BY_CHEESES = (20, 70, 140, 300)
PICKUP_PX = 20
DEADLY_IMPACT_SPEED = 7.5

TOP_SPEED = 3.45
JUMP_SPEED = 5
BRAKING_STEPS = 5
BRAKING = 0.8
JUMP_DELAY_STEPS = 2
CARRIER_JUMP_DELAY_STEPS = 3
GRIP_THAT_BREAKS_A_FALL = 0.17
"""The share of gravity that must be held. Leaning on wood gives 0.37, or half that with cheese."""

SPLASH = 0.2
LIFT_GROWTH = 0.1
FLOATING_LIFT = 0.5
CARRIER_LIFT = 0.25
WEB_LIFT = 0.3


@dataclass(slots=True)
class Stride:
    """What a mouse's legs remember from one step to the next."""

    steps_to_jump: int | None = None
    """None until something breaks its fall."""
    jumping: bool = False
    braking_steps: int = 0

    @property
    def can_jump(self) -> bool:
        return self.steps_to_jump == 0

    def run(self, vx: float, direction: int, carrying: bool) -> float:
        """The speed across after one step with that key held, or none."""
        if not direction:
            if self.braking_steps:
                self.braking_steps -= 1
                return vx * BRAKING
            return vx
        self.braking_steps = BRAKING_STEPS
        forward = vx * direction
        if forward >= TOP_SPEED:
            return vx
        gain = (0.5 if self.jumping else 1) * (0.5 if carrying else 1)
        return min(forward + gain, TOP_SPEED) * direction

    def jump(self, vy: float) -> float:
        """The downward speed after trying to jump."""
        if self.steps_to_jump != 0:
            return vy
        self.steps_to_jump, self.jumping = None, True
        return -JUMP_SPEED

    def settle(self, vy: float, gain: float, pull: float, touching: bool, carrying: bool) -> None:
        """End a step that added `gain` to the downward speed, where gravity alone adds `pull`."""
        if self.steps_to_jump:
            self.steps_to_jump -= 1
        elif self.steps_to_jump is None and touching:
            # On the way up, only a slope or a lift that bears the whole weight is a footing.
            held = GRIP_THAT_BREAKS_A_FALL if vy >= 0 else 0.9
            if gain <= abs(pull) * (1 - held):
                self.jumping = False
                self.steps_to_jump = CARRIER_JUMP_DELAY_STEPS if carrying else JUMP_DELAY_STEPS


def buoyed(vy: float, steps_in_water: int, carrying: bool) -> float:
    """The downward speed after one more step in water, counted from 1."""
    if steps_in_water == 1:
        vy *= SPLASH
    return vy - min(LIFT_GROWTH * steps_in_water, CARRIER_LIFT if carrying else FLOATING_LIFT)


def speed_kept(damping: float) -> float:
    """The share of its speed that a body keeps over a step."""
    return max(0, 1 - damping / STEPS_PER_SECOND)


def speed_kept_in_web(steps_in_web: int) -> float:
    return speed_kept(min(9.5 + steps_in_web / 2, 28))

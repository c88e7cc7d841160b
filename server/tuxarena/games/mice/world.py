"""A map in motion: its grounds and joints, and whatever has been put among them."""

import math
from itertools import count

from tuxarena.errors import TuxarenaError
from tuxarena.formats.mice.model import Ground, GroundType, Joint, JointKind, MiceMap, Point
from tuxarena.games.mice import links
from tuxarena.games.mice.engine import Body, Design, Impacts, Space
from tuxarena.games.mice.links import End, Pulley
from tuxarena.games.mice.places import Areas
from tuxarena.games.mice.things import Drift, Thing
from tuxarena.protocol.mice import FIRST_GROUND_ID, GROUND
from tuxarena.rules.mice.limits import overload, pull_of, size_of
from tuxarena.rules.mice.objects import Part
from tuxarena.rules.mice.stride import STEPS_PER_SECOND, speed_kept

GROUND_DENSITY = 30
MAX_CONTACTS = 10_000
FORGOTTEN_BEYOND_PX = 10_000
"""Maps hide machinery off the screen, so a thing must go far before it is surely lost."""


class World:
    def __init__(self, map: MiceMap) -> None:
        if reason := overload(map):
            raise TuxarenaError(reason)
        self.map = map
        self.width, self.height = size_of(map.settings)
        self.wind, self.gravity = pull_of(map.settings)
        self.space = Space(self.wind, self.gravity)
        self.steps = 0
        self.things: dict[int, Thing] = {}
        self.drifts: dict[int, Drift] = {}
        """One for each body that moves, mice included."""
        self.acids: set[int] = set()
        self.new_ids = count(FIRST_GROUND_ID + len(map.grounds))
        self._areas = Areas(map.grounds)
        self._pulleys: list[Pulley] = []
        bodies = [self._lay(id, ground) for id, ground in enumerate(map.grounds, FIRST_GROUND_ID)]
        for joint, one, other in map.working_joints:
            self._join(joint, bodies[one], bodies[other])

    def step(self, mice: int) -> Impacts:
        """Advance 1/30 s. Raises CrowdedError."""
        self.steps += 1
        for drift in self.drifts.values():
            drift.apply(self._areas)
        for pulley in self._pulleys:
            pulley.pull()
        # Mice that bump each other all start in one heap, which soon comes apart.
        heap = mice * mice // 2 if self.map.settings.collisions else 0
        impacts = self.space.step(MAX_CONTACTS + heap)
        for thing in [thing for thing in self.things.values() if self._is_over(thing)]:
            self.remove(thing)
        return impacts

    def remove(self, thing: Thing) -> None:
        del self.things[thing.id]
        if thing.body:
            self.remove_body(thing.body)
        if thing.kind == GROUND:
            self._areas.remove(thing.id - FIRST_GROUND_ID)

    def remove_body(self, body: Body) -> None:
        self.space.remove(body)
        self.drifts.pop(body.id, None)

    def _is_over(self, thing: Thing) -> bool:
        body, far = thing.place.body, FORGOTTEN_BEYOND_PX
        return (
            not body.exists
            or (thing.last_step is not None and self.steps >= thing.last_step)
            or not (-far < body.x < self.width + far and -far < body.y < self.height + far)
        )

    def _lay(self, id: int, ground: Ground) -> Body:
        part = Part(ground.width, ground.height, ground.friction, ground.restitution, ground.round)
        needs_shape = ground.dynamic or ground.stops_mice or ground.stops_objects
        design = Design(
            (part,) if needs_shape else (),
            dynamic=ground.dynamic,
            density=GROUND_DENSITY,
            mass=ground.mass if ground.dynamic and ground.mass else None,
            inertia=ground.mass / 10 or None,
            fixed_rotation=ground.fixed_rotation,
            stops_mice=ground.stops_mice,
            stops_objects=ground.stops_objects,
        )
        body = self.space.add(id, design, Point(ground.x, ground.y), ground.angle)
        if ground.type is GroundType.ACID:
            self.acids.add(id)
        if ground.dynamic:
            kept = speed_kept(ground.linear_damping), speed_kept(ground.angular_damping)
            self.drifts[id] = Drift(body, ground.gravity_scale, *kept)
        if ground.live:
            reach = math.hypot(ground.width, ground.height) / 2
            thing = self.things[id] = Thing(id, GROUND, End(body), reach)
            if ground.vanishes_after_ms is not None:
                thing.last_step = ground.vanishes_after_ms * STEPS_PER_SECOND / 1000
        return body

    def _join(self, joint: Joint, one: Body, other: Body) -> None:
        p1, p2, p3, p4 = joint.points
        centres = Point(one.x, one.y), Point(other.x, other.y)
        start, end = p1 or centres[0], p2 or centres[1]
        ends = End.at(one, start), End.at(other, end)
        match joint.kind:
            case JointKind.ROD:
                links.rod(self.space, *ends, math.dist(start, end), joint.hertz, joint.damping)
            case JointKind.PIVOT:
                links.pivot(self.space, one, other, p1 or centres[1], joint.limits, joint.motor)
            case JointKind.SLIDER:
                at, limits = p1 or centres[1], joint.limits
                links.slider(
                    self.space, one, other, at, joint.axis, limits, joint.motor, joint.angle
                )
            case JointKind.PULLEY:
                self._pulleys.append(Pulley(ends, (p3 or start, p4 or end), joint.ratio))

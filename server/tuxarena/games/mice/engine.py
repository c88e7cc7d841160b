"""Box2D, made safe. Only this module and `links` touch it.

The engine crashes the process past its limit on worlds and on any use of a destroyed body. So this
module counts the worlds and keeps every handle: a Body that has been removed ignores what it is
told. Lengths are pixels, angles are clockwise degrees, and speeds are m/s or rad/s.
"""

import math
import weakref
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import pyb2d3 as box2d

from tuxarena.arithmetic import clamp
from tuxarena.errors import TuxarenaError
from tuxarena.formats.mice.model import Point
from tuxarena.rules.mice.objects import Part, offset_of, placed
from tuxarena.rules.mice.stride import DEADLY_IMPACT_SPEED, PX_PER_METRE, STEPS_PER_SECOND

MAX_WORLDS = 128
SUBSTEPS = 4
FASTEST = 200
SLOWEST = 0.01
LIGHTEST = 0.001
HEAVIEST = 1e9
ROUGHEST = 1e6
BOUNCIEST = 1000
STRONGEST_GRAVITY_SCALE = 1000
WILDEST = 1e6
"""No place in metres and no speed comes near this, unless the solver has blown up."""
UNDER_PX = 1
NEIGHBOURS_PER_CONTACT = 3
RECOUNT_PX = 3

MICE, SOLIDS, PROBES = 1, 2, 4
"""Collision layers. Every shape meets PROBES, so that `under` finds those that stop nothing."""

_live_worlds: set[int] = set()


@dataclass(frozen=True, slots=True)
class Design:
    """All that a body is made from, but for its place."""

    parts: Sequence[Part]
    dynamic: bool = True
    density: float = 1
    mass: float | None = None
    """Replaces the density."""
    inertia: float | None = None
    fixed_rotation: bool = False
    is_mouse: bool = False
    stops_mice: bool = True
    stops_objects: bool = True


class Body:
    """Its fields are those of the last step, and can be read even after it has been removed."""

    def __init__(self, id: int, design: Design, at: Point, angle: float, handle: Any) -> None:
        self.id = id
        self.design = design
        self.x, self.y = at
        self.angle = angle
        self.vx = self.vy = 0.0
        self.gravity_scale = 1.0
        self.touching = 0
        self.handle = handle
        """For this module and `links` alone. None once the body is gone."""

    @property
    def exists(self) -> bool:
        return self.handle is not None

    def point(self, offset: Point) -> Point:
        return placed(offset, self.x, self.y, self.angle)

    def offset(self, point: Point) -> Point:
        return offset_of(point, self.x, self.y, self.angle)

    def set_velocity(self, vx: float, vy: float) -> None:
        if self.handle is not None and (vx != self.vx or vy != self.vy):
            self.vx, self.vy = vx, vy
            self.handle.linear_velocity = box2d.Vec2(vx, vy)

    def slow_turning(self, share_kept: float) -> None:
        if self.handle is not None and self.handle.awake:
            self.handle.angular_velocity *= share_kept

    def set_gravity_scale(self, scale: float) -> None:
        if self.handle is not None and scale != self.gravity_scale:
            self.gravity_scale, most = scale, STRONGEST_GRAVITY_SCALE
            self.handle.gravity_scale = clamp(scale, -most, most)

    def set_mass(self, mass: float) -> None:
        if self.handle is not None:
            data = self.handle.mass_data
            data.mass = clamp(mass, LIGHTEST, HEAVIEST)
            self.handle.mass_data = data

    def move_to(self, at: Point) -> None:
        if self.handle is not None:
            self.x, self.y = at
            self.handle.set_transform(metres(at), self.handle.rotation)
            self.handle.awake = True


class Impacts(NamedTuple):
    """The pairs of bodies that began to touch in a step, and those that met at a deadly speed."""

    touches: list[tuple[Body, Body]]
    crashes: list[tuple[Body, Body]]


class CrowdedError(Exception):
    """So much lies together that further steps would hold up the server."""


def metres(point: tuple[float, float]) -> tuple[float, float]:
    return point[0] / PX_PER_METRE, point[1] / PX_PER_METRE


def live_worlds() -> int:
    return len(_live_worlds)


def _free(world: Any, bodies: dict[int, Body]) -> None:
    for body in bodies.values():
        body.handle = None
    _live_worlds.discard(id(world))
    world.destroy()


class Space:
    """One of the engine's worlds. It is freed by `close`, or else when it is forgotten."""

    def __init__(self, wind: float, gravity: float) -> None:
        if live_worlds() >= MAX_WORLDS:
            raise TuxarenaError(
                f"this process already runs {MAX_WORLDS} mice rooms, the physics engine's limit; "
                "close one, or start another server"
            )
        definition = box2d.world_def(
            gravity=(wind, gravity),
            maximum_linear_speed=FASTEST,
            hit_event_threshold=DEADLY_IMPACT_SPEED,
        )
        self.handle = box2d.WorldView(box2d.create_world_id(definition))
        _live_worlds.add(id(self.handle))
        self._bodies: dict[int, Body] = {}
        self._free = weakref.finalize(self, _free, self.handle, self._bodies)
        self._moving: dict[int, Body] = {}
        self._neighbours: dict[int, tuple[int, tuple[float, float]]] = {}
        self._contacts = 0
        self.frame = self.add(0, Design((), dynamic=False), Point(0, 0))
        """A body that never moves, to which others can be pinned."""

    @property
    def is_open(self) -> bool:
        return self._free.alive

    def close(self) -> None:
        self._free()

    def add(self, id: int, design: Design, at: Point, angle: float = 0) -> Body:
        """Make a body, under an id that no other has."""
        body = Body(id, design, at, angle % 360, None)
        if not self.is_open:
            return body
        body.handle = self.handle.create_body(
            type=box2d.BodyType.DYNAMIC if design.dynamic else box2d.BodyType.STATIC,
            position=metres(at),
            rotation=math.radians(body.angle),
            fixed_rotation=design.fixed_rotation,
            enable_sleep=not design.is_mouse,
            sleep_threshold=SLOWEST,
        )
        _give_shapes(body)
        self._bodies[id] = body
        if design.dynamic:
            self._moving[id] = body
        return body

    def remove(self, body: Body) -> None:
        """Take a body away, with every joint that it has."""
        if body.handle is not None:
            body.handle.destroy()
            body.handle = None
            del self._bodies[body.id]
            self._moving.pop(body.id, None)
            self._neighbours.pop(body.id, None)

    def under(self, point: Point) -> list[Body]:
        """The bodies that lie under a point, in order of id."""
        if not self.is_open:
            return []
        at, reach = metres(point), UNDER_PX / PX_PER_METRE
        probes = [(at[0] + dx, at[1] + dy) for dx in (-reach, reach) for dy in (-reach, reach)]
        found: set[int] = set()

        def test(shape: Any) -> None:
            if any(map(shape.test_point, probes)):
                found.add(shape.user_data)

        self.handle.overlap_aabb(
            box2d.aabb_arround_point(at, reach),
            test,
            box2d.query_filter(category_bits=PROBES, mask_bits=MICE | SOLIDS),
        )
        return [self._bodies[id] for id in sorted(found)]

    def step(self, most_contacts: int) -> Impacts:
        """Advance one step, and remove any body that has blown up. Raises CrowdedError."""
        if not self.is_open:
            return Impacts([], [])
        self._survey(NEIGHBOURS_PER_CONTACT * most_contacts)
        self.handle.step(1 / STEPS_PER_SECOND, SUBSTEPS)
        impacts = self._impacts(most_contacts)
        for body in [body for body in self._moving.values() if not _caught_up(body)]:
            self.remove(body)
        return impacts

    def _survey(self, most_neighbours: int) -> None:
        """Count what lies in the path of each body that is new, has moved or has waited longest.

        The engine works on every pair whose bounding boxes overlap, even if they never touch, and
        a step cannot be interrupted. So a crowd has to be seen before the step that meets it.
        """
        if len(self._moving) * len(self._bodies) <= most_neighbours:
            return
        counts = self._neighbours
        if counts:
            del counts[next(iter(counts))]
        for id, (_, counted_at) in list(counts.items()):
            if math.dist(counted_at, _heading_for(self._moving[id])) > RECOUNT_PX:
                del counts[id]
        total = sum(count for count, _ in counts.values())
        for id in sorted(self._moving.keys() - counts.keys()):
            body, near = self._moving[id], list[Any]()
            layers = box2d.query_filter(**_layers(body.design))
            self.handle.overlap_aabb(_path_of(body), near.append, layers)
            counts[id] = len(near), _heading_for(body)
            total += len(near)
            if total > most_neighbours:
                raise CrowdedError

    def _impacts(self, most_contacts: int) -> Impacts:
        events, bodies = self.handle.get_contact_events(), self._bodies
        self._contacts += events.begin_count - events.end_count
        if self._contacts > most_contacts:
            raise CrowdedError

        def pairs(listed: Any) -> list[tuple[Body, Body]]:
            return [(bodies[e.shape_a.user_data], bodies[e.shape_b.user_data]) for e in listed]

        touches = pairs(events.begin_events()) if events.begin_count else []
        for one, other in touches:
            one.touching += 1
            other.touching += 1
        for event in events.end_events() if events.end_count else ():
            for shape in (event.shape_a, event.shape_b):
                # The shape of a body that has been removed comes as None.
                if shape is not None:
                    bodies[shape.user_data].touching -= 1
        return Impacts(touches, pairs(events.hit_events()) if events.hit_count else [])


def _heading_for(body: Body) -> tuple[float, float]:
    """Where it will be after a step, if nothing stops it."""
    px = PX_PER_METRE / STEPS_PER_SECOND
    return body.x + body.vx * px, body.y + body.vy * px


def _path_of(body: Body) -> Any:
    """The box that it sweeps on the way there."""
    box = body.handle.compute_aabb()
    low, high = box.lower_bound, box.upper_bound
    dx, dy = body.vx / STEPS_PER_SECOND, body.vy / STEPS_PER_SECOND
    box.lower_bound = box2d.Vec2(low.x + min(dx, 0), low.y + min(dy, 0))
    box.upper_bound = box2d.Vec2(high.x + max(dx, 0), high.y + max(dy, 0))
    return box


def _caught_up(body: Body) -> bool:
    """Copy a body's state out of the engine, unless it is NaN or has blown up."""
    handle = body.handle
    if not handle.awake:
        body.vx = body.vy = 0.0
        return True
    position, velocity = handle.position, handle.linear_velocity
    x, y, vx, vy, angle = position.x, position.y, velocity.x, velocity.y, handle.angle
    if not math.hypot(x, y, vx, vy, angle) < WILDEST:
        return False
    body.x, body.y, body.vx, body.vy = x * PX_PER_METRE, y * PX_PER_METRE, vx, vy
    body.angle = math.degrees(angle)
    return True


def _layers(design: Design) -> dict[str, int]:
    return {
        "category_bits": MICE if design.is_mouse else SOLIDS,
        "mask_bits": MICE * design.stops_mice | SOLIDS * design.stops_objects | PROBES,
    }


def _give_shapes(body: Body) -> None:
    design = body.design
    density = design.density
    if design.mass is not None:
        area = sum(part.square_metres for part in design.parts)
        density = clamp(design.mass, LIGHTEST, HEAVIEST) / area
    layers = box2d.make_filter(**_layers(design))
    for part in design.parts:
        definition = box2d.shape_def(
            density=density,
            filter=layers,
            user_data=body.id,
            material=box2d.surface_material(
                friction=clamp(part.friction, 0, ROUGHEST),
                restitution=clamp(part.restitution, 0, BOUNCIEST),
            ),
            enable_contact_events=True,
            enable_hit_events=design.is_mouse,
            invoke_contact_creation=design.dynamic,
        )
        body.handle.create_shape(definition, _outline(part))
    if design.inertia is not None and design.dynamic and not design.fixed_rotation:
        data = body.handle.mass_data
        data.rotational_inertia = clamp(design.inertia, LIGHTEST, HEAVIEST)
        body.handle.mass_data = data


def _outline(part: Part) -> Any:
    half_width, half_height = metres((part.width / 2, part.height / 2))
    if part.round:
        return box2d.circle(metres((part.x, part.y)), half_width)
    if part.top_width is None:
        centre = metres((part.x, part.y))
        return box2d.box(half_width, half_height, centre, math.radians(part.angle))
    return box2d.polygon([metres(corner) for corner in part.corners])

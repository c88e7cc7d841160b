"""Putting objects and anchors into a world, and what each does once it is there."""

import math
from collections.abc import Container, Iterable, Sequence

from tuxarena.formats.mice.model import PlacedObject, Point
from tuxarena.games.mice import links
from tuxarena.games.mice.engine import Body, Design
from tuxarena.games.mice.links import End
from tuxarena.games.mice.things import Drift, Thing
from tuxarena.games.mice.world import World
from tuxarena.protocol.mice import Summon
from tuxarena.rules.mice.objects import (
    ANCHORS,
    BALLOONS,
    BUILDS,
    FAKE_BALLOONS,
    MAX_MOTORS,
    MOTOR_DIRECTIONS,
    PORTALS,
    RED_ANCHORS,
    RUNES,
    Code,
    may_be_placed,
    placed,
)
from tuxarena.rules.mice.stride import MOUSE_RADIUS_PX, STEPS_PER_SECOND

CANNONBALL_SPEED = 20
RUNE_SPEED = 6
BALLOON_SPEED = 0.8
BALLOON_SWAY_KEPT = 0.95
MOUSE_STRING_PX = 40
OBJECT_STRING_PX = 80
MICE_THAT_POP_A_BALLOON = 3
STANDING_ON_BALLOON_PX = 2 * MOUSE_RADIUS_PX + 3
BLAST_PX = 200
SPIRIT_SPEED = 10
BOMB_SPEED = 20
MAX_BLASTS_IN_A_STEP = 24
FUSE_STEPS = 3 * STEPS_PER_SECOND
FLASH_STEPS = 10
ARROW_STEPS = 4 * STEPS_PER_SECOND
PORTAL_REACH_PX = 10 + MOUSE_RADIUS_PX
MOTOR_SPEED = 0.4
MOTOR_TORQUE = 1e6
YELLOW_PLAY_RADIANS = 0.1


class Objects:
    """The shaman objects of one world, both the map's own and the summoned."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._active: list[Thing] = []
        self._only_one: dict[int, Thing] = {}
        self._motors = 0
        self._balloons_hold_mice = True
        self._place_those_of_the_map()

    def summon(self, order: Summon) -> None:
        at = Point(order.x, order.y)
        thing = self._make(
            next(self._world.new_ids), order.code, at, order.angle, bool(order.ghost)
        )
        if order.code == Code.ARROW:
            thing.last_step = self._world.steps + ARROW_STEPS
        if order.code in (Code.ARROW, *PORTALS):
            self._replace_the_last(thing)
        if order.anchor is not None and thing.body:
            point = thing.body.point(BUILDS[order.code].end(order.anchor_end))
            anchor = PlacedObject(0, order.anchor, *point, 0, False, None, None)
            self._anchor(next(self._world.new_ids), anchor, shown=True, on=thing.body)

    def untie(self, mice: Container[int]) -> None:
        """Snap the string of every balloon that holds one of those mice."""
        for thing in self._active:
            if thing.tied_to in mice and thing.link:
                thing.link.cut()

    def act(self, mice: Sequence[Body]) -> None:
        """Before a step, drive balloons and runes, set off blasts and work the portals."""
        things = self._world.things
        self._active = [thing for thing in self._active if thing.id in things]
        blasts = 0
        for thing in list(self._active):
            body = thing.place.body
            if thing.kind in BALLOONS:
                self._float(thing, body, mice)
            elif thing.kind in RUNES:
                body.set_velocity(*placed((RUNE_SPEED, 0), 0, 0, body.angle))
            elif thing.kind == Code.SPIRIT or thing.last_step == self._world.steps + 1:
                blasts += 1
                self._set_off(thing, waits=blasts > MAX_BLASTS_IN_A_STEP)
        if self._only_one.keys() >= {*PORTALS}:
            self._teleport(*(self._only_one[code].place.point for code in PORTALS))

    def _place_those_of_the_map(self) -> None:
        world, settings = self._world, self._world.map.settings
        usable = (each for each in world.map.objects if may_be_placed(each.code, settings))
        numbered = [(next(world.new_ids), each) for each in usable]
        for id, each in numbered:
            if each.code not in ANCHORS:
                self._make(id, each.code, Point(each.x, each.y), each.angle, each.ghost)
        for id, each in numbered:
            if each.code in ANCHORS:
                self._anchor(id, each, shown=not settings.hides_anchors)

    def _make(self, id: int, code: int, at: Point, angle: float, ghost: bool) -> Thing:
        world, build = self._world, BUILDS[code]
        if build.parts:
            place = End(self._body(id, code, at, angle, ghost))
            thing = Thing(id, code, place, math.hypot(build.width, build.height) / 2, ghost=ghost)
        else:
            thing = Thing(id, code, End(world.space.frame, at), turn=angle % 360)
        world.things[id] = thing
        if code in (Code.BOMB, Code.SPIRIT):
            thing.last_step = world.steps + (FUSE_STEPS if code == Code.BOMB else FLASH_STEPS)
        if code in (*BALLOONS, *RUNES, Code.BOMB, Code.SPIRIT):
            self._active.append(thing)
        if code in BALLOONS:
            self._tie(thing, thing.place.body)
        return thing

    def _body(self, id: int, code: int, at: Point, angle: float, ghost: bool) -> Body:
        world, settings, build = self._world, self._world.map.settings, BUILDS[code]
        design = Design(
            build.parts,
            density=build.density,
            mass=None if code in RUNES else settings.object_mass,
            fixed_rotation=code in (*BALLOONS, Code.STEADY_RUNE),
            stops_mice=not ghost,
        )
        body = world.space.add(id, design, at, angle)
        world.drifts[id] = Drift(
            body,
            gravity_scale=0 if code in (*BALLOONS, *RUNES) else 1,
            floats=code not in (Code.ANVIL, Code.CANNONBALL),
        )
        if code == Code.CANNONBALL:
            vx, vy = placed((0, -CANNONBALL_SPEED), 0, 0, angle)
            body.set_velocity(vx, vy if settings.cannons_fire_upward else max(vy, 0))
        elif code == Code.CLOUD:
            links.slider(world.space, world.space.frame, body, at, placed((1, 0), 0, 0, angle))
        return body

    def _replace_the_last(self, thing: Thing) -> None:
        last = self._only_one.get(thing.kind)
        if last is not None and last.id in self._world.things:
            self._world.remove(last)
        self._only_one[thing.kind] = thing

    def _tie(self, thing: Thing, balloon: Body) -> None:
        """Tie a new balloon to the mouse, or else the moving body, on which it appears."""
        if thing.kind in FAKE_BALLOONS:
            self._balloons_hold_mice = False
        at = Point(balloon.x, balloon.y)
        loads = [
            body
            for body in self._world.space.under(at)
            if body is not balloon
            and body.design.dynamic
            and (self._balloons_hold_mice or not body.design.is_mouse)
        ]
        if loads:
            load = max(loads, key=lambda body: (body.design.is_mouse, body.id))
            if load.design.is_mouse:
                end, length = End(load), MOUSE_STRING_PX
            else:
                end, length = End.at(load, at), OBJECT_STRING_PX
            thing.link = links.string(self._world.space, End(balloon), end, length)
            thing.tied_to = load.id

    def _float(self, thing: Thing, balloon: Body, mice: Iterable[Body]) -> None:
        balloon.set_velocity(balloon.vx * BALLOON_SWAY_KEPT, -BALLOON_SPEED)
        if thing.link and not thing.link.holds:
            thing.link, thing.tied_to = None, 0
        riders = (_stands_on(mouse, balloon) for mouse in mice)
        if balloon.touching >= MICE_THAT_POP_A_BALLOON and sum(riders) >= MICE_THAT_POP_A_BALLOON:
            self._world.remove(thing)

    def _set_off(self, thing: Thing, waits: bool) -> None:
        if waits:
            assert thing.last_step is not None
            thing.last_step += 1
        elif thing.kind == Code.SPIRIT:
            self._blast(thing.place.point, SPIRIT_SPEED)
            self._active.remove(thing)
        else:
            self._blast(thing.place.point, BOMB_SPEED)

    def _blast(self, at: Point, speed: float) -> None:
        for drift in self._world.drifts.values():
            body = drift.body
            distance = math.dist(at, (body.x, body.y))
            if 0 < distance < BLAST_PX:
                share = speed * (1 - distance / BLAST_PX) / distance
                body.set_velocity((body.x - at.x) * share, (body.y - at.y) * share)

    def _teleport(self, blue: Point, orange: Point) -> None:
        for id, drift in self._world.drifts.items():
            body = drift.body
            exits = [
                there
                for here, there in ((blue, orange), (orange, blue))
                if max(abs(body.x - here.x), abs(body.y - here.y)) <= PORTAL_REACH_PX
            ]
            if exits and not drift.in_portal and (body.design.is_mouse or self._is_object(id)):
                body.move_to(exits[0])
            drift.in_portal = bool(exits)

    def _is_object(self, id: int) -> bool:
        return self._world.things[id].kind in BUILDS

    def _anchor(self, id: int, anchor: PlacedObject, shown: bool, on: Body | None = None) -> None:
        """Join the bodies under an anchor, the latest to be placed before it first."""
        space, at = self._world.space, Point(anchor.x, anchor.y)
        under = [body for body in space.under(at) if not body.design.is_mouse]
        under.sort(key=lambda body: (not body.design.dynamic, body.id > id, -body.id))
        held = on or (under[0] if under else None)
        others = (
            [space.frame] if anchor.code in RED_ANCHORS else [b for b in under if b is not held]
        )
        if held is None or not held.design.dynamic or not others:
            return
        rigid = anchor.code == Code.YELLOW_ANCHOR
        limits = (-YELLOW_PLAY_RADIANS, YELLOW_PLAY_RADIANS) if rigid else (None, None)
        links.pivot(space, others[0], held, at, limits, self._motor(anchor))
        if shown:
            self._world.things[id] = Thing(id, anchor.code, End.at(held, at))

    def _motor(self, anchor: PlacedObject) -> links.Motor | None:
        if anchor.code not in MOTOR_DIRECTIONS or self._motors == MAX_MOTORS:
            return None
        self._motors += 1
        torque = MOTOR_TORQUE if anchor.motor_power is None else anchor.motor_power
        speed = MOTOR_SPEED if anchor.motor_speed is None else anchor.motor_speed
        return torque, speed * MOTOR_DIRECTIONS[anchor.code]


def _stands_on(mouse: Body, balloon: Body) -> bool:
    dx, dy = mouse.x - balloon.x, mouse.y - balloon.y
    return dy < 0 and math.hypot(dx, dy) <= STANDING_ON_BALLOON_PX

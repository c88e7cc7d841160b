"""What players are told of a world: its plan once, and its entities every tick."""

import math
from collections.abc import Iterator, Mapping

from msgspec import Struct

from tuxarena.games.interface import Sight
from tuxarena.games.mice.mouse import Mouse
from tuxarena.games.mice.race import Race
from tuxarena.games.mice.summoning import Summoning
from tuxarena.games.mice.world import World
from tuxarena.protocol.codec import encode
from tuxarena.protocol.mice import FIRST_GROUND_ID, MOUSE, GroundPlan, Look, Me, ObjectKind, Summon
from tuxarena.rules.mice.objects import BUILDS, Build, Code, tools_of
from tuxarena.rules.mice.stride import MOUSE_RADIUS_PX

SUMMON_ID = 2**20
"""The id of an object while it is being summoned, above that of any thing."""
FACING_LEFT, RUNNING, AIRBORNE, CHEESE, SHAMAN, SUMMONING, GHOST = map(int, Look)
"""As plain numbers, which combine twenty times as fast."""


class Row(Struct, gc=False):
    """An entity, and how far it extends from its centre."""

    x: float
    y: float
    reach_px: float
    encoded: bytes


def describe(world: World) -> Mapping[str, object]:
    """The fields of `level`."""
    map = world.map
    builds = ((code, BUILDS.get(code, Build())) for code in Code)
    return {
        "width": world.width,
        "height": world.height,
        "wind": world.wind,
        "gravity": world.gravity,
        "grounds": [
            GroundPlan(
                id,
                each.type,
                each.x,
                each.y,
                each.width,
                each.height,
                each.angle % 360,
                each.friction,
                each.restitution,
                each.stops_mice,
                each.live,
            )
            for id, each in enumerate(map.grounds, FIRST_GROUND_ID)
        ],
        "holes": map.mouths,
        "cheeses": [(cheese.x, cheese.y) for cheese in map.cheeses],
        "kinds": [ObjectKind(code, code.label, of.width, of.height) for code, of in builds],
        "tools": tools_of(map.settings),
        "hard_impacts_kill": map.settings.hard_impacts_kill,
    }


class Snapshot:
    """One moment of a round, encoded once for all who see it."""

    def __init__(
        self, world: World, race: Race, summoning: Summoning, countdown: float, clock: float
    ) -> None:
        self._night = world.map.settings.night
        self._shaman = race.shaman
        self._summoning = summoning
        self._rows = [*_things(world, summoning.order), *_mice(world, race, summoning.order)]
        fields = {
            "steps": world.steps,
            "countdown": countdown,
            "clock": clock,
            "mice_left": len(race.playing),
            "shaman": race.shaman.id if race.shaman else None,
            "night": None,
            "me": None,
        }
        self.whole = Sight(fields, [row.encoded for row in self._rows], shared=True)

    def seen_by(self, mouse: Mouse) -> Sight:
        body, is_shaman, night = mouse.body, mouse is self._shaman, self._night
        me = Me(
            mouse.id,
            mouse.status,
            body.x,
            body.y,
            body.vx,
            body.vy,
            mouse.can_jump,
            len(mouse.cheeses),
            is_shaman,
            self._summoning.progress if is_shaman else None,
            self._summoning.left if is_shaman else 0,
        )
        fields = self.whole.fields
        if night and mouse.status == "playing" and night.blinds(is_shaman):
            lit = [
                row.encoded
                for row in self._rows
                if math.hypot(row.x - me.x, row.y - me.y) <= night.radius + row.reach_px
            ]
            return Sight({**fields, "me": me, "night": night.radius}, lit)
        return Sight({**fields, "me": me}, self.whole.rows)


def _things(world: World, summon: Summon | None) -> Iterator[Row]:
    for thing in world.things.values():
        body = thing.body
        x, y, angle = (body.x, body.y, body.angle) if body else (*thing.place.point, thing.turn)
        state = GHOST * thing.ghost
        yield _row(thing.id, thing.kind, x, y, angle, state, thing.tied_to, thing.reach_px)
    if summon is not None:
        state = SUMMONING | GHOST * bool(summon.ghost)
        yield _row(SUMMON_ID, summon.code, summon.x, summon.y, summon.angle, state, 0, 0)


def _mice(world: World, race: Race, summon: Summon | None) -> Iterator[Row]:
    for mouse in race.playing.values():
        body = mouse.body
        state = (
            FACING_LEFT * mouse.facing_left
            | RUNNING * mouse.running
            | AIRBORNE * (not body.touching and world.steps > 0)
            | CHEESE * bool(mouse.cheeses)
        )
        if mouse is race.shaman:
            state |= SHAMAN | SUMMONING * (summon is not None)
        yield _row(mouse.id, MOUSE, body.x, body.y, 0, state, mouse.soulmate, MOUSE_RADIUS_PX)


def _row(
    id: int, kind: int, x: float, y: float, angle: float, state: int, tied_to: int, reach_px: float
) -> Row:
    fields = (id, kind, round(x), round(y), round(angle * 10) % 3600, state, tied_to)
    return Row(x, y, reach_px, encode(fields))

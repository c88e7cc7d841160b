"""What each viewer is sent of a tick. With many players, this is the server's hottest path."""

from heapq import nsmallest
from math import ceil, floor
from operator import attrgetter
from typing import Final

from tuxarena.formats.xtux.kinds import Ai, PowerUp
from tuxarena.formats.xtux.maps import HEADINGS
from tuxarena.formats.xtux.tiles import TILE_PX
from tuxarena.games.interface import Sight
from tuxarena.games.xtux.combat import HURT_MS
from tuxarena.games.xtux.entities import CRUMB, ITEM, Avatar, Entity, whole_health
from tuxarena.games.xtux.motion import is_frozen
from tuxarena.games.xtux.players import whole_rounds
from tuxarena.games.xtux.referee import Referee
from tuxarena.games.xtux.spatial import Bucket
from tuxarena.games.xtux.switchboard import LiveEvent
from tuxarena.games.xtux.world import World
from tuxarena.protocol.codec import encode
from tuxarena.protocol.xtux import COMEDOWN, UNARMED, Looks, Me, Row, Stance
from tuxarena.rules.xtux.geometry import VIEW_HEIGHT, VIEW_WIDTH, view_around

MAX_ROWS: Final = 1000
ROWS_IN_A_CROWD: Final = 4000
"""Of a crowd, all the players together are sent this many rows, beside their own."""
FEWEST_ROWS_IN_A_CROWD: Final = 100
MAX_CORNERS: Final = 8192
_FOR_EVER: Final = 2**60
"""How long the row of an item that only lies there holds good."""

# Plain numbers, because arithmetic on enums is slow.
_ALIVE, _DYING, _FIDGETING = int(Stance.ALIVE), int(Stance.DYING), int(Stance.FIDGETING)
_FIRING, _HURT = int(Looks.FIRING), int(Looks.HURT)
_SHIELDED: Final = int(Looks.SHIELDED)
_PATROLLING, _CHASING = int(Looks.PATROLLING), int(Looks.CHASING)
_POWERUP_LOOKS: Final[dict[str, int]] = {
    PowerUp.FROZEN: int(Looks.FROZEN),
    PowerUp.RESISTANCE: int(Looks.RESISTANT),
    PowerUp.WOUND: int(Looks.WOUNDED),
    PowerUp.E: int(Looks.ENLIGHTENED),
    COMEDOWN: int(Looks.COMING_DOWN),
    PowerUp.INVISIBILITY: int(Looks.INVISIBLE),
}


class Frames:
    def __init__(self, world: World, referee: Referee) -> None:
        self._world = world
        self._referee = referee
        self._hurt_ticks = world.clock.ticks(HURT_MS)
        self._events_by_corner: dict[int, list[LiveEvent]] = {}
        self._crowded = False
        self._share = 0
        self._revision = -1
        self._for_all: dict[str, object] = {}

    def of_player(self, avatar: Avatar, revision: int) -> Sight:
        fields: dict[str, object] = {}
        return Sight(fields, self._encoded(self._look_from(avatar, fields, revision), revision))

    def unencoded(self, avatar: Avatar, revision: int) -> dict[str, object]:
        fields: dict[str, object] = {}
        seen = self._look_from(avatar, fields, revision)
        fields["entities"] = [self._kept_row(each, revision) for each in seen]
        return fields

    def of_place(self, x: float, y: float, revision: int) -> Sight:
        arena = self._world.arena
        x = min(max(x, 0.0), arena.width * TILE_PX)
        y = min(max(y, 0.0), arena.height * TILE_PX)
        fields: dict[str, object] = {"centre": (x, y)}
        return Sight(fields, self._encoded(self._look(fields, x, y, None, revision), revision))

    def widened(self, sight: Sight, revision: int) -> Sight:
        """With all of the map's events and effects, and its entities unless they are too many."""
        world, fields = self._world, dict(sight.fields)
        self._add_events(fields, world.events.all)
        if effects := world.effects.everywhere():
            fields["effects"] = effects
        if len(world.everything.members) > MAX_ROWS:
            return Sight(fields, sight.rows)
        me = fields.get("me")
        viewer = me.id if isinstance(me, Me) else 0
        everything = world.everything.members.values()
        seen = [each for each in everything if each.id != viewer and not each.invisible]
        return Sight(fields, self._encoded(seen, revision))

    def _look_from(self, avatar: Avatar, fields: dict[str, object], revision: int) -> list[Entity]:
        fields["me"] = self._me(avatar)
        if avatar.shown:
            fields.update(avatar.shown)
        x, y = avatar.x + avatar.width / 2, avatar.y + avatar.height / 2
        return self._look(fields, x, y, avatar, revision)

    def _look(
        self, fields: dict[str, object], x: float, y: float, viewer: Avatar | None, revision: int
    ) -> list[Entity]:
        """Gives the entities in view, and adds the rest of what is there to `fields`."""
        world = self._world
        if revision != self._revision:
            self._catch_up(revision)
        terrain = world.terrain
        view = left, top, right, bottom = view_around(x, y, terrain.columns, terrain.rows)
        buckets = world.everything.covering(left, top, right, bottom)
        if self._crowded and sum(map(len, buckets)) > self._share + len(world.avatars):
            buckets = [self._some_of(buckets, x, y)]
        seen = [
            each
            for bucket in buckets
            for each in bucket
            if top - each.height <= each.y <= bottom
            and left - each.width <= each.x <= right
            and each is not viewer
            and not each.invisible
        ]
        if len(seen) > MAX_ROWS:
            seen = _nearest(seen, x, y)
        fields["events"] = ()
        if world.events.all and (events := self._events_in_view(left, top)):
            self._add_events(fields, events)
        if effects := world.effects.within(view):
            fields["effects"] = effects
        if self._for_all:
            fields.update(self._for_all)
        return seen

    def _some_of(self, buckets: list[Bucket], x: float, y: float) -> Bucket:
        """Every player, and a viewer's share of the rest, from the nearest squares."""

        def remoteness(bucket: Bucket) -> float:
            one = next(iter(bucket))
            return abs(one.x + one.width / 2 - x) + abs(one.y + one.height / 2 - y)

        some: Bucket = dict.fromkeys(self._world.avatars.values())
        most = len(some) + self._share
        for bucket in sorted(buckets, key=remoteness):
            for each in reversed(bucket):
                if len(some) >= most:
                    return some
                some[each] = None
        return some

    def _catch_up(self, revision: int) -> None:
        players = len(self._world.avatars)
        self._crowded = len(self._world.everything.members) - players > MAX_ROWS
        self._share = max(FEWEST_ROWS_IN_A_CROWD, ROWS_IN_A_CROWD // max(players, 2))
        figures = {
            "seconds_left": self._referee.seconds_left(),
            "remaining": self._referee.remaining(),
        }
        self._for_all = {name: figure for name, figure in figures.items() if figure is not None}
        self._for_all.update(self._world.shown)
        self._revision = revision

    def _events_in_view(self, left: float, top: float) -> list[LiveEvent]:
        """They are the same for every view whose corner is in one tile."""
        column, row, known = floor(left / TILE_PX), floor(top / TILE_PX), self._events_by_corner
        corner = row * self._world.terrain.columns + column
        if (events := known.get(corner)) is None:
            if len(known) >= MAX_CORNERS:
                known.clear()
            x, y = column * TILE_PX, row * TILE_PX
            under = self._world.events.under((x, y, x + VIEW_WIDTH, y + VIEW_HEIGHT))
            events = known[corner] = sorted(under, key=attrgetter("id"))
        return events

    def _add_events(self, fields: dict[str, object], events: list[LiveEvent]) -> None:
        switchboard = self._world.events
        fields["events"] = [(live.id, live.active) for live in events]
        if on := [live.id for live in events if live.on]:
            fields["switched_on"] = on
        if switchboard.swinging:
            doors = [live for live in events if live.id in switchboard.swinging]
            fields["swinging"] = [(door.id, switchboard.percent_open(door)) for door in doors]

    def _encoded(self, entities: list[Entity], revision: int) -> list[bytes]:
        rows = []
        for each in entities:
            if each.row_revision < revision:
                self._forget_row(each, revision)
            if (row := each.row_bytes) is None:
                row = each.row_bytes = encode(self._row(each))
            rows.append(row)
        return rows

    def _kept_row(self, entity: Entity, revision: int) -> Row:
        if entity.row_revision < revision:
            self._forget_row(entity, revision)
        if (row := entity.row) is None:
            row = entity.row = self._row(entity)
        return row

    def _forget_row(self, entity: Entity, revision: int) -> None:
        entity.row = entity.row_bytes = None
        entity.row_revision = revision if entity.id in self._world.actors else _FOR_EVER

    def _row(self, entity: Entity) -> Row:
        world, weapon = self._world, entity.weapon
        # `round` would take several times as long as `floor`.
        return Row(
            entity.id,
            entity.kind_number,
            floor(entity.x + 0.5),
            floor(entity.y + 0.5),
            floor(entity.heading + 0.5) % HEADINGS,
            _FIDGETING if entity.fidgeting else _ALIVE if entity.alive else _DYING,
            floor(entity.vx + 0.5),
            floor(entity.vy + 0.5),
            self._looks(entity),
            world.weapon_numbers[weapon.name] if weapon and entity.class_ is not ITEM else UNARMED,
            ceil(100 * entity.health / (entity.kind.health or 1) - CRUMB),
            entity.owner.id if entity.owner else 0,
        )

    def _looks(self, entity: Entity) -> int:
        looks = _FIRING if entity.firing else 0
        now = self._world.clock.now
        if entity.shielded_until > now:
            looks |= _SHIELDED
        if now - entity.hurt_at < self._hurt_ticks:
            looks |= _HURT
        if entity.patrolling:
            looks |= _PATROLLING
        elif entity.target is not None and entity.mind is Ai.FIGHT:
            looks |= _CHASING
        for powerup in entity.powerups:
            looks |= _POWERUP_LOOKS.get(powerup, 0)
        return looks

    def _me(self, avatar: Avatar) -> Me:
        return Me(
            avatar.id,
            avatar.kind_number,
            avatar.x,
            avatar.y,
            avatar.vx,
            avatar.vy,
            avatar.heading,
            avatar.speed,
            avatar.alive,
            whole_health(avatar),
            avatar.frags,
            avatar.weapon.name if avatar.weapon else None,
            avatar.weapons,
            whole_rounds(avatar) if avatar.ammo else {},
            self._looks(avatar),
            avatar.turns,
            not avatar.alive
            or avatar.turning_to is not None
            or is_frozen(avatar)
            or self._world.waiting,
            avatar.guide,
            self._seconds_left(avatar) if avatar.powerups else {},
        )

    def _seconds_left(self, avatar: Avatar) -> dict[str, int]:
        clock = self._world.clock
        return {str(each): clock.seconds_until(ends) for each, ends in avatar.powerups.items()}


def _nearest(entities: list[Entity], x: float, y: float) -> list[Entity]:
    def remoteness(entity: Entity) -> float:
        return (entity.x + entity.width / 2 - x) ** 2 + (entity.y + entity.height / 2 - y) ** 2

    return nsmallest(MAX_ROWS, entities, key=remoteness)

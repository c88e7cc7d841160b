"""Everything that stands on a map: players, monsters, items and projectiles."""

from math import ceil, hypot
from typing import Final

from tuxarena.formats.xtux.kinds import Ai, EntityClass, ItemAction, Kind, PowerUp
from tuxarena.formats.xtux.tiles import TILE_PX, Cell
from tuxarena.formats.xtux.weapons import Weapon
from tuxarena.games.xtux.switchboard import LiveEvent
from tuxarena.games.xtux.tallies import Tally
from tuxarena.protocol.messages import Score
from tuxarena.protocol.xtux import Row
from tuxarena.rules.xtux.geometry import Box, Point, direction
from tuxarena.rules.xtux.movement import Body

# The rules compare with these all the time, and a name is quicker to look up than an enum's member.
GOODIE: Final = EntityClass.GOODIE
BADDIE: Final = EntityClass.BADDIE
NEUTRAL: Final = EntityClass.NEUTRAL
ITEM: Final = EntityClass.ITEM
PROJECTILE: Final = EntityClass.PROJECTILE
FROZEN: Final = PowerUp.FROZEN

LONG_AGO: Final = -(2**30)
"""The tick of something that has not happened."""
CRUMB: Final = 1e-6
"""Less health or ammunition than this is what is left over from adding up fractions."""
TOP_SPEED: Final = 6_000
TOP_PROJECTILE_SPEED: Final = 100_000
"""In px/s, whatever a kind says, because a move costs as much as it is long."""
STILL: Point = (0.0, 0.0)
"""Not Final, since mypyc takes a final tuple of floats for one that was never set."""
_USUAL_MINDS: Final = {GOODIE: Ai.FIGHT, BADDIE: Ai.FIGHT, NEUTRAL: Ai.FLEE}


class Entity(Body):
    __slots__ = (
        "alive",
        "ammo",
        "bucket",
        "class_",
        "fidgeting",
        "fired_at",
        "firing",
        "fixed",
        "flipped",
        "gone_at",
        "half_height",
        "half_width",
        "handle",
        "has_hit",
        "hazards",
        "heading",
        "health",
        "hurt_at",
        "id",
        "invisible",
        "kind",
        "kind_number",
        "looks_around_at",
        "mind",
        "on_map",
        "owner",
        "pace",
        "patrol_cliplevel",
        "patrolling",
        "powerups",
        "reach",
        "reach_tiles",
        "returns",
        "row",
        "row_bytes",
        "row_revision",
        "shielded_until",
        "sight",
        "square_x",
        "square_y",
        "target",
        "team",
        "thrust",
        "turning_to",
        "weapon",
        "weapons",
    )

    def __init__(self, id: int, kind: Kind, x: float, y: float) -> None:
        super().__init__(kind, x, y)
        self.speed = top_speed(kind)
        self.id = id
        self.kind = kind
        self.kind_number = 0
        """Its kind's place in `level.kinds`, once it is on the map."""
        self.class_ = kind.class_
        self.half_width = kind.width / 2
        self.half_height = kind.height / 2
        self.reach = max(kind.width, kind.height) / 2
        """Two entities touch when their centres are nearer than the sum of these."""
        self.reach_tiles = int(self.reach // TILE_PX)
        self.heading = 0.0
        self.thrust: Point = STILL
        self.turning_to: int | None = None

        self.on_map = False
        self.alive = True
        self.health = float(kind.health)
        self.hurt_at = LONG_AGO
        self.gone_at = 0
        """When its dying animation ends."""
        self.powerups: dict[str, int] = {}
        """The tick at which each wears off."""
        self.invisible = False
        self.shielded_until = 0

        self.weapon: Weapon | None = None
        """The one in its hands, or the one whose damage a projectile deals."""
        self.weapons: tuple[str, ...] = ()
        self.ammo: dict[str, float] = {}
        self.firing = False
        self.fired_at = LONG_AGO
        self.owner: Entity | None = None
        self.has_hit = False
        """A projectile that its owner's tally has counted as a hit."""

        self.mind: Ai | None = None
        self.sight = float(kind.sight)
        self.target: Entity | None = None
        self.looks_around_at = 0
        self.patrolling = False
        self.patrol_cliplevel = self.cliplevel
        self.fidgeting = False

        self.hazards: tuple[LiveEvent, ...] = ()
        """The DAMAGE events that it stands in."""
        self.flipped: tuple[LiveEvent, ...] = ()
        """The triggers that it has flipped and not yet left."""

        self.team = ""
        self.pace = 1.0
        self.fixed = False
        """An item that nobody can take."""
        self.returns = True
        """An item that comes back, if items do."""
        self.handle: object = None
        """What stands for it in a game type's code."""

        self.bucket = 0
        """Where the spatial hashes have it."""
        self.square_x = self.square_y = 0.0
        """Its `x` and `y` if it stood in the middle of that square."""
        self.row: Row | None = None
        self.row_bytes: bytes | None = None
        """Each of these two is made when it is first wanted, and holds until `row_revision`."""
        self.row_revision = -1

    @property
    def name(self) -> str:
        return self.kind.name

    @property
    def centre(self) -> Point:
        return self.x + self.half_width, self.y + self.half_height

    @property
    def box(self) -> Box:
        return self.x, self.y, self.x + self.width, self.y + self.height

    @property
    def ground_box(self) -> Box:
        return self.x, self.y + self.ground_top, self.x + self.width, self.y + self.height

    def offset_to(self, other: "Entity") -> Point:
        """From its centre to the other's."""
        return (
            other.x - self.x + (other.half_width - self.half_width),
            other.y - self.y + (other.half_height - self.half_height),
        )

    def distance_to(self, other: "Entity") -> float:
        dx, dy = self.offset_to(other)
        return hypot(dx, dy)

    def touches(self, other: "Entity") -> bool:
        dx = other.x - self.x + (other.half_width - self.half_width)
        dy = other.y - self.y + (other.half_height - self.half_height)
        reach = self.reach + other.reach
        return dx * dx + dy * dy < reach * reach

    def turn(self, heading: float) -> None:
        """Turn it against its will."""
        self.heading = float(heading)

    def set_off(self, heading: float, speed: float) -> None:
        self.turn(heading)
        dx, dy = direction(heading)
        self.vx, self.vy = dx * speed, dy * speed

    def halt(self) -> None:
        self.vx = self.vy = 0.0
        self.thrust = STILL


class Avatar(Entity):
    """The entity that a player runs. It has the player's id, and outlives its deaths."""

    __slots__ = (
        "bot",
        "colour",
        "deaths",
        "delay_ticks",
        "frags",
        "guide",
        "held_heading",
        "just_arrived",
        "kills",
        "left",
        "player_name",
        "score",
        "scored",
        "seen",
        "shown",
        "switched_at",
        "tally",
        "turns",
    )

    def __init__(self, id: int, kind: Kind, player_name: str) -> None:
        super().__init__(id, kind, 0, 0)
        self.player_name = player_name
        self.bot = False
        self.colour = ""
        self.frags = 0
        self.kills = 0
        self.deaths = 0
        self.score = Score(id, player_name, 0)
        self.scored = 0, -1, -1, "", ""
        """The figures from which `score` was made, to tell when it must be made again."""
        self.tally = Tally()
        self.shown: dict[str, object] = {}
        """The game type's fields of this player's `state`."""
        self.guide: Cell | None = None
        self.switched_at = LONG_AGO
        self.seen: float | None = None
        self.delay_ticks = 0.0
        """How far in the past the player sees the others."""
        self.turns = 0
        self.held_heading: float | None = None
        """The player's heading counts only when it differs from this."""
        self.just_arrived = False
        """From another level, with the keys of that one still held."""
        self.left = False

    @property
    def name(self) -> str:
        return self.player_name

    def turn(self, heading: float) -> None:
        self.heading = float(heading)
        self.turns += 1


def top_speed(kind: Kind) -> float:
    return float(min(kind.speed, TOP_PROJECTILE_SPEED if kind.class_ is PROJECTILE else TOP_SPEED))


def mind_of(kind: Kind) -> Ai | None:
    """The AI of an entity that no player runs."""
    if kind.ai is not Ai.NONE:
        return kind.ai
    if kind.class_ is ITEM:
        return Ai.ROTATE if kind.item_action is ItemAction.GIVEWEAPON else None
    return _USUAL_MINDS.get(kind.class_)


def whole_health(entity: Entity) -> int:
    """Rounded up, so that only the dead have none."""
    return ceil(entity.health - CRUMB)

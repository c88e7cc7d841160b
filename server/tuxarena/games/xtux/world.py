"""All the state of one level. The modules beside this one are the rules that change it."""

from random import Random

from tuxarena.formats.xtux.kinds import EntityClass, Kind
from tuxarena.formats.xtux.maps import Arena, Mode
from tuxarena.formats.xtux.tiles import TILE_PX
from tuxarena.games.interface import Post, Settings
from tuxarena.games.xtux.clock import Clock
from tuxarena.games.xtux.effects import Effects
from tuxarena.games.xtux.entities import ITEM, Avatar, Entity, mind_of
from tuxarena.games.xtux.spatial import SpatialHash
from tuxarena.games.xtux.switchboard import Switchboard
from tuxarena.protocol.messages import LAST_PLAYER_ID, Notice, PlayerId
from tuxarena.rules.xtux.geometry import Point
from tuxarena.rules.xtux.placing import starting_cliplevel
from tuxarena.rules.xtux.terrain import Terrain

MAX_ENTITIES = 30_000


class World:
    def __init__(self, arena: Arena, settings: Settings, rng: Random, posts: list[Post]) -> None:
        self.arena = arena
        self.campaign = arena.mode is Mode.SAVETHEWORLD
        self.friendly_fire = settings.friendly_fire or not self.campaign
        self.rng = rng
        self.posts = posts
        self.clock = Clock(settings.tick_rate)
        self.terrain = Terrain(arena.clips)
        self.events = Switchboard(arena, self.terrain, self.clock)
        self.effects = Effects(self.clock, arena.width * TILE_PX, arena.height * TILE_PX)
        self.kind_numbers = {name: number for number, name in enumerate(arena.kinds)}
        self.weapon_numbers = {name: number for number, name in enumerate(arena.weapons)}

        self.everything = SpatialHash(arena.width, arena.height)
        self.by_class = {each: SpatialHash(arena.width, arena.height) for each in EntityClass}
        self.avatars: dict[PlayerId, Avatar] = {}
        self.actors: dict[int, Entity] = {}
        """All but the items that only lie there."""
        self.empowered: dict[int, Entity] = {}
        """Those who have taken a power-up."""
        self.dying: dict[int, Entity] = {}
        self.restocking: dict[int, list[Entity]] = {}
        """The items that have been taken, by the tick at which they return."""
        self.last_id = LAST_PLAYER_ID

        self.scoring = True
        self.exit_taken: str | None = None
        """The map named by an ENDLEVEL that fired in this tick."""
        self.objective_met = False
        self.objective_text = ""
        self.tiles = Terrain(arena.clips)
        """The terrain without its doors."""
        self._free_spots: dict[tuple[str, int, float, float], Point] = {}

    @property
    def full(self) -> bool:
        return len(self.everything.members) >= MAX_ENTITIES

    def create(self, kind: Kind, x: float, y: float) -> Entity:
        """A new entity that no player runs. It is not on the map until it is added."""
        self.last_id += 1
        entity = Entity(self.last_id, kind, x, y)
        entity.mind = mind_of(kind)
        entity.cliplevel = int(starting_cliplevel(kind))
        self.disarm(entity)
        return entity

    def add(self, entity: Entity) -> None:
        entity.kind_number = self.kind_numbers[entity.kind.name]
        entity.bucket = self.everything.bucket_for(entity)
        self.everything.add(entity)
        self.by_class[entity.class_].add(entity)
        if entity.class_ is not ITEM or entity.mind or entity.vx or entity.vy:
            self.actors[entity.id] = entity

    def remove(self, entity: Entity) -> None:
        entity.alive = False
        self.everything.remove(entity)
        self.by_class[entity.class_].remove(entity)
        for register in (self.actors, self.empowered, self.dying):
            register.pop(entity.id, None)

    def refile(self, entity: Entity) -> None:
        """Call this once an entity has moved."""
        bucket = self.everything.bucket_for(entity)
        if bucket != entity.bucket:
            self.everything.refile(entity, bucket)
            self.by_class[entity.class_].refile(entity, bucket)
            entity.bucket = bucket

    def free_spot(self, entity: Entity, x: float, y: float) -> Point:
        """The nearest place to (x, y) where no tile blocks an entity, or else (x, y) itself."""
        key = entity.kind.name, entity.cliplevel, x, y
        if key not in self._free_spots:
            # Doors come and go, and whoever lands in one can walk out of it.
            spot = self.tiles.free_spot(entity.kind, x, y, entity.cliplevel) or (x, y)
            self._free_spots[key] = float(spot[0]), float(spot[1])
        return self._free_spots[key]

    def disarm(self, entity: Entity) -> None:
        """Leave an entity with its kind's own weapon and no ammunition."""
        entity.weapon = self.arena.weapons.get(entity.kind.weapon or "")
        entity.weapons = (entity.weapon.name,) if entity.weapon else ()
        entity.ammo.clear()

    def tell(self, entity: Entity, text: str | None, kind: str = "game") -> None:
        """Show a text, if there is one, to the player who runs an entity, if there is one."""
        if text and isinstance(entity, Avatar):
            self.posts.append(Post(Notice(text, kind), entity.id))

    def announce(self, text: str | None, kind: str = "game") -> None:
        if text:
            self.posts.append(Post(Notice(text, kind)))

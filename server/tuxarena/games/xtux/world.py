"""All the state of one level. The modules beside this one are the rules that change it."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Final

from tuxarena.formats.xtux.kinds import EntityClass, Kind
from tuxarena.formats.xtux.maps import Arena, Placement
from tuxarena.formats.xtux.tiles import TILE_PX
from tuxarena.formats.xtux.weapons import Ammo, Weapon
from tuxarena.games.interface import Post, Settings
from tuxarena.games.xtux.clock import Clock
from tuxarena.games.xtux.doors import DooredTerrain
from tuxarena.games.xtux.effects import Effects
from tuxarena.games.xtux.entities import ITEM, Avatar, Entity, mind_of
from tuxarena.games.xtux.launches import Launches
from tuxarena.games.xtux.rewind import Rewind
from tuxarena.games.xtux.spatial import BUCKET_PX, SpatialHash
from tuxarena.games.xtux.switchboard import Switchboard
from tuxarena.games.xtux.work import PLAYER_FIRING_WORK, Stage, Work, sample
from tuxarena.protocol.messages import LAST_PLAYER_ID, Notice, PlayerId
from tuxarena.rules.xtux.geometry import Point
from tuxarena.rules.xtux.placing import starting_cliplevel
from tuxarena.rules.xtux.terrain import Terrain

MAX_ENTITIES = 30_000
MAX_AWAKE = 800
"""On a level that places more actors than this, those far from every player sleep."""
WAKING_PX = 1280
MAX_NEWS = 32
"""Notices and kills in one tick, with one more for each player."""
LONGEST_NEWS = 2000
_INSIDE_SQUARE_PX: Final = BUCKET_PX / 2 - 0.01
"""An entity this near to the middle of its square is in it, however the sums are rounded."""


class World:
    def __init__(self, arena: Arena, settings: Settings, rng: Random, posts: list[Post]) -> None:
        self.arena = arena
        self.rng = rng
        self.posts = posts
        self.clock = Clock(settings.tick_rate)
        self.rewind = Rewind(self.clock, settings.first_tick)
        self.terrain = DooredTerrain(arena)
        self.events = Switchboard(arena, self.terrain, self.clock)
        self.effects = Effects(self.clock, arena.width * TILE_PX, arena.height * TILE_PX)
        self.kind_numbers = {name: number for number, name in enumerate(arena.kinds)}
        self.weapon_numbers = {name: number for number, name in enumerate(arena.weapons)}

        self.avatars: dict[PlayerId, Avatar] = {}
        self.work = Work()
        self.motion = Stage(self.work, self.avatars)
        self.contacts = Stage(self.work, self.avatars)
        self.touching = Stage(self.work, self.avatars)
        self.deaths = Stage(self.work, self.avatars)
        self.firing = Stage(self.work, self.avatars, PLAYER_FIRING_WORK)

        self.everything = SpatialHash(arena.width, arena.height, self.work)
        self.by_class = {
            each: SpatialHash(arena.width, arena.height, self.work) for each in EntityClass
        }
        self.actors: dict[int, Entity] = {}
        """All but the items that only lie there."""
        self.lets_sleep = False
        self.launches = Launches(self.clock)
        self.empowered: dict[int, Entity] = {}
        """Those who have taken a power-up."""
        self.dying: dict[int, Entity] = {}
        self.restocking: dict[int, list[Entity]] = {}
        """The items that have been taken, by the tick at which they return."""
        self.last_id = LAST_PLAYER_ID

        self.waiting = False
        """For the round to start. Meanwhile no time passes."""
        self.fighting = True
        self.scoring = True
        self.exit_taken: str | None = None
        """The map named by an ENDLEVEL that fired in this tick."""
        self.objective_met = False
        self.objective_text = ""
        self.tiles = Terrain(arena.clips)
        """The terrain without its doors."""
        self._free_spots: dict[tuple[str, int, float, float], Point] = {}

        # What the game type has chosen
        self.cooperative = False
        """Players are allies, though they have no team."""
        self.friendly_fire = True
        self.items_return = False
        self.weapons_stay = False
        self.respawn_ms = 0.0
        self.shield_ms = 0.0
        self.spawns_away = False
        self.starting_weapons: list[Weapon] = []
        self.decide_damage: Callable[[Entity, Entity | None, float], float] | None = None
        self.offer_spawn_points: Callable[[Avatar], Sequence[Placement]] | None = None
        self.shown: dict[str, object] = {}
        """Its fields of everybody's `state`."""

        # What it has yet to be told, or has yet to have done
        self.killed: list[tuple[Entity, Entity | None]] = []
        self.spawned: list[Avatar] = []
        self.discarded: list[Entity] = []

    @property
    def full(self) -> bool:
        return len(self.everything.members) >= MAX_ENTITIES

    @property
    def has_room_for_news(self) -> bool:
        return len(self.posts) < MAX_NEWS + len(self.avatars)

    @property
    def has_news_for_game_type(self) -> bool:
        return bool(self.killed or self.spawned or self.discarded)

    def protects(self, entity: Entity) -> bool:
        return entity.shielded_until > self.clock.now or not self.fighting

    def allied(self, one: Entity, other: Entity) -> bool:
        both = one.goodie and other.goodie
        return both and one.team == other.team and (self.cooperative or one.team != "")

    def awake(self) -> list[Entity]:
        """The actors that think, move and fight in this tick. What was launched never sleeps."""
        if not self.lets_sleep:
            return list(self.actors.values())
        near = self.everything.in_squares_around(self.avatars.values(), WAKING_PX)
        placed = [each for each in sample(near, MAX_AWAKE, self.clock.now) if each.owner is None]
        awake = dict.fromkeys([*self.avatars.values(), *self.launches.all, *placed])
        return [each for each in awake if each.id in self.actors]

    def create(self, kind: Kind, x: float, y: float) -> Entity:
        """A new entity that no player runs. It is not on the map until it is added."""
        self.last_id += 1
        entity = Entity(self.last_id, kind, x, y)
        entity.mind = mind_of(kind)
        entity.cliplevel = entity.patrol_cliplevel = int(starting_cliplevel(kind))
        self.equip(entity)
        return entity

    def add(self, entity: Entity) -> None:
        entity.on_map = True
        entity.kind_number = self.kind_numbers[entity.kind.name]
        entity.bucket = self.everything.locate(entity)
        self.everything.add(entity)
        self.by_class[entity.class_].add(entity)
        if entity.class_ is not ITEM or entity.mind or entity.vx or entity.vy:
            self.actors[entity.id] = entity
        if entity.owner:
            self.launches.add(entity, entity.owner)

    def remove(self, entity: Entity) -> None:
        entity.alive = entity.on_map = False
        self.everything.remove(entity)
        self.by_class[entity.class_].remove(entity)
        for register in (self.actors, self.empowered, self.dying):
            if entity.id in register:
                del register[entity.id]
        if entity.owner:
            self.launches.remove(entity, entity.owner)

    def refile(self, entity: Entity) -> None:
        """Call this once an entity has moved."""
        if entity.class_ is ITEM:
            self.by_class[ITEM].forget()
        across, down = entity.x - entity.square_x, entity.y - entity.square_y
        if abs(across) < _INSIDE_SQUARE_PX and abs(down) < _INSIDE_SQUARE_PX:
            return
        bucket = self.everything.locate(entity)
        if bucket != entity.bucket:
            self.everything.refile(entity, bucket)
            self.by_class[entity.class_].refile(entity, bucket)
            entity.bucket = bucket

    def free_spot(self, entity: Entity, x: float, y: float) -> Point:
        """The nearest place to (x, y) where no tile blocks an entity, or else (x, y) itself."""
        key = entity.kind.name, entity.cliplevel, x, y
        if key not in self._free_spots:
            self._free_spots[key] = self.find_spot(entity, x, y)
        return self._free_spots[key]

    def find_spot(self, entity: Entity, x: float, y: float) -> Point:
        """As `free_spot`, for a place that is not one of the map's few."""
        # Doors come and go, and whoever lands in one can walk out of it.
        search = self.tiles.search(entity.kind, entity.cliplevel)
        spot = search.nearest(x, y) or (x, y)
        self.work.done += search.work
        return float(spot[0]), float(spot[1])

    def equip(self, entity: Entity) -> None:
        """Start an entity off with its kind's own weapon, and the rounds that come with that."""
        self.disarm(entity)
        weapon = entity.weapon
        if weapon is not None and weapon.ammo is not Ammo.INFINITE and entity.goodie:
            entity.ammo[weapon.ammo] = float(weapon.initial_ammo)

    def disarm(self, entity: Entity) -> None:
        """Leave an entity with its kind's own weapon and no ammunition."""
        entity.weapon = self.arena.weapons.get(entity.kind.weapon or "")
        entity.weapons = (entity.weapon.name,) if entity.weapon else ()
        entity.ammo.clear()

    def tell(self, entity: Entity, text: str | None, kind: str = "game") -> None:
        """Show a text, if there is one, to the player who runs an entity, if there is one."""
        if isinstance(entity, Avatar):
            self._notify(text, kind, entity.id)

    def announce(self, text: str | None, kind: str = "game") -> None:
        self._notify(text, kind, None)

    def _notify(self, text: str | None, kind: str, to: PlayerId | None) -> None:
        # Other kinds have as much room again, so that chatter does not crowd them out.
        most = (MAX_NEWS + len(self.avatars)) * (1 if kind == "game" else 2)
        if text and len(self.posts) < most:
            self.posts.append(Post(Notice(text[:LONGEST_NEWS], kind), to))

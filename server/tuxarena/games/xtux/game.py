"""One level of xtux, as a match sees it."""

from collections.abc import Mapping, Sequence
from random import Random
from zlib import crc32

from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import Level
from tuxarena.formats.xtux.kinds import characters
from tuxarena.formats.xtux.maps import Arena
from tuxarena.formats.xtux.tiles import TILE_PX
from tuxarena.games.interface import Carried, Game, Player, RefusedError, Settings, Sight
from tuxarena.games.xtux import players
from tuxarena.games.xtux.combat import kill
from tuxarena.games.xtux.events import notice_hazards
from tuxarena.games.xtux.frames import Frames
from tuxarena.games.xtux.level_message import level_message
from tuxarena.games.xtux.referee import Referee
from tuxarena.games.xtux.shooting import choose_weapon
from tuxarena.games.xtux.tick import advance
from tuxarena.games.xtux.work import sample
from tuxarena.games.xtux.world import MAX_AWAKE, MAX_ENTITIES, World
from tuxarena.protocol.codec import encode
from tuxarena.protocol.messages import Message, PlayerId, Score
from tuxarena.protocol.xtux import ChooseWeapon, GiveUp, Input
from tuxarena.rules.xtux.placing import place
from tuxarena.text import quoted

MAX_SUMMED = 2048
"""Of more actors than this, a checksum covers an even sample."""


class XtuxGame(Game):
    def __init__(self, level: Level[Arena], settings: Settings, rng: Random) -> None:
        super().__init__()
        if not characters(level.content.kinds):
            raise TuxarenaError("the entities file has no GOODIE, so there is nobody to play")
        self.world = World(level.content, settings, rng, self.posts)
        self._populate(level.map)
        self._referee = Referee(self.world, settings, level.source)
        self._frames = Frames(self.world, self._referee)
        self._level_message = level_message(self.world, self._referee)

    def join(self, player: Player) -> None:
        players.enter(self.world, player)
        self.revision += 1

    def leave(self, player: PlayerId) -> None:
        avatar = self.world.avatars.pop(player)
        avatar.left = True
        self.world.remove(avatar)
        self.revision += 1

    def command(self, player: PlayerId, command: Message) -> None:
        avatar = self.world.avatars[player]
        if not avatar.alive:
            raise RefusedError("you are dead for the moment")
        match command:
            case ChooseWeapon(name):
                choose_weapon(self.world, avatar, name)
            case GiveUp():
                kill(self.world, avatar, avatar)
            case _:
                raise RefusedError("this game has no such command")
        self.revision += 1

    def step(self, held: Mapping[PlayerId, Input]) -> None:
        advance(self.world, held)
        self.revision += 1
        self.outcome = self.outcome or self._referee.judge()

    def play_on(self) -> None:
        super().play_on()
        self._referee.play_on()

    def describe(self) -> Mapping[str, object]:
        return self._level_message

    def sight(self, player: PlayerId) -> Sight:
        return self._frames.of_player(self.world.avatars[player], self.revision)

    def overview(self, at: tuple[float, float] | None) -> Sight:
        arena = self.world.arena
        x, y = at or (arena.width * TILE_PX / 2, arena.height * TILE_PX / 2)
        return self._frames.of_place(x, y, self.revision)

    def widened(self, sight: Sight) -> Sight:
        return self._frames.widened(sight, self.revision)

    def scores(self) -> Sequence[Score]:
        return [
            Score(each.id, each.player_name, each.frags) for each in self.world.avatars.values()
        ]

    def carried(self, player: PlayerId) -> Carried:
        return players.pack(self.world.avatars[player])

    def checksum(self) -> int:
        world = self.world
        summed = sample(list(world.actors.values()), MAX_SUMMED, world.clock.now)
        state = (
            (world.clock.now, world.last_id, len(world.everything.members), list(world.restocking)),
            [(a.id, a.x, a.y, a.vx, a.vy, a.heading, a.health) for a in summed],
            [(a.frags, a.fired_at, a.powerups, players.pack(a)) for a in world.avatars.values()],
            [(live.active, live.on, live.counter, live.fired_at) for live in world.events.all],
            world.rng.getstate()[1][-2:],
        )
        return crc32(encode(state))

    def _populate(self, map: str) -> None:
        world = self.world
        created = place(world.arena).created
        if len(created) > MAX_ENTITIES:
            raise TuxarenaError(
                f"{quoted(map)} places {len(created):,} entities; the most is {MAX_ENTITIES:,}"
            )
        for each in created:
            entity = world.create(world.arena.kinds[each.kind], each.x, each.y)
            entity.set_off(each.heading, each.speed)
            notice_hazards(world, entity)
            world.add(entity)
        world.lets_sleep = len(world.actors) > MAX_AWAKE

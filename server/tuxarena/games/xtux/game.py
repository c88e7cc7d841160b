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
from tuxarena.games.xtux.frames import Frames
from tuxarena.games.xtux.level_message import level_message
from tuxarena.games.xtux.shooting import choose_weapon
from tuxarena.games.xtux.tallies import Tally
from tuxarena.games.xtux.tick import advance
from tuxarena.games.xtux.work import sample
from tuxarena.gametypes.runner import GameTypeRunner
from tuxarena.protocol.codec import encode
from tuxarena.protocol.messages import Message, PlayerId, Score, TeamScore
from tuxarena.protocol.xtux import ChooseWeapon, GiveUp, Input

MAX_SUMMED = 2048
"""Of more actors than this, a checksum covers an even sample."""


class XtuxGame(Game):
    def __init__(self, level: Level[Arena], settings: Settings, rng: Random) -> None:
        super().__init__()
        if not characters(level.content.kinds):
            raise TuxarenaError("the entities file has no GOODIE, so there is nobody to play")
        self._runner = runner = GameTypeRunner(level, settings, rng, self.posts)
        self.world = world = runner.engine
        self._settings = settings
        self._frames = Frames(world, runner.referee)
        self._level_message = self._described()

    def join(self, player: Player) -> None:
        self._runner.join(player)
        self.revision += 1

    def leave(self, player: PlayerId) -> None:
        avatar = self.world.avatars.pop(player)
        avatar.left = True
        self.world.remove(avatar)
        self._runner.leave(avatar)
        self.revision += 1

    def command(self, player: PlayerId, command: Message) -> None:
        avatar = self.world.avatars[player]
        if not avatar.alive:
            raise RefusedError("you are dead for the moment")
        if self.world.waiting and isinstance(command, GiveUp):
            raise RefusedError("the round has not started")
        match command:
            case ChooseWeapon(name):
                choose_weapon(self.world, avatar, name)
            case GiveUp():
                kill(self.world, avatar, avatar)
                self._runner.react()
            case _:
                raise RefusedError("this game has no such command")
        self.revision += 1

    def chat_commands(self) -> Mapping[str, str]:
        return {name: help for name, (_, help) in self._runner.commands.items()}

    def hear(self, player: PlayerId, command: str, text: str) -> None:
        self._runner.hear(self.world.avatars[player], command, text)
        self.revision += 1

    def move(self, player: PlayerId, team: str) -> None:
        self._runner.move(self.world.avatars[player], team)
        self.revision += 1

    def step(self, held: Mapping[PlayerId, Input]) -> None:
        runner = self._runner
        self.revision += 1
        self.world.rewind.start_tick(self.world.avatars, held)
        runner.before_tick()
        if self.world.waiting:
            runner.start.wait(held)
            return
        advance(self.world, held, runner.react)
        runner.after_tick()
        self.outcome = self.outcome or runner.judge()
        if self.outcome and self.outcome.verdict:
            self.world.scoring, self.world.fighting = False, not self._settings.fair_rounds
        runner.show()

    def change_limits(self, settings: Settings) -> bool:
        if changed := self._runner.referee.change_limits(settings):
            self._level_message = self._described()
        return changed

    def play_on(self) -> None:
        super().play_on()
        self._runner.referee.play_on()

    def describe(self) -> Mapping[str, object]:
        return self._level_message

    def _described(self) -> Mapping[str, object]:
        runner = self._runner
        return level_message(self.world, runner.referee, runner.name, str(runner.rules.objective))

    def sight(self, player: PlayerId) -> Sight:
        return self._frames.of_player(self.world.avatars[player], self.revision)

    def unencoded_sight(self, player: PlayerId) -> dict[str, object]:
        return self._frames.unencoded(self.world.avatars[player], self.revision)

    def overview(self, at: tuple[float, float] | None) -> Sight:
        arena = self.world.arena
        x, y = at or (arena.width * TILE_PX / 2, arena.height * TILE_PX / 2)
        return self._frames.of_place(x, y, self.revision)

    def widened(self, sight: Sight) -> Sight:
        return self._frames.widened(sight, self.revision)

    def scores(self) -> Sequence[Score]:
        return players.scores(self.world)

    def tallies(self) -> Mapping[PlayerId, Tally]:
        """Of this level. They go on changing until its result."""
        return {player: avatar.tally for player, avatar in self.world.avatars.items()}

    def teams(self) -> Sequence[TeamScore]:
        return self._runner.teams()

    def carried(self, player: PlayerId) -> Carried:
        avatar = self.world.avatars[player]
        # After a result, everybody starts the next round alike.
        things = players.pack(avatar) if self.world.fighting else {}
        return {**things, **self._runner.side_of(avatar)} if avatar.team else things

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
        checksum = crc32(encode(state))
        if teams := self.teams():
            return crc32(encode((teams, [a.team for a in world.avatars.values()])), checksum)
        return checksum

"""One round as a Game: the countdown, the clock, and a pause before the next."""

from collections.abc import Mapping, Sequence
from random import Random
from zlib import crc32

from tuxarena.formats.levels import Level
from tuxarena.formats.mice.model import MiceMap
from tuxarena.games.interface import (
    Carried,
    Game,
    Outcome,
    Player,
    Post,
    RefusedError,
    Settings,
    Sight,
    Verdict,
)
from tuxarena.games.mice.engine import CrowdedError
from tuxarena.games.mice.objects import Objects
from tuxarena.games.mice.race import Race
from tuxarena.games.mice.sights import Snapshot, describe
from tuxarena.games.mice.summoning import Summoning
from tuxarena.games.mice.world import World
from tuxarena.protocol.codec import encode
from tuxarena.protocol.messages import Message, Notice, PlayerId, Score
from tuxarena.protocol.mice import Input, Summon
from tuxarena.rules.mice.stride import STEPS_PER_SECOND
from tuxarena.text import counted

COUNTDOWN_STEPS = 3 * STEPS_PER_SECOND
ROUND_SECONDS = 120
HURRY_STEPS = 20 * STEPS_PER_SECOND
AFTERMATH_SECONDS = 3


class Round(Game):
    """Physics always advances in steps of 1/30 s, however fast or slowly the room ticks."""

    def __init__(self, level: Level[MiceMap], settings: Settings, rng: Random) -> None:
        super().__init__()
        self.world = World(level.content)
        self.race = Race(self.world, rng, self.posts)
        self._objects = Objects(self.world)
        self._summoning = Summoning(self.world, self._objects)
        self._settings = settings
        self._ticks = 0
        self._countdown = COUNTDOWN_STEPS
        self._clock = round((settings.time_limit_seconds or ROUND_SECONDS) * STEPS_PER_SECOND)
        self._aftermath: int | None = None
        self._snapshot: Snapshot | None = None

    # Players

    def join(self, player: Player) -> None:
        self.race.enter(player)
        self._revise()

    def leave(self, player: PlayerId) -> None:
        self.race.withdraw(player)
        self._revise()

    def command(self, player: PlayerId, command: Message) -> None:
        assert isinstance(command, Summon)
        mouse = self.race.mice[player]
        if mouse is not self.race.shaman:
            raise RefusedError("only the shaman may summon")
        if self._countdown:
            raise RefusedError("too soon: the round has not begun")
        if mouse.status != "playing" or self._aftermath is not None:
            raise RefusedError("your round is over")
        self._summoning.begin(mouse.body, command)
        mouse.has_stirred = True
        self._revise()

    def carried(self, player: PlayerId) -> Carried:
        return {"score": self.race.mice[player].score}

    # Time

    def step(self, held: Mapping[PlayerId, Input]) -> None:
        self._revise()
        rate = self._settings.tick_rate
        done = self._ticks * STEPS_PER_SECOND // rate
        self._ticks += 1
        for _ in range(self._ticks * STEPS_PER_SECOND // rate - done):
            if self._countdown:
                self._count_down()
            elif self._aftermath is None:
                self._play(held)
            else:
                self._linger()

    def play_on(self) -> None:
        self.outcome = None
        self._aftermath = AFTERMATH_SECONDS * STEPS_PER_SECOND

    def close(self) -> None:
        self.world.space.close()

    def _count_down(self) -> None:
        self._countdown = self._countdown - 1 if self.race.mice else COUNTDOWN_STEPS
        if not self._countdown:
            self.race.begin()

    def _play(self, held: Mapping[PlayerId, Input]) -> None:
        race, shaman = self.race, self.race.shaman
        moving = {id for id, mouse in race.playing.items() if mouse.obey(held[id])}
        if shaman is None or shaman.status != "playing" or shaman.id in moving:
            self._summoning.cancel()
        self._objects.untie(moving)
        self._summoning.step()
        self._objects.act([mouse.body for mouse in race.playing.values()])
        try:
            race.judge(self.world.step(len(race.playing)))
        except CrowdedError:
            self._end("Too many bodies lie on top of each other to play this map.")
            return
        self._clock = (min(self._clock, HURRY_STEPS) if race.is_nearly_over else self._clock) - 1
        if not race.playing or self._clock <= 0:
            home = counted(len(race.home), "mouse", "mice") if race.home else "No mouse"
            self._end(f"{'Time is up. ' if race.playing else ''}{home} brought the cheese home.")

    def _end(self, reason: str) -> None:
        # Freed now, so that a server at the engine's limit has room for the next round.
        self.close()
        self._summoning.cancel()
        self._aftermath = AFTERMATH_SECONDS * STEPS_PER_SECOND
        if self._settings.in_rotation:
            self.posts.append(Post(Notice(reason)))
        else:
            winner = self.race.home[0] if self.race.home else None
            verdict = Verdict(winner, reason, AFTERMATH_SECONDS)
            self.outcome = Outcome(verdict=verdict, order=tuple(self.race.home))

    def _linger(self) -> None:
        if self._aftermath:
            self._aftermath -= 1
        elif self.outcome is None:
            self.outcome = Outcome(order=tuple(self.race.home))

    # What is seen

    def describe(self) -> Mapping[str, object]:
        return describe(self.world)

    def sight(self, player: PlayerId) -> Sight:
        return (self._snapshot or self._snap()).seen_by(self.race.mice[player])

    def overview(self, at: tuple[float, float] | None) -> Sight:
        return (self._snapshot or self._snap()).whole

    def scores(self) -> Sequence[Score]:
        return [Score(mouse.id, mouse.name, mouse.score) for mouse in self.race.mice.values()]

    def checksum(self) -> int:
        bodies, mice = (drift.body for drift in self.world.drifts.values()), self.race.mice.values()
        state = (
            (self._countdown, self._clock, self._aftermath, self._summoning.progress),
            list(self.world.things),
            [(body.id, body.x, body.y, body.angle, body.vx, body.vy) for body in bodies],
            [(m.id, m.score, m.status, len(m.cheeses), m.stride) for m in mice],
        )
        return crc32(encode(state))

    def _revise(self) -> None:
        self.revision += 1
        self._snapshot = None

    def _snap(self) -> Snapshot:
        seconds = self._countdown / STEPS_PER_SECOND, self._clock / STEPS_PER_SECOND
        self._snapshot = Snapshot(self.world, self.race, self._summoning, *seconds)
        return self._snapshot

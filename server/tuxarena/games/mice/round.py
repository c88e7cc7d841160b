"""One round: the countdown, the race for the cheese, and the points."""

from collections.abc import Mapping, Sequence
from random import Random
from zlib import crc32

from tuxarena.formats.levels import Level
from tuxarena.formats.mice.model import MiceMap, Point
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
from tuxarena.games.mice import links, sights
from tuxarena.games.mice.engine import CrowdedError, Impacts
from tuxarena.games.mice.mouse import Mouse, give_body
from tuxarena.games.mice.objects import Objects
from tuxarena.games.mice.summoning import Summoning
from tuxarena.games.mice.things import Pickups
from tuxarena.games.mice.world import World
from tuxarena.protocol.codec import encode
from tuxarena.protocol.messages import Kill, Message, Notice, PlayerId, Score
from tuxarena.protocol.mice import Input, Me, Status, Summon
from tuxarena.rules.mice.limits import is_lost
from tuxarena.rules.mice.stride import STEPS_PER_SECOND
from tuxarena.text import counted

COUNTDOWN_STEPS = 3 * STEPS_PER_SECOND
ROUND_SECONDS = 120
HURRY_STEPS = 20 * STEPS_PER_SECOND
IDLE_STEPS = 30 * STEPS_PER_SECOND
SAFE_STEPS = STEPS_PER_SECOND // 2
AFTERMATH_SECONDS = 3
PODIUM = (("first", 16), ("second", 14), ("third", 12))
HOME_POINTS = 10
DEATH_POINTS = 1
HIGHEST_SCORE = 10**9
SOULMATE_SPRING = (20, 0.8, 0.2)
"""Its length in px, its frequency and its damping ratio."""
JOSTLE_PX = 4
OBITUARIES = {
    "fall": "{} fell off the map.",
    "acid": "{} touched acid.",
    "impact": "{} landed too hard.",
    "idleness": "{} fell asleep.",
}


class Round(Game):
    """Physics always advances in steps of 1/30 s, however fast or slowly the room ticks."""

    def __init__(self, level: Level[MiceMap], settings: Settings, rng: Random) -> None:
        super().__init__()
        self.world = World(level.content)
        self.objects = Objects(self.world)
        self.summoning = Summoning(self.world, self.objects)
        self.mice: dict[PlayerId, Mouse] = {}
        self.playing: dict[PlayerId, Mouse] = {}
        self.shaman: Mouse | None = None
        self._map = level.content
        self._settings = settings
        self._rng = rng
        self._cheeses = Pickups(Point(cheese.x, cheese.y) for cheese in self._map.cheeses)
        self._holes = Pickups(self._map.mouths)
        self._ticks = 0
        self._countdown = COUNTDOWN_STEPS
        self._clock = round((settings.time_limit_seconds or ROUND_SECONDS) * STEPS_PER_SECOND)
        self._entrants = 0
        self._starters = 0
        self._home: list[str] = []
        self._aftermath: int | None = None
        self._rows: list[sights.Row] = []
        self._encoded_rows: list[bytes] = []
        self._rows_revision = -1

    # Players

    def join(self, player: Player) -> None:
        """A late joiner starts at once, as a mouse."""
        score = player.carried.get("score")
        score = score if type(score) is int and 0 <= score <= HIGHEST_SCORE else 0
        start = self._next_start()
        drift = give_body(self.world, player.id, start)
        mouse = Mouse(player.id, player.name, score, start, drift, self.world.steps)
        self.mice[mouse.id] = self.playing[mouse.id] = mouse
        self._choose_shaman()
        self.revision += 1

    def leave(self, player: PlayerId) -> None:
        mouse = self.mice.pop(player)
        if player in self.playing:
            self._retire(mouse, "dead")
        if mouse is self.shaman:
            self.shaman = None
        self._choose_shaman()
        self.revision += 1

    def command(self, player: PlayerId, command: Message) -> None:
        assert isinstance(command, Summon)
        mouse = self.mice[player]
        if mouse is not self.shaman:
            raise RefusedError("only the shaman may summon")
        if self._countdown:
            raise RefusedError("too soon: the round has not begun")
        if player not in self.playing or self._aftermath is not None:
            raise RefusedError("your round is over")
        self.summoning.begin(mouse.body, command)
        mouse.has_stirred = True
        self.revision += 1

    def carried(self, player: PlayerId) -> Carried:
        return {"score": self.mice[player].score}

    def _next_start(self) -> Point:
        starts, random = self._map.starts, self._rng.random
        area = starts[self._entrants % len(starts)]
        self._entrants += 1
        # Mice at exactly the same point would have no direction in which to push each other.
        jostle = JOSTLE_PX * (2 * random() - 1) if self._map.settings.collisions else 0
        return Point(area.left + area.width * random() + jostle, area.top + area.height * random())

    def _choose_shaman(self) -> None:
        """The best scorer, or the first of them to join. It is settled when the round begins."""
        if not self._countdown:
            return
        if self.shaman:
            self.shaman.body.move_to(self.shaman.start)
        mice = self.mice.values()
        self.shaman = max(mice, key=lambda mouse: mouse.score) if len(mice) > 1 else None
        if self.shaman and self._map.shaman_spawns:
            spawn = self._map.shaman_spawns[0]
            self.shaman.body.move_to(Point(spawn.x, spawn.y))

    # Time

    def step(self, held: Mapping[PlayerId, Input]) -> None:
        self.revision += 1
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
        self._countdown = self._countdown - 1 if self.mice else COUNTDOWN_STEPS
        if self._countdown:
            return
        self._starters = len(self.mice)
        if self.shaman:
            self.shaman.score = 0
            self.posts.append(Post(Notice(f"{self.shaman.name} is the shaman.")))
        if self._map.settings.soulmates:
            self._pair_soulmates()

    def _pair_soulmates(self) -> None:
        """The shaman stays single, as does an odd mouse."""
        mice = [mouse for mouse in self.mice.values() if mouse is not self.shaman]
        self._rng.shuffle(mice)
        for one, other in zip(mice[::2], mice[1::2], strict=False):
            one.soulmate, other.soulmate = other.id, one.id
            links.rod(
                self.world.space, links.End(one.body), links.End(other.body), *SOULMATE_SPRING
            )

    def _play(self, held: Mapping[PlayerId, Input]) -> None:
        for mouse in self.playing.values():
            if mouse.obey(held[mouse.id]):
                self._stir(mouse)
        self.summoning.step()
        self.objects.act()
        self.world.slow()
        try:
            impacts = self.world.step(len(self.playing))
        except CrowdedError:
            self._end("Too many bodies lie on top of each other to play this map.")
            return
        self._suffer(impacts)
        for mouse in list(self.playing.values()):
            mouse.settle(self.world.gravity)
            self._meet_fate(mouse)
        self._clock -= 1
        if not self.playing or self._clock <= 0:
            self._end(self._summary())

    def _stir(self, mouse: Mouse) -> None:
        mouse.has_stirred = True
        self.objects.untie(mouse.body)
        if mouse is self.shaman:
            self.summoning.cancel()

    def _suffer(self, impacts: Impacts) -> None:
        acids = self.world.acids
        for pair in impacts.touches if acids else ():
            if pair[0].id in acids or pair[1].id in acids:
                self._kill_among([body.id for body in pair], "acid")
        for pair in impacts.crashes if self._map.settings.hard_impacts_kill else ():
            self._kill_among([body.id for body in pair], "impact")

    def _kill_among(self, ids: Sequence[int], cause: str) -> None:
        for id in ids:
            if id in self.playing:
                self._kill(self.playing[id], cause)

    def _meet_fate(self, mouse: Mouse) -> None:
        world, body = self.world, mouse.body
        age = world.steps - mouse.entered_at_step
        for cheese in self._cheeses.reached_by(body):
            may_add = self._map.settings.several_cheeses and cheese not in mouse.cheeses
            if may_add or not mouse.cheeses:
                mouse.take(cheese)
        must_wait = mouse is self.shaman and len(self.playing) > 1
        if mouse.cheeses and not must_wait and self._holes.reached_by(body):
            self._come_home(mouse)
        elif not body.exists or (
            age >= SAFE_STEPS and is_lost(body.x, body.y, world.width, world.height)
        ):
            self._kill(mouse, "fall")
        elif age >= IDLE_STEPS and not mouse.has_stirred:
            self._kill(mouse, "idleness")

    def _come_home(self, mouse: Mouse) -> None:
        self._retire(mouse, "home")
        if mouse is self.shaman:
            return
        place = len(self._home)
        self._home.append(mouse.name)
        if self.shaman:
            self.shaman.score += 1
        if place < len(PODIUM):
            ordinal, points = PODIUM[place]
            seconds = self.world.steps / STEPS_PER_SECOND
            self.posts.append(Post(Notice(f"{mouse.name} is home {ordinal}, in {seconds:.1f} s.")))
        else:
            points = HOME_POINTS
        mouse.score += points

    def _kill(self, mouse: Mouse, cause: str) -> None:
        self._retire(mouse, "dead")
        if mouse is not self.shaman:
            mouse.score += DEATH_POINTS
        obituary = OBITUARIES[cause].format(mouse.name)
        self.posts.append(Post(Kill(None, mouse.name, cause, obituary, victim_id=mouse.id)))

    def _retire(self, mouse: Mouse, status: Status) -> None:
        mouse.status = status
        del self.playing[mouse.id]
        self.world.remove_body(mouse.body)
        if mouse.soulmate in self.mice:
            self.mice[mouse.soulmate].soulmate = 0
        mouse.soulmate = 0
        if mouse is self.shaman:
            self.summoning.cancel()
        if not self._countdown and (
            mouse is self.shaman or len(self.playing) <= 2 < self._starters
        ):
            self._clock = min(self._clock, HURRY_STEPS)

    def _summary(self) -> str:
        home = counted(len(self._home), "mouse", "mice") if self._home else "No mouse"
        return f"{'Time is up. ' if self.playing else ''}{home} brought the cheese home."

    def _end(self, reason: str) -> None:
        # Freed now, so that a server at the engine's limit has room for the next round.
        self.close()
        self.summoning.cancel()
        self._aftermath = AFTERMATH_SECONDS * STEPS_PER_SECOND
        if self._settings.in_rotation:
            self.posts.append(Post(Notice(reason)))
        else:
            winner = self._home[0] if self._home else None
            self.outcome = Outcome(verdict=Verdict(winner, reason, AFTERMATH_SECONDS))

    def _linger(self) -> None:
        if self._aftermath:
            self._aftermath -= 1
        elif self.outcome is None:
            self.outcome = Outcome()

    # What is seen

    def describe(self) -> Mapping[str, object]:
        return sights.describe(self.world)

    def sight(self, player: PlayerId) -> Sight:
        mouse = self.mice[player]
        body, is_shaman = mouse.body, mouse is self.shaman
        me = Me(
            player,
            mouse.status,
            body.x,
            body.y,
            body.vx,
            body.vy,
            mouse.can_jump,
            len(mouse.cheeses),
            is_shaman,
            self.summoning.progress if is_shaman else None,
            self.summoning.left if is_shaman else 0,
        )
        self._refresh_rows()
        night = self._map.settings.night
        if night and player in self.playing and night.blinds(is_shaman):
            lit = [r.encoded for r in self._rows if r.shows_within(night.radius, body.x, body.y)]
            return Sight(self._fields(me, night.radius), lit)
        return Sight(self._fields(me, None), self._encoded_rows)

    def overview(self, at: tuple[float, float] | None) -> Sight:
        self._refresh_rows()
        return Sight(self._fields(None, None), self._encoded_rows)

    def scores(self) -> Sequence[Score]:
        return [Score(mouse.id, mouse.name, mouse.score) for mouse in self.mice.values()]

    def checksum(self) -> int:
        bodies = (drift.body for drift in self.world.drifts.values())
        state = (
            (self._countdown, self._clock, self._aftermath, self.summoning.progress),
            list(self.world.things),
            [(body.id, body.x, body.y, body.angle, body.vx, body.vy) for body in bodies],
            [(m.id, m.score, m.status, len(m.cheeses), m.stride) for m in self.mice.values()],
        )
        return crc32(encode(state))

    def _fields(self, me: Me | None, night: float | None) -> Mapping[str, object]:
        return {
            "steps": self.world.steps,
            "countdown": self._countdown / STEPS_PER_SECOND,
            "clock": self._clock / STEPS_PER_SECOND,
            "mice_left": len(self.playing),
            "shaman": self.shaman.id if self.shaman else None,
            "night": night,
            "me": me,
        }

    def _refresh_rows(self) -> None:
        if self._rows_revision != self.revision:
            self._rows_revision = self.revision
            mice, order = self.playing.values(), self.summoning.order
            self._rows = list(sights.rows(self.world, mice, self.shaman, order))
            self._encoded_rows = [row.encoded for row in self._rows]

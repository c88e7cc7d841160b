"""The mice of a round: who is the shaman, who gets home or dies, and the points for it."""

from collections.abc import Iterable
from random import Random

from tuxarena.formats.mice.model import Point
from tuxarena.games.interface import Player, Post
from tuxarena.games.mice import links
from tuxarena.games.mice.engine import Body, Impacts
from tuxarena.games.mice.mouse import Mouse, give_body
from tuxarena.games.mice.places import Pickups
from tuxarena.games.mice.world import World
from tuxarena.protocol.messages import Kill, Notice, PlayerId
from tuxarena.protocol.mice import Status
from tuxarena.rules.mice.limits import is_lost
from tuxarena.rules.mice.stride import MASS_BY_CHEESES, STEPS_PER_SECOND

IDLE_STEPS = 30 * STEPS_PER_SECOND
SAFE_STEPS = STEPS_PER_SECOND // 2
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


class Race:
    def __init__(self, world: World, rng: Random, posts: list[Post]) -> None:
        self.mice: dict[PlayerId, Mouse] = {}
        self.playing: dict[PlayerId, Mouse] = {}
        self.shaman: Mouse | None = None
        self.home: list[str] = []
        """Names, the first to arrive first. The shaman is not among them."""
        self.is_nearly_over = False
        """The shaman is out, or only two remain of a larger field."""
        self._world = world
        self._map = map = world.map
        self._rng = rng
        self._posts = posts
        self._cheeses = Pickups(Point(cheese.x, cheese.y) for cheese in map.cheeses)
        self._holes = Pickups(map.mouths)
        self._most_cheeses = len(MASS_BY_CHEESES) - 1 if map.settings.several_cheeses else 1
        self._entrants = 0
        self._starters = 0
        """0 until the race begins."""

    def enter(self, player: Player) -> None:
        """A late joiner starts at once, as a mouse."""
        score = player.carried.get("score")
        score = score if type(score) is int and 0 <= score <= HIGHEST_SCORE else 0
        start = self._next_start()
        drift = give_body(self._world, player.id, start)
        mouse = Mouse(player.id, player.name, score, start, drift, drift.body, self._world.steps)
        self.mice[mouse.id] = self.playing[mouse.id] = mouse
        self._choose_shaman()
        if self._starters == 1 and len(self.mice) == 2 and self.shaman is None:
            # Else two players would wait out the clock on a map that needs a shaman.
            first = next(iter(self.mice.values()))
            if first.status == "playing" and not first.cheeses:
                self._crown(first)

    def withdraw(self, player: PlayerId) -> None:
        mouse = self.mice.pop(player)
        if player in self.playing:
            self._retire(mouse, "dead")
        if mouse is self.shaman:
            self.shaman = None
        self._choose_shaman()

    def begin(self) -> None:
        self._starters = len(self.mice)
        if self.shaman:
            self._crown(self.shaman)
        if self._map.settings.soulmates:
            self._pair_soulmates()

    def judge(self, impacts: Impacts) -> None:
        """After a step, find out what has become of each mouse."""
        acids = self._world.acids
        for one, other in impacts.touches if acids else ():
            if one.id in acids or other.id in acids:
                self._kill_among((one, other), "acid")
        for pair in impacts.crashes if self._map.settings.hard_impacts_kill else ():
            self._kill_among(pair, "impact")
        for mouse in list(self.playing.values()):
            mouse.settle(self._world.gravity)
            self._meet_fate(mouse)

    def _next_start(self) -> Point:
        starts, random = self._map.starts, self._rng.random
        area = starts[self._entrants % len(starts)]
        self._entrants += 1
        # Mice at exactly the same point would have no direction in which to push each other.
        jostle = JOSTLE_PX * (2 * random() - 1) if self._map.settings.collisions else 0
        return Point(area.left + area.width * random() + jostle, area.top + area.height * random())

    def _choose_shaman(self) -> None:
        """The best scorer, or the first of them to join. It is settled when the race begins."""
        if self._starters:
            return
        if self.shaman:
            self.shaman.body.move_to(self.shaman.start)
        mice = self.mice.values()
        self.shaman = max(mice, key=lambda mouse: mouse.score) if len(mice) > 1 else None
        if self.shaman and self._map.shaman_spawns:
            spawn = self._map.shaman_spawns[0]
            self.shaman.body.move_to(Point(spawn.x, spawn.y))

    def _crown(self, mouse: Mouse) -> None:
        self.shaman, mouse.score = mouse, 0
        self._posts.append(Post(Notice(f"{mouse.name} is the shaman.")))

    def _pair_soulmates(self) -> None:
        """The shaman stays single, as does an odd mouse."""
        mice = [mouse for mouse in self.mice.values() if mouse is not self.shaman]
        self._rng.shuffle(mice)
        for one, other in zip(mice[::2], mice[1::2], strict=False):
            one.soulmate, other.soulmate = other.id, one.id
            ends = links.End(one.body), links.End(other.body)
            links.rod(self._world.space, *ends, *SOULMATE_SPRING)

    def _meet_fate(self, mouse: Mouse) -> None:
        world, body = self._world, mouse.body
        for cheese in self._cheeses.reached_by(body):
            if len(mouse.cheeses) < self._most_cheeses and cheese not in mouse.cheeses:
                mouse.take(cheese)
        age = world.steps - mouse.entered_at_step
        if mouse.cheeses and self._may_go_home(mouse) and self._holes.reached_by(body):
            self._come_home(mouse)
        elif not body.exists or (
            age >= SAFE_STEPS and is_lost(body.x, body.y, world.width, world.height)
        ):
            self._kill(mouse, "fall")
        elif age >= IDLE_STEPS and not mouse.has_stirred:
            self._kill(mouse, "idleness")

    def _may_go_home(self, mouse: Mouse) -> bool:
        return mouse is not self.shaman or len(self.playing) == 1

    def _come_home(self, mouse: Mouse) -> None:
        self._retire(mouse, "home")
        if mouse is self.shaman:
            return
        place = len(self.home)
        self.home.append(mouse.name)
        if self.shaman:
            self.shaman.score += 1
        if place < len(PODIUM):
            ordinal, points = PODIUM[place]
            seconds = self._world.steps / STEPS_PER_SECOND
            self._posts.append(Post(Notice(f"{mouse.name} is home {ordinal}, in {seconds:.1f} s.")))
        else:
            points = HOME_POINTS
        mouse.score += points

    def _kill_among(self, bodies: Iterable[Body], cause: str) -> None:
        for body in bodies:
            if body.id in self.playing:
                self._kill(self.playing[body.id], cause)

    def _kill(self, mouse: Mouse, cause: str) -> None:
        self._retire(mouse, "dead")
        if mouse is not self.shaman:
            mouse.score += DEATH_POINTS
        obituary = OBITUARIES[cause].format(mouse.name)
        self._posts.append(Post(Kill(None, mouse.name, cause, obituary, victim_id=mouse.id)))

    def _retire(self, mouse: Mouse, status: Status) -> None:
        mouse.status = status
        del self.playing[mouse.id]
        self._world.remove_body(mouse.body)
        if mouse.soulmate in self.mice:
            self.mice[mouse.soulmate].soulmate = 0
        mouse.soulmate = 0
        if self._starters and (mouse is self.shaman or len(self.playing) <= 2 < self._starters):
            self.is_nearly_over = True

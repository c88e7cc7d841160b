"""The class that every game type extends."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, TypeVar

from tuxarena.gametypes.display import Goal, Marker, Zone
from tuxarena.gametypes.entities import Entity, Player
from tuxarena.gametypes.options import option, options_of
from tuxarena.gametypes.world import GameWorld
from tuxarena.rules.xtux.geometry import Point

Method = TypeVar("Method", bound=Callable[..., object])
PICKUPS = ("health", "weapons", "ammo", "powerups")


def command(method: Method) -> Method:
    """Make a method `NAME(self, player, text)` the chat command `/NAME`.

    Text that it returns is shown to that player. Its docstring is shown by `/help`.
    """
    vars(method)["is_command"] = True
    return method


class GameType:
    """The rules of one round. Each round has a new instance, so keep its state in `self`.

    Override the hooks that you need. To keep matches repeatable, take chance from `world.rng` and
    time from `world.time`, and use no files, network or global state.
    """

    world: GameWorld
    """Ready from `on_start` on."""

    mode: str = "HOLYWAR"
    """Which of a map's two sets of lines holds. In SAVETHEWORLD, players are allies."""
    default_map: str | None = None
    """What is played if the host names no map. With None, it is the mode's."""
    objective: str = ""
    """One sentence that tells players what to do."""
    teams: tuple[str, ...] = ()
    balanced: bool = True
    """The teams are kept even, and players may change sides. If not, all join the first team."""
    kinds: tuple[str, ...] = ()
    """The bundled entity types that it places, which are added to a level that lacks them."""
    items_return: bool = True
    weapons_stay: bool = True
    """A weapon is left lying by a player who owns one."""
    exits: Literal["off", "on", "campaign"] = "off"
    """Whether a map's exits end the level. In a campaign its objective does too, but no score."""

    health = option(0, "Each player's full health; 0 is the character's own.", most=100_000)
    weapons: tuple[str, ...] = option((), "What players start with. They hold the first.")
    pickups: tuple[str, ...] = option(PICKUPS, "Which items appear.", choices=PICKUPS)
    instagib = option(False, "One weapon, which kills with one hit, and no items.")
    respawn_delay = option(0.0, "The shortest wait to respawn, in seconds.", most=3600)
    friendly_fire = option(False, "Whether allies can hurt each other.")
    safe_spawns = option(True, "Whether players spawn away from their enemies.")
    shield = option(2.0, "Seconds of safety after spawning. Firing ends it.", most=60)
    ready_up = option(False, "Whether a round waits until the players are ready.")
    countdown = option(0, "Seconds that are counted down before a round.", most=60)

    def __init_subclass__(cls) -> None:
        # Here, a mistake is reported with the line of the class that has it.
        options_of(cls)
        if cls.mode not in ("HOLYWAR", "SAVETHEWORLD"):
            raise ValueError("mode is 'HOLYWAR' or 'SAVETHEWORLD'")
        if cls.exits not in ("off", "on", "campaign"):
            raise ValueError("exits is 'off', 'on' or 'campaign'")
        for name in ("teams", "kinds"):
            words = getattr(cls, name)
            if isinstance(words, str) or len({each.lower() for each in words}) < len(words):
                raise ValueError(f"{name} is a tuple of different names, such as ('a', 'b')")

    # What happens

    def on_start(self) -> None:
        """The map is set up, and nobody has joined yet."""

    def on_join(self, player: Player) -> None:
        """A player has joined, and is about to spawn."""

    def on_leave(self, player: Player) -> None:
        """A player has left, and is no longer among `world.players`."""

    def on_spawn(self, player: Player) -> None:
        """A player has started a life."""

    def on_touch(self, player: Player, other: Entity) -> None:
        """A living player touches a player, a monster or an item. It is called in every tick."""

    def on_kill(self, victim: Entity, killer: Entity | None) -> None:
        """A player or a monster has died. With no killer, the map did it."""

    def on_tick(self) -> None:
        """Everything has moved and fought for one tick."""

    def on_time_up(self) -> None:
        """The host's time limit is reached. It is called in every tick until the round ends."""
        self.world.end(self.world.leader, "Time is up.")

    # What it decides

    def spawn_points(self, player: Player) -> Sequence[Point]:
        """The places among which a player's next life starts."""
        return player.team.spawn_points if player.team else self.world.spawn_points

    def damage(self, victim: Entity, attacker: Entity | None, amount: float) -> float:
        """How much health a hit takes."""
        return amount

    def judge(self) -> None:
        """Called after each tick. This one ends the round when somebody has the score to win."""
        world, limit = self.world, self.world.score_limit
        if limit and world.best_score >= limit:
            world.end(world.leader, f"The score of {limit} was reached.")

    # What it shows. Each is asked after every tick.

    def status(self, player: Player) -> Iterable[str]:
        """Lines for a player's screen."""
        return ()

    def markers(self) -> Iterable[Marker | Zone]:
        """What is pointed out to everybody."""
        return ()

    def goals(self, player: Player) -> Iterable[Goal]:
        """What a bot in this player's place should do, the most urgent first."""
        return ()

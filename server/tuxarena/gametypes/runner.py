"""Joins a game type to the engine for one level."""

from collections.abc import Callable, Sequence
from functools import partial
from inspect import getdoc, getmembers_static
from random import Random

from tuxarena.formats.levels import Level
from tuxarena.formats.xtux.maps import SPAWN, Arena, Mode, Placement
from tuxarena.formats.xtux.tiles import TILE_PX
from tuxarena.games import interface
from tuxarena.games.interface import GameTypeSpec, Outcome, Post, RefusedError, Settings, Start
from tuxarena.games.xtux import players
from tuxarena.games.xtux.contacts import touches
from tuxarena.games.xtux.entities import Avatar, Entity
from tuxarena.games.xtux.populating import populate
from tuxarena.games.xtux.referee import Referee
from tuxarena.games.xtux.work import DEED
from tuxarena.games.xtux.world import World
from tuxarena.gametypes import hooks
from tuxarena.gametypes.base import GameType
from tuxarena.gametypes.built_in import BUILT_IN, FOR_MODE
from tuxarena.gametypes.colours import least_used
from tuxarena.gametypes.entities import Player, bounded
from tuxarena.gametypes.hooks import call, overrides
from tuxarena.gametypes.house_rules import starting_weapons, under_house_rules
from tuxarena.gametypes.loading import class_of
from tuxarena.gametypes.options import checked_options, defaults_of
from tuxarena.gametypes.round_start import RoundStart
from tuxarena.gametypes.sides import Sides
from tuxarena.gametypes.world import GameWorld
from tuxarena.protocol.messages import TeamScore


class GameTypeRunner:
    """Sets the engine up as a type asks, and calls its hooks.

    Deaths, spawns and removals wait until a stage of the tick is over, so no hook can upset one.
    """

    def __init__(
        self, level: Level[Arena], settings: Settings, rng: Random, posts: list[Post]
    ) -> None:
        spec = _for_mode(settings.gametype, level.mode)
        self.name = spec.name
        self.rules = rules = _instance(spec, settings)
        self.engine = engine = World(under_house_rules(level.content, rules), settings, rng, posts)
        populate(engine, level.map)
        self.referee = Referee(engine, settings, level.source, rules.exits)
        self.world = rules.world = GameWorld(engine, self.referee, rules.teams)
        self._sides = Sides(self.world, rules.balanced) if rules.teams else None
        self._used = {name for name in vars(GameType) if overrides(rules, name)}
        self._starts = settings.starts
        self._on_first_level = settings.first_tick == 0
        self._set_up_engine(settings)
        asks = not settings.warming_up
        self.start = RoundStart(engine, asks and rules.ready_up, rules.countdown if asks else 0)
        self.commands = self._gather_commands()
        call(rules.on_start)
        self.react()
        if rules.teams:
            _ = self.world._homes  # here, and not in the tick in which the first player joins

    def join(self, joining: interface.Player) -> None:
        avatar = players.admit(self.engine, joining)
        avatar.colour = least_used(each.colour for each in self.engine.avatars.values())
        player = self.world._player(avatar)
        if self._sides:
            self._sides.seat(player, joining.carried)
        call(self.rules.on_join, player)
        players.enter(self.engine, avatar, joining)
        if player.team:
            player.tell(f"You are on the {player.team.name} team.")
        self.react()
        if (start := self._starts.get(player.id)) and start.at and self._on_first_level:
            call(player.move_to, start.at, start.heading)

    def leave(self, avatar: Avatar) -> None:
        if self._sides:
            self._sides.unsettle()
        call(self.rules.on_leave, self.world._player(avatar))
        self.react()

    def side_of(self, avatar: Avatar) -> interface.Carried:
        """What a player takes of their team to the next round."""
        chose = self._sides and avatar.id in self._sides.by_choice
        return {"team": avatar.team, **({"chose_team": True} if chose else {})}

    def hear(self, avatar: Avatar, command: str, text: str) -> None:
        """Carry out one of `commands`. Raises RefusedError."""
        self.commands[command][0](self.world._player(avatar), text)
        self.react()

    def move(self, avatar: Avatar, team: str) -> None:
        """Raises RefusedError."""
        if not self._sides or not self.rules.balanced:
            raise RefusedError(f"{self.name} has no teams to choose between")
        self._sides.assign(self.world._player(avatar), team)
        self.react()

    def before_tick(self) -> None:
        if self._sides:
            self._sides.even_out()
            self.react()

    def react(self) -> None:
        """Tell the type what has happened. What it causes in turn waits for the next time."""
        engine, world = self.engine, self.world
        if engine.killed:
            killed, engine.killed = engine.killed, []
            for victim, killer in killed:
                call(self.rules.on_kill, world._entity(victim), killer and world._entity(killer))
        if engine.spawned:
            spawned, engine.spawned = engine.spawned, []
            for avatar in spawned:
                call(self.rules.on_spawn, world._player(avatar))
                if start := self._starts.get(avatar.id):
                    call(_equip, world._player(avatar), start)
        while engine.discarded:
            if (body := engine.discarded.pop()).on_map:
                engine.remove(body)

    def after_tick(self) -> None:
        engine, world = self.engine, self.world
        if engine.scoring and "on_touch" in self._used:
            for avatar, other in touches(engine):
                if avatar.alive and other.alive:
                    call(self.rules.on_touch, world._entity(avatar), world._entity(other))
        if engine.scoring and "on_tick" in self._used:
            call(self.rules.on_tick)
        if engine.has_news_for_game_type:
            self.react()

    def judge(self) -> Outcome | None:
        call(self.rules.judge)
        outcome = self.referee.judge()
        if outcome is None and self.referee.time_is_up:
            call(self.rules.on_time_up)
            outcome = self.referee.judge()
        return outcome

    def show(self) -> None:
        """Ask what is to be shown. It is done in the tick, so that looking changes nothing."""
        rules, used = self.rules, self._used
        if "markers" in used:
            self.engine.shown = call(rules.markers, then=hooks.as_markers)
        if "status" in used or "goals" in used:
            for player in self.world.players:
                status = call(rules.status, player, then=hooks.as_status)
                player._body.shown = status | call(rules.goals, player, then=hooks.as_goals)

    def teams(self) -> list[TeamScore]:
        if not self._sides:
            return []
        return [TeamScore(team.name, team.score, team.colour) for team in self.world.teams]

    def _set_up_engine(self, settings: Settings) -> None:
        engine, rules = self.engine, self.rules
        engine.cooperative = engine.arena.mode is Mode.SAVETHEWORLD and not rules.teams
        engine.friendly_fire = rules.friendly_fire or not (engine.cooperative or rules.teams)
        engine.items_return = bool(rules.items_return)
        engine.weapons_stay = bool(rules.weapons_stay)
        engine.respawn_ms = rules.respawn_delay * 1000
        engine.shield_ms = rules.shield * 1000 if settings.fair_rounds else 0.0
        engine.spawns_away = rules.safe_spawns and settings.fair_rounds
        engine.starting_weapons = starting_weapons(engine.arena, rules)
        if "damage" in self._used:
            engine.decide_damage = self._damage
        if rules.teams or "spawn_points" in self._used:
            engine.offer_spawn_points = self._spawn_points

    def _gather_commands(self) -> dict[str, tuple[Callable[[Player, str], None], str]]:
        """What each chat command calls, and its help."""
        commands: dict[str, tuple[Callable[[Player, str], None], str]] = {}
        if self.rules.ready_up:
            commands["/ready"] = self.start.declare_ready, getdoc(self.start.declare_ready) or ""
        if sides := self._sides:
            commands["/t"] = sides.say, getdoc(sides.say) or ""
            if self.rules.balanced:
                commands["/team"] = sides.choose, getdoc(sides.choose) or ""
        for name, method in getmembers_static(type(self.rules), callable):
            if getattr(method, "is_command", False):
                help = f"/{name}: {getdoc(method)}" if method.__doc__ else f"Try /{name}."
                commands[f"/{name.casefold()}"] = partial(self._own_command, name), help
        return commands

    def _own_command(self, name: str, player: Player, text: str) -> None:
        player.tell(call(getattr(self.rules, name), player, text, then=lambda said: said or ""))

    def _damage(self, victim: Entity, attacker: Entity | None, amount: float) -> float:
        entity = self.world._entity
        self.engine.work.done += DEED
        arguments = entity(victim), attacker and entity(attacker), amount
        return float(call(self.rules.damage, *arguments, then=bounded))

    def _spawn_points(self, avatar: Avatar) -> Sequence[Placement]:
        points = call(self.rules.spawn_points, self.world._player(avatar), then=hooks.as_points)
        self.engine.work.done += len(points)
        known, half = self.world._spawn_points, TILE_PX / 2
        return [
            known.get((x, y)) or Placement(SPAWN, round(x - half), round(y - half))
            for x, y in points
        ]


def _for_mode(spec: GameTypeSpec | None, mode: str) -> GameTypeSpec:
    """Outside its mode, a type gives way to that mode's, with the options they share."""
    if spec and class_of(spec).mode == mode:
        return spec
    name, options = FOR_MODE[mode], spec.options if spec else {}
    known = defaults_of(BUILT_IN[name])
    return GameTypeSpec(name, {key: value for key, value in options.items() if key in known})


def _equip(player: Player, start: Start) -> None:
    if start.weapons is not None:
        player.disarm()
        for weapon, rounds in reversed(start.weapons.items()):
            player.give(weapon, rounds)


def _instance(spec: GameTypeSpec, settings: Settings) -> GameType:
    gametype = class_of(spec)
    values = defaults_of(gametype)
    values["friendly_fire"] &= settings.friendly_fire
    rules = gametype.__new__(gametype)
    vars(rules).update(values | checked_options(gametype, spec.options))
    call(rules.__init__)  # type: ignore[misc]
    return rules

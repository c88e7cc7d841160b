"""A run of levels. The host, lockstep, verification and training all drive this one object."""

from collections.abc import Mapping
from random import Random
from typing import Any, Protocol

from msgspec.structs import replace

from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import Level
from tuxarena.formats.playlist import Wanted
from tuxarena.games.interface import (
    Carried,
    Game,
    Outcome,
    Player,
    RefusedError,
    Settings,
    Verdict,
    ruleset_of,
)
from tuxarena.matches import calls
from tuxarena.matches.calls import MatchSetup, Owner
from tuxarena.matches.campaign import Campaign
from tuxarena.matches.chat_commands import split_command
from tuxarena.matches.frames import Framer
from tuxarena.matches.inputs import InputQueue
from tuxarena.matches.progression import Cause, Progression
from tuxarena.matches.roster import EncodedMessage, Member, Roster
from tuxarena.matches.rounds import Round, RoundKeeper
from tuxarena.matches.summaries import PlayedLevel, Summaries
from tuxarena.protocol.codec import dialect_of, encode
from tuxarena.protocol.messages import (
    Chat,
    Error,
    HeldInput,
    Message,
    Notice,
    PlayerId,
    Result,
    Say,
    Score,
    Scores,
    Watch,
)
from tuxarena.text import counted, quoted

TEAM_KEYS = ("team", "chose_team")
"""Of what players carry, the part that outlasts a warm-up or a change of rules."""
PLAYERS_PER_SCORE_TICK = 8
"""Everybody gets the whole score list, so the larger it is, the less often it goes out."""


class MatchObserver(Protocol):
    """Is told all that happens to a match, in order."""

    def called(self, call: calls.AnyCall) -> None: ...
    def offered(self, level: Level[Any]) -> None: ...
    def posted(self, message: EncodedMessage, to: PlayerId | None) -> None: ...
    def stepped(self) -> None: ...


class Match:
    """Takes joins, leaves and inputs, and gives each member's messages.

    After each `step`, its driver sends every member `collect` and then `frame`. While `wanted` is
    set, the driver owes it a `load` or a `fail_to_load`, and play goes on meanwhile.
    """

    def __init__(self, level: Level[Any], setup: MatchSetup | None = None) -> None:
        self.setup = setup = setup or MatchSetup()
        self.roster = Roster()
        self.tick = 0
        self.paused = False
        self.result: Result | None = None
        """Set from when the game is decided until the next level starts."""
        self.levels_started = 0
        self.campaign: Campaign | None = None
        if setup.stowed is not None:
            self.campaign = Campaign(setup.stowed, level if setup.resumed else None)
        self.game: Game
        self.observer: MatchObserver | None = None
        self._dialect = dialect_of(level.game)
        self._progression = Progression(level, setup)
        self._summaries = Summaries()
        self._rounds = RoundKeeper(setup.settings.tick_rate)
        self._steps = 0
        self._scores = Scores(())
        self._unsorted_scores: list[object] = []
        self._scores_unsettled = False
        self._afresh = False
        self._framer = Framer(self.roster)
        self._start_game(level)

    @property
    def wanted(self) -> Wanted | None:
        return self._progression.wanted

    # Members

    def join(
        self,
        name: str,
        character: str | None = None,
        spectator: bool = False,
        bot: bool = False,
        owner: Owner | None = None,
    ) -> Member:
        self._note(calls.Join(name, character, spectator, bot, owner))
        member = self.roster.add(name, character, spectator, bot)
        member.owner = owner
        if not spectator:
            carried = self.campaign.admit(member) if self.campaign else {}
            self.game.join(Player(member.id, member.name, character, carried, bot))
        self._greet(member)
        self._pass_on_posts()
        if self._progression.warming_up:
            self._count_warm_up_players()
        return member

    def leave(self, player: PlayerId) -> None:
        self._note(calls.Leave(player))
        if not self.roster.remove(player).spectator:
            self.game.leave(player)
            self._pass_on_posts()

    def disconnect(self, player: PlayerId) -> None:
        """Release every key of a member whose seat is being held."""
        self._note(calls.Disconnect(player))
        self._release_keys(self.roster[player])

    def reconnect(self, player: PlayerId) -> None:
        """Bring a new connection up to date. Messages not yet collected are dropped."""
        self._note(calls.Reconnect(player))
        self.roster[player].outbox.clear()
        self._greet(self.roster[player])

    def receive(self, player: PlayerId, message: Message) -> None:
        """Take an input, a command, a line of chat or a spectator's choice of view.

        What changes nothing in the match is kept from the observer, and so from a recording.
        """
        member = self.roster[player]
        if isinstance(message, HeldInput):
            if member.inputs and member.inputs.put(message) and self.observer:
                self.observer.called(calls.Receive(player, message))
        elif isinstance(message, Say):
            self._note(calls.Receive(player, message))
            self._say(member, message.text)
        elif isinstance(message, Watch):
            member.watch, member.seen_revision = message, None
        else:
            try:
                self._command(member, message)
            except RefusedError as refusal:
                member.outbox.append(EncodedMessage.of(Error("refused", str(refusal))))
            else:
                self._note(calls.Receive(player, message))

    def move(self, player: PlayerId, team: str) -> None:
        """Put a player on a team. Raises RefusedError."""
        self.game.move(player, team)
        self._note(calls.Move(player, team))
        self._pass_on_posts()

    def announce(self, text: str, to: PlayerId | None = None) -> None:
        self._note(calls.Announce(text, to))
        self._post(Notice(text, "server"), to)

    def pause(self, paused: bool) -> None:
        self._note(calls.Pause(paused))
        self.paused = paused
        for member in self.roster:
            member.seen_revision = None

    def _say(self, member: Member, line: str) -> None:
        command, text = split_command(line)
        if command not in self.game.chat_commands():
            self._post(Chat(member.name, line))
            return
        try:
            if member.spectator:
                raise RefusedError("spectators only watch")
            self.game.hear(member.id, command, text)
        except RefusedError as refusal:
            member.outbox.append(EncodedMessage.of(Error("refused", str(refusal))))
        self._pass_on_posts()

    def _command(self, member: Member, command: Message) -> None:
        if not isinstance(command, self._dialect.commands):
            raise RefusedError("there is no voting here")
        if member.spectator:
            raise RefusedError("spectators only watch")
        if self.paused:
            raise RefusedError("the game is paused")
        self.game.command(member.id, command)
        self._pass_on_posts()

    def _greet(self, member: Member) -> None:
        self._release_keys(member)
        member.seen_revision = None
        scores = self._scores_message()
        member.outbox += self._greeting_with(scores)
        # The list just given may be newer than the last one posted.
        self._scores_unsettled |= scores != self._scores

    def _greeting_with(self, scores: Scores) -> list[EncodedMessage]:
        messages = [self._level_message, EncodedMessage.of(scores)]
        return [*messages, EncodedMessage.of(self.result)] if self.result else messages

    def _release_keys(self, member: Member) -> None:
        if self._dialect.idle is not None and not member.spectator:
            member.inputs = InputQueue(self._dialect.idle)

    # Time

    def step(self) -> None:
        self.begin_step()
        self.finish_step()

    def begin_step(self) -> bool:
        """Play one tick. Tells whether `finish_step` will start a level, which can take long."""
        if self.paused:
            return False
        self.tick += 1
        players, progression = self.roster.players.values(), self._progression
        self.game.step({each.id: each.inputs.take() for each in players if each.inputs})
        self._pass_on_posts()
        if self.game.outcome and progression.cause is None:
            self._rounds.end(self.game, self.tick)
            self._post_summary(self.game.outcome)
            self._post_result(progression.conclude(self.game.outcome, self.tick))
        return progression.due(self.tick) is not None

    def finish_step(self) -> None:
        if not self.paused:
            self._start_level_if_due()
        if self.paused or self.tick % (1 + len(self._scores.scores) // PLAYERS_PER_SCORE_TICK) == 0:
            self._post_scores()
        self._steps += 1
        if self.observer:
            self.observer.stepped()

    def take_round(self) -> Round | None:
        """The round that has ended since the last call, if one has."""
        return self._rounds.take()

    def close(self) -> None:
        self.game.close()

    # Messages

    def collect(self, player: PlayerId) -> list[EncodedMessage]:
        """The messages that have come for a member since the last call."""
        member = self.roster[player]
        outbox, member.outbox = member.outbox, []
        return outbox

    def frame(self, player: PlayerId) -> bytes | None:
        """A member's `state`, or None if nothing has changed since their last one."""
        return self._framer.frame(self.game, self.roster[player], self.tick, self.paused)

    def frame_or_fields(self, player: PlayerId) -> bytes | dict[str, object] | None:
        """As `frame`, for a reader who has no use for msgpack, and may be spared decoding it."""
        return self._framer.frame_or_fields(self.game, self.roster[player], self.tick, self.paused)

    def greeting(self) -> list[EncodedMessage]:
        """What a newcomer needs to know."""
        return self._greeting_with(self._scores_message())

    def scores(self) -> tuple[Score, ...]:
        """The best first."""
        return tuple(sorted(self.game.scores(), key=lambda entry: -entry.score))

    def _scores_message(self) -> Scores:
        return Scores(self.scores(), tuple(self.game.teams()))

    def _post(self, message: Message, to: PlayerId | None = None) -> None:
        self._send(EncodedMessage.of(message), to)

    def _send(self, message: EncodedMessage, to: PlayerId | None = None) -> None:
        self.roster.post(message, to)
        if self.observer:
            self.observer.posted(message, to)

    def _pass_on_posts(self) -> None:
        for message, to in self.game.posts:
            self._post(message, to)
        self.game.posts.clear()

    def _post_scores(self) -> None:
        unsorted: list[object] = [*self.game.scores(), *self.game.teams()]
        if unsorted == self._unsorted_scores and not self._scores_unsettled:
            return
        scores, self._unsorted_scores = self._scores_message(), unsorted
        if scores != self._scores or self._scores_unsettled:
            self._scores, self._scores_unsettled = scores, False
            self._post(scores)

    def _note(self, call: calls.AnyCall) -> None:
        if self.observer:
            self.observer.called(call)

    # Levels

    def request(
        self, map: str, mode: str | None = None, *, now: bool = True, voted: bool = False
    ) -> None:
        """Go to a map at once, or once this level is over. The current map's name restarts it."""
        wanted = Wanted(map, mode or self.level.mode)
        self._note(calls.Request(wanted.map, wanted.mode, now, voted))
        self._progression.request(wanted, Cause.VOTE if voted else Cause.ORDER, now)

    def configure(
        self, settings: Settings, rotation: tuple[str, ...], min_players: int, afresh: bool
    ) -> None:
        """They hold from the next level on, but for the limits, which a game may take up at once.

        Another game type may need another level, so follow that change with `request` and `load`.
        With `afresh`, players carry nothing but their team into the next level.
        """
        self._note(calls.Configure(settings, rotation, min_players, afresh))
        self._afresh |= afresh
        old, progression = self.setup, self._progression
        self.setup = replace(old, settings=settings, rotation=rotation, min_players=min_players)
        progression.change_rotation(rotation)
        if progression.warming_up:
            if min_players != old.min_players:
                self._count_warm_up_players()
        elif not self.game.outcome and self.game.change_limits(settings):
            self._post_level()
            self._scores_unsettled = True

    def load(self, level: Level[Any]) -> None:
        """Supply the level that is wanted, or else one to replace the current level at once."""
        if self.observer:
            self.observer.offered(level)
        self._note(calls.Load.of(level))
        self._post_result(self._progression.supply(level, self.tick))
        self._start_level_if_due()

    def fail_to_load(self, reason: str) -> None:
        """Report that the wanted level is unusable."""
        self._note(calls.FailToLoad(reason))
        if wanted := self.wanted:
            self._give_up_on(wanted.map, reason)

    def _post_summary(self, outcome: Outcome) -> None:
        if outcome.title is not None:
            seconds = (self.tick - self._first_tick) // self.setup.settings.tick_rate
            played, map = PlayedLevel(seconds, self.game.scores()), self.level.map
            self._post(self._summaries.of_level(map, outcome.title, played, outcome.completed))

    def _post_result(self, verdict: Verdict | None) -> None:
        if verdict:
            if totals := self._summaries.of_campaign():
                self._post(totals)
            self._post_scores()
            # Where a game is not won on points, its winner may not have the most.
            scores, teams = self._scores.scores, self._scores.teams
            ranking = sorted(scores, key=lambda entry: (entry.team or entry.name) != verdict.winner)
            onward = (self.wanted or self._progression.ready or self.level).map, self.setup.rotation
            self.result = Result(verdict.winner, verdict.reason, tuple(ranking), teams, *onward)
            self._post(self.result)

    def _give_up_on(self, map: str, reason: str, not_before: int = 0) -> None:
        self._post(Notice(f"Cannot go on to {quoted(map)}: {reason}", "server"))
        self._progression.give_up(not_before)
        if self.game.outcome and not self.result:
            self.game.play_on()

    def _count_warm_up_players(self) -> None:
        missing = self.setup.min_players - len(self.roster.players)
        if missing > 0:
            self._post(Notice(f"Warm-up: waiting for {counted(missing, 'more player')}.", "server"))
        else:
            self._progression.end_warm_up()

    def _start_level_if_due(self) -> None:
        level, cause = self._progression.due(self.tick), self._progression.cause
        if level is None or cause is None:
            return
        old, players = self.game, self.roster.players.values()
        warmed_up = cause is Cause.WARM_UP_OVER
        carried: Mapping[str, Carried]
        carried = {each.name: old.carried(each.id) for each in players}
        if warmed_up or self._afresh:
            carried = {n: {k: c[k] for k in TEAM_KEYS if k in c} for n, c in carried.items()}
        try:
            self._start_game(level)
        except TuxarenaError as error:
            self._give_up_on(level.map, str(error), self.tick + self.setup.settings.tick_rate)
            return
        old.close()
        self._afresh = False
        self._progression.start(level)
        if self.campaign:
            carried = self.campaign.arrive(level, cause, players, carried)
        for each in players:
            self.game.join(Player(each.id, each.name, each.character, carried[each.name], each.bot))
        self._pass_on_posts()
        if warmed_up:
            self._post(Notice("The warm-up is over.", "server"))

    def _start_game(self, level: Level[Any]) -> None:
        settings = replace(self.setup.settings, in_rotation=bool(self.setup.rotation))
        settings = replace(settings, first_tick=self.tick, warming_up=self._progression.warming_up)
        if self._progression.warming_up:
            settings = replace(settings, time_limit_seconds=0, score_limit=0)
        rng = Random(f"{self.setup.seed}/{self.levels_started}")
        game = ruleset_of(level.game).start(level, settings, rng)
        if self.levels_started:
            self._rounds.end(self.game, self.tick)
        self.game = game
        self.level, self._first_tick = level, self.tick
        self.levels_started += 1
        self.result = None
        gametype = str(self._post_level().get("gametype") or level.game)
        if not settings.warming_up:
            self._rounds.start(level.map, gametype, self.tick, self._steps)

    def _post_level(self) -> Mapping[str, object]:
        level = self.level
        shared = {"map": level.map, "mode": level.mode, "pack": level.pack.sha256}
        fields = {**shared, "entry": level.source.found.name, **self.game.describe()}
        self._level_message = EncodedMessage("level", encode({"type": "level", **fields}))
        self._send(self._level_message)
        for member in self.roster:
            member.seen_revision = None
        return fields

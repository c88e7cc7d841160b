"""A run of levels. The host, lockstep, verification and training all drive this one object."""

from math import ceil
from random import Random
from typing import Any, Protocol

from msgspec.structs import replace

from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import Level
from tuxarena.formats.playlist import Wanted
from tuxarena.games.interface import Outcome, Player, RefusedError, Sight, Verdict, ruleset_of
from tuxarena.matches import calls
from tuxarena.matches.calls import Setup
from tuxarena.matches.inputs import InputQueue
from tuxarena.matches.roster import Letter, Member, Roster
from tuxarena.protocol.codec import dialect_of, encode, encode_state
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

MAX_STOWED_PLAYERS = 1024
PLAYERS_PER_SCORE_TICK = 8
"""Everybody gets the whole score list, so the larger it is, the less often it goes out."""
CAMPAIGN_COMPLETE = Verdict(None, "The campaign is complete.")


class Witness(Protocol):
    """Is told all that happens to a match, in order."""

    def called(self, call: calls.AnyCall) -> None: ...
    def offered(self, level: Level[Any]) -> None: ...
    def posted(self, letter: Letter, to: PlayerId | None) -> None: ...
    def stepped(self) -> None: ...


class Match:
    """Takes joins, leaves and inputs, and gives each member's messages.

    After each `step`, its driver sends every member `collect` and then `frame`. While `wanted` is
    set, the driver owes it a `load` or a `fail_to_load`, and play goes on meanwhile.
    """

    def __init__(self, level: Level[Any], setup: Setup | None = None) -> None:
        self.setup = setup = setup or Setup()
        self.roster = Roster()
        self.tick = 0
        self.paused = False
        self.wanted: Wanted | None = None
        self.result: Result | None = None
        """Set from when the game is decided until the next level starts."""
        self.levels_started = 0
        self.stowed = None if setup.stowed is None else dict(setup.stowed)
        self.witness: Witness | None = None
        self._dialect = dialect_of(level.game)
        self._warming_up = setup.min_players > 1
        self._played: set[str] = set()
        self._slot = 0
        self._chosen: Wanted | None = None
        self._outcome: Outcome | None = None
        self._ready: Level[Any] | None = None
        self._ready_at = 0
        self._scores: tuple[Score, ...] = ()
        self._scores_unsettled = False
        self._begin(level)

    # Members

    def join(
        self, name: str, character: str | None = None, spectator: bool = False, bot: bool = False
    ) -> Member:
        self._note(calls.Join(name, character, spectator, bot))
        member = self.roster.add(name, character, spectator, bot)
        if not spectator:
            carried = (self.stowed or {}).get(member.name, {})
            self.game.join(Player(member.id, member.name, character, carried, bot))
        self._greet(member)
        self._pass_on_posts()
        if self._warming_up:
            self._warm_up()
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
        """Bring a new connection up to date. Letters not yet collected are dropped."""
        self._note(calls.Reconnect(player))
        self.roster[player].mail.clear()
        self._greet(self.roster[player])

    def receive(self, player: PlayerId, message: Message) -> None:
        """Take an input, a command, a line of chat or a spectator's choice of view."""
        if self.witness:
            self.witness.called(calls.Receive(player, message))
        member = self.roster[player]
        if isinstance(message, HeldInput):
            if member.inputs:
                member.inputs.put(message)
        elif isinstance(message, Say):
            self._post(Chat(member.name, message.text))
        elif isinstance(message, Watch):
            member.watch, member.seen_revision = message, None
        else:
            try:
                self._command(member, message)
            except RefusedError as refusal:
                self._post(Error("refused", str(refusal)), player)

    def announce(self, text: str, to: PlayerId | None = None) -> None:
        self._note(calls.Announce(text, to))
        self._post(Notice(text, "server"), to)

    def pause(self, paused: bool) -> None:
        self._note(calls.Pause(paused))
        self.paused = paused
        for member in self.roster:
            member.seen_revision = None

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
        scores = self.scores()
        member.mail += self._greeting_with(scores)
        # The list just given may be newer than the last one posted.
        self._scores_unsettled |= scores != self._scores

    def _greeting_with(self, scores: tuple[Score, ...]) -> list[Letter]:
        letters = [self._level_letter, Letter.of(Scores(scores))]
        return [*letters, Letter.of(self.result)] if self.result else letters

    def _release_keys(self, member: Member) -> None:
        if self._dialect.idle is not None and not member.spectator:
            member.inputs = InputQueue(self._dialect.idle)

    # Time

    def step(self) -> None:
        if not self.paused:
            self.tick += 1
            players = self.roster.players.values()
            self.game.step({each.id: each.inputs.take() for each in players if each.inputs})
            self._pass_on_posts()
            if self.game.outcome and not self._outcome:
                self._conclude(self.game.outcome)
            self._begin_when_due()
        if self.paused or self.tick % (1 + len(self._scores) // PLAYERS_PER_SCORE_TICK) == 0:
            self._post_scores()
        if self.witness:
            self.witness.stepped()

    def close(self) -> None:
        self.game.close()

    # Messages

    def collect(self, player: PlayerId) -> list[Letter]:
        """The letters that have come for a member since the last call."""
        member = self.roster[player]
        mail, member.mail = member.mail, []
        return mail

    def frame(self, player: PlayerId) -> bytes | None:
        """A member's `state`, or None if nothing has changed since their last one."""
        member, revision = self.roster[player], self.game.revision
        if member.seen_revision == revision:
            return None
        member.seen_revision = revision
        sight = self._watched_by(member) if member.spectator else self.game.sight(player)
        fields = {**sight.fields, "paused": True} if self.paused else sight.fields
        return encode_state(
            fields, sight.rows, self.tick, member.inputs.ack if member.inputs else 0
        )

    def greeting(self) -> list[Letter]:
        """What a newcomer needs to know."""
        return self._greeting_with(self.scores())

    def scores(self) -> tuple[Score, ...]:
        """The best first."""
        return tuple(sorted(self.game.scores(), key=lambda entry: -entry.score))

    def _watched_by(self, spectator: Member) -> Sight:
        players, watch = self.roster.players, spectator.watch
        if watch.player is not None and watch.player in players:
            return self.game.sight(watch.player)
        if watch.at is None and players:
            return self.game.sight(next(iter(players)))
        return self.game.overview(watch.at)

    def _post(self, message: Message, to: PlayerId | None = None) -> None:
        self._send(Letter.of(message), to)

    def _send(self, letter: Letter, to: PlayerId | None = None) -> None:
        self.roster.post(letter, to)
        if self.witness:
            self.witness.posted(letter, to)

    def _pass_on_posts(self) -> None:
        for message, to in self.game.posts:
            self._post(message, to)
        self.game.posts.clear()

    def _post_scores(self) -> None:
        scores = self.scores()
        if scores != self._scores or self._scores_unsettled:
            self._scores, self._scores_unsettled = scores, False
            self._post(Scores(scores))

    def _note(self, call: calls.AnyCall) -> None:
        if self.witness:
            self.witness.called(call)

    # Levels

    def request(self, map: str, mode: str | None = None, *, now: bool = True) -> None:
        """Go to a map at once, or once this level is over. The current map's name restarts it."""
        wanted = Wanted(map, mode or self.level.mode)
        self._note(calls.Request(wanted.map, wanted.mode, now))
        if now:
            self.wanted, self._outcome, self._ready, self._ready_at = wanted, Outcome(), None, 0
        else:
            self._chosen = wanted

    def load(self, level: Level[Any]) -> None:
        """Supply the level that is wanted, or else one to replace the current level at once."""
        if self.witness:
            self.witness.offered(level)
        self._note(calls.Load.of(level))
        if self.wanted is None:
            self._outcome, self._ready_at = Outcome(), 0
        self.wanted = None
        self._accept(level)
        self._begin_when_due()

    def fail_to_load(self, reason: str) -> None:
        """Report that the wanted level is unusable."""
        self._note(calls.FailToLoad(reason))
        if self.wanted is not None:
            self._give_up_on(self.wanted.map, reason)

    def _conclude(self, outcome: Outcome) -> None:
        self._outcome = outcome
        if outcome.verdict:
            self._decide(outcome.verdict)
        if self._chosen:
            self.wanted, self._chosen = self._chosen, None
            self._outcome = Outcome()
        elif outcome.next_map is not None and not (outcome.verdict and self.setup.rotation):
            self.wanted = Wanted(outcome.next_map, self.level.mode)
        elif self.setup.rotation and not outcome.completed:
            self._rotate()
        else:
            self._accept(self.level)

    def _accept(self, level: Level[Any]) -> None:
        if self._outcome and self._outcome.completed and level.map in self._played:
            self._outcome = Outcome()
            self._decide(CAMPAIGN_COMPLETE)
            if self.setup.rotation:
                self._rotate()
                return
        self._ready = level

    def _decide(self, verdict: Verdict) -> None:
        self._post_scores()
        self.result = Result(verdict.winner, verdict.reason, self._scores)
        self._post(self.result)
        self._played.clear()
        self._ready_at = self.tick + ceil(verdict.shown_seconds * self.setup.settings.tick_rate)

    def _rotate(self) -> None:
        self._slot = (self._slot + 1) % len(self.setup.rotation)
        self.wanted = Wanted(self.setup.rotation[self._slot], self.level.mode, self._slot)

    def _give_up_on(self, map: str, reason: str) -> None:
        self.wanted = self._ready = None
        self._post(Notice(f"Cannot go on to {quoted(map)}: {reason}", "server"))
        if self.result:
            # A decided game cannot go on, so it is played again.
            self._ready = self.level
        else:
            self._outcome = None
            if self.game.outcome:
                self.game.play_on()

    def _warm_up(self) -> None:
        missing = self.setup.min_players - len(self.roster.players)
        if missing > 0:
            self._post(Notice(f"Warm-up: waiting for {counted(missing, 'more player')}.", "server"))
            return
        self._warming_up = False
        self._outcome, self._ready, self._ready_at = Outcome(), self.level, 0
        self.wanted = None
        self._begin_when_due(carrying=False)
        self._post(Notice("The warm-up is over.", "server"))

    def _begin_when_due(self, carrying: bool = True) -> None:
        level = self._ready
        if level is None or self.tick < self._ready_at:
            return
        old = self.game
        players = [
            Player(
                one.id, one.name, one.character, old.carried(one.id) if carrying else {}, one.bot
            )
            for one in self.roster.players.values()
        ]
        try:
            self._begin(level)
        except TuxarenaError as error:
            self._ready_at = self.tick + self.setup.settings.tick_rate
            self._give_up_on(level.map, str(error))
            return
        old.close()
        for player in players:
            self.game.join(player)
            self._stow(player)
        self._pass_on_posts()

    def _begin(self, level: Level[Any]) -> None:
        settings = replace(self.setup.settings, in_rotation=bool(self.setup.rotation))
        if self._warming_up:
            settings = replace(settings, time_limit_seconds=0, score_limit=0)
        rng = Random(f"{self.setup.seed}/{self.levels_started}")
        self.game = ruleset_of(level.game).start(level, settings, rng)
        self.level = level
        self.levels_started += 1
        self.result = self._outcome = self._ready = None
        self._played.add(level.map)
        shared = {"map": level.map, "mode": level.mode, "pack": level.pack.sha256}
        fields = {**shared, "entry": level.source.found.name, **self.game.describe()}
        self._level_letter = Letter("level", encode({"type": "level", **fields}))
        self._send(self._level_letter)
        for member in self.roster:
            member.seen_revision = None

    def _stow(self, player: Player) -> None:
        if self.stowed is not None:
            self.stowed.pop(player.name, None)
            self.stowed[player.name] = dict(player.carried)
            if len(self.stowed) > MAX_STOWED_PLAYERS:
                del self.stowed[next(iter(self.stowed))]

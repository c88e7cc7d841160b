"""Choosing what each member of a match sees, and encoding it."""

from collections.abc import Sequence

from tuxarena.games.interface import Game, Sight
from tuxarena.matches.roster import Member, Roster
from tuxarena.protocol.codec import encode_state
from tuxarena.protocol.messages import Watch


class Framer:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._frame = b""
        self._sight: Sight | None = None
        self._moment = 0, 0, False

    def frame(self, game: Game, member: Member, tick: int, paused: bool) -> bytes | None:
        """A member's `state`, or None if nothing has changed since their last one."""
        sight = self._unseen(game, member)
        return None if sight is None else self._encoded(sight, member, tick, paused)

    def frame_and_rows(
        self, game: Game, member: Member, tick: int, paused: bool
    ) -> tuple[bytes, Sequence[bytes] | None] | None:
        """As `frame`, but with its `entities` left empty and their rows beside it."""
        sight = self._unseen(game, member)
        if sight is None:
            return None
        rows = sight.rows
        bare = Sight(sight.fields, ()) if rows else sight
        return self._encoded(bare, member, tick, paused), rows

    def _unseen(self, game: Game, member: Member) -> Sight | None:
        revision = game.revision
        if member.seen_revision == revision:
            return None
        member.seen_revision = revision
        return self._watched(game, member.watch) if member.spectator else game.sight(member.id)

    def _encoded(self, sight: Sight, member: Member, tick: int, paused: bool) -> bytes:
        moment = tick, member.inputs.ack if member.inputs else 0, paused
        # A game in which all see the same gives them one sight, which need be encoded only once.
        if sight is not self._sight or moment != self._moment:
            fields = {**sight.fields, "paused": True} if paused else sight.fields
            self._frame = encode_state(fields, sight.rows, tick, moment[1])
            self._sight, self._moment = sight, moment
        return self._frame

    def _watched(self, game: Game, watch: Watch) -> Sight:
        players = self._roster.players
        if watch.player is not None and watch.player in players:
            sight = game.sight(watch.player)
        elif watch.at is None and players:
            sight = game.sight(next(iter(players)))
        else:
            sight = game.overview(watch.at)
        return game.widened(sight) if watch.whole else sight

"""Choosing what each member of a match sees, and encoding it."""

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
        revision = game.revision
        if member.seen_revision == revision:
            return None
        member.seen_revision = revision
        sight = self._watched(game, member.watch) if member.spectator else game.sight(member.id)
        moment = tick, member.inputs.ack if member.inputs else 0, paused
        if sight is self._sight and moment == self._moment:
            return self._frame
        fields = {**sight.fields, "paused": True} if paused else sight.fields
        frame = encode_state(fields, sight.rows, tick, moment[1])
        if sight.shared:
            self._sight, self._moment, self._frame = sight, moment, frame
        return frame

    def frame_or_fields(
        self, game: Game, member: Member, tick: int, paused: bool
    ) -> bytes | dict[str, object] | None:
        """As `frame`, but not yet encoded where the game allows that."""
        due = member.seen_revision != game.revision and not member.spectator
        fields = game.unencoded_sight(member.id) if due else None
        if fields is None:
            return self.frame(game, member, tick, paused)
        member.seen_revision = game.revision
        if paused:
            fields["paused"] = True
        ack = member.inputs.ack if member.inputs else 0
        return {"type": "state", "tick": tick, "ack": ack, **fields}

    def _watched(self, game: Game, watch: Watch) -> Sight:
        players = self._roster.players
        if watch.player is not None and watch.player in players:
            sight = game.sight(watch.player)
        elif watch.at is None and players:
            sight = game.sight(next(iter(players)))
        else:
            sight = game.overview(watch.at)
        return game.widened(sight) if watch.whole else sight

"""One room's dealings with what the server remembers: its rounds, standings and players."""

import secrets
from collections.abc import Callable, Coroutine, Sequence
from time import time
from typing import Any

from tuxarena.errors import TuxarenaError
from tuxarena.host.community.identities import CODE_MINUTES
from tuxarena.host.rooms.runner import MatchRunner
from tuxarena.host.rooms.seats import Seat, Seating
from tuxarena.host.rooms.services import Services
from tuxarena.host.rooms.specs import RoomSpec
from tuxarena.host.storage.records import Participant, PlayedRound, Scope, UnavailableError
from tuxarena.matches.rounds import Placing, Round
from tuxarena.names import same_name
from tuxarena.protocol.community import Role, Standing, Standings
from tuxarena.text import counted, printable

NAMED_IN_CHAT = 5
NOT_NOW = "the server cannot reach its records just now"
NO_RECORDS = "this game keeps no records"


class RoomMemory:
    def __init__(
        self,
        spec: RoomSpec,
        seating: Seating,
        services: Services,
        runner: MatchRunner,
        remove: Callable[[Seat, str, str], None],
        recording: str | None,
    ) -> None:
        self._spec = spec
        self._seating = seating
        self._services = services
        self._community = services.community
        self._runner = runner
        self._remove = remove
        self._published = recording if services.config.publish_recordings else None
        self._first_token = ""
        self.start_round()

    # Rounds

    def start_round(self) -> None:
        self._was_locked = False
        self.note_password()

    def note_password(self) -> None:
        """What is played under a password stays private, even if that is only part of a round."""
        if self._spec.config.password:
            self._was_locked = True
            if (recording := self._published) and self._services.archive:
                self._published = None
                self._services.archive.withdrawn.add(recording)
                self._community.store.write(lambda tables: tables.rounds.withdraw(recording))

    def keep(self, round: Round) -> None:
        if not self._community.store.name:
            return
        self.note_password()
        seats = {seat.id: seat for seat in self._seating}
        played = PlayedRound(
            token=secrets.token_hex(),
            room=self._spec.name,
            private=self._was_locked,
            game=self._spec.level.game,
            map=printable(round.map),
            gametype=round.gametype,
            winner=round.winner and printable(round.winner),
            teams=round.teams,
            participants=tuple(_participant(p, seats.get(p.score.id)) for p in round.placings),
            seconds=round.seconds,
            ended=time(),
            recording=self._published,
            first_step=round.first_step,
            node=self._services.node_url,
        )
        first = self._first_token = self._first_token or played.token
        self._community.store.write(lambda tables: tables.rounds.add(played, first))

    # Seats

    def seated(self, seat: Seat) -> None:
        identity, asked_name = seat.identity, seat.asked_name
        if seat.bot:
            self.apply_authority(seat)
            return
        if self._community.authority.against("mute", identity, asked_name):
            seat.alias = asked_name
        if identity.name != asked_name:
            seat.tell(
                f"The name {asked_name} belongs to another player, so you are {seat.name}. "
                "If it is yours, say /code on the device that you used before."
            )
        self._note_visit(seat)
        self.apply_authority(seat)

    def came_back(self, seat: Seat, key: str | None) -> None:
        """A new connection has taken up a seat, and had this key in its `hello`."""
        if seat.identity.has_key(key):
            seat.identity.came_back = True
            self._note_visit(seat)
        seat.moderator = False
        self.apply_authority(seat)

    def _note_visit(self, seat: Seat) -> None:
        private = bool(self._spec.config.password)
        self._community.identities.seated(seat.identity, seat.name, seat.address, private)

    def apply_authority(self, seat: Seat) -> None:
        authority, identity = self._community.authority, seat.identity
        seat.muted = any(authority.against("mute", identity, n) for n in (seat.name, seat.alias))
        if seat.moderator != authority.is_moderator(identity):
            seat.moderator = not seat.moderator
            seat.send(Role(seat.moderator))
            seat.tell(
                "You are a moderator; see /help."
                if seat.moderator
                else "You are no longer a moderator."
            )

    # What seats ask for

    def send_standings(self, seat: Seat) -> None:
        self._answer(seat, self._standings(seat, seat.send))

    def tell_standings(self, seat: Seat, _: str) -> None:
        def tell(standings: Standings) -> None:
            seat.tell(f"Tonight: {_in_words(standings.tonight, standings.you, _wins)}")
            seat.tell(f"All time: {_in_words(standings.all_time, standings.you, _rating)}")

        self._answer(seat, self._standings(seat, tell))

    def use_code(self, seat: Seat, code: str) -> None:
        self._answer(seat, self._redeem(seat, code) if code else self._give_code(seat))

    def _answer(self, seat: Seat, work: Coroutine[Any, Any, None]) -> None:
        async def answer() -> None:
            try:
                await work
            except UnavailableError:
                seat.refuse(NOT_NOW if self._community.store.name else NO_RECORDS)
            except TuxarenaError as error:
                seat.refuse(str(error))

        self._runner.start(answer()).add_done_callback(lambda _: work.close())

    async def _standings(self, seat: Seat, show: Callable[[Standings], None]) -> None:
        scope = Scope(self._spec.name, bool(self._spec.config.password))
        show(await self._community.standings(scope, seat.identity.standing_key))

    async def _give_code(self, seat: Seat) -> None:
        code = await self._community.identities.new_code(seat.identity)
        seat.tell(
            f"On your other device, join this server and say /code {code} within {CODE_MINUTES} "
            "minutes. Whoever has the code can become you, so show it to nobody."
        )

    async def _redeem(self, seat: Seat, code: str) -> None:
        name = await self._community.identities.redeem(code, seat.identity, seat.address)
        if same_name(name, seat.asked_name) and not same_name(name, seat.name):
            self._remove(seat, "rejoin", f"this device now plays as {name}; join again")
        else:
            seat.tell(f"This device now plays as {name}. Give that name when you next join.")


def _participant(placing: Placing, seat: Seat | None) -> Participant:
    score, identity = placing.score, seat.identity if seat else None
    return Participant(
        name=printable(score.name),
        score=score.score,
        team=score.team and printable(score.team),
        kills=score.kills or 0,
        deaths=score.deaths or 0,
        place=placing.place,
        bot=identity is None or identity.bot,
        key=identity.standing_key if identity else None,
        seated=seat is not None,
        seat_name=seat.name if seat else "",
    )


def _in_words(rows: Sequence[Standing], you: int | None, merit: Callable[[Standing], str]) -> str:
    named = (row for line, row in enumerate(rows) if line < NAMED_IN_CHAT or row.id == you)
    return ", ".join(f"{row.rank}. {row.name} ({merit(row)})" for row in named) or "no rounds yet"


def _wins(row: Standing) -> str:
    return counted(row.wins, "win")


def _rating(row: Standing) -> str:
    return f"rated {row.rating:.1f}"

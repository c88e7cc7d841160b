"""Chat and votes in one room, and keeping both civil."""

import asyncio
from pathlib import PurePath
from time import monotonic
from typing import TYPE_CHECKING, Any

from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import Level, format_of
from tuxarena.host.addresses import Address, household
from tuxarena.host.allowances import Allowance
from tuxarena.host.loading import for_players
from tuxarena.host.refusals import RefusalError
from tuxarena.host.seats import Seat
from tuxarena.host.votes import Ballot
from tuxarena.protocol.messages import Say, Vote
from tuxarena.text import quoted, suggestion

if TYPE_CHECKING:
    from tuxarena.host.room import Room

CHAT_BURST = 10
FEWEST_VOTES_TO_KICK = 2
MAPS_OFFERED = 12
HOW_TO_VOTE = "to vote, say /vote map NAME or /vote kick NAME"


class Talk:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self._timings = timings = room.services.timings
        self._muted_addresses: set[str] = set()
        self._voted_out: dict[tuple[str, str | None], float] = {}
        self._next_map = Ballot(timings.vote_seconds)
        self._kick = Ballot(timings.vote_seconds, FEWEST_VOTES_TO_KICK)

    def check_welcome(self, address: Address, name: str) -> None:
        """Refuse somebody who was voted out a short while ago."""
        now, home = monotonic(), household(address)
        self._voted_out = {who: until for who, until in self._voted_out.items() if until > now}
        if {(home, None), (home, name.strip().casefold())} & self._voted_out.keys():
            raise RefusalError("kicked", "you were voted out of this room; try in a few minutes")

    def seated(self, seat: Seat) -> None:
        seat.chat = Allowance(CHAT_BURST, self._room.services.config.chat_per_minute)
        seat.muted = not seat.bot and household(seat.address) in self._muted_addresses

    def mute(self, seat: Seat, muted: bool) -> None:
        """It holds also for whoever joins from that address later."""
        seat.muted = muted
        change = self._muted_addresses.add if muted else self._muted_addresses.discard
        change(household(seat.address))

    def hear(self, seat: Seat, message: Say | Vote) -> None:
        if seat.muted:
            seat.refuse("you are muted")
        elif seat.chat and not seat.chat.spend():
            seat.refuse("you are chatting too fast; wait a moment")
        elif isinstance(message, Vote):
            self._vote(seat, message)
        elif vote := _spoken_vote(message.text):
            self._vote(seat, vote)
        else:
            self._room.match.receive(seat.id, message)

    def _vote(self, seat: Seat, vote: Vote) -> None:
        if not self._room.plan.config.votes:
            seat.refuse("there is no voting in this room")
        elif seat not in self._voters():
            seat.refuse("only players vote")
        elif vote.map and not vote.kick:
            self._room.start(self._vote_for_map(seat, vote.map))
        elif vote.kick and not vote.map:
            self._vote_to_kick(seat, vote.kick)
        else:
            seat.refuse(HOW_TO_VOTE)

    def _voters(self) -> set[Seat]:
        present = (seat for seat in self._room.seating if seat.connection)
        return {seat for seat in present if not seat.bot and not seat.member.spectator}

    async def _vote_for_map(self, seat: Seat, name: str) -> None:
        match, config = self._room.match, self._room.plan.config
        try:
            name = await self._proper_name(name)
        except (TuxarenaError, OSError) as error:
            seat.refuse(for_players(error, match.level))
            return
        if seat not in (voters := self._voters()):
            return
        votes, needed = self._next_map.cast(seat, name, voters)
        if votes < needed:
            match.announce(f"{seat.name} votes for a map ({votes} of {needed}): /vote map {name}")
            return
        # With no limit to end this level, a next one might never come.
        now = not (config.time_limit or config.frag_limit)
        match.announce(f"The vote is carried: {name} is {'on its way' if now else 'the next map'}.")
        self._room.log.info("the players voted for %s", name)
        match.request(name, now=now)

    async def _proper_name(self, name: str) -> str:
        """Chosen from a list, so that no player can have the server read any other file."""
        playlist, level = self._room.plan.playlist, self._room.match.level
        choices = playlist.rotation or await asyncio.to_thread(_maps_beside, level)
        for map in choices:
            if name.casefold() in (map.casefold(), PurePath(map).stem.casefold()):
                return map
        hint = suggestion(name, choices) or f"; try {', '.join(choices[:MAPS_OFFERED])}"
        raise TuxarenaError(f"{quoted(name)} is not one of this room's maps{hint}")

    def _vote_to_kick(self, seat: Seat, name: str) -> None:
        room = self._room
        target = room.seating.named(name)
        if target is None:
            hint = suggestion(name, (other.name for other in room.seating))
            seat.refuse(f"nobody here is called {quoted(name)}{hint}")
            return
        if target is seat or target.bot:
            seat.refuse("you cannot vote out yourself or one of the server's bots")
            return
        votes, needed = self._kick.cast(seat, target, self._voters() - {target})
        if votes < needed:
            call = f"/vote kick {target.name}"
            room.match.announce(f"{seat.name} votes for a kick ({votes} of {needed}): {call}")
            return
        room.match.announce(f"The vote is carried: {target.name} is out.")
        room.seating.remove(target, "kicked", "the other players voted you out")
        # Where others play from the same address, only the name is kept out.
        home = household(target.address)
        shared = any(household(other.address) == home for other in room.seating)
        who = home, target.name.casefold() if shared else None
        self._voted_out[who] = monotonic() + self._timings.voted_out_seconds


def _spoken_vote(line: str) -> Vote | None:
    command, kind, subject, *_ = [*line.strip().split(maxsplit=2), "", ""]
    if command.lower() != "/vote":
        return None
    return Vote(**{kind.lower(): subject}) if kind.lower() in Vote.__struct_fields__ else Vote()


def _maps_beside(level: Level[Any]) -> tuple[str, ...]:
    form = format_of(level.game)
    names = level.source.data.names(*form.folders)
    # In this order, a name with no suffix means the same file as it does to `--map`.
    ordered = (name for suffix in form.suffixes for name in names if name.endswith(suffix))
    return tuple(dict.fromkeys((*ordered, level.map)))

"""One room's votes, for a map, a game type or a kick."""

from collections.abc import Callable, Collection, Hashable
from pathlib import PurePath
from time import monotonic
from typing import Generic, TypeVar

from msgspec.structs import astuple

from tuxarena.errors import TuxarenaError
from tuxarena.host.access.addresses import Address, address_group
from tuxarena.host.errors import RefusalError
from tuxarena.host.limits import Timings
from tuxarena.host.rooms.levels import LevelSupplier
from tuxarena.host.rooms.runner import MatchRunner
from tuxarena.host.rooms.seats import Seat, Seating
from tuxarena.host.rooms.specs import RoomSpec
from tuxarena.names import find_name, same_name
from tuxarena.protocol.messages import MapList, Vote
from tuxarena.text import quoted, suggestion, suggestion_or_list

FEWEST_VOTES_TO_KICK = 2
MAPS_OFFERED = 12

Choice = TypeVar("Choice", bound=Hashable)


class Ballot(Generic[Choice]):
    """One question. Each voter has one choice at a time, which lapses."""

    def __init__(
        self,
        voters_on: Callable[[Choice], Collection[Seat]],
        lifetime_seconds: float,
        fewest_votes: int = 1,
    ) -> None:
        self._voters_on = voters_on
        self._lifetime_seconds = lifetime_seconds
        self._fewest_votes = fewest_votes
        self._cast: dict[Seat, tuple[Choice, float]] = {}

    def cast(self, voter: Seat, choice: Choice) -> tuple[int, int]:
        """Gives the votes that the choice now has, and those that it needs."""
        self._drop_lapsed()
        self._cast[voter] = choice, monotonic()
        return self._count(choice)

    def take_carried(self) -> Choice | None:
        """The choice that has enough votes, if one has. Then all start anew."""
        for choice in dict.fromkeys(choice for choice, _ in self._cast.values()):
            votes, needed = self._count(choice)
            if votes >= needed:
                self._cast.clear()
                return choice
        return None

    def recount(self) -> Choice | None:
        """As `take_carried`, now that voters may have left."""
        self._drop_lapsed()
        return self.take_carried()

    def _count(self, choice: Choice) -> tuple[int, int]:
        voters = self._voters_on(choice)
        votes = sum(chosen == choice and seat in voters for seat, (chosen, _) in self._cast.items())
        return votes, max(self._fewest_votes, len(voters) // 2 + 1)

    def _drop_lapsed(self) -> None:
        oldest = monotonic() - self._lifetime_seconds
        self._cast = {seat: vote for seat, vote in self._cast.items() if vote[1] > oldest}


class Voting:
    def __init__(
        self,
        spec: RoomSpec,
        seating: Seating,
        levels: LevelSupplier,
        runner: MatchRunner,
        timings: Timings,
    ) -> None:
        self._spec = spec
        self._seating = seating
        self._levels = levels
        self._runner = runner
        self._timings = timings
        self._voted_out: dict[tuple[str, str | None], float] = {}
        self._next_map = Ballot[str](lambda _: self._voters(), timings.vote_seconds)
        self._gametype = Ballot[str](lambda _: self._voters(), timings.vote_seconds)
        self._kick = Ballot(self._voters_on_kick, timings.vote_seconds, FEWEST_VOTES_TO_KICK)

    @property
    def usage(self) -> str:
        types = "|".join(self._spec.games.offered)
        return f"/vote map NAME{f', /vote gametype {types}' if types else ''} or /vote kick NAME"

    def check_welcome(self, address: Address, name: str) -> None:
        """Refuse somebody who was voted out a short while ago."""
        now, group = monotonic(), address_group(address)
        self._voted_out = {who: until for who, until in self._voted_out.items() if until > now}
        names = [name for place, name in self._voted_out if place == group]
        if any(barred is None or same_name(barred, name) for barred in names):
            raise RefusalError("kicked", "you were voted out of this room; try in a few minutes")

    def cast(self, seat: Seat, vote: Vote) -> None:
        if not self._spec.config.votes:
            seat.refuse("there is no voting in this room")
        elif seat not in self._voters():
            seat.refuse("only players vote")
        elif sum(map(bool, astuple(vote))) != 1:
            seat.refuse(f"to vote, say {self.usage}")
        elif vote.map:
            self._runner.start(self._look_up_map(seat, vote.map))
        elif vote.kick:
            self._vote_to_kick(seat, vote.kick)
        elif vote.gametype:
            self._vote_for_gametype(seat, vote.gametype)

    def list_maps(self, seat: Seat) -> None:
        if self._spec.config.votes:
            self._runner.start(self._send_maps(seat))
        else:
            seat.send(MapList(()))

    def recount(self) -> None:
        """Those who leave can make a majority of the votes that stand."""
        self._change_map(self._next_map.recount())
        self._change_gametype(self._gametype.recount())
        self._remove(self._kick.recount())

    def _voters(self) -> set[Seat]:
        present = (seat for seat in self._seating if seat.connection)
        return {seat for seat in present if not seat.bot and not seat.member.spectator}

    def _voters_on_kick(self, target: Seat) -> set[Seat]:
        return self._voters() - {target} if target in self._seating else set()

    def _tell_tally(self, seat: Seat, what: str, call: str, votes: int, needed: int) -> None:
        if votes < needed:
            tally = f"({votes} of {needed})"
            self._seating.announce(f"{seat.name} votes for {what} {tally}: /vote {call}")

    async def _send_maps(self, seat: Seat) -> None:
        try:
            maps = await self._levels.votable_maps()
        except (TuxarenaError, OSError) as error:
            seat.refuse(self._levels.explain(error))
        else:
            # A file's name need not be UTF-8, and then no message can hold it.
            maps = tuple(map for map in dict.fromkeys(maps) if map.isprintable())
            seat.send(MapList(maps, tuple(self._spec.games.offered)))

    async def _look_up_map(self, seat: Seat, typed: str) -> None:
        try:
            map = _one_of(await self._levels.votable_maps(), typed)
        except (TuxarenaError, OSError) as error:
            seat.refuse(self._levels.explain(error))
        else:
            self._runner.act(lambda: self._vote_for_map(seat, map))

    def _vote_for_map(self, seat: Seat, map: str) -> None:
        if seat in self._voters():
            self._tell_tally(seat, "a map", f"map {map}", *self._next_map.cast(seat, map))
            self._change_map(self._next_map.take_carried())

    def _change_map(self, map: str | None) -> None:
        if map:
            now = not self._spec.config.has_limit
            when = "on its way" if now else "the next map"
            self._seating.announce(f"The vote passed: {map} is {when}.")
            self._levels.follow_vote(map, now)

    def _vote_for_gametype(self, seat: Seat, typed: str) -> None:
        offered = self._spec.games.offered
        name = find_name(typed, offered)
        if not offered:
            seat.refuse("this room offers no other game types")
        elif name is None:
            hint = suggestion_or_list(typed, offered)
            seat.refuse(f"{quoted(typed)} is not one of this room's game types{hint}")
        elif name == self._levels.game.name:
            seat.refuse(f"{name} is being played already")
        else:
            tally = self._gametype.cast(seat, name)
            self._tell_tally(seat, "a game type", f"gametype {name}", *tally)
            self._change_gametype(self._gametype.take_carried())

    def _change_gametype(self, name: str | None) -> None:
        if name and name in self._spec.games.offered:
            self._seating.announce(f"The vote passed: {name} is on its way.")
            self._runner.start(self._levels.follow_vote_for_gametype(name))

    def _vote_to_kick(self, seat: Seat, name: str) -> None:
        target = self._seating.named(name)
        if target is None:
            hint = suggestion(name, (other.name for other in self._seating))
            seat.refuse(f"nobody here is called {quoted(name)}{hint}")
        elif target is seat or target.bot:
            seat.refuse("you cannot vote out yourself or one of the server's bots")
        elif target.moderator:
            seat.refuse(f"{target.name} is a moderator, and cannot be voted out")
        else:
            self._tell_tally(seat, "a kick", f"kick {target.name}", *self._kick.cast(seat, target))
            self._remove(self._kick.take_carried())

    def _remove(self, target: Seat | None) -> None:
        if target:
            self._seating.announce(f"The vote passed: {target.name} is out.")
            self._seating.remove(target, "kicked", "the other players voted you out")
            # Where others play from the same address, only the name is kept out.
            group = address_group(target.address)
            shared = any(address_group(other.address) == group for other in self._seating)
            who = group, target.asked_name if shared else None
            self._voted_out[who] = monotonic() + self._timings.voted_out_seconds


def _one_of(maps: tuple[str, ...], typed: str) -> str:
    """Chosen from a list, so that no player can have the server read any other file."""
    by_stem = {PurePath(map).stem: map for map in reversed(maps)}
    if found := find_name(typed, maps) or by_stem.get(find_name(typed, by_stem) or ""):
        return found
    hint = suggestion(typed, maps) or f"; try {', '.join(maps[:MAPS_OFFERED])}"
    raise TuxarenaError(f"{quoted(typed)} is not one of this room's maps{hint}")

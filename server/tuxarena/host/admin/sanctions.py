"""The commands that ban and mute, for the administrator and for moderators."""

from collections.abc import Sequence
from datetime import UTC, datetime
from ipaddress import ip_network
from time import time

from tuxarena.errors import TuxarenaError
from tuxarena.host.access.bans import Ban, Bans, Network
from tuxarena.host.admin.messages import Answer, AnswerTable
from tuxarena.host.admin.target import Target, unstored
from tuxarena.host.community.authority import time_left
from tuxarena.host.live.durations import seconds_in
from tuxarena.host.storage.records import DAY_SECONDS, Kind, Sanction
from tuxarena.names import find_name
from tuxarena.text import as_duration, counted, quoted

LONGEST_SECONDS = 100 * 365 * DAY_SECONDS
MODERATORS_USUAL_SECONDS = {"ban": 3600, "mute": 600}
MODERATORS_LONGEST_SECONDS = 30 * DAY_SECONDS
NO_TIME = " No time was given: to set one, write it after the name, as in 10m or 2h."
HEADINGS = "address", "name", "reason", "until", "by"


class SanctionCommands:
    """A player's sanctions are in the database. Bans of addresses are in a file of their own."""

    def __init__(self, target: Target, bans: Bans) -> None:
        self._target = target
        self._lobby = target.lobby
        self._authority = target.lobby.services.community.authority
        self._bans = bans

    async def ban(self, who: str, *terms: str) -> str:
        if network := self._network(who):
            if terms and seconds_in(terms[0]):
                raise TuxarenaError(
                    "the ban of an address takes no time limit; it lasts until unban"
                )
            return await self._ban_address(who, network, " ".join(terms))
        return await self._impose("ban", "Banned", who, terms)

    async def mute(self, name: str, *terms: str) -> str:
        return await self._impose("mute", "Muted", name, terms)

    async def unban(self, who: str) -> str:
        await self._bans.refresh()
        await self._authority.catch_up()
        network, on_players = self._network(who), self._authority.in_force("ban")
        on_addresses = {} if self._target.moderator else self._bans.all
        names = [ban.name for ban in on_players] + [ban.name for ban in on_addresses.values()]
        named = find_name(who, filter(None, names))
        players = [b for b in on_players if b.name == named or (network and _at(b, network))]
        networks = [n for n, ban in on_addresses.items() if n == network or ban.name == named]
        if not players and not networks:
            raise TuxarenaError(f"{quoted(who)} is not banned; the command bans lists who is")
        names = [*(ban.name for ban in players), *map(_shown, networks)]
        done = f"Lifted the ban on {', '.join(names)}"
        failures = [await self._bans.change(each, None) for each in networks]
        await self._lift(players, done)
        if failure := next(filter(None, failures), None):
            raise unstored(done, failure)
        return f"{done}."

    async def unmute(self, name: str) -> str:
        await self._authority.catch_up()
        mutes = self._authority.in_force("mute")
        if named := find_name(name, (mute.name for mute in mutes)):
            lifted = [mute for mute in mutes if mute.name == named]
        else:
            _, seat = await self._target.seat(name)
            names, named = (seat.name, seat.alias), seat.name
            lifted = [m for m in mutes if seat.identity.hash in m.keys or m.name in names]
        await self._lift(lifted, done := f"{named} may chat again")
        return f"{done}."

    async def bans(self) -> Answer:
        await self._bans.refresh()
        on_addresses = () if self._target.moderator else self._bans.all.values()
        rows = [(ban.address, ban.name, ban.reason, "", "") for ban in on_addresses]
        return await self._listed("ban", rows)

    async def mutes(self) -> Answer:
        return await self._listed("mute", [])

    async def _listed(self, kind: Kind, rows: list[tuple[str, str, str, str, str]]) -> Answer:
        await self._authority.catch_up()
        for each in self._authority.in_force(kind):
            until = f"{datetime.fromtimestamp(each.until, UTC):%F %R} UTC" if each.until else ""
            address = "" if self._target.moderator else each.address
            rows.append((address, each.name, each.reason, until, each.given_by))
        table = AnswerTable(f"{kind}s", HEADINGS, tuple(rows))
        return Answer(f"{counted(len(rows), kind)}.", (table,))

    async def _ban_address(self, typed: str, network: Network, reason: str) -> str:
        if any(room.seating.named(typed) for room in self._lobby.rooms.values()):
            raise TuxarenaError(
                f"{quoted(typed)} is also somebody's name; kick or ban them by id:N, from status"
            )
        failure = await self._bans.change(network, Ban(_shown(network), "", reason))
        self._lobby.remove_banned(self._bans.reason_against)
        if failure:
            raise unstored(f"Banned {_shown(network)}", failure)
        return f"Banned {_shown(network)}."

    async def _impose(self, kind: Kind, verb: str, who: str, terms: Sequence[str]) -> str:
        given, reason = _split(terms)
        seconds = self._allowed(kind, given)
        person, moderator = await self._target.person(who), self._target.moderator
        if person.server_bot and kind == "ban":
            raise TuxarenaError(f"{person.name} is one of the server's bots; kick it instead")
        await self._authority.catch_up()
        self._target.check_outranks(person)
        self._check_may_change([s for s in self._authority.in_force(kind) if s.name == person.name])
        sanction = Sanction(
            kind,
            person.name,
            person.keys,
            address=person.address if kind == "ban" else "",
            reason=reason,
            given_by=moderator.name if moderator else "",
            until=time() + seconds if seconds else None,
        )
        done = f"{verb} {person.name}{time_left(sanction)}"
        await self._target.take_effect([self._authority.impose(sanction)], done)
        meant_a_time = given is None and any(word[:1].isdigit() for word in terms)
        return f"{done}.{NO_TIME * meant_a_time}"

    async def _lift(self, sanctions: Sequence[Sanction], done: str) -> None:
        self._check_may_change(sanctions)
        await self._target.take_effect([self._authority.lift(each) for each in sanctions], done)

    def _allowed(self, kind: Kind, seconds: float | None) -> float | None:
        """With no time, the administrator's sanction has no end."""
        moderator = self._target.moderator
        if seconds is None:
            return MODERATORS_USUAL_SECONDS[kind] if moderator else None
        longest = MODERATORS_LONGEST_SECONDS if moderator else LONGEST_SECONDS
        if seconds > longest:
            raise TuxarenaError(f"a {kind} can last {as_duration(longest)} at most")
        return seconds

    def _check_may_change(self, sanctions: Sequence[Sanction]) -> None:
        for each in sanctions:
            if self._target.moderator and not each.given_by:
                raise TuxarenaError(f"only the administrator can change {each.name}'s {each.kind}")

    def _network(self, text: str) -> Network | None:
        """To a moderator, every word is a name."""
        try:
            return None if self._target.moderator else ip_network(text, strict=False)
        except ValueError:
            return None


def _split(terms: Sequence[str]) -> tuple[float | None, str]:
    """The time, which may be in two words, and the reason."""
    for count in (2, 1):
        if seconds := seconds_in(" ".join(terms[:count])):
            return seconds, " ".join(terms[count:])
    return None, " ".join(terms)


def _at(ban: Sanction, network: Network) -> bool:
    return ban.address == _shown(network)


def _shown(network: Network) -> str:
    return str(network.network_address if network.num_addresses == 1 else network)

"""The commands that act on people."""

from ipaddress import ip_network

from tuxarena.errors import TuxarenaError
from tuxarena.host.access.addresses import address_group
from tuxarena.host.access.bans import Ban, Bans, Network
from tuxarena.host.admin.messages import Answer, AnswerTable
from tuxarena.host.admin.target import Target
from tuxarena.names import find_name
from tuxarena.text import counted, quoted


class PeopleCommands:
    def __init__(self, target: Target, bans: Bans) -> None:
        self._target = target
        self._lobby = target.lobby
        self._bans = bans

    async def kick(self, name: str, *reason: str) -> str:
        room, seat = await self._target.seat(name)
        if seat.bot:
            room.bot_pool.wanted = len(room.seating.bots) - 1
        why = f": {' '.join(reason)}" if reason else ""
        room.remove(seat, "kicked", f"you were kicked{why}")
        return f"Kicked {seat.name}."

    async def ban(self, who: str, *reason: str) -> str:
        name, network = "", _network(who)
        rooms = self._lobby.rooms.values()
        if network and any(room.seating.named(who) for room in rooms):
            raise TuxarenaError(
                f"{quoted(who)} is also somebody's name; kick or ban them by id:N, from status"
            )
        if network is None:
            _, seat = await self._target.seat(who)
            if seat.bot:
                raise TuxarenaError(f"{seat.name} is one of the server's bots; kick it instead")
            name, network = seat.name, ip_network(address_group(seat.address))
        failure = await self._bans.change(network, Ban(_shown(network), name, " ".join(reason)))
        self._lobby.remove_banned(self._bans.reason_against)
        return _once_stored(f"Banned {_shown(network)}", failure)

    async def unban(self, who: str) -> str:
        await self._bans.refresh()
        named = find_name(who, (ban.name for ban in self._bans.all.values() if ban.name))
        lifted = [
            network
            for network, ban in self._bans.all.items()
            if network == _network(who) or ban.name == named
        ]
        if not lifted:
            raise TuxarenaError(f"{quoted(who)} is not banned; the command bans lists who is")
        failures = [await self._bans.change(network, None) for network in lifted]
        return _once_stored(f"Lifted the ban on {', '.join(map(_shown, lifted))}", failures[-1])

    async def bans(self) -> Answer:
        await self._bans.refresh()
        rows = tuple((ban.address, ban.name, ban.reason) for ban in self._bans.all.values())
        return Answer(
            f"{counted(len(rows), 'ban')}.",
            (AnswerTable("bans", ("address", "name", "reason"), rows),),
        )

    async def mute(self, name: str) -> str:
        room, seat = await self._target.seat(name)
        room.chat.mute(seat, True)
        return f"Muted {seat.name}."

    async def unmute(self, name: str) -> str:
        room, seat = await self._target.seat(name)
        room.chat.mute(seat, False)
        return f"{seat.name} may chat again."

    async def say(self, word: str, *more: str) -> str:
        rooms = await self._target.rooms()
        for room in rooms:
            room.announce(" ".join((word, *more)))
        return f"Said in {counted(len(rooms), 'room')}."


def _network(text: str) -> Network | None:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        return None


def _shown(network: Network) -> str:
    return str(network.network_address if network.num_addresses == 1 else network)


def _once_stored(done: str, failure: TuxarenaError | None) -> str:
    if failure:
        raise TuxarenaError(f"{done} for now, but {failure}; the server keeps trying to store it")
    return f"{done}."

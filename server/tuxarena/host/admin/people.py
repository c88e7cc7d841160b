"""The commands that act on people, apart from bans and mutes."""

from tuxarena.errors import TuxarenaError
from tuxarena.host.admin.messages import Answer, AnswerTable
from tuxarena.host.admin.target import Person, Target
from tuxarena.names import find_name
from tuxarena.text import counted, quoted


class PeopleCommands:
    def __init__(self, target: Target) -> None:
        self._target = target
        self._store = target.lobby.services.community.store
        self._authority = target.lobby.services.community.authority

    async def kick(self, name: str, *reason: str) -> str:
        room, seat = await self._target.seat(name)
        self._target.check_outranks(Person.of(seat))
        if seat.bot:
            room.bot_pool.wanted = len(room.seating.bots) - 1
        why = f": {' '.join(reason)}" if reason else ""
        room.remove(seat, "kicked", f"you were kicked{why}")
        return f"Kicked {seat.name}."

    async def move(self, name: str, team: str, *more: str) -> str:
        room, seat = await self._target.seat(name)
        await room.move(seat, " ".join((team, *more)))
        return f"Moved {seat.name}."

    async def say(self, word: str, *more: str) -> str:
        rooms = await self._target.rooms()
        for room in rooms:
            room.announce(" ".join((word, *more)))
        return f"Said in {counted(len(rooms), 'room')}."

    async def promote(self, name: str) -> str:
        person = await self._target.person(name)
        if person.server_bot:
            raise TuxarenaError(f"{person.name} is one of the server's bots")
        if not person.certain:
            raise TuxarenaError(
                f"{person.name} is known by name alone, which anybody could type; "
                "promote them while they are in a room on this node"
            )
        done = f"{person.name} is a moderator"
        writing = self._authority.set_role(person.name, person.keys, True)
        await self._target.take_effect([writing], done)
        return f"{done}."

    async def demote(self, name: str) -> str:
        await self._authority.catch_up()
        moderators = self._authority.known.moderators
        if named := find_name(name, moderators.values()):
            keys = frozenset(key for key, each in moderators.items() if each == named)
        else:
            named, keys, *_ = await self._target.person(name)
        if keys.isdisjoint(moderators):
            raise TuxarenaError(
                f"{quoted(name)} is not a moderator; the command moderators lists them"
            )
        done = f"{named} is no longer a moderator"
        await self._target.take_effect([self._authority.set_role(named, keys, False)], done)
        return f"{done}."

    async def moderators(self) -> Answer:
        await self._authority.catch_up()
        rows = tuple((name,) for name in sorted(set(self._authority.known.moderators.values())))
        table = AnswerTable("moderators", ("name",), rows)
        return Answer(f"{counted(len(rows), 'moderator')}.", (table,))

    async def forget(self, name: str) -> str:
        player = await self._store.write_now(lambda tables: tables.forget(name))
        if player is None:
            raise TuxarenaError(f"the database has no player called {quoted(name)}")
        await self._authority.catch_up()
        lobby = self._target.lobby
        for room in list(lobby.rooms.values()):
            for seat in room.seating:
                if seat.identity.hash in player.keys:  # Or else this round would bring them back.
                    room.remove(
                        seat, "kicked", "the server has deleted your record; you may join again"
                    )
        return f"Forgot {player.name}. Saved campaigns, recordings and the log are unchanged."

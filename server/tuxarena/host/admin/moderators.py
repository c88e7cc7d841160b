"""A moderator's chat commands. They are some of the administrator's, for the room they are in."""

import asyncio
import re
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from tuxarena.errors import TuxarenaError
from tuxarena.formats.problems import DataError
from tuxarena.host.access.bans import Bans
from tuxarena.host.admin.commands import Commands, for_the_log
from tuxarena.host.admin.messages import USAGE, Answer
from tuxarena.host.admin.target import Target, bad_usage
from tuxarena.host.live.config import LiveConfig
from tuxarena.host.live.durations import seconds_in
from tuxarena.host.live.naming import gametype_choices
from tuxarena.host.live.setting import proper_key
from tuxarena.host.live.values import option_key, option_values, room_values
from tuxarena.host.rooms.lobby import Lobby
from tuxarena.host.rooms.memory import NOT_NOW
from tuxarena.host.rooms.room import Room
from tuxarena.host.rooms.seats import Seat
from tuxarena.host.storage.records import UnavailableError
from tuxarena.names import LONGEST_NAME
from tuxarena.protocol.community import ModeratedSeat, Moderation
from tuxarena.text import quoted

ON_A_PERSON = "kick", "mute", "unmute", "ban", "unban", "move"
ORDERS = *ON_A_PERSON, "bans", "mutes", "map", "restart", "set"
ROOM_KEYS = {
    "xtux": ("gametype", "frag_limit", "time_limit", "friendly_fire"),
    "tactics": ("turn_limit",),
    "mice": ("time_limit",),
}
"""Those that a moderator may set, besides the game type's options."""
WORD = re.compile(r'"([^"]+)"|(\S+)')
MOST_LISTED = 20


class Moderators:
    def __init__(self, lobby: Lobby, bans: Bans, live: LiveConfig) -> None:
        self.commands = tuple(f"/{order}" for order in ORDERS)
        usages = (f"/{order} {USAGE[order][0].replace('|ADDRESS', '')}" for order in ORDERS)
        self.help = f"As a moderator you can use {', '.join(map(str.rstrip, usages))}."
        self._lobby = lobby
        self._bans = bans
        self._live = live
        self._tasks: set[asyncio.Task[None]] = set()

    def obey(self, room_name: str, seat: Seat, command: str, text: str) -> None:
        room = self._lobby.rooms[room_name]
        self._start(room, seat, self._obey(room, seat, command.removeprefix("/"), text))

    def send_choices(self, room_name: str, seat: Seat) -> None:
        room = self._lobby.rooms[room_name]
        self._start(room, seat, self._send_choices(room, seat))

    def _start(self, room: Room, seat: Seat, work: Coroutine[Any, Any, None]) -> None:
        """A moderator learns nothing of the host's files or database from a failure."""

        async def run() -> None:
            try:
                await work
            except UnavailableError:
                seat.refuse(NOT_NOW)
            except (TuxarenaError, OSError) as error:
                cause = error.__cause__ if isinstance(error.__cause__, DataError) else error
                seat.refuse(room.levels.explain(cause))
            except Exception:
                room.log.exception("a command of moderator %s failed", seat.name)

        task = asyncio.create_task(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _obey(self, room: Room, seat: Seat, order: str, text: str) -> None:
        words = [in_quotes or bare for in_quotes, bare in WORD.findall(text)]
        if order in ON_A_PERSON and not text.startswith(('"', "id:")):
            words = await self._with_name_together(words, room)
        elif order == "set":
            words = self._checked_setting(words, room)
        if order == "set" and not words:
            seat.tell(", ".join(f"{key} {value}" for key, value in _settings(room).items()))
            return
        commands = Commands(Target(self._lobby, room.name, seat), self._bans, self._live)
        answer = await commands.run([order, *words])
        deed = for_the_log([order, *words])
        room.log.info("moderator %s at %s: %s (%s)", seat.name, seat.address, deed, answer.text)
        seat.tell(_as_one_notice(answer) if order in ("bans", "mutes") else answer.text)

    async def _with_name_together(self, words: list[str], room: Room) -> list[str]:
        """Take the most words that name somebody, so that "Ann 2", who has left, is not Ann."""
        names = {  # But the 2 of "Ann 2 days" is part of the time.
            name: count
            for count in range(len(words), 1, -1)
            if len(name := " ".join(words[:count])) <= LONGEST_NAME
            and not seconds_in(" ".join([*words, ""][count - 1 : count + 1]))
        }
        found = next(filter(room.seating.named, names), None)
        if names and not found:
            with suppress(UnavailableError):
                found = await self._lobby.services.community.store.read_quickly(
                    lambda tables: next(filter(tables.players.find, names), None)
                )
        return [found, *words[names[found] :]] if found else words

    def _checked_setting(self, words: list[str], room: Room) -> list[str]:
        if not words:
            return words
        typed, *joined = words[0].split("=", 1)
        if not typed:
            raise bad_usage("set")
        key, allowed = proper_key(typed, room.spec), _settings(room)
        if key not in allowed:
            raise TuxarenaError(
                f"only the administrator can set {quoted(key)}; /set lists what you can"
            )
        return [key, *joined, *words[1:]]

    async def _send_choices(self, room: Room, seat: Seat) -> None:
        maps = tuple(filter(str.isprintable, dict.fromkeys(await room.levels.votable_maps())))
        seats = tuple(
            ModeratedSeat(s.id, s.name, s.bot, s.member.spectator, s.muted, s.moderator)
            for s in room.seating
        )
        settings = _settings(room)
        config = self._lobby.services.config
        gametypes = gametype_choices(config, room.spec) if "gametype" in settings else ()
        seat.send(Moderation(seats, maps, tuple(gametypes), settings))


def _settings(room: Room) -> dict[str, str]:
    """A room key that is not set shows the option of its name, if there is one."""
    values, options = room_values(room.spec), dict(option_values(room.spec))
    own = {}
    for key in ROOM_KEYS[room.level.game]:
        option = options.pop(option_key(key), values[key])
        own[key] = (option if values[key].exact is None else values[key]).text
    if "gametype" in own:  # A vote may have changed it.
        own["gametype"] = room.levels.game.name
    return own | {key: value.text for key, value in options.items()}


def _as_one_notice(answer: Answer) -> str:
    rows = answer.tables[0].rows[-MOST_LISTED:]
    lines = (f"{name} until {until or 'lifted'}." for _, name, _, until, _ in rows)
    return " ".join([answer.text, *lines])

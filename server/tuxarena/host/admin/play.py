"""The commands that act on the game in one room."""

from tuxarena.arithmetic import clamp
from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import Level, unfit_mode
from tuxarena.formats.playlist import Wanted
from tuxarena.host.admin.target import Target, bad_usage
from tuxarena.host.config.model import MAX_CAPACITY
from tuxarena.text import counted


class PlayCommands:
    def __init__(self, target: Target) -> None:
        self._target = target

    async def pause(self) -> str:
        return await self._set_paused(True, "The game is paused.")

    async def unpause(self) -> str:
        return await self._set_paused(False, "The game goes on.")

    async def restart(self) -> str:
        return await self._change_level(None, None)

    async def map(self, name: str, mode: str | None = None) -> str:
        return await self._change_level(name, mode)

    async def mode(self, mode: str) -> str:
        return await self._change_level(None, mode)

    async def bots(self, first: str, number: str | None = None) -> str:
        room = await self._target.room()
        sign = {"add": 1, "remove": -1}.get(first)
        count = (number or "1") if sign else first
        if (number and not sign) or not count.isdecimal() or int(count) > MAX_CAPACITY:
            raise bad_usage("bots")
        wanted = room.bot_pool.wanted + sign * int(count) if sign else int(count)
        room.bot_pool.wanted = clamp(wanted, 0, room.spec.config.capacity)
        return f"{room.name} will have {counted(room.bot_pool.wanted, 'bot')}."

    async def _set_paused(self, paused: bool, notice: str) -> str:
        room = await self._target.room()
        room.pause(paused)
        room.announce(notice)
        return notice

    async def _change_level(self, map: str | None, mode: str | None) -> str:
        room = await self._target.room()
        level = await room.levels.read(Wanted(map or room.level.map, mode or room.level.mode))
        if not isinstance(level, Level):
            raise TuxarenaError(str(level).replace("\n", "; ")) from level
        check_mode(level.game, mode)
        await room.idle()
        if room.closed or not await room.levels.follow_order(level, named=bool(map)):
            raise TuxarenaError(f"{room.name} could not start {level.map}")
        return f"{room.name} is now on {level.map} ({level.mode})."


def check_mode(game: str, mode: str | None) -> None:
    if complaint := unfit_mode(game, mode):
        raise TuxarenaError(complaint)

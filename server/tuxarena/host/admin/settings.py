"""The commands that show and change settings."""

import re

from tuxarena.errors import TuxarenaError
from tuxarena.host.admin.messages import Answer, AnswerTable
from tuxarena.host.admin.target import Target, bad_usage
from tuxarena.host.live.config import LiveConfig, SettingChange
from tuxarena.host.live.values import option_values, room_values
from tuxarena.host.rooms.updating import When
from tuxarena.text import counted


class SettingCommands:
    def __init__(self, target: Target, live: LiveConfig) -> None:
        self._target = target
        self._live = live

    async def set(self, key: str = "", *value: str) -> Answer:
        if not key:
            return self._settings()
        # KEY=VALUE does as well, so that no error quotes a password as a part of its key.
        key, *joined = re.split(r"[=\s]+", key.strip(), maxsplit=1)
        if not (joined or value):
            raise bad_usage("set")
        spec = self._target.spec()
        changes = await self._live.set(spec, key, [*joined, *value])
        text = "; ".join(map(str, changes))
        return _answer(f"In {spec.name}, {text or 'the setting has that value already'}.", changes)

    async def reload(self) -> Answer:
        try:
            changes = await self._live.reload()
        except (TuxarenaError, OSError) as error:
            raise TuxarenaError(f"nothing was changed: {error}".replace("\n", "; ")) from error
        return _answer(f"Reloaded, with {counted(len(changes), 'change')}.", changes)

    def _settings(self) -> Answer:
        target = self._target
        specs = [target.spec()] if target.room_name else target.lobby.specs.values()
        rows = tuple(
            (spec.name, key, value.text)
            for spec in specs
            for key, value in {**room_values(spec), **option_values(spec)}.items()
        )
        table = AnswerTable("settings", ("room", "key", "value"), rows)
        return Answer(f"The settings of {', '.join(spec.name for spec in specs)}.", (table,))


def _answer(text: str, changes: list[SettingChange]) -> Answer:
    if any(change.when is When.NEXT_ROUND for change in changes):
        text += " The command restart starts a room's next round."
    if keys := dict.fromkeys(change.key for change in changes if change.when is When.RESTART):
        text += f" The server needs a restart for {', '.join(keys)}."
    rows = tuple((each.room, each.key, each.old, each.new, each.when.text) for each in changes)
    return Answer(text, (AnswerTable("changes", ("room", "key", "old", "new", "when"), rows),))

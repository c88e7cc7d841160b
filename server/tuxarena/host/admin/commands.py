"""What an administrator can do. Each command of USAGE is a method that takes its words."""

from collections.abc import Sequence
from inspect import signature

from tuxarena.host.access.bans import Bans
from tuxarena.host.admin.messages import USAGE, Answer
from tuxarena.host.admin.people import PeopleCommands
from tuxarena.host.admin.play import PlayCommands
from tuxarena.host.admin.rooms import RoomCommands
from tuxarena.host.admin.sanctions import SanctionCommands
from tuxarena.host.admin.settings import SettingCommands
from tuxarena.host.admin.target import Target, bad_usage
from tuxarena.host.errors import RefusalError
from tuxarena.host.live.config import LiveConfig
from tuxarena.text import printable, quoted, suggestion_or_list


class Commands:
    """The commands, as they apply to the room that was named, or to the whole node."""

    def __init__(self, target: Target, bans: Bans, live: LiveConfig) -> None:
        self.groups = (
            PeopleCommands(target),
            SanctionCommands(target, bans),
            PlayCommands(target),
            SettingCommands(target, live),
            RoomCommands(target),
        )

    async def run(self, words: Sequence[str]) -> Answer:
        """Raises a TuxarenaError or OSError."""
        name, *arguments = map(printable, _with_name_apart(words))
        if name not in USAGE:
            hint = suggestion_or_list(name, USAGE)
            raise RefusalError("bad_usage", f"there is no command {quoted(name)}{hint}")
        command = next(getattr(group, name) for group in self.groups if hasattr(group, name))
        try:
            signature(command).bind(*arguments)
        except TypeError:
            raise bad_usage(name) from None
        answer: Answer | str = await command(*arguments)
        return Answer(answer) if isinstance(answer, str) else answer


def for_the_log(words: Sequence[str]) -> str:
    """An order, without the words that could be a password, even a mistyped command's."""
    name = _with_name_apart(words)[0]
    return " ".join(words) if name in USAGE and name != "set" else name


def _with_name_apart(words: Sequence[str]) -> list[str]:
    """A whole order may have been put in one pair of quotes."""
    return [*("".join(words[:1]).split() or [""]), *words[1:]]

"""From the way that a bot is named to its place in a match."""

from collections.abc import Callable

from tuxarena.bots.loading import BotSpec, Entrant, player_name, require_game
from tuxarena.bots.program import Log, labelled_log
from tuxarena.lockstep.local_match import LocalMatch
from tuxarena.lockstep.programs import ExecBot, IsolatedBot, Limits
from tuxarena.lockstep.seated import Contestant, LocalBot

__all__ = ["Contestant", "LocalBot", "load_contestant"]


def load_contestant(
    entrant: Entrant, game: str, limits: Limits | None = None, log: Log | None = None
) -> Callable[[LocalMatch], Contestant]:
    """Load a bot, and give the way to seat it. Raises BotError.

    With `limits`, a Python file has a process of its own, as a program always does.
    """
    if not isinstance(entrant, BotSpec):
        name, bot = player_name(entrant.__name__), require_game(entrant, game)
    elif entrant.command:
        if limits is None:  # With them, a bot that cannot start forfeits.
            entrant.find_program()
        own_log = log or labelled_log(entrant.name)
        return lambda local: ExecBot(local, entrant, limits or Limits(), own_log)
    elif entrant.file and limits:
        return lambda local: IsolatedBot(local, entrant, limits, log or labelled_log(entrant.name))
    else:
        name, bot = entrant.name, entrant.load(game)
    return lambda local: LocalBot(local, name, bot, log)

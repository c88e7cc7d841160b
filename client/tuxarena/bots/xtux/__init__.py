"""The base of every xtux bot, and the built-in ones."""

from tuxarena.bots.xtux.bot import Bot, RandomKeys
from tuxarena.bots.xtux.difficulties import Easy, Hard, Normal
from tuxarena.bots.xtux.expert import Expert

__all__ = ["Bot"]

BUILT_IN: dict[str, type[Bot]] = {
    "random": RandomKeys,
    "easy": Easy,
    "normal": Normal,
    "hard": Hard,
    "expert": Expert,
}
DEFAULT = "hard"

"""The xtux game: top-down action, as a campaign or a deathmatch."""

from tuxarena.games.interface import Ruleset
from tuxarena.games.xtux.game import XtuxGame

RULESET = Ruleset(version=2, start=XtuxGame)

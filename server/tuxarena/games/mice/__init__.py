"""The mice game. One round is one Game."""

from tuxarena.extras import require_extra

require_extra("mice", "pyb2d3", "Hosting a mice map")

from tuxarena.games.interface import Ruleset  # noqa: E402
from tuxarena.games.mice.round import Round  # noqa: E402

RULESET = Ruleset(version=2, start=Round)

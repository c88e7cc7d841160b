"""The registered environments. Their game types are in `tuxarena.gametypes.scenarios`."""

from typing import Any

import gymnasium
import pettingzoo

TICKS_A_MINUTE = 30 * 60
FIGHTING = {"aim_error": -0.15, "damage_dealt": 0.03, "damage_taken": -0.01}
COMMON = {"observation": "rich", "actions": "relative", "ticks_per_step": 4}

SINGLE: dict[str, dict[str, Any]] = {
    "Aim": {
        "gametype": "aim",
        "max_ticks": TICKS_A_MINUTE // 2,
        "reward": {"score": 0.5, "aim_error": -0.5, "damage_dealt": 0.03},
    },
    "Fetch": {
        "gametype": "fetch",
        "max_ticks": TICKS_A_MINUTE // 2,
        "reward": {"score": 1, "approach": 0.5},
    },
    "Duel": {
        "gametype": "duel",
        "opponents": ["easy"],
        "frag_limit": 3,
        "max_ticks": 2 * TICKS_A_MINUTE,
        "reward": {"score": 1, "deaths": -0.5, **FIGHTING},
    },
}
TEAM: dict[str, dict[str, Any]] = {
    "Hold": {
        "gametype": "hold",
        "agents": 2,
        "opponents": ["easy", "easy"],
        "frag_limit": 10,
        "max_ticks": TICKS_A_MINUTE,
        "reward": {"team_lead": 1, "approach": 0.2, **FIGHTING},
    },
}


def register() -> None:
    for name, arguments in SINGLE.items():
        entry_point = "tuxarena.training:SingleGame"
        gymnasium.register(f"tuxarena/{name}-v0", entry_point, kwargs=COMMON | arguments)
    for name, arguments in TEAM.items():
        entry_point = "tuxarena.training:ParallelGame"
        pettingzoo.register(
            "parallel", f"tuxarena/{name}-v0", entry_point, kwargs=COMMON | arguments
        )

"""The game types that come with tuxarena. They use the public API alone, so each is an example."""

from tuxarena.gametypes import GameType
from tuxarena.gametypes.built_in.campaign import CampaignGame
from tuxarena.gametypes.built_in.ctf import CaptureTheFlag
from tuxarena.gametypes.built_in.deathmatch import Deathmatch
from tuxarena.gametypes.built_in.hill import KingOfTheHill
from tuxarena.gametypes.built_in.survival import Survival
from tuxarena.gametypes.built_in.teams import TeamDeathmatch

BUILT_IN: dict[str, type[GameType]] = {
    "campaign": CampaignGame,
    "deathmatch": Deathmatch,
    "teams": TeamDeathmatch,
    "ctf": CaptureTheFlag,
    "hill": KingOfTheHill,
    "survival": Survival,
}
FOR_MODE = {"SAVETHEWORLD": "campaign", "HOLYWAR": "deathmatch"}
"""What is played when the host names no type."""

"""Every player as the server knows them, for a critic that may see more than the agents do."""

import numpy as np
from numpy.typing import NDArray

from tuxarena.formats.xtux.tiles import TILE_PX
from tuxarena.games.xtux.game import XtuxGame
from tuxarena.rules.xtux.geometry import direction
from tuxarena.training.xtux.observation import FAST_PX_A_SECOND

PLAYER_NUMBERS = 11
HIGH_SCORE = 50


def state_of(game: XtuxGame) -> NDArray[np.float32]:
    world, teams = game.world, game.teams()
    sides = {team.name: (place + 1) / len(teams) for place, team in enumerate(teams)}
    team_scores = {team.name: team.score for team in teams}
    rows = [
        [
            player.centre[0] / (world.arena.width * TILE_PX),
            player.centre[1] / (world.arena.height * TILE_PX),
            player.vx / FAST_PX_A_SECOND,
            player.vy / FAST_PX_A_SECOND,
            *direction(player.heading),
            player.health / (player.kind.health or 1) if player.alive else 0,
            (world.weapon_numbers[player.weapon.name] + 1) / len(world.weapon_numbers)
            if player.weapon
            else 0,
            player.frags / HIGH_SCORE,
            sides.get(player.team, 0),
            team_scores.get(player.team, 0) / HIGH_SCORE,
        ]
        for player in world.avatars.values()
    ]
    return np.array(rows, np.float32).ravel().clip(-1, 1)

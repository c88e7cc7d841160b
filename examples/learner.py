"""Learns to chase and shoot by the cross-entropy method, then plays against random keys.

python examples/learner.py [GENERATIONS]
tuxarena bot localhost --bot examples/learner.py     # plays with what was learnt
"""

import sys
from functools import cache, partial
from math import atan2, tau
from pathlib import Path

import numpy as np

from tuxarena.lockstep import play
from tuxarena.training import SingleGame, policy_bot

WEIGHTS = Path("learner.npy")
TICKS_PER_STEP = 5
POPULATION, ELITE = 40, 8
MY_VELOCITY, NEAREST_ENEMY = slice(1, 3), slice(9, 12)


def compass(x, y, points):
    return round(atan2(x, -y) / tau * points) % points


def policy(weights, observation):
    """Linear: from my velocity and where the nearest enemy is, to a move, an aim and a shot."""
    seen, dx, dy = observation[NEAREST_ENEMY]
    bearing = np.array([dx, dy]) / (np.hypot(dx, dy) or 1)
    features = np.array([*bearing, *observation[MY_VELOCITY], seen])
    move_x, move_y, aim_x, aim_y, fire = weights @ features
    return [1 + compass(move_x, move_y, 8), compass(aim_x, aim_y, 32), int(fire >= 0), 0]


def harm_done(before, after):
    """Frags are rare at first, so reward the health that enemies in view lose."""
    health = {enemy.id: enemy.health for enemy in before.enemies}
    return sum(max(health.get(enemy.id, 0) - enemy.health, 0) for enemy in after.enemies)


def episode(game, weights, seed):
    observation, _ = game.reset(seed=seed)
    total, over = 0, False
    while not over:
        observation, reward, decided, out_of_time, _ = game.step(policy(weights, observation))
        total, over = total + reward, decided or out_of_time
    return total


def learn(generations):
    game = SingleGame(
        opponents=["random"] * 3, reward=harm_done, ticks_per_step=TICKS_PER_STEP, max_ticks=600
    )
    rng = np.random.default_rng(0)
    mean, spread = np.zeros((5, 5)), np.ones((5, 5))
    for generation in range(generations):
        candidates = rng.normal(mean, spread, (POPULATION, 5, 5))
        returns = np.array([episode(game, weights, generation) for weights in candidates])
        elite = candidates[returns.argsort()[-ELITE:]]
        mean, spread = elite.mean(axis=0), elite.std(axis=0) + 0.1
        print(f"generation {generation}: mean harm {returns.mean():.0f}")
    return mean


@cache
def learnt():
    return partial(policy, np.load(WEIGHTS))


Learner = policy_bot(lambda observation: learnt()(observation), ticks_per_step=TICKS_PER_STEP)

if __name__ == "__main__":
    generations = int(sys.argv[1]) if len(sys.argv) > 1 else 12
    np.save(WEIGHTS, learn(generations))
    games = [
        play([Learner, "random"], mode="HOLYWAR", seed=seed, time_limit=120)
        for seed in range(generations)
    ]
    wins, losses = (sum(game.won_by(side) for game in games) for side in (0, 1))
    print(f"against random keys: won {wins}, lost {losses}, drew {len(games) - wins - losses}")

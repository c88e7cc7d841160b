"""Learns to chase and aim by policy gradient (REINFORCE), then plays against random keys.

python examples/learner.py [EPISODES [GAMES]]
tuxarena bot localhost --bot examples/learner.py     # plays with what was learnt
"""

import sys
from functools import cache
from math import atan2, cos, tau
from pathlib import Path

import numpy as np

from tuxarena.lockstep import play
from tuxarena.training import ParallelGame, policy_bot

WEIGHTS = Path("learner.npy")
TICKS_PER_STEP = 4
NOISE, LEARNING_RATE = 0.3, 0.5
MY_VELOCITY, NEAREST_ENEMY = slice(1, 3), slice(9, 12)


def features_of(observation):
    """Which way the nearest enemy is, and how I am moving."""
    _, dx, dy = observation[NEAREST_ENEMY]
    px = np.hypot(dx, dy) or 1
    return np.array([dx / px, dy / px, *observation[MY_VELOCITY]])


def action_of(wishes):
    """From a direction to move in and one to aim in. The trigger is always held."""
    move_x, move_y, aim_x, aim_y = wishes
    return [1 + compass(move_x, move_y, 8), compass(aim_x, aim_y, 32), 1, 0]


def compass(x, y, points):
    return round(atan2(x, -y) / tau * points) % points


def pursuit(before, after):
    """Frags are too rare to learn from in a minute, so reward closing in and being on target."""
    enemy = before.enemies.nearest()
    if enemy is None or before.me.stuck:
        return 0
    closed = (before.distance_to(enemy) - after.distance_to(enemy)) / 30
    return closed + cos((after.me.heading - before.aim_at(enemy)) * tau / 256)


def learn(episodes):
    """Eight agents share the weights, which move towards whatever noise did better than usual."""
    game = ParallelGame(agents=8, reward=pursuit, ticks_per_step=TICKS_PER_STEP, max_ticks=300)
    rng = np.random.default_rng(0)
    weights = np.zeros((4, 4))
    for episode in range(episodes):
        observations, _ = game.reset(seed=episode)
        rate, means = LEARNING_RATE / (1 + episode), []
        while game.agents:
            features = np.array([features_of(observations[agent]) for agent in game.agents])
            noise = rng.normal(0, NOISE, (len(features), 4))
            actions = map(action_of, features @ weights + noise)
            observations, rewards, *_ = game.step(dict(zip(game.agents, actions, strict=True)))
            gains = np.array(list(rewards.values()))
            weights += rate * (features.T * (gains - gains.mean())) @ noise / len(gains)
            means.append(gains.mean())
        print(f"episode {episode}: mean reward {np.mean(means):.2f}")
    return weights


@cache
def learnt():
    return np.load(WEIGHTS)


def policy(observation):
    return action_of(features_of(observation) @ learnt())


Learner = policy_bot(policy, ticks_per_step=TICKS_PER_STEP)


def main(episodes=20, games=10):
    np.save(WEIGHTS, learn(episodes))
    reports = [
        play([Learner, "random"], mode="HOLYWAR", seed=seed, frag_limit=3, time_limit=120)
        for seed in range(games)
    ]
    wins, losses = (sum(report.won_by(side) for report in reports) for side in (0, 1))
    print(f"against random keys: won {wins}, lost {losses}, drew {games - wins - losses}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

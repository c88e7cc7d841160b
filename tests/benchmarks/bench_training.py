"""How fast the parallel environment steps."""

import time

import numpy as np

from tuxarena.training import ParallelGame

AGENTS, STEPS = 8, 2000


def main():
    game = ParallelGame(agents=AGENTS)
    game.reset(seed=0)
    choices = game.action_space("player_0").nvec
    actions = np.random.default_rng(0).integers(0, choices, (STEPS, AGENTS, len(choices)))
    started = time.process_time()
    for step in actions:
        game.step(dict(zip(game.agents, step, strict=True)))
    rate = AGENTS * STEPS / (time.process_time() - started)
    print(f"8 agents with observations: {rate:,.0f} agent-steps a second (target: 5,000 or more)")

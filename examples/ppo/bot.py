"""Plays with the network in policy.npz, which train.py saves beside a copy of this file.

It needs NumPy, but not PyTorch, so it starts at once in a tournament or on a server.
"""

from functools import cache
from pathlib import Path

import numpy as np

from tuxarena.training import policy_bot


class Network:
    """A perceptron with tanh between its layers, and a set of logits for each part of an action."""

    def __init__(self, file, seed=0):
        with np.load(file) as saved:
            choices, *parameters = saved.values()
        self.layers = list(zip(parameters[::2], parameters[1::2], strict=True))
        self.splits = np.cumsum(choices)[:-1]
        self.rng = np.random.default_rng(seed)

    def act(self, observation):
        *hidden, (last_weights, last_biases) = self.layers
        for weights, biases in hidden:
            observation = np.tanh(weights @ observation + biases)
        logits = last_weights @ observation + last_biases
        # With this noise, the largest is a sample from the policy, just as in training.
        logits += self.rng.gumbel(size=len(logits))
        return [part.argmax() for part in np.split(logits, self.splits)]


@cache
def network():
    return Network(Path(__file__).with_name("policy.npz"))


def policy(observation):
    return network().act(observation)


Trained = policy_bot(policy, ticks_per_step=4, observation="rich", actions="relative")

"""Trains PPO on a scenario, on all cores, and leaves a bot, a curve and a replay in a folder.

pip install stable-baselines3 matplotlib
python examples/ppo/train.py Duel --minutes 5 --out class/duellist
"""

import argparse
import csv
import multiprocessing
import shutil
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import cache, partial
from pathlib import Path

import gymnasium
import numpy as np
import psutil
import torch
from bot import Network
from matplotlib.figure import Figure
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv

ENVIRONMENTS = 16
SETTINGS = {
    "n_steps": 64,
    "batch_size": 256,
    "n_epochs": 6,
    "learning_rate": 2e-3,
    "gamma": 0.93,
    "gae_lambda": 0.7,
    "ent_coef": 0.001,
    "policy_kwargs": {"net_arch": [64, 64]},
}
STEPS_BETWEEN_TESTS = 8192
"""At first. Tests grow rarer, so that they take little of a long run."""
TEST_SEEDS, CONFIRMING_SEEDS = range(1_000_000, 1_000_020), range(1_000_020, 1_000_100)
"""No episode of training has one of these."""


def make(scenario):
    return gymnasium.make(f"tuxarena/{scenario}-v0")


def play(scenario, policy_file, seed, record=None):
    """The score of one episode. That of a duel is 1 for a win, and otherwise 0."""
    game, network = test_game(scenario), Network(policy_file, seed)
    observation, info = game.reset(seed=seed, options={"record": record})
    over = cut_short = False
    while not (over or cut_short):
        observation, _, over, cut_short, info = game.step(network.act(observation))
    return int(info.get("won", False)) if scenario == "Duel" else info["score"]


test_game = cache(make)


def mean_and_error(scores):
    return np.mean(scores), np.std(scores, ddof=1) / np.sqrt(len(scores))


def is_above(target, scores, errors):
    mean, error = mean_and_error(scores)
    return mean - errors * error > target


def export(model, file):
    """Save the actor as plain arrays, in the order that bot.py reads them."""
    layers = model.policy.mlp_extractor.policy_net, model.policy.action_net
    arrays = [each.detach().numpy() for layer in layers for each in layer.parameters()]
    np.savez(file, model.action_space.nvec, *arrays)


def seconds_running():
    return time.time() - psutil.Process().create_time()


def learn(model, steps, deadline):
    """Learn until the model has had so many steps, unless that might overrun the deadline."""
    lap = 0
    while model.num_timesteps < steps:
        started = seconds_running()
        if started + 2 * lap > deadline:
            return
        model.learn(ENVIRONMENTS * model.n_steps, reset_num_timesteps=False)
        lap = seconds_running() - started


def train(scenario, out, minutes, seed, cores, target):
    """Yields a point of the curve now and then. All the time spent counts, that on tests too."""
    vector = SubprocVecEnv if cores > 1 else DummyVecEnv
    games = make_vec_env(partial(make, scenario), ENVIRONMENTS, vec_env_cls=vector)
    model = PPO("MlpPolicy", games, seed=seed * ENVIRONMENTS, device="cpu", **SETTINGS)
    test, steps = partial(play, scenario, out / "policy.npz"), 0
    with closing(games), ProcessPoolExecutor(cores) as pool:
        while True:
            learn(model, steps, minutes * 60)
            seconds = seconds_running()
            model.save(out / "model.zip")
            export(model, out / "policy.npz")
            scores = list(pool.map(test, TEST_SEEDS))
            if is_above(target, scores, errors=2):  # It may be luck, so look closer.
                scores += pool.map(test, CONFIRMING_SEEDS)
            yield seconds, model.num_timesteps, *mean_and_error(scores)
            out_of_time = model.num_timesteps < steps or seconds_running() > minutes * 60
            if out_of_time or is_above(target, scores, errors=3):
                return
            steps = model.num_timesteps + max(STEPS_BETWEEN_TESTS, model.num_timesteps // 3)


def save_curve(curve, scenario, out):
    with (out / "curve.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("seconds", "steps", "score", "error"), *curve])
    seconds, _, scores, errors = np.transpose(curve)
    figure = Figure(layout="constrained")
    axes = figure.subplots(subplot_kw={"title": scenario, "xlabel": "minutes", "ylabel": "score"})
    axes.errorbar(seconds / 60, scores, errors, marker="o")
    figure.savefig(out / "curve.png")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenario", choices=["Aim", "Fetch", "Duel"])
    parser.add_argument("--out", type=Path, default=Path("trained"), help="the folder to fill")
    parser.add_argument("--minutes", type=float, default=3)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cores", type=int, default=multiprocessing.cpu_count())
    parser.add_argument("--target", type=float, default=np.inf, help="stop when safely above it")
    args = parser.parse_args()

    if sys.platform != "win32":  # Otherwise each worker spends seconds on importing PyTorch.
        multiprocessing.set_start_method("forkserver")
        multiprocessing.set_forkserver_preload(["stable_baselines3", "tuxarena.training"])
    torch.set_num_threads(1)  # The network is too small to gain from more.
    torch.distributions.Distribution.set_default_validate_args(False)

    args.out.mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(__file__).with_name("bot.py"), args.out)
    curve = []
    for point in train(args.scenario, args.out, args.minutes, args.seed, args.cores, args.target):
        seconds, steps, score, error = point
        print(f"{seconds:5.0f} s {steps:9,} steps: {score:.2f} +- {error:.2f}", flush=True)
        curve.append(point)
        save_curve(curve, args.scenario, args.out)
    play(args.scenario, args.out / "policy.npz", TEST_SEEDS[0], args.out / "episode.tuxrec")
    print(f"Now watch it: tuxarena replay {args.out / 'episode.tuxrec'}")


if __name__ == "__main__":
    main()

"""How fast the environments step, and how their pixels compare with ViZDoom's."""

import time
from contextlib import chdir, closing
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import gymnasium
import numpy as np
import psutil

from tuxarena.training import ParallelGame, SingleGame

AGENTS, STEPS, ROUNDS, SNAPSHOTS = 8, 2000, 5, 100
SIZE = (160, 120)


def cpu_seconds():
    """With that of the child processes, since ViZDoom's engine is one."""
    children = (child.cpu_times() for child in psutil.Process().children(recursive=True))
    return time.process_time() + sum(times.user + times.system for times in children)


def rate_of(step, actions):
    started = cpu_seconds()
    for action in actions:
        step(action)
    return len(actions) / (cpu_seconds() - started)


def parallel_rate():
    game = ParallelGame(agents=AGENTS)
    game.reset(seed=0)
    choices = game.action_space("player_0").nvec
    actions = np.random.default_rng(0).integers(0, choices, (STEPS, AGENTS, len(choices)))
    return AGENTS * rate_of(
        lambda step: game.step(dict(zip(game.agents, step, strict=True))), actions
    )


def single_rate(game, seed=0):
    def step(action):
        _, _, over, cut_short, _ = game.step(action)
        if over or cut_short:
            game.reset()

    game.reset(seed=seed)
    choices = game.action_space.nvec
    return rate_of(step, np.random.default_rng(seed).integers(0, choices, (STEPS, len(choices))))


def vizdoom_rate(seed):
    """With random buttons and one tic to a step, as ours has one tick."""
    import vizdoom

    def step(action):
        if doom.is_episode_finished():
            doom.new_episode()
        assert doom.get_state().screen_buffer.shape == (3, *SIZE[::-1])
        doom.make_action(action)

    with TemporaryDirectory() as folder, chdir(folder), closing(vizdoom.DoomGame()) as doom:
        doom.load_config(str(Path(vizdoom.scenarios_path, "deathmatch.cfg")))
        doom.set_screen_resolution(vizdoom.ScreenResolution.RES_160X120)
        doom.set_window_visible(False)
        doom.set_seed(seed)
        doom.init()
        buttons = doom.get_available_buttons_size()
        return rate_of(step, np.random.default_rng(seed).integers(0, 2, (STEPS, buttons)).tolist())


def compare_pixels():
    """In turns, so that a slow spell of the machine falls on all alike."""
    alone = SingleGame(observation="pixels", size=SIZE)
    duel = SingleGame(observation="pixels", size=SIZE, opponents=["easy"])
    runs = {
        "alone": lambda seed: single_rate(alone, seed),
        "against easy": lambda seed: single_rate(duel, seed),
    }
    if find_spec("vizdoom"):
        runs["ViZDoom"] = vizdoom_rate
    rounds = [[run(seed) for run in runs.values()] for seed in range(ROUNDS)]
    rates = dict(zip(runs, np.median(rounds, axis=0), strict=True))
    doom = rates.pop("ViZDoom", None)
    for name, rate in rates.items():
        beside = f", {rate / doom:.2f} times ViZDoom's {doom:,.0f} (target: 0.5)" if doom else ""
        print(f"Pixels at 160 x 120, {name}: {rate:,.0f} steps a second{beside}")
    if doom is None:
        print("To compare with ViZDoom, pip install vizdoom.")


def main():
    rate = parallel_rate()
    print(f"8 agents with observations: {rate:,.0f} agent-steps a second (target: 5,000 or more)")
    compare_pixels()
    for name in ("Aim", "Fetch", "Duel"):
        game = gymnasium.make(f"tuxarena/{name}-v0").unwrapped
        print(f"{name}: {single_rate(game):,.0f} steps a second, of 4 ticks each")
    snapshot, times = game.snapshot(), range(SNAPSHOTS)
    taking = rate_of(lambda _: game.snapshot(), times)
    restoring = rate_of(lambda _: game.restore(snapshot), times)
    print(
        f"A duel's snapshot: {1000 / taking:.1f} ms to take, {1000 / restoring:.1f} ms to restore"
    )

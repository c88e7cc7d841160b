"""How fast the tactics rules replay games, and how the strongest bot fares against `basic`."""

import os
import time
from pathlib import Path
from random import Random

from tuxarena.bots.tactics import BUILT_IN, computer_turn, legal_commands
from tuxarena.formats.levels import load_level, locate
from tuxarena.rules.tactics.deployment import opening
from tuxarena.rules.tactics.turns import after

GAMES = 40
RECORDED_GAMES = 30
REPLAYS = 5


def opening_of(map):
    return opening(load_level(locate(map)).content)


def recorded_game(position, rng):
    """The computer's play, with a random command now and then so that no two games are alike."""
    commands = []
    while not position.over:
        if not position.deploying and rng.random() < 0.5:
            played = [rng.choice(legal_commands(position))]
        else:
            played = computer_turn(position)
        position = after(position, played)
        commands += played
    return commands


def replaying():
    corpus = os.environ.get("TUXARENA_CORPUS")
    map = str(Path(corpus, "tactics/maps/testmap.map")) if corpus else "crossfire.map"
    start = opening_of(map)
    games = [recorded_game(start, Random(seed)) for seed in range(RECORDED_GAMES)]
    started = time.process_time()
    for commands in games * REPLAYS:
        assert after(start, commands).over
    rate = REPLAYS * sum(len(game) for game in games) / (time.process_time() - started)
    print(f"rules replaying on {Path(map).name}: {rate:,.0f} commands/s (target: 20,000 or more)")


def duel(position, seed):
    """Whether the tactician wins, from the side that the seed gives it, and its longest thought."""
    bot, side, longest = BUILT_IN["tactician"](), seed % 2, 0
    bot.rng = Random(seed)
    while not position.over:
        if position.turn != side:
            position = after(position, computer_turn(position))
            continue
        started = time.process_time()
        commands = bot.plan(position)
        longest = max(longest, time.process_time() - started)
        position = after(position, commands)
    return position.winner == side, longest


def main():
    replaying()
    start = opening_of("skirmish.xml")
    wins, thoughts = zip(*(duel(start, seed) for seed in range(GAMES)), strict=True)
    print(
        f"tactician against basic on skirmish: {sum(wins)} of {GAMES} won, "
        f"{sum(wins[::2])} moving first and {sum(wins[1::2])} second (target: 30 or more)"
    )
    print(f"tactician's longest turn: {max(thoughts):.2f} s (target: under 1)")

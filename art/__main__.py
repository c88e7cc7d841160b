"""Redraw the bundled pictures: those of every game, or of the games that are named."""

import argparse
import pkgutil
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent


def main() -> None:
    """Each game is a package here, with a function `draw` that takes the data folder."""
    games = [module.name for module in pkgutil.iter_modules([str(HERE)]) if module.ispkg]
    parser = argparse.ArgumentParser(prog="python -m art", description=__doc__)
    parser.add_argument("--game", choices=games, action="append", help="draw only this game")
    parser.add_argument("--data", type=Path, default=HERE.parent / "data", help="where to write")
    options = parser.parse_args()
    for game in options.game or games:
        print(f"Drawing {game}", flush=True)
        import_module(f"art.{game}").draw(options.data)


if __name__ == "__main__":
    main()

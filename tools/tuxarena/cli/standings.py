"""Standings as a table, as JSON and as CSV."""

import csv
from collections.abc import Sequence
from pathlib import Path

from tuxarena.cli.output import say_table
from tuxarena.lockstep.series import Standing

FORMULA_STARTS = ("=", "+", "-", "@")


def as_record(standing: Standing) -> dict[str, object]:
    low, high = standing.interval
    return {
        "name": standing.name,
        "games": standing.games,
        "wins": standing.wins,
        "draws": standing.draws,
        "losses": standing.losses,
        "points": standing.points,
        "win_rate": round(standing.win_rate, 4),
        "win_rate_low": round(low, 4),
        "win_rate_high": round(high, 4),
        "score": standing.score,
        "failures": standing.failures,
    }


def say_standings(standings: Sequence[Standing]) -> None:
    say_table(
        ("Bot", "Won", "Drawn", "Lost", "Win rate", "95% interval", "Score", "Failed"),
        (
            (
                each.name,
                each.wins,
                each.draws,
                each.losses,
                f"{each.win_rate:.0%}",
                "{:.0%} to {:.0%}".format(*each.interval),
                each.score,
                each.failures,
            )
            for each in standings
        ),
    )


def write_csv(standings: Sequence[Standing], path: Path) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, ["rank", *as_record(standings[0])])
        writer.writeheader()
        for rank, standing in enumerate(standings, 1):
            # A spreadsheet would run such a name as a formula.
            name = "'" * standing.name.startswith(FORMULA_STARTS) + standing.name
            writer.writerow({"rank": rank, **as_record(standing), "name": name})

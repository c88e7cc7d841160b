"""Standings as a table, as JSON and as CSV."""

import csv
from collections.abc import Sequence
from pathlib import Path

from tuxarena.cli.output import say_table
from tuxarena.lockstep.series import Standing

HEADINGS = ("Rank", "Bot", "Won", "Drawn", "Lost", "Win rate (95%)", "Rating", "Score", "Failed")
FORMULA_STARTS = ("=", "+", "-", "@")


def as_record(standing: Standing) -> dict[str, object]:
    low, high = standing.interval
    rating, rating_low, rating_high = standing.rating or (None, None, None)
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
        "rank": standing.rank,
        "rating": rating,
        "rating_low": rating_low,
        "rating_high": rating_high,
    }


def say_standings(standings: Sequence[Standing]) -> None:
    say_table(
        HEADINGS,
        (
            (
                each.rank,
                each.name,
                each.wins,
                each.draws,
                each.losses,
                "{:.0%} ({:.0%} to {:.0%})".format(each.win_rate, *each.interval),
                "{} ({} to {})".format(*each.rating) if each.rating else "",
                each.score,
                each.failures,
            )
            for each in standings
            if each.games
        ),
    )


def write_csv(standings: Sequence[Standing], path: Path) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(["rank", *as_record(standings[0])])))
        writer.writeheader()
        for standing in standings:
            # A spreadsheet would run such a name as a formula.
            name = "'" * standing.name.startswith(FORMULA_STARTS) + standing.name
            writer.writerow({**as_record(standing), "name": name})

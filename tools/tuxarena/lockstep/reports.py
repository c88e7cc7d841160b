"""How a match went."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tuxarena.games.xtux.tallies import Tally
from tuxarena.protocol.messages import Score, TeamScore


@dataclass(frozen=True, slots=True)
class Failure:
    """Why a bot stopped playing."""

    bot: int
    """Its place in the list of bots."""
    tick: int
    """0 if it never started."""
    reason: str
    """Words that follow its name."""


@dataclass(frozen=True, slots=True)
class Stats:
    """What a bot did and suffered in a match of xtux. The counts come with the largest first."""

    damage_dealt: int
    damage_taken: int
    shots: int
    hits: int
    accuracy: float
    pickups: dict[str, int]
    kills: dict[str, int]
    deaths: dict[str, int]

    @classmethod
    def of(cls, levels: Sequence[Tally]) -> "Stats":
        shots, hits = sum(each.shots for each in levels), sum(each.hits for each in levels)
        return cls(
            round(sum(each.damage_dealt for each in levels)),
            round(sum(each.damage_taken for each in levels)),
            shots,
            hits,
            round(hits / shots, 4) if shots else 0.0,
            _total(each.pickups for each in levels),
            _total(each.kills for each in levels),
            _total(each.deaths for each in levels),
        )


def _total(counts: Iterable[dict[str, int]]) -> dict[str, int]:
    return dict(sum(map(Counter, counts), Counter[str]()).most_common())


def listed(counts: dict[str, int]) -> str:
    """As in "3 SHOTGUN, 1 DISC"."""
    return ", ".join(f"{count} {name}" for name, count in counts.items()) or "none"


@dataclass(frozen=True, slots=True)
class MatchReport:
    """How a match went."""

    game: str
    ticks: int
    checksum: int
    levels: tuple[str, ...]
    """The maps' file names, in the order played."""
    finished: bool
    """Whether the game was decided before the ticks ran out."""
    winner: str | None
    scores: tuple[Score, ...]
    """The best first."""
    players: tuple[int, ...]
    """The id in `scores` of each bot, in the order given."""
    failed: tuple[int, ...]
    """The places, in that order, of the bots that raised, exited or hung."""
    teams: tuple[TeamScore, ...] = ()
    failures: tuple[Failure, ...] = ()
    """One for each of `failed`."""
    stats: tuple[Stats, ...] = ()
    """Of each bot, in the order given. Only xtux has them."""

    def score_of(self, bot: int) -> Score | None:
        """The score of the bot in that place, unless the game had no seat for it."""
        return next((score for score in self.scores if score.id == self.players[bot]), None)

    def won_by(self, bot: int) -> bool:
        score = self.score_of(bot)
        return score is not None and (score.team or score.name) == self.winner

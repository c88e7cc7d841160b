"""Storing each round, and adding it to its players' totals and ratings."""

from collections import defaultdict
from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

from msgspec import convert, to_builtins
from openskill.models import PlackettLuce, PlackettLuceRating
from sqlalchemy import Connection, delete, exists, insert, select, update

from tuxarena.host.storage.database.authority import FORGOTTEN
from tuxarena.host.storage.database.players import Players
from tuxarena.host.storage.database.schema import rounds, scores, totals
from tuxarena.host.storage.records import Participant, PlayedRound, Scope, StoredRound

MODEL = PlackettLuce()
RATING_DIGITS = 2
UNPLAYED = {"rounds": 0, "wins": 0, "kills": 0, "deaths": 0, "mu": MODEL.mu, "sigma": MODEL.sigma}


class Rounds:
    def __init__(self, connection: Connection, players: Players) -> None:
        self._db = connection
        self._players = players

    def add(self, round: PlayedRound, first_token: str = "") -> None:
        """If the first round of its recording no longer links to that, then nor does this one."""
        if self._db.scalar(select(exists().where(rounds.c.token == round.token))):
            return
        withdrawn = exists().where(rounds.c.token == first_token, rounds.c.recording.is_(None))
        if round.recording and self._db.scalar(select(withdrawn)):
            round = round._replace(recording=None)
        fields = round._asdict() | {"teams": to_builtins(round.teams)}
        del fields["participants"]
        id = self._db.scalars(insert(rounds).values(fields).returning(rounds.c.id)).one()
        counted: dict[int, Participant] = {}
        lines = []
        for line, each in enumerate(round.participants):
            player = self._player_of(each, round.ended)
            if player in counted:  # One person on two devices counts once.
                player = None
            elif player is not None:
                counted[player] = each
            shown = {key: value for key, value in each._asdict().items() if key in scores.c}
            lines.append(
                {**shown, "round": id, "line": line, "player": player, "won": each.place == 0}
            )
        self._db.execute(insert(scores), lines)
        if counted:
            self._add_to_totals(Scope(round.room, round.private), counted)
        if counted and not round.private:
            self._add_to_totals(Scope(), counted)

    def newest(self, room: str, player: int | None, offset: int, limit: int) -> list[StoredRound]:
        """Of one room or all, and of one player or all. None that was played under a password."""
        query = select(rounds).filter_by(private=False)
        if room:
            query = query.filter_by(room=room)
        if player is not None:
            query = query.where(rounds.c.id.in_(select(scores.c.round).filter_by(player=player)))
        query = (
            query.order_by(rounds.c.ended.desc(), rounds.c.id.desc()).offset(offset).limit(limit)
        )
        found = self._db.execute(query).all()
        lines = select(scores.c.player.label("id"), scores).order_by(scores.c.line)
        lines_of = defaultdict(list)
        for line in self._db.execute(lines.where(scores.c.round.in_([row.id for row in found]))):
            lines_of[line.round].append(line)
        whole = [SimpleNamespace(**row._asdict(), scores=lines_of[row.id]) for row in found]
        return convert(whole, list[StoredRound], from_attributes=True)

    def is_published(self, recording: str) -> bool:
        return bool(self._db.scalar(select(exists().where(rounds.c.recording == recording))))

    def withdraw(self, recording: str) -> None:
        self._db.execute(update(rounds).filter_by(recording=recording).values(recording=None))

    def forget(self, player: int) -> None:
        """Their rounds stay, for the others' sake, without the name or a link to a replay."""
        theirs = select(scores.c.round).filter_by(player=player)
        recordings = select(rounds.c.recording).where(rounds.c.id.in_(theirs))
        published = update(rounds).where(rounds.c.recording.in_(recordings))
        self._db.execute(published.values(recording=None))
        won = theirs.filter_by(won=True, team=None)
        self._db.execute(update(rounds).where(rounds.c.id.in_(won)).values(winner=FORGOTTEN))
        self._db.execute(
            update(scores).filter_by(player=player).values(player=None, name=FORGOTTEN)
        )

    def _player_of(self, participant: Participant, now: float) -> int | None:
        if not participant.seated:
            return None
        players, name = self._players, participant.seat_name or participant.name
        known = players.holder_of(participant.key)
        return known or players.guest_called(name, now, participant.bot)

    def _add_to_totals(self, scope: Scope, counted: Mapping[int, Participant]) -> None:
        theirs = totals.c.room == scope.room, totals.c.private == scope.private
        chosen = *theirs, totals.c.player.in_(counted)
        rows: dict[int, dict[str, Any]] = {player: dict(UNPLAYED) for player in counted}
        rows |= {
            row.player: row._asdict() for row in self._db.execute(select(totals).where(*chosen))
        }
        before = {player: MODEL.rating(row["mu"], row["sigma"]) for player, row in rows.items()}
        for player, skill in _rated(before, counted).items():
            row, each = rows[player], counted[player]
            row.update(scope._asdict(), player=player, mu=skill.mu, sigma=skill.sigma)
            row["rating"] = round(skill.ordinal(), RATING_DIGITS)
            row["rounds"] += 1
            row["wins"] += each.place == 0
            row["kills"] += each.kills
            row["deaths"] += each.deaths
        self._db.execute(delete(totals).where(*chosen))
        self._db.execute(insert(totals), list(rows.values()))


def _rated(
    before: dict[int, PlackettLuceRating], counted: Mapping[int, Participant]
) -> dict[int, PlackettLuceRating]:
    """Only a round with a winner and two sides or more says anything of skill."""
    sides: defaultdict[tuple[int, str | int], list[int]] = defaultdict(list)
    for player, each in counted.items():
        if each.place is not None:
            sides[each.place, each.team or player].append(player)
    if len(sides) < 2:
        return before
    teams = [[before[player] for player in side] for side in sides.values()]
    after = MODEL.rate(teams, ranks=[place for place, _ in sides])
    return {
        player: skill
        for side, skills in zip(sides.values(), after, strict=True)
        for player, skill in zip(side, skills, strict=True)
    }

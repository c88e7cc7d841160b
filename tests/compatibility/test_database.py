"""The database of release 0.2 opens whole."""

from contextlib import closing
from pathlib import Path
from shutil import copy
from time import time

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from tests.host.storage.rounds import duel
from tuxarena.host.community.identities import hashed
from tuxarena.host.storage.database.connection import Database
from tuxarena.host.storage.database.schema import metadata
from tuxarena.host.storage.records import Authority, Scope

KEYS = {name: hashed(name.lower().ljust(43, "-")) for name in ("Ann", "Bob", "Cy")}


@pytest.fixture
def db(tmp_path):
    file = copy(Path(__file__).parent / "release-0.2" / "server.sqlite", tmp_path)
    with closing(Database(file)) as database:
        yield database


def ladder(db, *scope):
    rows = db.read(lambda tables: tables.ladder(Scope(*scope)).page())
    return [(row.name, row.bot, row.rounds, row.wins, row.kills, row.rating) for row in rows]


def test_the_standings_and_the_rounds_are_all_there(db):
    assert ladder(db) == [
        ("Ann", False, 2, 1, 6, 2.9),
        ("Zoë", False, 1, 1, 4, 1.29),
        ("Floe (bot)", True, 1, 1, 2, 1.29),
        ("Bob", False, 1, 0, 1, -1.83),
    ]
    assert [row[0] for row in ladder(db, "den", True)] == ["Cy", "Ann"]
    teams, first = db.read(lambda tables: tables.rounds.newest("", None, 0, 9))
    assert (first.winner, first.recording, first.first_step) == ("Ann", "main-1", 90)
    assert [(team.name, team.score) for team in teams.teams] == [("red", 3), ("blue", 1)]
    assert [(score.name, score.team, score.won) for score in teams.scores] == [
        ("Zoë", "red", True),
        ("Floe (bot)", "red", True),
        ("Ann", "blue", False),
    ]


def test_keys_roles_and_sanctions_still_hold(db):
    known = db.read(lambda tables: tables.players.recognise(KEYS["Ann"], "Annie", time()))
    assert (known.known_key, known.last_name) == (True, "Ann")
    authority = db.read(lambda tables: tables.authority.since(Authority(), time()))
    assert authority.moderators == {KEYS["Ann"]: "Ann"}
    assert [(s.kind, s.keys, s.address, s.reason, s.given_by) for s in authority.sanctions] == [
        ("ban", {KEYS["Bob"]}, "203.0.113.7", "spam", ""),
        ("mute", {KEYS["Cy"]}, "", "", "Ann"),
    ]


def test_a_code_still_gives_the_player_to_another_device(db):
    code, before_it_lapses = hashed("123456789"), 1798501000
    assert db.write(lambda t: t.players.redeem(code, hashed("new"), before_it_lapses)) == "Ann"


def test_once_opened_it_has_the_tables_of_today(db):
    ladder(db)
    engine = create_engine(f"sqlite:///{db.name}")
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    engine.dispose()


def test_a_new_round_adds_to_the_old_totals(db):
    db.write(lambda tables: tables.rounds.add(duel("Zoë", "Dee")))
    assert ladder(db)[0][:4] == ("Zoë", False, 2, 2)

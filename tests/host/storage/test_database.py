"""The database by itself, on SQLite and on PostgreSQL."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest
import sqlalchemy
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from openskill.models import PlackettLuce

from tests.host.storage.rounds import NOW, duel, line, played
from tuxarena.errors import TuxarenaError
from tuxarena.host.storage.database import migrations
from tuxarena.host.storage.database.connection import Database
from tuxarena.host.storage.database.schema import REVISION, metadata
from tuxarena.host.storage.records import (
    DAY_SECONDS,
    Authority,
    Sanction,
    Scope,
    UnavailableError,
    UnusableError,
    Visit,
)


@pytest.fixture
def db(any_database):
    with closing(Database(any_database)) as database:
        yield database


@contextmanager
def plain_sql(url):
    with sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool).begin() as connection:
        yield connection


def visit(db, key, name, came_back=False, day=0):
    db.write(lambda t: t.players.note_visit(Visit(key, came_back, name, "", False, at(day))))


def claim(db, key, name, day=0):
    visit(db, key, name, day=day)
    visit(db, key, name, came_back=True, day=day)


def at(day):
    return NOW + day * DAY_SECONDS


def recognise(db, key, name, day=0):
    return db.read(lambda t: t.players.recognise(key, name, at(day)))


def store(db, *rounds):
    for each in rounds:
        db.write(lambda t, each=each: t.rounds.add(each))


def standings(db, room="", private=False, since=None):
    return {
        row.name: row for row in db.read(lambda t: t.ladder(Scope(room, private), since).page())
    }


def newest(db, room="", player=None, offset=0, limit=50):
    return db.read(lambda t: t.rounds.newest(room, player, offset, limit))


def authority(db, day=0):
    return db.read(lambda t: t.authority.since(Authority(), at(day)))


# The schema


def test_the_migrations_make_the_same_tables_as_the_schema(any_database):
    with plain_sql(any_database) as connection:
        migrations.upgrade(connection)
        assert (
            migrations.revision_of(connection) == REVISION == max(migrations.revisions(), key=int)
        )
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_that_is_behind_is_migrated_with_its_rows(
    db, any_database, tmp_path, monkeypatch
):
    store(db, duel("ann", "bob"))
    folder = tmp_path / "later"
    shutil.copytree(migrations.FOLDER, folder)
    (folder / "versions/r99_mottoes.py").write_text(
        "import sqlalchemy\nfrom alembic import op\n"
        f"revision, down_revision = '99', '{REVISION}'\n"
        "def upgrade(): op.add_column('players', sqlalchemy.Column('motto', sqlalchemy.Text))\n"
    )
    monkeypatch.setattr(migrations, "FOLDER", folder)
    monkeypatch.setattr("tuxarena.host.storage.database.connection.REVISION", "99")
    assert list(standings(db)) == ["ann", "bob"]
    with plain_sql(any_database) as connection:
        assert migrations.revision_of(connection) == "99"
        assert connection.exec_driver_sql("SELECT motto FROM players").all() == [(None,), (None,)]


def test_a_newer_schema_is_refused_and_left_alone(db, any_database):
    store(db, duel("ann", "bob"))
    with plain_sql(any_database) as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '7'")
    with pytest.raises(UnusableError, match="newer tuxarena; upgrade"):
        store(db, duel("ann", "bob"))
    with plain_sql(any_database) as connection:
        assert migrations.revision_of(connection) == "7"
        assert connection.exec_driver_sql("SELECT count(*) FROM rounds").scalar() == 1


def test_another_programs_database_is_left_alone(db, any_database):
    with plain_sql(any_database) as connection:
        connection.exec_driver_sql("CREATE TABLE recipes (name TEXT)")
    with pytest.raises(UnusableError, match="another program's"):
        standings(db)
    with plain_sql(any_database) as connection:
        assert sqlalchemy.inspect(connection).get_table_names() == ["recipes"]


def test_servers_that_start_together_make_the_tables_once_and_lose_no_round(any_database):
    def play(_):
        with closing(Database(any_database)) as own:
            store(own, *(duel("ann", "bob") for _ in range(5)))

    with ThreadPoolExecutor() as pool:
        list(pool.map(play, range(3)))
    with closing(Database(any_database)) as db:
        assert [(row.rounds, row.wins) for row in standings(db).values()] == [(15, 15), (15, 0)]


def test_a_damaged_file_is_reported_and_not_replaced(tmp_path):
    file = tmp_path / "players.sqlite"
    file.write_bytes(garbage := b"no database at all " * 500)
    with pytest.raises(UnavailableError, match=r"players\.sqlite: file is not a database"):
        store(Database(str(file)), duel("ann", "bob"))
    assert file.read_bytes() == garbage


def test_a_locked_file_can_be_read_but_not_written(tmp_path):
    file = tmp_path / "new folder" / "what? 100%.sqlite"
    with closing(Database(str(file))) as db:
        store(db, duel("ann", "bob"))
    assert file.stat().st_mode & 0o777 == 0o600
    with closing(sqlite3.connect(file)) as other, closing(Database(str(file))) as db:
        other.execute("BEGIN EXCLUSIVE")
        assert list(standings(db)) == ["ann", "bob"]
        with pytest.raises(UnavailableError, match="locked"):
            store(db, duel("ann", "bob"))


@pytest.mark.parametrize(
    "url",
    [
        *("mysql://tux:sesame@localhost/x", "://sesame", "sqlite://"),
        *("postgresql://tux:open@sesame@localhost/x", "postgresql:/tux:sesame@localhost/x"),
        "host=localhost password=sesame",
    ],
)
def test_a_url_of_no_use_is_refused_without_showing_its_password(url):
    with pytest.raises(TuxarenaError, match="must be") as refusal:
        Database(url)
    assert "sesame" not in str(refusal.value)


def test_a_failure_does_not_show_the_password(postgres):
    db = Database(f"postgres://tux:sesame@127.0.0.1:{postgres.port}/missing?password=sesame")
    with pytest.raises(UnavailableError, match='"missing" does not exist') as failure:
        standings(db)
    assert "sesame" not in str(failure.value)


# Players


def test_a_name_is_anybodys_until_a_key_for_it_comes_back(db):
    visit(db, "first", "Ann")
    visit(db, "second", "ann")
    store(db, duel("Ann", "bob"))
    assert recognise(db, None, "Ann").name == "Ann"
    visit(db, "first", "Ann", came_back=True)
    assert recognise(db, "first", "Ann").player == standings(db)["Ann"].id
    for name, given in (("Ann", "Ann 2"), ("\u0410NN", "\u0410NN 2")):
        assert recognise(db, None, name).name == given
    late = recognise(db, "second", "Ann")
    assert (late.known_key, late.player, late.name) == (True, None, "Ann 2")


def test_the_number_passes_over_names_that_are_reserved_too(db):
    for number, name in enumerate(["Ann", *(f"Ann {number}" for number in range(2, 12))]):
        claim(db, f"key{number}", name)
    assert recognise(db, None, "Ann").name == "Ann 12"
    assert recognise(db, "key4", "Ann").name == "Ann 5"


def test_a_name_is_free_after_thirty_days_unused_but_the_standing_stays_with_the_key(db):
    claim(db, "old", "Ann")
    store(db, played(line("Ann", 0, key="old"), line("bob", 1)))
    visit(db, "old", "Ann", came_back=True, day=10)
    assert recognise(db, None, "Ann", day=39).name == "Ann 2"
    assert recognise(db, None, "Ann", day=41).name == "Ann"
    claim(db, "new", "Ann", day=41)
    back = recognise(db, "old", "Ann", day=42)
    assert (back.name, back.player) == ("Ann 2", standings(db)["Ann"].id)
    assert recognise(db, "new", "Ann", day=42).player != back.player


def test_a_standing_follows_the_key_to_a_new_name(db):
    claim(db, "key", "Ann")
    store(db, played(line("Ann", 0, key="key"), line("bob", 1)))
    visit(db, "key", "Annie", came_back=True)
    store(db, played(line("Annie", 0, key="key"), line("bob", 1)))
    assert {name: row.wins for name, row in standings(db).items()} == {"Annie": 2, "bob": 0}
    assert recognise(db, None, "Ann").name == "Ann 2"


def test_nobody_adds_to_a_reserved_names_standing_without_its_key(db):
    claim(db, "key", "Ann")
    store(db, duel("bob", "Ann"))
    assert list(standings(db)) == ["bob"]


def test_a_code_works_once_and_only_in_time_and_brings_the_role_and_the_sanctions(db):
    visit(db, "laptop", "Ann")
    visit(db, "phone", "Ann 2")
    db.write(lambda t: t.authority.set_role(["laptop"], True))
    db.write(lambda t: t.authority.impose(Sanction("mute", "Ann", frozenset(["laptop"]))))
    assert not db.write(lambda t: t.players.add_code("code", "unknown", NOW + 600))
    assert db.write(lambda t: t.players.add_code("code", "laptop", NOW + 600))
    assert db.write(lambda t: t.players.redeem("code", "phone", NOW + 601)) is None
    assert db.write(lambda t: t.players.redeem("code", "phone", NOW + 599)) == "Ann"
    assert db.write(lambda t: t.players.redeem("code", "tablet", NOW)) is None
    assert recognise(db, "phone", "Ann") == recognise(db, "laptop", "Ann")
    assert authority(db).moderators == {"laptop": "Ann", "phone": "Ann"}
    assert authority(db).sanctions[0].keys == {"laptop", "phone"}
    db.write(lambda t: t.authority.set_role(["phone"], False))
    assert authority(db).moderators == {}


def test_a_guests_role_does_not_pass_to_another_who_claims_the_name(db):
    visit(db, "hers", "Ann")
    db.write(lambda t: t.authority.set_role(["hers"], True))
    claim(db, "stranger's", "Ann")
    assert list(authority(db).moderators) == ["hers"]


def test_a_guest_is_found_with_only_their_latest_keys(db, monkeypatch):
    monkeypatch.setattr("tuxarena.host.storage.database.players.MOST_KEYS", 2)
    for day, key in enumerate("abcd"):
        visit(db, key, "Bob", day=day)
    db.write(lambda t: t.authority.set_role(["a"], True))
    assert db.read(lambda t: t.players.find("Bob")).keys == {"a", "d"}


def test_tidying_drops_what_has_lapsed_and_keeps_the_rest(db):
    visit(db, "passer-by", "Cy")
    visit(db, "guest", "bob")
    claim(db, "regular", "Ann")
    db.write(lambda t: t.players.note_visit(Visit("regular", True, "Ann", "127.0.0.9", False, NOW)))
    store(db, duel("bob", "dee"))
    for name, until in (("Ann", at(1)), ("bob", None)):
        ban = Sanction("ban", name, frozenset(), until=until)
        db.write(lambda t, ban=ban: t.authority.impose(ban))
    db.write(lambda t: (t.players.tidy(at(29)), t.authority.tidy(at(29))))
    assert db.read(lambda t: t.players.find("Ann")).address == "127.0.0.9"
    db.write(lambda t: t.players.tidy(at(31)))
    found = {name: db.read(lambda t, n=name: t.players.find(n)) for name in ("Cy", "bob", "Ann")}
    assert found["Cy"] is None
    assert found["bob"].keys == set()
    assert (found["Ann"].keys, found["Ann"].address) == ({"regular"}, "")
    assert [each.name for each in authority(db).sanctions] == ["bob"]


# Rounds and standings


def test_totals_and_ratings_are_those_of_openskill(db):
    store(db, duel("ann", "bob"), duel("ann", "bob"), duel("bob", "ann"))
    model = PlackettLuce()
    pair = [[model.rating()], [model.rating()]]
    for ranks in ([0, 1], [0, 1], [1, 0]):
        pair = model.rate(pair, ranks=ranks)
    rows = standings(db)
    assert [rows[name].rating for name in ("ann", "bob")] == [round(r.ordinal(), 2) for [r] in pair]
    assert [(r.rank, r.rounds, r.wins, r.kills, r.deaths) for r in rows.values()] == [
        (1, 3, 2, 7, 5),
        (2, 3, 1, 5, 7),
    ]


def test_a_team_wins_together_and_level_players_share_a_rank(db):
    red = line("ann", 0, team="red"), line("Floe (bot)", 0, team="red", bot=True)
    store(db, played(*red, line("bob", 1, team="blue"), line("cy", 1, team="blue")))
    rows = standings(db).values()
    assert sorted((r.rank, r.wins, r.bot) for r in rows) == [
        (1, 1, False),
        (1, 1, True),
        (3, 0, False),
        (3, 0, False),
    ]


def test_a_round_with_no_winner_or_no_opponent_moves_no_rating(db):
    store(db, played(line("ann", kills=9), line("bob")))
    store(db, played(line("ann", 0), line("Computer", 1, seated=False)))
    assert [(r.name, r.rounds, r.rating) for r in standings(db).values()] == [
        ("ann", 2, 0),
        ("bob", 1, 0),
    ]
    assert [score.id is None for score in newest(db)[0].scores] == [False, True]


def test_a_side_with_a_name_of_its_own_counts_for_whoever_played_it(db):
    store(db, played(line("Raiders", 0, bot=True)._replace(seat_name="Floe (bot)")))
    assert list(standings(db)) == ["Floe (bot)"]


def test_a_round_that_is_written_twice_counts_once(db):
    store(db, *[duel("ann", "bob")] * 2)
    assert standings(db)["ann"].rounds == len(newest(db)) == 1


def test_tonight_goes_by_its_own_wins(db):
    store(db, *(duel("ann", "bob", ended=at(-1)) for _ in range(3)), duel("bob", "ann"))
    store(db, duel("cy", "dee", ended=at(-1)))
    tonight = standings(db, since=at(-0.5))
    assert [(r.name, r.rounds, r.wins, r.kills) for r in tonight.values()] == [
        ("bob", 1, 1, 3),
        ("ann", 1, 0, 1),
    ]
    assert tonight["ann"].rating == standings(db)["ann"].rating


def test_rounds_under_a_password_count_only_in_their_own_room(db):
    store(db, duel("ann", "bob"), duel("bob", "cy", room="den", private=True))
    for since in (None, at(-1)):
        assert {n: r.rounds for n, r in standings(db, since=since).items()} == {"ann": 1, "bob": 1}
        assert standings(db, "den", since=since) == {}
        assert list(standings(db, "den", private=True, since=since)) == ["bob", "cy"]
    assert [each.room for each in newest(db)] == db.read(lambda t: t.public_rooms()) == ["main"]
    assert newest(db, "den") == []


def test_rounds_come_newest_first_by_room_by_player_and_by_page(db):
    store(db, duel("ann", "bob", ended=at(2)), duel("bob", "cy", room="pit"))
    store(db, duel("cy", "ann", ended=at(1)))

    def winners(**choices):
        return [each.winner for each in newest(db, **choices)]

    assert winners() == ["ann", "cy", "bob"]
    assert winners(offset=1, limit=1) == ["cy"]
    assert winners(room="pit") == ["bob"]
    assert winners(player=standings(db)["ann"].id) == ["ann", "cy"]


def test_the_best_come_with_the_asker(db):
    store(db, played(*(line(name, place) for place, name in enumerate("abcde"))))
    last = standings(db)["e"].id
    rows = db.read(lambda t: t.ladder(Scope()).best_and(last, 2))
    assert [(row.rank, row.name) for row in rows] == [(1, "a"), (2, "b"), (5, "e")]


@pytest.mark.parametrize("since", [None, 0])
def test_a_rank_is_the_same_on_any_page_and_by_itself(db, since):
    store(db, played(*(line(name, int(name[0])) for name in ("0", "1a", "1b", "1c", "2a", "2b"))))
    whole = list(standings(db, since=since).values())
    assert [row.rank for row in whole] == [1, 2, 2, 2, 5, 5]
    for offset, row in enumerate(whole):
        assert (
            db.read(lambda t, o=offset: t.ladder(Scope(), since).page(o, 3)) == whole[offset:][:3]
        )
        assert db.read(lambda t, r=row: t.ladder(Scope(), since).standing_of(r.id)) == row


def test_forgetting_leaves_no_trace_of_the_name(db, any_database):
    claim(db, "key", "Zebedee")
    store(db, played(line("Zebedee", 0, key="key"), line("bob", 1), recording="main-1"))
    db.write(lambda t: t.authority.impose(Sanction("mute", "Zebedee", frozenset(["key"]))))
    db.write(lambda t: t.authority.impose(Sanction("ban", "bob", frozenset(), given_by="Zebedee")))
    db.write(lambda t: t.forget("zebedee"))
    with plain_sql(any_database) as connection:
        everything = [connection.execute(table.select()).all() for table in metadata.sorted_tables]
    assert "zebedee" not in repr(everything).lower()
    [kept] = newest(db)
    assert (kept.winner, kept.recording, kept.scores[1].name) == ("(forgotten)", None, "bob")
    assert list(standings(db)) == ["bob"]
    assert not recognise(db, "key", "Zebedee").known_key

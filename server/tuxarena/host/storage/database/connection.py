"""Opening the database, bringing its schema up to date, and running transactions on it."""

import re
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from sqlalchemy import (
    URL,
    Connection,
    create_engine,
    event,
    func,
    insert,
    inspect,
    make_url,
    select,
)
from sqlalchemy.exc import (
    ArgumentError,
    DataError,
    DBAPIError,
    IntegrityError,
    MultipleResultsFound,
    NoResultFound,
)

from tuxarena.errors import TuxarenaError
from tuxarena.extras import require_extra
from tuxarena.host.storage.database import migrations
from tuxarena.host.storage.database.authority import StoredAuthority
from tuxarena.host.storage.database.players import Players
from tuxarena.host.storage.database.rounds import Rounds
from tuxarena.host.storage.database.schema import REVISION, about, rounds
from tuxarena.host.storage.database.standings import Ladder, public_rooms
from tuxarena.host.storage.records import Scope, StoredPlayer, UnavailableError, UnusableError

WAIT_SECONDS = 2
NO_PATH = re.compile(r"://|^postgres\w*:|\bpassword=")
"""A URL, or a try at one, which would put its password into the name of a file."""
DRIVERS = {"sqlite": "sqlite", "postgres": "postgresql+psycopg", "postgresql": "postgresql+psycopg"}
OPTIONS: dict[str, dict[str, int | None]] = {
    "sqlite": {"timeout": WAIT_SECONDS, "isolation_level": None},
    "postgresql": {"connect_timeout": WAIT_SECONDS, "tcp_user_timeout": 15_000},
}
WRITE_LOCKS = {
    "sqlite": "BEGIN IMMEDIATE",
    # The first timeout frees the lock of a node that has frozen, and the second reports a wait.
    "postgresql": "SELECT set_config('idle_in_transaction_session_timeout', '15s', true), "
    "set_config('lock_timeout', '5s', true), pg_advisory_xact_lock(8390)",
}
"""Writers take turns, also across a cluster, so each can read a row and then change it."""

T = TypeVar("T")


class Tables:
    """What can be asked and changed in one transaction."""

    def __init__(self, connection: Connection) -> None:
        self.players = Players(connection)
        self.authority = StoredAuthority(connection)
        self.rounds = Rounds(connection, self.players)
        self._connection = connection

    def edition(self) -> tuple[int, int | None]:
        """It differs whenever the standings for all time may."""
        last_round = select(func.max(rounds.c.id)).scalar_subquery()
        changes, last = self._connection.execute(select(about.c.changes, last_round)).one()
        return changes, last

    def ladder(self, scope: Scope, since: float | None = None) -> Ladder:
        return Ladder(self._connection, scope, since)

    def public_rooms(self, player: int | None = None) -> list[str]:
        return public_rooms(self._connection, player)

    def forget(self, name: str) -> StoredPlayer | None:
        if player := self.players.find(name, or_number=True):
            self.rounds.forget(player.id)
            self.authority.forget(player)
            self.players.forget(player.id)
        return player

    def tidy(self, now: float) -> None:
        self.players.tidy(now)
        self.authority.tidy(now)


class Database:
    """Connects when it is first used. `read` and `write` raise UnavailableError."""

    def __init__(self, location: str) -> None:
        """From a URL or the path of a SQLite file. Raises a TuxarenaError."""
        url = _url_of(location)
        self._dialect = dialect = url.get_backend_name()
        self._file = Path(url.database or "") if dialect == "sqlite" else None
        self.name = str(self._file or url.set(query={}))
        """Without its password."""
        options = {key: value for key, value in OPTIONS[dialect].items() if key not in url.query}
        self._engine = create_engine(
            url, connect_args=options, hide_parameters=True, pool_pre_ping=not self._file
        )
        if self._file:
            event.listen(self._engine, "connect", _set_up_sqlite)

    def read(self, query: Callable[[Tables], T]) -> T:
        with self._connected() as connection:
            try:
                return query(Tables(connection))
            except (NoResultFound, MultipleResultsFound, ValueError, TypeError) as error:
                raise self._unavailable(f"a row is missing or damaged ({error})") from error

    def write(self, change: Callable[[Tables], T]) -> T:
        with self._connected() as connection:
            connection.exec_driver_sql(WRITE_LOCKS[self._dialect])
            result = change(Tables(connection))
            connection.commit()
            return result

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        """The schema is checked each time, since another node may have been upgraded."""
        try:
            if self._file and not self._file.exists():
                self._engine.dispose()
                self._file.parent.mkdir(parents=True, exist_ok=True)
                self._file.touch(mode=0o600)
            with self._engine.connect() as connection:
                if migrations.revision_of(connection) != REVISION:
                    self._prepare(connection)
                yield connection
        except (DataError, IntegrityError):
            raise  # These are our own mistakes, which no second try would mend.
        except (DBAPIError, OSError) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error.strerror
            raise self._unavailable(str(cause)) from error

    def _unavailable(self, cause: str) -> UnavailableError:
        reason = cause.strip().partition("\n")[0]
        return UnavailableError(f"cannot use the database {self.name}: {reason}")

    def _prepare(self, connection: Connection) -> None:
        self._require_usable(connection)
        if self._file:  # In this mode, reading never waits for a writer.
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        connection.exec_driver_sql(WRITE_LOCKS[self._dialect])
        if migrations.revision_of(connection) is None:
            migrations.create(connection)
            connection.execute(insert(about).values(id=secrets.token_hex(8), changes=0))
        elif migrations.revision_of(connection) != REVISION:
            migrations.upgrade(connection)
        connection.commit()

    def _require_usable(self, connection: Connection) -> None:
        tables, revision = inspect(connection).get_table_names(), migrations.revision_of(connection)
        if tables and about.name not in tables and revision is None:
            raise UnusableError(f"the database {self.name} is another program's; name an empty one")
        if revision is not None and revision not in migrations.revisions():
            raise UnusableError(
                f"the database {self.name} was written by a newer tuxarena; upgrade to use it"
            )


def _url_of(location: str) -> URL:
    if not NO_PATH.search(location):
        return URL.create("sqlite", database=str(Path(location).absolute()))
    try:
        url = make_url(location)
        url = url.set(drivername=DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        # The URL is not shown, since it may hold a password.
        raise TuxarenaError(
            "the database must be the path of a SQLite file, "
            "or a URL such as postgresql://USER:PASSWORD@HOST/NAME"
        ) from None
    if url.drivername != "sqlite":
        if (
            "@" in f"{url.host}{url.database}"
        ):  # The rest of the password, which the log would show.
            raise TuxarenaError("an @ in the database's password must be written as %40")
        require_extra("cluster", "psycopg", "a PostgreSQL database")
    elif url.database in (None, "", ":memory:"):
        raise TuxarenaError("a SQLite database must be a file, as in sqlite:///players.sqlite")
    return url


def _set_up_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # What is forgotten is overwritten.

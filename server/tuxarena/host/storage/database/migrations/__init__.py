"""The schema's history, kept with Alembic, which is imported only when a database is behind."""

from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, String, Table, insert, inspect, select

from tuxarena.host.storage.database.schema import REVISION, metadata

FOLDER = Path(__file__).parent

_version = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


def revisions() -> set[str]:
    """Each file in versions/ is named for its revision, as in r1_first_tables.py."""
    return {file.name.partition("_")[0].removeprefix("r") for file in FOLDER.glob("versions/r*.py")}


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table(_version.name):
        return None
    return connection.scalars(select(_version.c.version_num)).first()


def create(connection: Connection) -> None:
    """Give an empty database the tables that all the migrations together would."""
    metadata.create_all(connection)
    _version.create(connection, checkfirst=True)
    connection.execute(insert(_version).values(version_num=REVISION))


def upgrade(connection: Connection) -> None:
    """Run the migrations that are due, inside the caller's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")

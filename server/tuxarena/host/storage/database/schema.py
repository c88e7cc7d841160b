"""The tables. A change to them needs a new file in migrations/versions, and a new REVISION."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

REVISION = "1"

metadata = MetaData()

about = Table(
    "about",
    metadata,
    Column("id", Text, primary_key=True),  # random, so that a save can tell whose players it has
    Column("changes", BigInteger, nullable=False),  # to the roles and the sanctions
)

players = Table(
    "players",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("bot", Boolean, nullable=False),
    Column("claimed", Boolean, nullable=False),
    Column("address", Text, nullable=False),
    Column("seen", Double, nullable=False),
    sqlite_autoincrement=True,  # The number of a forgotten player is never used again.
)

names = Table(
    "names",
    metadata,
    Column("name_key", Text, primary_key=True),
    Column("player", ForeignKey(players.c.id, ondelete="CASCADE"), primary_key=True, index=True),
    Column("used", Double, nullable=False),
)

keys = Table(
    "keys",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("player", ForeignKey(players.c.id, ondelete="CASCADE"), index=True),
    Column("came_back", Boolean, nullable=False),
    Column("moderator", Boolean, nullable=False, index=True),
    Column("issued", Double, nullable=False),
)

codes = Table(
    "codes",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("key", ForeignKey(keys.c.hash, ondelete="CASCADE"), nullable=False, index=True),
    Column("until", Double, nullable=False),
)

sanctions = Table(
    "sanctions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("keys", JSON, nullable=False),
    Column("address", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("given_by", Text, nullable=False),
    Column("until", Double),
)

rounds = Table(
    "rounds",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("token", Text, nullable=False, unique=True),
    Column("room", Text, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("game", Text, nullable=False),
    Column("map", Text, nullable=False),
    Column("gametype", Text, nullable=False),
    Column("winner", Text),
    Column("teams", JSON, nullable=False),
    Column("seconds", Double, nullable=False),
    Column("ended", Double, nullable=False),
    Column("recording", Text, index=True),
    Column("first_step", BigInteger, nullable=False),
    Column("node", Text),
    Index("ix_rounds_newest", "private", "ended", "id"),
    Index("ix_rounds_newest_in_room", "room", "private", "ended", "id"),
)

scores = Table(
    "scores",
    metadata,
    Column("round", ForeignKey(rounds.c.id), primary_key=True),
    Column("line", Integer, primary_key=True),
    Column("player", ForeignKey(players.c.id), index=True),
    Column("name", Text, nullable=False),
    Column("bot", Boolean, nullable=False),
    Column("score", BigInteger, nullable=False),
    Column("team", Text),
    Column("kills", Integer, nullable=False),
    Column("deaths", Integer, nullable=False),
    Column("won", Boolean, nullable=False),
)

totals = Table(
    "totals",
    metadata,
    Column("room", Text, primary_key=True),  # empty for all rooms together
    Column("private", Boolean, primary_key=True),
    Column("player", ForeignKey(players.c.id, ondelete="CASCADE"), primary_key=True, index=True),
    Column("rounds", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("kills", BigInteger, nullable=False),
    Column("deaths", BigInteger, nullable=False),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("rating", Double, nullable=False),
)

"""The tables of release 0.2."""

from typing import Any

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, ForeignKey, Integer, Text

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table("about", _key("id", Text), *_required(changes=BigInteger))
    op.create_table(
        "players",
        _key("id", Integer),
        *_required(name=Text, bot=Boolean, claimed=Boolean, address=Text, seen=Double),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "names", _key("name_key", Text), _own_player(primary_key=True), *_required(used=Double)
    )
    op.create_table(
        "keys",
        _key("hash", Text),
        _own_player(primary_key=False),
        *_required(came_back=Boolean, moderator=Boolean, issued=Double),
    )
    op.create_table(
        "codes",
        _key("hash", Text),
        Column(
            "key", Text, ForeignKey("keys.hash", ondelete="CASCADE"), nullable=False, index=True
        ),
        *_required(until=Double),
    )
    op.create_table(
        "sanctions",
        _key("id", Integer),
        *_required(kind=Text, name=Text, keys=JSON, address=Text, reason=Text, given_by=Text),
        Column("until", Double),
    )
    op.create_table(
        "rounds",
        _key("id", Integer),
        Column("token", Text, nullable=False, unique=True),
        *_required(room=Text, private=Boolean, game=Text, map=Text, gametype=Text),
        Column("winner", Text),
        *_required(teams=JSON, seconds=Double, ended=Double),
        Column("recording", Text, index=True),
        *_required(first_step=BigInteger),
        Column("node", Text),
    )
    op.create_table(
        "scores",
        Column("round", Integer, ForeignKey("rounds.id"), primary_key=True),
        _key("line", Integer),
        Column("player", Integer, ForeignKey("players.id"), index=True),
        *_required(name=Text, bot=Boolean, score=BigInteger),
        Column("team", Text),
        *_required(kills=Integer, deaths=Integer, won=Boolean),
    )
    op.create_table(
        "totals",
        _key("room", Text),
        _key("private", Boolean),
        _own_player(primary_key=True),
        *_required(rounds=Integer, wins=Integer, kills=BigInteger, deaths=BigInteger),
        *_required(mu=Double, sigma=Double, rating=Double),
    )
    op.create_index("ix_keys_moderator", "keys", ["moderator"])
    op.create_index("ix_rounds_newest", "rounds", ["private", "ended", "id"])
    op.create_index("ix_rounds_newest_in_room", "rounds", ["room", "private", "ended", "id"])


def _key(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, primary_key=True)


def _required(**kinds: Any) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name, kind in kinds.items()]


def _own_player(primary_key: bool) -> Column[int]:
    player = ForeignKey("players.id", ondelete="CASCADE")
    return Column("player", Integer, player, primary_key=primary_key, index=True)

"""Places for a client under test to play in."""

from contextlib import asynccontextmanager

from msgpack import packb, unpackb

from tests.formats.xtux.samples import map_text, written
from tests.link.mocks import WELCOME, mock_server
from tuxarena.formats.levels import load_level, locate
from tuxarena.matches.match import Match
from tuxarena.protocol.codec import decode_from_client, encode
from tuxarena.protocol.messages import Chat, Error, Kill, Notice, Score, Scores

HOSTILE = "\x1b[2J\x1b]0;title\x07\r\n\0\x9b\u202e"
HOSTILE_NEWS = [
    Notice(HOSTILE),
    Kill(HOSTILE, HOSTILE, HOSTILE),
    Error("refused", HOSTILE),
    Scores((Score(1, HOSTILE, 0),)),
    Chat(HOSTILE, HOSTILE),
    Chat("Zoë", "still here"),
]


def yard(folder, wall_column=20):
    """A map that is in no bundled data: open ground, with one pillar to the right of the start."""
    rows = ["#" * 40, *["#" + "." * 38 + "#"] * 19, "#" * 40]
    rows[8] = rows[8][:wall_column] + "#" + rows[8][wall_column + 1 :]
    text = map_text(rows, title="Back Yard", entity=["SPAWN 1156 640 64 0"])
    return written(folder, text, "arena.map")


@asynccontextmanager
async def frozen_room(map, *, called=None, news=(), spectator=False, key=None, answers=None):
    """Sends one frame of a map, under any name, and keeps what it is sent in `heard`.

    `answers` has the replies to each of some messages, which are used up in turn.
    """
    level = load_level(locate(str(map)))
    match = Match(level)
    player = match.join("Ann").id
    start = unpackb(match.greeting()[0].data) | {"map": called or level.map}
    welcome = packb(unpackb(WELCOME) | {"spectator": spectator, "key": key})
    greeting = [welcome, packb(start), match.frame(player), *(encode(each) for each in news)]

    async def talk(socket, hello):
        for data in greeting:
            await socket.send(data)
        async for data in socket:
            mock.heard.append(decode_from_client(data, level.game))
            if replies := (answers or {}).get(mock.heard[-1]):
                await socket.send(encode(replies.pop(0)))

    async with mock_server(talk, {f"/packs/{level.pack.sha256}": level.pack.zipped}) as mock:
        mock.heard = []
        yield mock

"""Small maps written in a line, and a round to play them in."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec

from tuxarena.formats.levels import load_level, locate
from tuxarena.games.interface import Player, Settings
from tuxarena.games.mice.round import COUNTDOWN_STEPS, Round
from tuxarena.protocol.mice import Entity, Input, Summon

FLOOR_TOP = 350
STANDING = FLOOR_TOP - 15


def ground(x, y, width, height, kind=0, p=None, **more):
    more |= {} if p is None else {"P": p}
    extra = " ".join(f'{key}="{value}"' for key, value in more.items())
    return f'<S T="{kind}" X="{x}" Y="{y}" L="{width}" H="{height}" {extra}/>'


def floor(kind=0, **more):
    return ground(400, FLOOR_TOP + 25, 1600, 50, kind, **more)


def thing(code, x, y, p="0", more=""):
    return f'<O C="{int(code)}" X="{x}" Y="{y}" P="{p}" {more}/>'


def cheese(x, y=STANDING):
    return f'<F X="{x}" Y="{y}"/>'


def hole(x, y=FLOOR_TOP):
    return f'<T X="{x}" Y="{y}"/>'


def xml(grounds=None, items="", objects="", joints="", settings="", start=(100, STANDING)):
    grounds = floor() if grounds is None else grounds
    spawn = f'<DS X="{start[0]}" Y="{start[1]}"/>' if start else ""
    return (
        f"<C><P {settings}/><Z><S>{grounds}</S><D>{spawn}{items}</D>"
        f"<O>{objects}</O><L>{joints}</L></Z></C>"
    )


def level_of(text):
    with TemporaryDirectory() as folder:
        path = Path(folder, "arena.xml")
        path.write_text(text)
        return load_level(locate(str(path)))


class Arena:
    """A round whose countdown is over. With several players, the first is the shaman."""

    def __init__(self, *parts, players=1, host=None, begun=True, level=None, **named):
        level = level or level_of(xml(*parts, **named))
        self.round = Round(level, host or Settings(), Random(1))
        self.keys = {}
        for id in range(1, players + 1):
            self.join(id)
        if begun:
            self.run(COUNTDOWN_STEPS)

    def join(self, id, **carried):
        self.round.join(Player(id, f"p{id}", carried=carried))
        self.hold(id)

    def hold(self, id=1, run=0, jump=False):
        self.keys[id] = Input(run=run, jump=jump)
        return self

    def run(self, ticks):
        for _ in range(ticks):
            self.round.step(self.keys)
        return self

    def track(self, ticks, id=1):
        """A player's own fields after each of so many ticks."""
        return [self.run(1).me(id) for _ in range(ticks)]

    def me(self, id=1):
        return self.round.sight(id).fields["me"]

    def field(self, name, id=1):
        return self.round.sight(id).fields[name]

    def seen(self, kind=None, by=1):
        rows = [msgspec.msgpack.decode(row, type=Entity) for row in self.round.sight(by).rows]
        return [row for row in rows if kind in (None, row.kind)]

    def summon(self, code, x, y, **more):
        self.round.command(1, Summon(code, x, y, **more))
        return self.run(30)

    def scores(self):
        return [score.score for score in self.round.scores()]

    def posted(self, kind):
        return [post.message for post in self.round.posts if isinstance(post.message, kind)]

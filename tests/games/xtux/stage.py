"""Small maps written in a test, and a match on them seen as its players see it."""

from msgspec.structs import replace

from tests.games.xtux.cast import KINDS, TABLE, WEAPONS, blocks
from tuxarena.formats.levels import load_level, locate
from tuxarena.formats.packs import Pack
from tuxarena.games.interface import Settings
from tuxarena.matches.calls import MatchSetup
from tuxarena.matches.match import Match
from tuxarena.protocol.codec import decode_from_server
from tuxarena.protocol.messages import Notice
from tuxarena.protocol.xtux import ChooseWeapon, Input, XtuxLevel

UP, RIGHT, DOWN, LEFT = (0, -1), (1, 0), (0, 1), (-1, 0)
STOP = (0, 0)
FIELD = ("." * 20,) * 12
NO_PACK = Pack(b"")
"""No rule looks into a pack, and zipping a real map's images is slow."""


def write_map(
    folder, rows=FIELD, *, name="stage.map", entities=(), events=(), objective=(), solid=""
):
    """In `rows`, `#` is a wall, `~` water and `x` AICLIP. Any other mark but `.` is an event's
    symbol, which lies on the floor unless it is in `solid`."""
    (folder / "maps").mkdir(exist_ok=True)
    (folder / "stage.table").write_text(TABLE)
    (folder / "entities").write_text(blocks(KINDS))
    (folder / "weapons").write_text(blocks(WEAPONS))

    def grid(cell):
        return ["".join(map(cell, row)) for row in rows]

    lines = [
        *("Stage", f"{len(rows[0])} {len(rows)}", "stage.table", "Tests"),
        *("OBJECTIVE", *objective),
        *("BASE", *grid(lambda mark: mark if mark in "#~" else "#" if mark in solid else ".")),
        *("OBJECT", *grid(lambda mark: "x" if mark == "x" else "-")),
        *("EVENT", *grid(lambda mark: "-" if mark in ".#~x" else mark)),
        *("EVENTMETA", *events),
        *("ENTITY", *entities),
    ]
    path = folder / "maps" / name
    path.write_text("\n".join(lines) + "\n")
    return path


class Stage:
    def __init__(self, path, mode, seed=0, rotation=(), **settings):
        self.level = load_level(locate(str(path)), mode, NO_PACK)
        self.setup = MatchSetup(seed=seed, settings=Settings(**settings), rotation=rotation)
        self.restart(seed)

    def restart(self, seed):
        self.match = Match(self.level, replace(self.setup, seed=seed))

    @property
    def world(self):
        return self.match.game.world

    def join(self, name="ann", character=None, at=None):
        actor = Actor(self, self.match.join(name, character).id)
        if at:
            actor.put(*at)
        return actor

    def run(self, ticks):
        for _ in range(ticks):
            self.match.step()

    def until(self, condition, limit=600):
        """The number of ticks that it took."""
        for ticks in range(1, limit + 1):
            self.match.step()
            if condition():
                return ticks
        raise AssertionError(f"it did not happen in {limit} ticks")

    def all(self, kind):
        return [each for each in self.world.everything.members.values() if each.kind.name == kind]

    def only(self, kind):
        (entity,) = self.all(kind)
        return entity


class Actor:
    def __init__(self, stage, id):
        self.stage, self.id = stage, id
        self._news, self._state = [], None

    @property
    def avatar(self):
        return self.stage.world.avatars[self.id]

    @property
    def state(self):
        if frame := self.stage.match.frame(self.id):
            self._state = decode_from_server(frame, "xtux")
        return self._state

    @property
    def me(self):
        return self.state.me

    @property
    def level(self):
        return self.news(XtuxLevel)[-1]

    @property
    def notices(self):
        return [notice.text for notice in self.news(Notice)]

    def news(self, type):
        letters = self.stage.match.collect(self.id)
        self._news += [decode_from_server(letter.data, "xtux") for letter in letters]
        return [message for message in self._news if isinstance(message, type)]

    def sees(self, kind):
        return [row for row in self.state.entities if self.level.kinds[row.kind].name == kind]

    def send(self, message):
        self.stage.match.receive(self.id, message)

    def hold(self, move=None, ticks=0, **keys):
        self.send(Input(move=move, **keys))
        self.stage.run(ticks)

    def shoot(self, heading=64, wait=0):
        self.hold(heading=heading, fire=True, ticks=1)
        self.hold(fire=False, ticks=wait)

    def put(self, x, y):
        self.avatar.x, self.avatar.y = float(x), float(y)
        self.avatar.halt()
        self.stage.world.refile(self.avatar)
        self.stage.match.game.revision += 1

    def find(self, item):
        """Have an item appear underfoot, and let a tick pass."""
        world = self.stage.world
        world.add(world.create(world.arena.kinds[item], self.avatar.x, self.avatar.y))
        self.stage.run(1)

    def arm(self, weapon):
        self.find(f"{weapon}_BOX")
        self.send(ChooseWeapon(weapon))

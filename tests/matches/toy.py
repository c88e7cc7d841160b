"""A game that does only what a test tells it, for testing the match alone."""

from tuxarena.formats.files import Data, Found
from tuxarena.formats.levels import Level, MapFile
from tuxarena.formats.packs import Pack
from tuxarena.games.interface import Game, RefusedError, Sight
from tuxarena.protocol.messages import Score


def level(name, mode="ANY"):
    return Level(MapFile("xtux", Data(), Found(name, None)), mode, None, Pack(name.encode()), {})


class Toy(Game):
    def __init__(self, level, settings, rng):
        if level.map == "unstartable":
            raise RefusedError("no room for it")
        super().__init__()
        self.settings = settings
        self.players = {}
        self.held = {}
        self.still = False
        self.closed = False

    def join(self, player):
        self.players[player.id] = player

    def leave(self, player):
        del self.players[player]

    def command(self, player, command):
        raise RefusedError("not now")

    def step(self, held):
        self.held = held
        self.revision += not self.still

    def describe(self):
        return {}

    def sight(self, player):
        return Sight({"eyes": player}, [b"\x01", b"\x02"])

    def overview(self, at):
        return Sight({"at": at})

    def scores(self):
        return [Score(each.id, each.name, each.id) for each in self.players.values()]

    def checksum(self):
        return self.revision

    def carried(self, player):
        return {"levels": self.players[player].carried.get("levels", 0) + 1}

    def close(self):
        self.closed = True

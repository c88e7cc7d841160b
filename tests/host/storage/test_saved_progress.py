"""Whatever happens, saved progress moves only by an administrator's order or a map's own exit."""

import asyncio
import json
import os
from functools import cache
from ipaddress import ip_address
from itertools import count
from unittest.mock import Mock

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.host.harness import pack, write_map
from tests.test_storage import full_disk
from tuxarena.formats import playlist
from tuxarena.host.access.bans import Bans
from tuxarena.host.admin.commands import Commands
from tuxarena.host.admin.target import Target
from tuxarena.host.cluster.directory import Directory
from tuxarena.host.community.identities import Identity
from tuxarena.host.config.model import Config, RoomConfig
from tuxarena.host.limits import Timings
from tuxarena.host.net.stream import Stream, Traffic
from tuxarena.host.net.websocket import WebSocket
from tuxarena.host.rooms.lobby import Lobby
from tuxarena.host.rooms.services import Services
from tuxarena.host.rooms.specs import make_specs
from tuxarena.protocol.messages import Hello

pytestmark = pytest.mark.slow

MAPS = ("one.map", "two.map", "three.map")
NAMES = st.sampled_from(["ada", "bob", "stranger"])
TIMINGS = Timings(retry_seconds=0.001)
HOME = ip_address("127.0.0.1")


class Campaign(RuleBasedStateMachine):
    """Drives a real room. A player's health stands for all that they carry."""

    def __init__(self, data, save, monkeypatch):
        super().__init__()
        self.data, self.save, self.monkeypatch = data, save, monkeypatch
        self.loop = asyncio.Runner()
        self.wounds = count(1)
        self.map, self.healths = MAPS[1], {"ada": 90, "bob": 80}
        """What must be saved."""
        self.strayed = self.disk_full = False
        self.written = (self.map, self.healths)
        players = {name: {"health": health} for name, health in self.healths.items()}
        place = {"game": "xtux", "map": self.map, "mode": "SAVETHEWORLD"}
        save.write_text(json.dumps({"version": 1, **place, "players": players}))

    @initialize(min_players=st.sampled_from([0, 2]))
    def start(self, min_players):
        room = RoomConfig(maps=MAPS[:1], save=str(self.save), min_players=min_players)
        config = Config(data=str(self.data), chat_per_minute=10**9, rooms={"main": room})
        specs = make_specs(config, TIMINGS)
        self.lobby = Lobby(specs, Services(config, TIMINGS), Directory(), "")
        self.connections, self.strayed = {}, False
        assert self.room.level.map == self.map

    @property
    def room(self):
        room = self.lobby.rooms.get("main")
        return room or self.loop.run(self.lobby.reach("main", self.lobby.default_spec))

    @property
    def avatars(self):
        return {each.player_name: each for each in self.room._match.game.world.avatars.values()}

    def do(self, deed):
        """And then let the room see it through."""
        room = self.room

        async def run():
            deed()
            while room._runner._tasks or room.busy or room._match._progression.cause:
                await room.idle()
                if room.awake:
                    room.tick()
                await asyncio.sleep(0)
            room.check_timeouts(0)
            await room.idle()

        self.loop.run(run())

    def arrived(self, saves):
        """Work out what the start of a level means for the save."""
        map, back = self.room.level.map, self.strayed and self.room.level.map == self.map
        healths = {name: avatar.health for name, avatar in self.avatars.items()}
        if back:
            assert all(healths[name] == self.healths.get(name, 100) for name in healths)
        elif saves:
            self.map, self.healths = map, self.healths | healths
        self.strayed = map != self.map

    @rule(name=NAMES)
    def join(self, name):
        if name not in self.connections:
            room = self.room
            connection = self.connections[name] = WebSocket(
                Stream(Mock(), TIMINGS, Traffic()), Mock()
            )
            self.do(lambda: room.admit(connection, Hello(1, name), HOME, Identity(name)))
            assert self.avatars[name].health == self.healths.get(name, 100)

    @rule(name=NAMES)
    def leave(self, name):
        if connection := self.connections.pop(name, None):
            self.do(lambda: connection.listener.ended("left"))
            self.loop.run(_call(self.lobby.check_timeouts, 0))
            self.strayed &= bool(self.connections)
            assert self.connections or self.room.level.map == self.map

    @precondition(lambda self: self.connections)
    @rule()
    def get_hurt(self):
        for avatar in self.avatars.values():
            avatar.health = float(next(self.wounds))

    @precondition(lambda self: self.connections)
    @rule(map=st.sampled_from(MAPS))
    def vote(self, map):
        voters = list(self.connections.values())
        for voter in voters[: len(voters) // 2 + 1]:
            self.do(lambda voter=voter: voter.listener.received(pack("vote", map=map)))
        assert self.room.level.map == map
        self.arrived(saves=False)

    @precondition(lambda self: self.connections)
    @rule()
    def take_the_exit(self):
        room, onward = self.room, MAPS[(MAPS.index(self.room.level.map) + 1) % len(MAPS)]
        room._match.game.world.exit_taken = onward
        self.do(room.tick)
        assert room.level.map == onward
        self.arrived(saves=not self.strayed)

    @rule(map=st.sampled_from(MAPS))
    def order(self, map):
        self.loop.run(Commands(Target(self.lobby, "main"), Bans(), None).run(["map", map]))
        self.arrived(saves=map != self.map)

    @rule()
    def order_a_restart(self):
        self.loop.run(Commands(Target(self.lobby, "main"), Bans(), None).run(["restart"]))

    @rule(full=st.booleans())
    def fill_or_free_the_disk(self, full):
        self.disk_full = full
        self.monkeypatch.setattr(os, "fsync", full_disk if full else lambda _: None)

    @rule(min_players=st.sampled_from([0, 2]))
    def restart(self, min_players):
        self.teardown_server()
        self.start(min_players)

    @invariant()
    def the_file_holds_what_it_must(self):
        async def written():
            while self.lobby.save_files[0].file.unsaved:  # noqa: ASYNC110
                await asyncio.sleep(0.001)

        if not self.disk_full:
            self.loop.run(asyncio.wait_for(written(), 30))
            self.written = (self.map, self.healths)
        saved = json.loads(self.save.read_text())
        healths = {name: carried["health"] for name, carried in saved["players"].items()}
        assert (saved["map"], healths) == self.written

    def teardown_server(self):
        self.fill_or_free_the_disk(False)
        self.loop.run(_call(self.lobby.close_rooms))
        self.loop.run(self.lobby.close_saves())

    def teardown(self):
        self.teardown_server()
        self.loop.close()


async def _call(function, *arguments):
    function(*arguments)


@pytest.fixture
def quick_levels(monkeypatch):
    monkeypatch.setattr(playlist, "load_level", cache(playlist.load_level))
    monkeypatch.setattr("tuxarena.matches.progression.ceil", lambda ticks: 0)


def test_saved_progress_moves_only_by_an_order_or_an_exit(tmp_path, monkeypatch, quick_levels):
    for map in MAPS:
        write_map(tmp_path, map.removesuffix(".map"))
    saves = (tmp_path / f"campaign-{number}.json" for number in count())
    run_state_machine_as_test(
        lambda: Campaign(tmp_path, next(saves), monkeypatch),
        settings=settings(max_examples=40, stateful_step_count=30),
    )

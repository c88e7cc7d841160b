"""Checking a change of settings in full, and only then making it."""

import asyncio
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from tuxarena.errors import TuxarenaError
from tuxarena.host.config.model import Config, RoomConfig, check_config, gametype_files
from tuxarena.host.live.setting import proper_key, with_setting
from tuxarena.host.live.values import (
    ROOM_KEYS,
    differences,
    option_values,
    room_values,
    server_values,
)
from tuxarena.host.logs import log, room_log
from tuxarena.host.rooms.games import GAME_KEYS, GameReader, RoomGames
from tuxarena.host.rooms.lobby import Lobby
from tuxarena.host.rooms.specs import RoomSpec, naming_the_room
from tuxarena.host.rooms.updating import AROUND_THE_MATCH, When
from tuxarena.host.watchdog import watching_hooks

LIVE_SERVER_KEYS = (
    *("max_connections", "connections_per_address", "downloads_per_minute", "chat_per_minute"),
    *("trusted_proxies", "allowed_origins", "data", "welcome"),
)
"""Any other key at the top of the file needs a restart."""
UNANNOUNCED_KEYS = {*AROUND_THE_MATCH, "data", "seed"}


class SettingChange(NamedTuple):
    room: str
    """Empty for one of the server's own keys."""
    key: str
    old: str
    new: str
    when: When

    def __str__(self) -> str:
        return f"{self.key} goes from {self.old} to {self.new}, {self.when.text}"


class LiveConfig:
    """Makes one change at a time. One that raises a TuxarenaError or OSError has done nothing."""

    def __init__(
        self,
        lobby: Lobby,
        read: Callable[[], Config] | None = None,
        on_change: Callable[[Config], None] = lambda _: None,
    ) -> None:
        """`read` reads the config file anew. `on_change` is given each config that it leads to."""
        self._lobby = lobby
        self._services = lobby.services
        self._read = read
        self._on_change = on_change
        self._turn = asyncio.Lock()

    async def set(
        self, spec: RoomSpec, typed_key: str, words: Sequence[str]
    ) -> list[SettingChange]:
        """Change a key or an option of a room and its copies, until the next reload."""

        def prepare() -> RoomSpec:
            room = with_setting(spec, key, words, config)
            check_config(replace(config, rooms={spec.name: room}))
            # No file is read for a key that does not need it, since it may be half edited.
            same = key in ROOM_KEYS and key not in GAME_KEYS
            games = spec.games if same else GameReader(config.data).games_of(room)
            fresh = self._checked(spec.name, room, games, spec)
            if fresh.playlist.game != spec.playlist.game:
                raise TuxarenaError(f"that would take the room out of {spec.playlist.game}")
            return fresh

        async with self._turn:
            config, key = self._services.config, proper_key(typed_key, spec)
            fresh = await self._services.reads.run(prepare)
            await self._lobby.all_opened()
            changes = await self._update_rooms(spec, _take_over(spec, fresh), {key})
        return _logged(changes)

    async def reload(self) -> list[SettingChange]:
        """Make the rooms and settings those of the config file and the flags."""
        async with self._turn:
            lobby, running = self._lobby, self._services.config
            known = lobby.removed | lobby.specs
            written, specs = await self._services.reads.run(lambda: self._read_all(known))
            await lobby.all_opened()
            # Nothing is awaited until every spec is new, so nobody joins under a mix of the two.
            changes = self._update_server(written)
            changes += self._add_and_remove(specs, running)
            taken = {n: _take_over(lobby.specs[n], fresh) for n, fresh in specs.items()}
            for name, found in taken.items():
                new_data = running.data != written.data and not written.rooms[name].data
                changes += await self._update_rooms(lobby.specs[name], found, ["data"] * new_data)
        return _logged(changes)

    # Checking, in a thread

    def _read_all(self, known: Mapping[str, RoomSpec]) -> tuple[Config, dict[str, RoomSpec]]:
        if self._read is None:
            raise TuxarenaError("the server was started without --config, so there is no file")
        config, timings = self._read(), self._services.timings
        check_config(config)
        reader, specs = GameReader(config.data), {}
        with watching_hooks(gametype_files(config), timings.first_hook_seconds):
            for name, room in config.rooms.items():
                with naming_the_room(name):
                    specs[name] = self._checked(name, room, reader.games_of(room), known.get(name))
        self._take_saves([spec for name, spec in specs.items() if name not in known], known)
        return config, specs

    def _checked(
        self, name: str, room: RoomConfig, games: RoomGames, old: RoomSpec | None
    ) -> RoomSpec:
        if old and old.config.save != room.save:
            # It keeps its save until a restart, and so has to stay fit for one.
            check_config(Config(rooms={name: replace(room, save=old.config.save)}))
        spec = RoomSpec(name, room, games)
        tried = [(game.rules, game.playlist.maps) for game in old.games.all] if old else []
        for game in spec.games.all:
            if (game.rules, game.playlist.maps) not in tried:
                game.check_maps()
        if self._services.bots and room.bot:
            self._services.bots.check(room.bot, spec.level.game)
        return spec

    def _take_saves(self, added: Sequence[RoomSpec], known: Mapping[str, RoomSpec]) -> None:
        """All of them or none."""
        saves = (spec for spec in known.values() if spec.save_file)
        owners = {Path(spec.config.save or "").resolve(): spec.name for spec in saves}
        with ExitStack() as undo:
            for spec in added:
                undo.callback(_release_save, spec)
                with naming_the_room(spec.name):
                    if spec.config.save and (owner := owners.get(Path(spec.config.save).resolve())):
                        raise TuxarenaError(f"its save belongs to {owner} until a restart")
                    spec.take_save(self._services.config, self._services.timings)
            undo.pop_all()

    # Changing, on the event loop

    def _update_server(self, written: Config) -> list[SettingChange]:
        running = self._services.config
        live = {key: getattr(written, key) for key in (*LIVE_SERVER_KEYS, "rooms")}
        self._services.config = config = replace(running, **live)
        self._on_change(config)
        if config.chat_per_minute != running.chat_per_minute:
            for room in self._lobby.rooms.values():
                for seat in room.seating:
                    room.chat.limit(seat)
        times = dict.fromkeys(LIVE_SERVER_KEYS, When.NOW) | {"data": When.EMPTY}
        found = differences(server_values(running), server_values(written))
        return [
            SettingChange("", key, old, new, times.get(key, When.RESTART))
            for key, old, new in found
        ]

    def _add_and_remove(
        self, declared: Mapping[str, RoomSpec], running: Config
    ) -> list[SettingChange]:
        """A room keeps its spec for good. Those that an order opened stay, after the declared."""
        lobby, changes = self._lobby, []
        others, lobby.specs = lobby.specs, {}
        for name, fresh in declared.items():
            if name not in others:
                changes.append(SettingChange(name, "room", "none", "declared", When.NOW))
                others[name] = lobby.removed.pop(name, fresh)
            lobby.specs[name] = others.pop(name)
        for name, spec in others.items():
            if name in running.rooms:
                lobby.removed[name] = spec
                in_use = any(room.awake and room.spec is spec for room in lobby.rooms.values())
                when = When.EMPTY if in_use else When.NOW
                changes.append(SettingChange(name, "room", "declared", "none", when))
            else:
                lobby.specs[name] = spec
        return changes

    async def _update_rooms(
        self, spec: RoomSpec, changes: list[SettingChange], named: Collection[str]
    ) -> list[SettingChange]:
        """A key that was `named` overrides a vote or an order, though the spec had it already."""
        keys = {*named, *(change.key for change in changes if change.when is not When.RESTART)}
        for room in [room for room in self._lobby.rooms.values() if room.spec is spec]:
            room.memory.note_password()
            times = await room.updater.update(keys)
            here = [change._replace(when=times.get(change.key, change.when)) for change in changes]
            for change in here:
                if change.key not in UNANNOUNCED_KEYS and change.when < When.EMPTY:
                    room.announce(f"The setting {change}.")
            changes = [
                max(pair, key=lambda each: each.when) for pair in zip(changes, here, strict=True)
            ]
        return changes


def _take_over(spec: RoomSpec, fresh: RoomSpec) -> list[SettingChange]:
    """Make a spec like a fresh one, but for its save."""
    before, after = ({**room_values(s), **option_values(s, only_set=True)} for s in (spec, fresh))
    spec.config, spec.games = replace(fresh.config, save=spec.config.save), fresh.games
    if not spec.save_file:
        spec.level = fresh.first_level
    return [
        SettingChange(spec.name, key, old, new, When.RESTART if key == "save" else When.NOW)
        for key, old, new in differences(before, after)
    ]


def _release_save(spec: RoomSpec) -> None:
    if spec.save_file:
        spec.save_file.file.release()


def _logged(changes: list[SettingChange]) -> list[SettingChange]:
    for change in changes:
        (room_log(change.room) if change.room else log).info("%s", change)
    return changes

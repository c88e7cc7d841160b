"""Plays a recording's calls on a new match, and compares the checksums."""

from collections import defaultdict
from contextlib import closing
from typing import NamedTuple, assert_never

from tuxarena.games.interface import ruleset_of
from tuxarena.matches import calls
from tuxarena.matches.match import Match
from tuxarena.matches.recording.blocks import RecordingError, Stretch
from tuxarena.matches.recording.reader import Recording
from tuxarena.protocol.codec import client_messages, convert


class MismatchError(RecordingError):
    def __init__(self, tick: int) -> None:
        super().__init__(f"the replay differs from the recording, first at tick {tick}")
        self.tick = tick


class Verified(NamedTuple):
    ticks: int
    checksum: int
    players: tuple[str, ...]
    """Those who were in at the end."""


def verify(recording: Recording) -> Verified:
    """Raises MismatchError at the first tick that differs, or another RecordingError."""
    header = recording.header
    version = ruleset_of(header.game).version
    if header.rules_version != version:
        raise RecordingError(
            f"it was recorded with version {header.rules_version} of the {header.game} rules, and "
            f"these are version {version}; it can be watched, but not verified"
        )
    with closing(Match(recording.level(header.first), header.setup)) as match:
        for part in recording.parts:
            _play(part.stretch(), match, recording)
        names = tuple(player.name for player in match.roster.players.values())
        return Verified(match.tick, match.game.checksum(), names)


def _play(stretch: Stretch, match: Match, recording: Recording) -> None:
    before: defaultdict[int, list[calls.AnyCall]] = defaultdict(list)
    for step, call in stretch.calls:
        before[step].append(call)
    for step, checksum in enumerate((*stretch.checksums, None)):
        for call in before[step]:
            try:
                _repeat(call, match, recording)
            except KeyError as error:
                raise MismatchError(match.tick) from error
        if checksum is not None:
            match.step()
            if match.game.checksum() != checksum:
                raise MismatchError(match.tick)
    for member in match.roster:
        match.collect(member.id)


def _repeat(call: calls.AnyCall, match: Match, recording: Recording) -> None:
    match call:
        case calls.Receive(player, dict(fields)):
            match.receive(player, convert(fields, client_messages(match.level.game)))
        case calls.Receive():
            raise RecordingError("the recording is damaged")
        case calls.Join(name, character, spectator, bot):
            match.join(name, character, spectator, bot)
        case calls.Leave(player):
            match.leave(player)
        case calls.Disconnect(player):
            match.disconnect(player)
        case calls.Reconnect(player):
            match.reconnect(player)
        case calls.Announce(text, to):
            match.announce(text, to)
        case calls.Pause(paused):
            match.pause(paused)
        case calls.Request(map, mode, now):
            match.request(map, mode, now=now)
        case calls.Load():
            match.load(recording.level(call))
        case calls.FailToLoad(reason):
            match.fail_to_load(reason)
        case _:
            assert_never(call)

"""Plays a recording's calls on a new match, and compares the checksums."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from typing import NamedTuple

from msgspec.structs import astuple

from tuxarena.games.interface import GameTypeSpec, RefusedError, ruleset_of
from tuxarena.matches import calls
from tuxarena.matches.match import Match
from tuxarena.matches.recording.blocks import RecordingError, Stretch
from tuxarena.matches.recording.reader import Recording
from tuxarena.protocol.codec import client_messages, convert
from tuxarena.protocol.messages import Message

FIRST_RULES_VERSION = 1
PLAIN_CALLS: dict[type[calls.Call], Callable[..., object]] = {
    calls.Join: Match.join,
    calls.Leave: Match.leave,
    calls.Disconnect: Match.disconnect,
    calls.Reconnect: Match.reconnect,
    calls.Announce: Match.announce,
    calls.Move: Match.move,
    calls.Pause: Match.pause,
    calls.FailToLoad: Match.fail_to_load,
    calls.Configure: Match.configure,
}
"""Those whose fields are the method's arguments."""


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
    recorded, version = recording.header.rules_version, ruleset_of(recording.header.game).version
    if recorded == version:
        return _play_again(recording)
    # Most matches do not touch on what a later version changed.
    if recorded in range(FIRST_RULES_VERSION, version):
        with suppress(MismatchError):
            return _play_again(recording)
    raise RecordingError(
        f"it was recorded with version {recorded} of the {recording.header.game} rules, and "
        f"these are version {version}; it can be watched, but not verified"
    )


def later_gametypes(recording: Recording) -> Iterator[GameTypeSpec]:
    """Those to which the host or a vote changed a match that was under way."""
    for part in recording.parts:
        for _, call in part.stretch().calls:
            if isinstance(call, calls.Configure) and call.settings.gametype:
                yield call.settings.gametype


def _play_again(recording: Recording) -> Verified:
    header = recording.header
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
            except (KeyError, RefusedError) as error:
                raise MismatchError(match.tick) from error
        if checksum is not None:
            match.step()
            if match.game.checksum() != checksum:
                raise MismatchError(match.tick)
    for member in match.roster:
        match.collect(member.id)


def _message(fields: object, game: str) -> Message:
    if not isinstance(fields, dict):
        raise RecordingError("the recording is damaged")
    return convert(fields, client_messages(game))


def _repeat(call: calls.AnyCall, match: Match, recording: Recording) -> None:
    match call:
        case calls.Receive(player, fields):
            match.receive(player, _message(fields, match.level.game))
        case calls.Request(map, mode, now, voted):
            match.request(map, mode, now=now, voted=voted)
        case calls.Load():
            match.load(recording.level(call))
        case _:
            PLAIN_CALLS[type(call)](match, *astuple(call))

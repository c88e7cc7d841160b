"""Seeded matches between bots, at full speed and with no sockets, and reading their recordings."""

from tuxarena.lockstep.game import play
from tuxarena.lockstep.reports import MatchReport
from tuxarena.replay.reading import read_recording

__all__ = ["MatchReport", "play", "read_recording"]

"""Seeded matches between bots, at full speed and with no sockets."""

from tuxarena.lockstep.game import MatchReport, play

__all__ = ["MatchReport", "play"]

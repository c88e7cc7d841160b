"""Xtux for reinforcement learning. docs/training.md gives its spaces."""

from tuxarena.training.xtux.adapter import XtuxAdapter

ADAPTER = XtuxAdapter

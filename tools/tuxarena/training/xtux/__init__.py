"""Xtux for reinforcement learning. docs/training.md gives its spaces."""

from tuxarena.training.xtux.senses import XtuxSenses

SENSES = XtuxSenses

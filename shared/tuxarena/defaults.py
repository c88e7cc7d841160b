"""What ends a match unless somebody says otherwise."""

MAX_TICKS = 54_000
FRAG_LIMIT = 10
START_SECONDS = 30
"""For a bot in a process of its own to load."""

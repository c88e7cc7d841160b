"""What ends a match unless somebody says otherwise."""

MAX_TICKS = 54_000
FRAG_LIMIT = 10

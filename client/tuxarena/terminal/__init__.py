"""Shows scenes in a terminal. It knows no game."""

import os

# blessed reads this on import. It would wait 5 s for each question that a terminal ignores.
os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.6")

"""The benchmarks. Their servers keep players and bans in a scratch folder, not in the user's."""

import os
from tempfile import TemporaryDirectory

_state = TemporaryDirectory()
os.environ["XDG_STATE_HOME"] = _state.name

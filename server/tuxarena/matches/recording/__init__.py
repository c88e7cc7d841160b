"""One self-contained file for a whole match. docs/recordings.md describes the format."""

from tuxarena.matches.recording.blocks import SUFFIX, NewBlock, RecordingError
from tuxarena.matches.recording.reader import Recording
from tuxarena.matches.recording.recorder import Recorder

__all__ = ["SUFFIX", "NewBlock", "Recorder", "Recording", "RecordingError"]

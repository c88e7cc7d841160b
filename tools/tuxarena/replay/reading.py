"""A recording, for a program that wants to study it."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tuxarena.matches.recording import Recording, RecordingError
from tuxarena.matches.recording.reader import decoded, open_recording
from tuxarena.protocol.codec import type_of
from tuxarena.protocol.drawings import Drawing
from tuxarena.protocol.messages import Message, PlayerId, Scores
from tuxarena.replay.playback import Playback
from tuxarena.text import quoted, suggestion_or_list


@dataclass(frozen=True, slots=True)
class Moment:
    """One stored frame of a recording, as one of its players had it."""

    tick: int
    view: Any
    """Of the kind that the game's bots are given."""
    news: list[Message]
    """The messages since the moment before, in order."""
    drawing: Drawing
    """What the player had drawn."""


def read_recording(file: str | os.PathLike[str], player: str | None = None) -> Iterator[Moment]:
    """The moments of the player with that name, or else of the first. Raises a TuxarenaError.

    One that was cut off or damaged gives all that is sound before it raises.
    """
    with open_recording(Path(file)) as recording:
        you = _id_of(player, recording)
        playback = Playback(recording, you)
        feed, last_view = playback.feed, None
        for step in range(recording.steps):
            playback.play_to(step)
            view = feed.view() if playback.eyes == you else None
            if view is not None and view is not last_view:
                yield Moment(view.tick, view, feed.take_news(), playback.drawings.get(you, ()))
                last_view = view
        if recording.fault:
            raise RecordingError(recording.fault)


def _id_of(name: str | None, recording: Recording) -> PlayerId:
    names: dict[str, None] = {}
    for part in recording.parts:
        stretch = part.stretch()
        posted = [data for _, _, data in stretch.letters if type_of(data) == "scores"]
        for data in (stretch.scores, *posted):
            for score in sorted(decoded(data, Scores).scores, key=lambda score: score.id):
                if name in (None, score.name):
                    return score.id
                names[score.name] = None
    if name is None or not names:
        raise RecordingError("nobody plays in the recording")
    raise RecordingError(f"the recording has no {quoted(name)}{suggestion_or_list(name, names)}")

import json
from pathlib import Path

import msgspec
import pytest

from tuxarena.matches.recording import NewBlock, Recording
from tuxarena.matches.recording.blocks import BlockKind
from tuxarena.replay.files import ReplayFiles

RELEASE = Path(__file__).parent.parent / "compatibility" / "release-0.1"


@pytest.mark.parametrize("game", ["xtux", "tactics", "mice"])
def test_the_listed_files_hold_every_frame_and_message(game):
    recording = Recording((RELEASE / f"{game}.tuxrec").read_bytes())
    files = {path: json.loads(content) for path, content in ReplayFiles(recording).items()}
    assert files["index.json"]["rounds"] == [{"step": 0, "map": files["levels/0.json"]["map"]}]
    written = [each for file in files.values() for each in file.get("stretches", ())]
    stored = [part.stretch() for part in recording.parts]
    assert [frame["tick"] for each in written for frame in each["frames"]] == [
        frame.tick for each in stored for frame in each.frames
    ]
    assert [message for each in written for _, _, message in each["letters"]] == [
        msgspec.msgpack.decode(message) for each in stored for _, _, message in each.letters
    ]


@pytest.mark.parametrize(
    "path", ["", "levels/1.json", "segments/-1.json", "segments/x", "x/0.json"]
)
def test_there_is_no_other_file(path):
    assert path not in ReplayFiles(Recording((RELEASE / "xtux.tuxrec").read_bytes()))


def test_a_stretch_that_makes_no_sense_spoils_only_its_own_segment():
    whole = (RELEASE / "xtux.tuxrec").read_bytes()
    end, nonsense = NewBlock(BlockKind.END, b""), NewBlock(BlockKind.STRETCH, b"\xc1", 30)
    content = whole.removesuffix(b"".join(end.chunks())) + b"".join(nonsense.chunks())
    files = ReplayFiles(Recording(content))
    assert len(json.loads(files["segments/0.json"])["stretches"]) == 4
    assert json.loads(files["segments/1.json"]) == {"fault": "the recording is damaged"}

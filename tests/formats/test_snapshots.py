"""A level and its pack come from the same bytes, whatever happens to the files meanwhile."""

import io
import shutil
from collections import Counter
from pathlib import Path

import pytest

from tests.formats.xtux.samples import written
from tuxarena.formats import TuxarenaError, read_level, snapshots
from tuxarena.formats.files import BUNDLED, Data, Lookup, read_bytes
from tuxarena.formats.levels import load_level

MAPS = ["maps/courtyard.map", "mice/lagoon.xml", "tactics/vault.xml", "tactics/maps/vault.map"]


@pytest.mark.parametrize("harm", [Path.unlink, lambda file: file.write_text("half")])
@pytest.mark.parametrize("map", MAPS)
def test_files_that_change_once_read_spoil_neither_level_nor_pack(tmp_path, monkeypatch, map, harm):
    data = shutil.copytree(BUNDLED, tmp_path / "data")
    before = read_level(data / map, data=data)
    reads, real_open = Counter(), Path.open

    def open_and_harm(file, mode="r", *more, **options):
        if mode != "rb":
            return real_open(file, mode, *more, **options)
        reads[file] += 1
        with real_open(file, mode) as stream:
            content = stream.read()
        if file.is_relative_to(data):
            harm(file)
        return io.BytesIO(content)

    monkeypatch.setattr(Path, "open", open_and_harm)
    level = load_level(before.source, before.mode)
    assert (level.content, level.pack, level.files) == (before.content, before.pack, before.files)
    assert reads == Counter(level.files.values())


def test_a_name_keeps_its_first_answer(tmp_path):
    lookup, own = Lookup(Data((tmp_path, BUNDLED))), written(tmp_path, "", "weapons")
    assert (lookup.find("weapons").file, lookup.find("late")) == (own, None)
    own.rename(tmp_path / "late")
    assert (lookup.find("weapons").file, lookup.find("late")) == (own, None)


def test_a_snapshot_holds_little_more_than_a_pack_may(tmp_path, monkeypatch):
    monkeypatch.setattr(snapshots, "MAX_PACK_BYTES", 3)
    with snapshots.snapshot():
        read_bytes(written(tmp_path, "four", "a"))
        with pytest.raises(TuxarenaError, match="over the limit"):
            read_bytes(written(tmp_path, "", "b"))

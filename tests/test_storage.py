import errno
import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from tuxarena.errors import TuxarenaError
from tuxarena.storage import InUseError, StoredFile


def full_disk(_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def append(file, line):
    file.stage(lambda text: f"{text or ''}{line}\n")
    file.flush()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "kept" / "notes"


def test_writers_that_share_a_file_lose_none_of_each_others_edits(path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: append(StoredFile(path), number), range(20)))
    assert sorted(map(int, path.read_text().split())) == list(range(20))


def test_the_previous_version_is_kept_and_both_keep_the_permissions(path):
    file = StoredFile(path, keep_previous=True)
    append(file, "one")
    path.chmod(0o600)
    append(file, "two")
    previous = path.with_name("notes.bak")
    assert (previous.read_text(), path.read_text()) == ("one\n", "one\ntwo\n")
    assert {stat.S_IMODE(each.stat().st_mode) for each in (path, previous)} == {0o600}


def test_another_user_who_takes_over_the_file_can_take_its_lock(path):
    append(StoredFile(path), "one")
    assert stat.S_IMODE(path.with_name(".notes.lock").stat().st_mode) == 0o666


def test_a_link_stays_a_link(path, tmp_path):
    append(StoredFile(path), "one")
    (link := tmp_path / "link").symlink_to(path)
    append(StoredFile(link), "two")
    assert (link.is_symlink(), path.read_text()) == (True, "one\ntwo\n")


def test_an_edit_that_fails_leaves_the_file_whole_and_goes_in_with_the_next(path, monkeypatch):
    file = StoredFile(path)
    append(file, "one")
    with monkeypatch.context() as disk:
        disk.setattr("os.fsync", full_disk)
        with pytest.raises(TuxarenaError, match=r"cannot write .*notes: No space"):
            append(file, "two")
    assert (path.read_text(), file.read(), file.unsaved) == ("one\n", "one\ntwo\n", True)
    assert {each.name for each in path.parent.iterdir()} == {"notes", ".notes.lock"}
    append(StoredFile(path), "other")
    append(file, "three")
    assert (path.read_text().split(), file.unsaved) == (["one", "other", "two", "three"], False)


def test_a_claim_keeps_other_writers_out_until_it_is_released(path, monkeypatch):
    monkeypatch.setattr("tuxarena.storage.LOCK_SECONDS", 0)
    owner, other = StoredFile(path), StoredFile(path)
    owner.claim()
    append(owner, "one")
    with pytest.raises(InUseError):
        append(other, "two")
    owner.release()
    other.flush()
    assert path.read_text() == "one\ntwo\n"

"""Files made to be costly: each is read in little memory, or refused."""

import io
import zipfile

import pytest

from tests.formats.xtux.samples import map_text, only, with_peak_memory, written
from tuxarena.formats import TuxarenaError, xml
from tuxarena.formats.mice import reader as mice
from tuxarena.formats.packs import Pack
from tuxarena.formats.problems import MAX_LISTED
from tuxarena.formats.xtux.readers.kinds import read_kinds
from tuxarena.formats.xtux.readers.lines import Names, reported
from tuxarena.formats.xtux.readers.maps import read_map
from tuxarena.formats.xtux.readers.tables import read_table
from tuxarena.formats.xtux.readers.text import PIECE, Lines
from tuxarena.formats.xtux.readers.weapons import read_weapons

MANY = 20_000


@pytest.mark.parametrize(
    ("read", "start", "filler", "end"),
    [
        (read_map, map_text(), "\n", ""),
        (read_map, map_text(), "#\n", ""),
        (read_map, map_text(), "x\n", ""),
        (read_map, map_text(), "TEXT\n", ""),
        (read_table, "", "\n", ""),
        (read_table, " ", "ab ", ""),
        (read_kinds, "[A]\n", "#\n", ""),
        (read_weapons, "[A]\n", "\n", ""),
        (mice.read_map, '<C><P DS="m;', "11,", '"/></C>'),
    ],
)
def test_memory_is_a_few_times_the_size_of_the_file(
    tmp_path, monkeypatch, read, start, filler, end
):
    monkeypatch.setattr("tuxarena.formats.snapshots.MAX_FILE_BYTES", 5 * MANY + 200)
    file = written(tmp_path, start + filler * MANY + end)
    reading, peak = with_peak_memory(lambda: read(file))
    assert (reading.errors, peak < 30 * MANY) == ((), True)


def test_lines_keep_their_numbers_across_pieces():
    lines = Lines.of("a" + "\n" * 3 * PIECE + "#\n" * PIECE + "e\u0301")
    assert [line[:2] for line in lines.meaningful()] == [(1, "a"), (4 * PIECE + 1, "é")]


def test_an_endless_run_of_accents_is_sorted_in_parts():
    marks = "\u0301" * 32 + "\u0323" * 32
    assert Lines.of(marks * 2).text == (marks[::-1] * 2) + "\n"


def test_running_out_of_memory_is_a_problem_of_the_file():
    assert "more memory" in only(reported("a.map", lambda _: bytes(2**62)).errors).message


def test_near_names_are_offered_only_while_that_is_cheap():
    names = Names("weapon", ["LANCE", *(f"{number:060}" for number in range(1000))])
    offered = ["did you mean 'LANCE'" in names.no_such("LANSE") for _ in range(5)]
    assert offered == [True, True, True, False, False]


def test_endless_warnings_are_not_all_listed_and_hide_no_error(tmp_path):
    text = f'<C><P shaman_tools="{"x," * 2 * MAX_LISTED}"/><Z><D><T X="1"/></D></Z></C>'
    *warnings, error = mice.read_map(written(tmp_path, text)).problems
    assert (len(warnings), error.severity) == (MAX_LISTED + 1, "error")
    assert "not listed" in warnings[-1].message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_too_many_elements_and_attributes_are_refused(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(xml, "MAX_NODES", 3)
    file = written(tmp_path, '<C><!-- ==== --><a b="1"></a></C>'.encode(encoding))
    assert xml.read_xml(file).problems == ()
    file = written(tmp_path, '<C><a b="1" c = "2"/></C>'.encode(encoding))
    assert "over the limit" in only(xml.read_xml(file).errors).message


@pytest.mark.parametrize(
    ("name", "method"),
    [("a", zipfile.ZIP_BZIP2), ("a/" * 5000 + "a", zipfile.ZIP_STORED)],
    ids=["bzip2", "deep"],
)
def test_a_pack_that_zipfile_would_read_without_a_bound_is_refused(name, method):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        archive.writestr(name, b"")
    with pytest.raises(TuxarenaError, match="damaged"):
        Pack(buffer.getvalue()).open()

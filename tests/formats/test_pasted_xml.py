import html

import pytest
from lxml import etree

from tests.formats.xtux.samples import only, written
from tests.tactics import MAP, SCRIPT, UNIT, write_files
from tuxarena.formats import DataError, read_level
from tuxarena.formats.xml import read_xml

CLEAN = '<?xml version="1.0"?>\n<C><P Ca="true" G="0,2" L="900"/>\n<Z/></C>'
PASTED = {
    "no space": CLEAN.replace('" G', '"G'),
    "a late declaration": "\ufeff \t" + CLEAN,
    "curly quotes": CLEAN.replace('"900"', "\u201c900\u201d"),
    "a curly quote and a prime": CLEAN.replace('"0,2" ', "\u201d0,2\u2033"),
    "curly single quotes": CLEAN.replace('"900"', "\u2018900\u2019"),
    "curly quotes in the declaration": CLEAN.replace('"1.0"', "\u201c1.0\u201d"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "escaped": html.escape(CLEAN),
    "an ampersand": CLEAN.replace("<P ", '<P by="Tom & Jerry" '),
}


@pytest.mark.parametrize("how", PASTED)
def test_a_pasted_map_reads_as_a_clean_one_and_is_packed_well_formed(tmp_path, how):
    level = read_level(written(tmp_path, PASTED[how], "a.xml"))
    assert (level.content, level.warnings) == (read_level(written(tmp_path, CLEAN)).content, ())
    packed = level.pack.open().find("a.xml").file.read_bytes()
    assert etree.fromstring(packed).find("P").get("L") == "900"


def test_repairs_keep_lines_and_text(tmp_path):
    text = "\n\n<?xml version='1.0'?>\n<a>\n"
    text += "<b c='\u201cx\u201d'>R&D &eacute; &amp;<![CDATA[&]]></b></a>"
    element = read_xml(written(tmp_path, text)).require()[0]
    assert (element.sourceline, element.text, element.get("c")) == (5, "R&D é &&", "\u201cx\u201d")


def test_every_file_of_a_tactics_match_is_packed_well_formed(tmp_path):
    script = write_files(tmp_path, "\n" + SCRIPT, MAP.replace("Café", "A & B"), html.escape(UNIT))
    level = read_level(script)
    assert (level.content.board.description, len(level.files)) == ("A & B", 3)
    for name in level.files:
        etree.fromstring(level.pack.open().find(name).file.read_bytes())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "the file is empty; paste"),
        ("\ufeff\n", "the file is empty; paste"),
        ("```xml\n<C/>\n```", "before the first tag"),
        ("@7871161", "before the first tag"),
        ("<C/> by me", "whatever follows"),
        ("<C><P L=800/></C>", "in quotes"),
        ('<C><P L="800\u201d/><Z/></C>', "straight quote"),
        ("<C><Z>", "cut short"),
        (html.escape('<!DOCTYPE C [<!ENTITY a "b">]><C>&a;</C>'), "DOCTYPE"),
    ],
)
def test_what_cannot_be_repaired_is_explained(tmp_path, text, words):
    with pytest.raises(DataError) as caught:
        read_level(written(tmp_path, text, "a.xml"))
    assert words in only(caught.value.problems).message

import gzip
import json
from io import BytesIO

import pygame

from tests.games.xtux.stage import write_map
from tuxarena.browser.digest import as_png, build_digest
from tuxarena.browser.pictures import LevelPictures
from tuxarena.browser.preview import SIZE, build_preview
from tuxarena.formats.files import write_files
from tuxarena.formats.levels import load_level, locate


def arguments_for(map, mode="HOLYWAR"):
    level = load_level(locate(str(map)), mode)
    return level.pack, level.game, level.source.found.name, level.mode


def opened(digest):
    """The header, and the files by name."""
    stream = BytesIO(digest)
    header = json.loads(gzip.decompress(stream.read(int.from_bytes(stream.read(4)))))
    files = {name: stream.read(size) for name, size in header["pictures"]}
    assert stream.read() == b""
    return header, files


def pictures_named_in(data):
    for layer in (*data["ground"], data["roof"]):
        yield from layer["tiles"].values()
    for kind in data["kinds"]:
        yield from (animation["image"] for animation in kind["animations"].values())
    for weapon in data["weapons"]:
        yield from (weapon["gun"], weapon["icon"])


def test_what_the_first_frame_needs_comes_first_and_is_small():
    header, files = opened(build_digest(*arguments_for("courtyard")))
    needed = list(files)[: header["needed"]]
    assert {"portrait:TUX", "tux.png", *header["data"]["ground"][0]["tiles"].values()} <= {*needed}
    assert files.keys() - needed == {f"{name.lower()}_dying.png" for name in header["characters"]}
    assert sum(len(files[name]) for name in needed) < 300_000
    assert set(pictures_named_in(header["data"])) <= files.keys()


def test_missing_images_become_the_placeholder(tmp_path):
    map = write_map(tmp_path, entities=["SPAWN 0 0 0 0"])
    header, files = opened(build_digest(*arguments_for(map)))
    assert set(pictures_named_in(header["data"])) == {""}
    assert pygame.image.load(BytesIO(files[""])).size == (64, 64)


def test_a_png_file_is_sent_as_it_is_unless_it_is_broken_or_too_large(tmp_path):
    good, wide = as_png(pygame.Surface((5, 3))), as_png(pygame.Surface((4097, 1)))
    garbled = good[:45] + bytes(8) + good[53:]
    contents = {"good": good, "cut": good[:50], "garbled": garbled, "wide": wide, "empty": b""}
    write_files(tmp_path, contents)
    pictures = LevelPictures({name: tmp_path / name for name in contents})
    assert [pictures.find(name) for name in contents] == [(good, 5, 3), None, None, None, None]


def test_xpm_art_becomes_png(corpus):
    map = corpus / "xtux" / "data" / "maps" / "slashdot.map"
    header, files = opened(build_digest(*arguments_for(map, "SAVETHEWORLD")))
    assert any(name.endswith(".xpm") for name in files)
    assert all(file.startswith(b"\x89PNG") for file in files.values())
    assert any("XTux" in text.get("words", "") for text in header["data"]["texts"])


def test_a_preview_shows_the_map():
    picture = pygame.image.load(BytesIO(build_preview(*arguments_for("courtyard"))))
    assert picture.size == SIZE
    assert min(pygame.transform.average_color(picture)[:3]) > 128

import io
import re
import struct
import zlib

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tuxarena.scene.images import Images, colour_named, placeholder, read_image
from tuxarena.scene.images.png import SIGNATURE

XPM = b"""/* XPM */
static char *flag[] = {
/* a "quoted" comment */
"  3   2   4 1",
"  c None",
"r c #FF0000",
"n s sea m black c Navy Blue",
"g c Gray50",
"r n",
"gg "
};
"""
CLEAR, RED, NAVY, GREY = (0, 0, 0, 0), (255, 0, 0, 255), (0, 0, 128, 255), (127, 127, 127, 255)
PIXELS = [RED, CLEAR, NAVY, GREY, GREY, CLEAR]


def pixels(surface):
    every = struct.iter_unpack("4B", pygame.image.tobytes(surface, "RGBA"))
    return [pixel if pixel[3] else CLEAR for pixel in every]


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def png(size=(3, 2), extra=b""):
    """The same picture as XPM, with a palette."""
    return (
        SIGNATURE
        + chunk(b"IHDR", struct.pack(">IIBBBBB", *size, 8, 3, 0, 0, 0))
        + extra
        + chunk(b"PLTE", bytes(CLEAR[:3] + RED[:3] + NAVY[:3] + GREY[:3]))
        + chunk(b"tRNS", b"\0")
        + chunk(b"IDAT", zlib.compress(bytes([0, 1, 0, 2, 0, 3, 3, 0])))
        + chunk(b"IEND", b"")
    )


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "image").write_bytes(content)
        return read_image(tmp_path / "image")

    return read


@pytest.mark.parametrize(
    "content",
    [XPM, XPM.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf" + XPM, XPM.replace(b" c ", b"\tc\t"), png()],
    ids=["xpm", "crlf", "byte order mark", "tabs", "png"],
)
def test_an_image_has_its_colours_and_transparency(read, content):
    image = read(content).require()
    assert (image.size, pixels(image)) == ((3, 2), PIXELS)


def test_a_bad_colour_profile_prints_nothing(read, capfd):
    image = read(png(extra=chunk(b"iCCP", b"profile\0\0" + zlib.compress(b"nonsense")))).require()
    assert pixels(image) == PIXELS
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("name", "colour"),
    [
        ("#0a0B0c", (10, 11, 12)),
        ("#f80", (255, 136, 0)),
        ("#ffff80800000", (255, 128, 0)),
        ("Gray", (190, 190, 190)),
        ("GRAY90", (229, 229, 229)),
        ("grey33", (84, 84, 84)),
        ("wheat3", (205, 186, 150)),
        ("sky blue", (135, 206, 235)),
        ("#12345", None),
        ("blurple", None),
    ],
)
def test_colours_are_named_as_in_x11(name, colour):
    assert colour_named(name) == colour


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [
        (b"", 1, "not an XPM or PNG"),
        (b"P7 332\n#XVVERSION", 1, "not an XPM or PNG"),
        (XPM.replace(b"Gray50", b"Grye50"), 8, "no colour called 'Grye50'; did you mean"),
        (XPM.replace(b"g c Gray50", b"g"), 8, "has no colour"),
        (XPM.replace(b'"r n"', b'"r?n"'), 9, "'?' is not in the palette"),
        (XPM.replace(b'"gg "', b'"gg"'), 10, "2 of the image's 3 pixels"),
        (XPM.replace(b'"gg "', b""), 11, "after 1 of its 2 rows"),
        (XPM.replace(b"  3   2", b"4097 2"), 1, "1 to 4096 px"),
        (XPM.replace(b"4 1", b"4 0"), 1, "1 to 8 characters"),
        (png((100_000, 100_000)), 1, "1 to 4096 px"),
        (png()[:-30], 1, "damaged"),
        (png()[:20], 1, "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_image_is_refused_with_the_place_and_the_cause(read, content, line, words):
    (problem,) = read(content).errors
    assert problem.line == line
    assert words in problem.message


@given(st.sampled_from([XPM, png()]), st.integers(0, 130), st.binary(max_size=4), st.integers(0, 4))
def test_damage_gives_an_image_or_an_error(read, content, at, inserted, removed):
    reading = read(content[:at] + inserted + content[at + removed :])
    assert (reading.value is None) == bool(reading.errors)


def test_a_missing_or_broken_image_is_a_placeholder_with_one_warning(tmp_path, caplog):
    (tmp_path / "torn.xpm").write_bytes(XPM[:80])
    store = Images({"torn.xpm": tmp_path / "torn.xpm"})
    for name in ("torn.xpm", "gone\x1b.xpm") * 2:
        assert store[name] is placeholder()
    torn, gone = caplog.messages
    assert "torn.xpm" in torn
    assert "gone\\x1b.xpm" in gone


def test_a_level_decodes_images_only_up_to_its_limit(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("tuxarena.scene.images.reading.MOST_DECODED_BYTES", 2 * len(PIXELS) * 4)
    (tmp_path / "flag").write_bytes(XPM)
    store = Images(dict.fromkeys("abc", tmp_path / "flag"))
    assert [store.find(name) is not None for name in "abca"] == [True, True, False, True]
    assert "over the limit" in caplog.text


def as_sdl_decodes(content):
    """SDL reads XPM too, once the colour names are replaced by their documented values."""
    named = {"black": "000000", "red": "FF0000", "blue": "0000FF", "yellow": "FFFF00"}
    named |= {"magenta": "FF00FF", "gray": "BEBEBE", "gainsboro": "DCDCDC"}
    named |= {f"gray{n}": 3 * f"{int(n * 2.55 + 0.5):02X}" for n in range(101)}
    named |= {"gray50": "7F7F7F", "gray90": "E5E5E5"}
    stand_in = "010203"
    assert stand_in not in content

    def in_hex(found):
        return f'{found[1]}#{(named | {"none": stand_in})[found[2].lower()]}"'

    content = re.sub(r'(?m)^(".{1,2}\sc )([A-Za-z]\w+)"', in_hex, content)
    decoded = pygame.image.load(io.BytesIO(content.encode()), "image.xpm")
    opaque = pygame.Surface(decoded.size, pygame.SRCALPHA)
    opaque.blit(decoded)
    pygame.PixelArray(opaque).replace(pygame.Color(f"#{stand_in}"), CLEAR)
    return opaque


def test_every_real_xpm_matches_another_decoder(corpus):
    files = sorted((corpus / "xtux").rglob("*.xpm"))
    assert len(files) == 524
    for file in files:
        ours, theirs = read_image(file).require(), as_sdl_decodes(file.read_text("latin-1"))
        assert ours.size == theirs.size, file
        same = pygame.image.tobytes(ours, "RGBA") == pygame.image.tobytes(theirs, "RGBA")
        assert same, file

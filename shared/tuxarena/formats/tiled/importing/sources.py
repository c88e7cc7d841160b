"""Reading a Tiled map's file and those that it names, all within the data folder."""

import io
import os
import re
import warnings
from codecs import BOM_UTF8
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import TypeVar

import msgspec
from PIL import Image, ImageChops

from tuxarena.formats.files import Data, OutsideDataError, read_bytes, read_text
from tuxarena.formats.json import json_fault
from tuxarena.formats.misnamed import Misnamed
from tuxarena.formats.packs import in_memory
from tuxarena.formats.problems import Reading
from tuxarena.formats.tiled.importing.places import Budget, Place
from tuxarena.formats.tiled.importing.schema import rgba
from tuxarena.formats.tiled.pictures import fingerprint
from tuxarena.formats.tiled.tmx import from_xml
from tuxarena.formats.xml import Element, read_xml
from tuxarena.text import quoted

T = TypeVar("T")
JSON_SUFFIXES = (".tmj", ".tsj", ".tj", ".json")
MAX_JSON_NODES = 500_000
"""Objects and arrays in one file. Each takes some 200 bytes, from as few as 3."""
OLD_DOCTYPE = re.compile(rb'<!DOCTYPE (?:map|tileset) SYSTEM "[^"<]*">')
"""What Tiled used to write."""
IMAGE_FORMATS = ("PNG", "JPEG", "GIF", "BMP")
MAX_PIXELS = 64 * 2**20
"""Of all the images, and of the tiles that are cut from them."""


def read_document(file: Path, tag: str, type: type[T]) -> T:
    """A map, a tileset or a template, in XML or JSON. Raises a DataError."""
    start = read_bytes(file).require().removeprefix(BOM_UTF8).lstrip()[:1]
    if start == b"<" or (start != b"{" and file.suffix.lower() not in JSON_SUFFIXES):
        return validated(from_xml(_root(file, tag)), type, Place(file))
    text = read_text(file).require()
    if text.count("{") + text.count("[") > MAX_JSON_NODES:
        raise Place(file).error(f"the objects and arrays are over the limit of {MAX_JSON_NODES:,}")
    try:
        return validated(msgspec.json.decode(text), type, Place(file))
    except (msgspec.DecodeError, RecursionError) as error:
        line, reason = json_fault(error, text)
        place = Place(file, line or 1)
        raise place.error(f"this is not a {tag} as Tiled saves it: {reason}") from None


def _root(file: Path, tag: str) -> Element:
    """`read_xml` allows no DOCTYPE, but this one defines nothing and can simply be left out."""
    content, count = OLD_DOCTYPE.subn(b"", read_bytes(file).require(), 1)
    name = fingerprint(content)
    reading = read_xml(in_memory({name: content}) / name if count else file, tag)
    problems = tuple(replace(problem, file=str(file)) for problem in reading.problems)
    return Reading(reading.value, problems).require()


def validated(node: object, type: type[T], place: Place) -> T:
    try:
        return msgspec.convert(node, type, strict=False)
    except msgspec.ValidationError as error:
        raise place.error(f"this is not as Tiled saves it: {error}") from None


class Sources:
    """Finds the files that a map names, and remembers them so that they can be watched."""

    def __init__(self, data: Data) -> None:
        self._folders = [each for each in (*data.roots, data.given) if isinstance(each, Path)]
        self._found: dict[tuple[Path, str], Path] = {}
        self._images: dict[tuple[Path, str], Image.Image] = {}
        self.pixels = Budget(
            MAX_PIXELS,
            f"the map's images are over the limit of {MAX_PIXELS * 4 >> 20} MiB when decoded; "
            "use fewer or smaller ones",
        )

    def find(self, name: str, place: Place) -> Path:
        """A file that is named in `place`, and so from that file's folder."""
        if (key := (place.file, name)) not in self._found:
            self._found[key] = self._look_for(name, place)
        return self._found[key]

    def _look_for(self, name: str, place: Place) -> Path:
        plain = name.replace("\\", "/").replace("\0", "?")
        path = Path(os.path.realpath(place.file.parent / plain))
        folder = next((each for each in self._folders if path.is_relative_to(each.resolve())), None)
        if folder is None or (PureWindowsPath(plain).drive and not Path(plain).drive):
            remedy = "or name a folder that holds both in --data"
            raise place.error(f"{OutsideDataError(name)}, {remedy}")
        data, inner = Data((folder,)), path.relative_to(folder.resolve()).as_posix()
        if found := data.find(inner):
            return Path(str(found.file))
        remedy = Misnamed(data).advice(inner) or "find it again in Tiled"
        raise place.error(f"there is no file {quoted(name)}; {remedy}")

    @property
    def used(self) -> dict[str, Path]:
        return {str(file): file for file in self._found.values()}

    def image(self, name: str, transparent: str, place: Place) -> Image.Image:
        """An image in RGBA, without the pixels of its transparent colour if it has one."""
        key = self.find(name, place), transparent
        if key not in self._images:
            image = self._decoded(key[0])
            self._images[key] = _without(transparent, image) if transparent else image
        return self._images[key]

    def _decoded(self, file: Path) -> Image.Image:
        content = io.BytesIO(read_bytes(file).require())
        try:
            with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
                image = Image.open(content, formats=IMAGE_FORMATS)
            self.pixels.spend(image.width * image.height, Place(file))
            return image.convert("RGBA")
        except Image.DecompressionBombError:
            raise Place(file).error("the image is far too large; make it smaller") from None
        except (OSError, ValueError, SyntaxError):  # Pillow's ways to say that a file is broken
            formats = ", ".join(IMAGE_FORMATS)
            raise Place(file).error(f"cannot read the image; save it as one of {formats}") from None


def _without(colour: str, image: Image.Image) -> Image.Image:
    key = Image.new("RGB", image.size, rgba(colour)[:3])
    red, green, blue = ImageChops.difference(image.convert("RGB"), key).split()
    differs = ImageChops.lighter(ImageChops.lighter(red, green), blue).point([0] + [255] * 255)
    image.putalpha(ImageChops.darker(image.getchannel("A"), differs))
    return image

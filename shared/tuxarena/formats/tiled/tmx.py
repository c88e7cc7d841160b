"""Tiled's XML form, to and from its JSON form. The rest of the package knows only the latter."""

from typing import Any

from lxml import etree

from tuxarena.formats.xml import Element, line_of

Json = dict[str, Any]

LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
LAYER_TAGS = {type: tag for tag, type in LAYER_TYPES.items()}
IMAGE_KEYS = {
    "source": "image",
    "width": "imagewidth",
    "height": "imageheight",
    "trans": "transparentcolor",
}
"""JSON has an image's attributes among those of its owner."""
LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}


def from_xml(element: Element) -> Json:
    """A map, a tileset or a template. Numbers stay text, and each part gains its `line`."""
    node = _attributes(element) | {"line": line_of(element)}
    lists: dict[str, list[Json]] = {}
    for child in element:
        if child.tag in LAYER_TYPES:
            layer = from_xml(child) | {"type": LAYER_TYPES[child.tag]}
            lists.setdefault("layers", []).append(layer)
        elif element.tag == "template":
            node[child.tag] = from_xml(child)
        elif child.tag in LISTS:
            lists.setdefault(LISTS[child.tag], []).append(from_xml(child))
        else:
            node |= _detail(child)
    return node | lists


def _detail(element: Element) -> Json:
    attributes, text = _attributes(element), element.text or ""
    match element.tag:
        case "properties":
            listed = [{"value": each.text or ""} | _attributes(each) for each in element]
            return {"properties": listed}
        case "image":
            return {IMAGE_KEYS[key]: attributes[key] for key in IMAGE_KEYS.keys() & attributes}
        case "data" if "encoding" in attributes:
            return attributes | {"data": text}
        case "data":
            return {"data": [tile.get("gid", 0) for tile in element]}
        case "animation":
            return {"animation": list(map(_attributes, element))}
        case "polygon" | "polyline":
            pairs = (pair.partition(",") for pair in attributes.get("points", "").split())
            return {element.tag: [{"x": x, "y": y} for x, _, y in pairs]}
        case "ellipse" | "point":
            return {element.tag: True}
        case "text" | "tileoffset":
            return {element.tag: attributes | {"text": text}}
    return {}


def _attributes(element: Element) -> Json:
    return {str(key): value for key, value in element.items()}


def to_xml(map: Json) -> bytes:
    """Only as much of the format as an export uses. Raises ValueError on a control character."""
    root = _element("map", map)
    etree.indent(root, " ")
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n"


def _element(tag: str, node: Json) -> Element:
    element = etree.Element(tag)
    for key, value in node.items():
        if children := _children(key, node):
            element.extend(children)
        elif not isinstance(value, list) and key not in IMAGE_KEYS.values():
            element.set(key, str(int(value) if isinstance(value, bool) else value))
    if tag == "map" or tag in LAYER_TYPES:
        del element.attrib["type"]  # The tag says it.
    return element


def _children(key: str, node: Json) -> list[Element]:
    value = node[key]
    match key:
        case "layers":
            return [_element(LAYER_TAGS[layer["type"]], layer) for layer in value]
        case "tilesets" | "tiles" | "objects":
            return [_element(key.removesuffix("s"), each) for each in value]
        case "properties" if value:
            holder = etree.Element(key)
            holder.extend([_element("property", each | _spelled(each["value"])) for each in value])
            return [holder]
        case "image":
            return [_element(key, {to: node[of] for to, of in IMAGE_KEYS.items() if of in node})]
        case "data":
            starts = range(0, len(value), node["width"])
            rows = (",".join(map(str, value[at : at + node["width"]])) for at in starts)
            return [_with_text(key, {"encoding": "csv"}, "\n" + ",\n".join(rows) + "\n")]
        case "text":
            style = {name: each for name, each in value.items() if name != key}
            return [_with_text(key, style, value[key])]
        case "point":
            return [etree.Element(key)]
    return []


def _spelled(value: object) -> Json:
    """An attribute is 1 or 0, but a property is true or false."""
    return {"value": str(value).lower()} if isinstance(value, bool) else {}


def _with_text(tag: str, attributes: Json, text: str) -> Element:
    element = _element(tag, attributes)
    element.text = text
    return element

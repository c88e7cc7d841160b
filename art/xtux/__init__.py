"""The pictures of the bundled XTux game."""

from pathlib import Path

from art.pictures import save
from art.xtux import events, flags, guns, items, monsters, players, props, tiles


def draw(data: Path) -> None:
    """Write every picture under data/images."""
    images = data / "images"
    save(images / "tiles", tiles.pictures())
    save(images / "tiles", props.pictures())
    save(images / "entities", players.pictures(), indexed=True)
    save(images / "entities", monsters.pictures(), indexed=True)
    save(images / "weapons", guns.pictures(), indexed=True)
    save(images / "items", items.pictures(), indexed=True)
    save(images / "items", flags.pictures(), indexed=True)
    save(images / "events", events.pictures())

"""A whole scene, world and panels, as a grid of characters."""

from msgspec.structs import replace
from pygame import Rect

from tuxarena.scene import Camera, Scene, Size, theme
from tuxarena.scene.drawing import Renderer
from tuxarena.scene.layout import Layout, side_columns, wrap
from tuxarena.terminal.grid import CharacterGrid, width_of
from tuxarena.terminal.headlines import write_headlines, write_pointers
from tuxarena.terminal.palettes import Palette
from tuxarena.terminal.panels import PanelWriter
from tuxarena.terminal.world import draw_world

SMALLEST_SIZE = (40, 12)
TOO_SMALL = "Too small: make the terminal at least {} x {}".format(*SMALLEST_SIZE)
MENU_WIDTH = 44
PATCH_SIDE = 32
STEPS_ACROSS = 8
"""A thrifty camera crosses the screen in this many jumps. A still background costs no bytes."""


class FrameComposer:
    """Lays a scene's world and panels out as a CharacterGrid."""

    def __init__(self, palette: Palette, *, thrifty: bool = False) -> None:
        self._palette = palette
        self._thrifty = thrifty
        self._renderer = Renderer(PATCH_SIDE, writing=False)
        self._centre = (0.0, 0.0)

    def compose(self, scene: Scene, size: Size) -> tuple[CharacterGrid, Layout | None]:
        grid = CharacterGrid(*size, self._palette)
        if size[0] < SMALLEST_SIZE[0] or size[1] < SMALLEST_SIZE[1]:
            for y, line in enumerate(wrap(TOO_SMALL, size[0], width_of)):
                grid.write(0, y, line, theme.INK)
            return grid, None
        writer = PanelWriter(grid)
        world = _write_surroundings(writer, scene)
        if self._thrifty:
            scene = replace(scene, camera=self._stepped(scene.camera, world))
        view = draw_world(grid, world, scene, self._renderer)
        writer.overlays(world, scene)
        write_pointers(grid, world, view, scene.pointers, writer.floating)
        for panel in [each for each in scene.panels if each.place == "centre"][-1:]:
            writer.centre(grid.area, panel)
        return grid, Layout(world, view, writer.hotspots, pixels_per_row=2)

    def _stepped(self, camera: Camera, world: Rect) -> Camera:
        if not (camera.bounds or camera.crop):
            # It frames something whole, and follows nobody.
            return camera
        seen = camera.viewport((world.width, 2 * world.height)).world
        across, down = (abs(a - b) for a, b in zip(camera.centre, self._centre, strict=True))
        if max(across / seen.width, down / seen.height) > 1 / STEPS_ACROSS:
            self._centre = camera.centre
        return replace(camera, centre=self._centre)


def _write_surroundings(writer: PanelWriter, scene: Scene) -> Rect:
    """Gives the room that is left for the world."""
    world = writer.grid.area.copy()
    if scene.status or scene.footnote:
        world.height -= 1
        writer.status(Rect(world.bottomleft, (world.width, 1)), scene.status, scene.footnote)
    rows = write_headlines(writer.grid, world, scene)
    world = Rect(world.left, world.top + rows, world.width, world.height - rows)
    if sides := [panel for panel in scene.panels if panel.place == "side"]:
        width = side_columns(world.width)
        world.width -= width
        writer.side(Rect(world.topright, (width, world.height)), sides)
    for panel in scene.panels:
        if panel.place == "bottom":
            world.height -= writer.tools(world, panel)
        elif panel.place == "menu":
            width = min(MENU_WIDTH, world.width - 1)
            writer.menu(Rect(world.topleft, (width, world.height)), panel)
            world = Rect(world.left + width, world.top, world.width - width, world.height)
    return world

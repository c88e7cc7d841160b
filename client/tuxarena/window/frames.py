"""A whole scene, world and panels, as one picture."""

from pygame import Rect, Surface

from tuxarena.scene import Point, Scene
from tuxarena.scene.drawing import Renderer
from tuxarena.scene.layout import Layout
from tuxarena.window import overlays, panels
from tuxarena.window.canvas import Canvas, zoom_for


def draw_frame(
    scene: Scene, target: Surface, renderer: Renderer, mouse: Point | None = None
) -> Layout:
    canvas = Canvas(target, zoom_for(target.size), mouse)
    menus, sides, tools, centres = (
        [panel for panel in scene.panels if panel.place == place]
        for place in ("menu", "side", "bottom", "centre")
    )
    world = target.get_rect()
    if scene.status or scene.footnote:
        bar = _cut_bottom(world, canvas.px(overlays.STATUS_HEIGHT))
        overlays.draw_status(canvas, bar, scene.status, scene.footnote)
    if sides:
        width = min(canvas.px(panels.SIDE_WIDTH), world.width // 2)
        world.width -= width
        panels.draw_side(canvas, Rect(world.topright, (width, world.height)), sides)
    for panel in tools:
        panels.draw_tools(canvas, _cut_bottom(world, canvas.px(panels.TOOLS_HEIGHT)), panel)
    menu = Rect(0, 0, min(canvas.px(panels.MENU_WIDTH), world.width - 1), world.height)
    if menus:
        world = Rect(menu.topright, (world.width - menu.width, world.height))
    view = renderer.draw(scene, target.subsurface(world))
    overlays.draw_overlays(canvas, world, scene, view)
    for panel in menus:
        panels.draw_menu(canvas, menu, panel)
    for panel in centres[-1:]:
        panels.draw_centre(canvas, target.get_rect(), panel)
    return Layout(world, view, canvas.hotspots)


def _cut_bottom(area: Rect, height: int) -> Rect:
    height = min(height, area.height // 3)
    area.height -= height
    return Rect(area.bottomleft, (area.width, height))

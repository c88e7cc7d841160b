"""The shaman's choice of what is to be summoned, how and where."""

import math
from collections.abc import Iterator, Sequence

from tuxarena.frontends.interface import Controls
from tuxarena.frontends.mice.figures import object_figures, object_picture
from tuxarena.frontends.navigation import WAYS
from tuxarena.protocol.mice import Anchor, Side, Summon
from tuxarena.rules.mice.objects import BUILDS, REACH_ANYWHERE, SUMMONING_RANGE_PX, Code, placed
from tuxarena.scene import Choice, Panel, Point
from tuxarena.scene.things import Circle, Thing

TURN_DEGREES = 15
AIM_STEP_PX = 10
SURE_RANGE_PX = SUMMONING_RANGE_PX - 4
"""A little short, because the server may have the shaman a step from where it is drawn."""
RING = (255, 255, 255, 70)
ANCHORS: tuple[tuple[Anchor | None, str], ...] = (
    (None, "none"),
    (22, "rigid"),
    (11, "pin"),
    (14, "hinge"),
    (12, "pin, motor right"),
    (13, "pin, motor left"),
    (15, "hinge, motor right"),
    (16, "hinge, motor left"),
)
ENDS: tuple[tuple[Side, str], ...] = ((-1, "left"), (0, "centre"), (1, "right"))


class ShamanTools:
    def __init__(self, tools: Sequence[int]) -> None:
        self.tools = [Code(code) for code in tools if code in BUILDS]
        self._tool = self._anchor = self._end = self._angle = 0
        self._ghost = False
        self._offset: Point = (60, 0)
        self._abandoned_pointer: Point | None = None
        """Where the pointer lay when the keys took over. Moving it takes over again."""

    def press(self, action: str, controls: Controls, shaman: Point) -> None:
        match action.split():
            case ["tool", index]:
                self._tool = int(index)
            case [direction, "tool"]:
                self._tool = (self._tool + (1 if direction == "next" else -1)) % len(self.tools)
            case ["turn", side]:
                self._angle = (self._angle + TURN_DEGREES * (1 if side == "right" else -1)) % 360
            case ["aim", way]:
                (x, y), (dx, dy) = self._aim(controls, shaman), WAYS[way]
                self._offset = x + dx * AIM_STEP_PX, y + dy * AIM_STEP_PX
                self._abandoned_pointer = controls.pointer
            case ["ghost"]:
                self._ghost = not self._ghost
            case ["anchor"]:
                self._anchor = (self._anchor + 1) % len(ANCHORS)
            case ["anchor", "end"]:
                self._end = (self._end + 1) % len(ENDS)

    def summon(self, controls: Controls, shaman: Point) -> Summon:
        """The summon that is being previewed."""
        x, y = self._aim(controls, shaman)
        return Summon(
            int(self.tools[self._tool]),
            shaman[0] + x,
            shaman[1] + y,
            self._angle,
            self._ghost,
            ANCHORS[self._anchor][0],
            ENDS[self._end][0],
        )

    def preview(self, controls: Controls, shaman: Point) -> Iterator[Thing]:
        summon = self.summon(controls, shaman)
        pose, build = (summon.x, summon.y, summon.angle), BUILDS[summon.code]
        if summon.code not in REACH_ANYWHERE:
            yield Circle(shaman, SUMMONING_RANGE_PX, RING, outline=1.5)
        yield from object_figures(summon.code, pose, faint=True)
        if summon.anchor and build.parts:
            yield from object_figures(
                summon.anchor, (*placed(build.end(summon.anchor_end), *pose), 0)
            )

    def panel(self) -> Panel:
        tools = [
            Choice(code.label, f"tool {at}", icon=object_picture(code), selected=at == self._tool)
            for at, code in enumerate(self.tools)
        ]
        options = [
            Choice("Ghost", "ghost", "yes" if self._ghost else "no"),
            Choice("Anchor", "anchor", ANCHORS[self._anchor][1]),
            Choice("Anchor at", "anchor end", ENDS[self._end][1], enabled=self._anchor > 0),
        ]
        return Panel("Shaman", [*tools, *options], "bottom")

    def _aim(self, controls: Controls, shaman: Point) -> Point:
        """The chosen place, from the shaman, and no farther than the tool reaches."""
        x, y = self._offset
        if any(controls.right_stick):
            x, y = (part * SURE_RANGE_PX for part in controls.right_stick)
        elif controls.pointer and controls.pointer != self._abandoned_pointer:
            x, y = controls.pointer[0] - shaman[0], controls.pointer[1] - shaman[1]
        distance = math.hypot(x, y)
        if distance <= SURE_RANGE_PX or self.tools[self._tool] in REACH_ANYWHERE:
            return x, y
        return x * SURE_RANGE_PX / distance, y * SURE_RANGE_PX / distance

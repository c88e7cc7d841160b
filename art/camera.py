"""Photographs a model from above and in front: shaded, outlined, and with its shadow."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

from art.models import Finish, Model, Solid
from art.palette import INK, Floats, floats
from art.pictures import Picture, blur, sheet, shrink, stack, wash
from art.shapes import MISS

ELEVATION = math.radians(32)
GROUND_SCALE = math.sin(ELEVATION)
"""Pixels up the picture for each unit along the ground."""

SAMPLES = 3
OUTLINE_SAMPLES = 4
CREASE_DEPTH = 4.5
SHADOW_OPACITY = 0.3

# Rows: rightwards in the picture, downwards in it, and away from the camera.
VIEW = np.array(
    [
        (1, 0, 0),
        (0, -math.sin(ELEVATION), -math.cos(ELEVATION)),
        (0, math.cos(ELEVATION), -math.sin(ELEVATION)),
    ],
    dtype=np.float32,
)
# The same for the shadow: it sees along the sunlight, and draws where that meets the ground.
SUN_VIEW = np.array([(1, 0, 0.1), (0, -GROUND_SCALE, 0.02), (0, 0, -1)], dtype=np.float32)
LIGHT = floats(-0.45, -0.5, 0.74)
GLINT = floats(-0.26, -0.7, 0.665)
SHADE_TINT = floats(0.56, 0.58, 0.78)


@dataclass(frozen=True)
class Camera:
    """A picture's size, and how far down it the model's origin lies, in pixels."""

    width: int
    height: int
    ground: float
    grounded: bool = True
    """Whether there is a floor at z = 0, to take a shadow and hide what sinks into it."""

    def shoot(self, model: Model) -> Picture:
        """One picture of the model."""
        depth, colours = self._trace(model, VIEW, SAMPLES)
        outlined = shrink(_outlined(colours, depth), SAMPLES)
        if not self.grounded:
            return outlined
        shaded = self._trace(model, SUN_VIEW, 1)[1][..., 3] / 255
        return stack(wash(INK, blur(shaded, 2) * SHADOW_OPACITY), outlined)

    def turntable(self, poses: list[Model], headings: int = 8) -> Picture:
        """A column for each pose, and a row for each heading, clockwise from facing away."""
        return sheet(
            [self.shoot(pose.turned(360 * row / headings)) for pose in poses]
            for row in range(headings)
        )

    def strip(self, poses: list[Model]) -> Picture:
        """The poses side by side."""
        return self.turntable(poses, 1)

    def _trace(self, model: Model, view: Floats, samples: int) -> tuple[Floats, Picture]:
        xs = (np.arange(self.width * samples, dtype=np.float32) + 0.5) / samples - self.width / 2
        ys = (np.arange(self.height * samples, dtype=np.float32) + 0.5) / samples - self.ground
        depth = np.full((len(ys), len(xs)), MISS)
        colours = np.zeros((*depth.shape, 4), dtype=np.float32)
        to_world = np.linalg.inv(view)
        upward = to_world[2]
        for solid in model.solids:
            rows, columns = _window(solid, view, xs, ys)
            inward = np.linalg.inv(solid.matrix).astype(np.float32)
            right, down, ray = (inward[:3, :3] @ to_world).T
            starts = inward[:3, 3] + xs[None, columns, None] * right + ys[rows, None, None] * down
            distance, normals = solid.shape.hit(starts, ray)
            nearer = distance < depth[rows, columns]
            if self.grounded:
                nearer &= ys[rows, None] * upward[1] + distance * upward[2] >= 0
            depth[rows, columns][nearer] = distance[nearer]
            colours[rows, columns][nearer] = _lit(solid, normals[nearer] @ inward[:3, :3])
        return depth, colours


def _window(solid: Solid, view: Floats, xs: Floats, ys: Floats) -> tuple[slice, slice]:
    """The rows and columns that the solid may cover."""
    corners = np.array(list(itertools.product(*((-half, half) for half in solid.shape.reach))))
    seen = (corners @ solid.matrix[:3, :3].T + solid.matrix[:3, 3]) @ view.T
    low, high = seen.min(0), seen.max(0)
    return slice(*ys.searchsorted([low[1], high[1]])), slice(*xs.searchsorted([low[0], high[0]]))


def _lit(solid: Solid, normals: Floats) -> Floats:
    normals = normals / np.linalg.norm(normals, axis=-1, keepdims=True)
    colour = floats(*solid.colour)
    result = np.zeros((len(normals), 4), dtype=np.float32)
    if solid.finish is Finish.GLOWING:
        facing = (normals @ -VIEW[2]).clip(0, 1)[:, None]
        result[:, :3] = colour + (255 - colour) * 0.55 * facing**5
    else:
        sun = (normals @ LIGHT)[:, None]
        # A quick step and a slow ramp together look painted, where a ramp alone looks plastic.
        light = 0.45 * ((sun - 0.2) * 6).clip(0, 1) + 0.6 * ((sun + 0.3) / 1.3).clip(0, 1)
        glint = (((normals @ GLINT)[:, None] - 0.95) * 30).clip(0, 1)
        result[:, :3] = colour * (SHADE_TINT + (1 - SHADE_TINT) * light) + 22 * glint
    result[:, 3] = 0 if solid.finish is Finish.CUT_OUT else 255
    return result.clip(0, 255)


def _outlined(colours: Picture, depth: Floats) -> Picture:
    """With ink round the figure, and a fainter line where one part passes before another."""
    covered = colours[..., 3] / 255
    nearest = -_spread(-depth, 2)
    creases = wash(INK, covered * (depth - nearest > CREASE_DEPTH) * 0.5)
    return stack(wash(INK, _spread(covered, OUTLINE_SAMPLES)), colours, creases)


def _spread(values: Floats, steps: int) -> Floats:
    """The greatest value within a roughly round neighbourhood of each sample."""
    for step in range(steps):
        edged = np.pad(values, 1, mode="edge")
        upright = np.maximum(np.maximum(edged[:-2], edged[2:]), edged[1:-1])
        sides = upright if step % 2 else edged[1:-1]
        values = np.maximum(np.maximum(sides[:, :-2], sides[:, 2:]), upright[:, 1:-1])
    return values

// The map: what stands still, kept as patches of pixels, and the grounds and joints that move.

import { element } from "../dom.js";
import { Painter, touches } from "./figures.js";
import { placed } from "./types.js";

/** @import { Point } from "../maths.js" */
/** @import { Stage } from "../stage.js" */
/** @import { Entities, Ground, Layer, Pose } from "./types.js" */

const PATCH_SIDE = 512;
const SPARE_PATCHES = 12;

/** One layer of the map, either behind the mice or in front of them. */
export class Scenery {
  /** @type {Map<string, HTMLCanvasElement | null>} The least lately used first. */
  #patches = new Map();
  #patchPixels = 0;
  #layer;
  #starts;
  #stage;
  #painter;

  /**
   * @param {Layer} layer
   * @param {Ground[]} grounds
   * @param {Stage} stage
   * @param {Painter} painter
   */
  constructor(layer, grounds, stage, painter) {
    this.#layer = layer;
    this.#starts = new Map(grounds.filter(({ live }) => live).map((each) => [each.id, each]));
    this.#stage = stage;
    this.#painter = painter;
  }

  drawStill() {
    const { context, view, canvas } = this.#stage;
    const { pixels } = this.#painter;
    if (pixels !== this.#patchPixels) {
      // While the camera zooms, a patch would serve for one frame only.
      this.#patches.clear();
      this.#patchPixels = pixels;
      this.#painter.draw(this.#layer.still.filter((figure) => touches(figure, view)));
      return;
    }
    const [left, top] = [Math.round(view.x * pixels), Math.round(view.y * pixels)];
    const first = (/** @type {number} */ edge) => Math.floor(edge / PATCH_SIDE) * PATCH_SIDE;
    let shown = 0;
    context.save();
    context.resetTransform();
    for (let y = first(top); y < top + canvas.height; y += PATCH_SIDE) {
      for (let x = first(left); x < left + canvas.width; x += PATCH_SIDE, shown++) {
        const patch = this.#patch(x, y);
        if (patch) context.drawImage(patch, x - left, y - top);
      }
    }
    context.restore();
    for (const key of [...this.#patches.keys()].slice(0, -shown - SPARE_PATCHES)) {
      this.#patches.delete(key);
    }
  }

  /** @param {Entities} entities */
  drawMoving(entities) {
    for (const { grounds, points, colour, width } of this.#layer.lines) {
      const [one, other] = grounds.map((id) => this.#displacement(id, entities));
      if (!one || !other) continue;
      const [start, ...wheels] = points.map(([x, y]) => ({ x, y }));
      const end = /** @type {Point} */ (wheels.pop());
      this.#painter.line([placed(start, one), ...wheels, placed(end, other)], colour, width);
    }
    for (const [id, figures] of this.#layer.grounds) {
      const pose = this.#displacement(id, entities);
      if (pose) this.#painter.drawAt(figures, pose);
    }
  }

  drawGoals() {
    this.#painter.draw(this.#layer.goals.filter((figure) => touches(figure, this.#stage.view)));
  }

  /**
   * The pose that takes a ground from where it began to where it is. Null if it is not to be seen.
   * @type {(id: number, entities: Entities) => Pose | null}
   */
  #displacement(id, entities) {
    const [start, now] = [this.#starts.get(id), entities.get(id)];
    if (!start) return { x: 0, y: 0, angle: 0 };
    if (!now) return null;
    const angle = now.angle - start.angle;
    return { ...placed({ x: -start.x, y: -start.y }, { ...now, angle }), angle };
  }

  /** @type {(left: number, top: number) => HTMLCanvasElement | null} */
  #patch(left, top) {
    const key = `${left} ${top}`;
    const kept = this.#patches.get(key);
    const patch = kept === undefined ? this.#newPatch(left, top) : kept;
    this.#patches.delete(key);
    this.#patches.set(key, patch);
    return patch;
  }

  /** @type {(left: number, top: number) => HTMLCanvasElement | null} */
  #newPatch(left, top) {
    const { pixels, pictures } = this.#painter;
    const side = PATCH_SIDE / pixels;
    const area = { x: left / pixels, y: top / pixels, width: side, height: side };
    const figures = this.#layer.still.filter((figure) => touches(figure, area));
    if (!figures.length) return null;
    const patch = element("canvas", { width: PATCH_SIDE, height: PATCH_SIDE });
    const context = /** @type {CanvasRenderingContext2D} */ (patch.getContext("2d"));
    context.setTransform(pixels, 0, 0, pixels, -left, -top);
    context.imageSmoothingQuality = "high";
    Object.assign(new Painter(context, pictures), { pixels }).draw(figures);
    return patch;
  }
}

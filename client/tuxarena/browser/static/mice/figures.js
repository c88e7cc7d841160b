// Drawing the digest's figures, and mice.

import { Look, radians } from "./types.js";

/** @import { Box } from "../maths.js" */
/** @import { Entity, Figure, Pose, Shape } from "./types.js" */

/** A sprite's pixels to one of the map's. */
const DETAIL = 3;
const MOUSE_CELL_PX = 56;
const [STANDING, BREATHING, LEAPING, SUMMONING, FIRST_STRIDE] = [0, 1, 2, 3, 4];
const STRIDES = 6;
const STRIDES_PER_SECOND = 16;
const BREATHS_PER_SECOND = 0.7;
const CARRIED_CHEESE_SCALE = 0.62;

/** @type {WeakMap<Shape, Path2D>} */
const paths = new WeakMap();

/** @type {(figure: Figure, area: Box) => boolean} */
export const touches = ({ box: [x, y, width, height] }, area) =>
  x < area.x + area.width && x + width > area.x && y < area.y + area.height && y + height > area.y;

export class Painter {
  /** The canvas's pixels to one of the map's. */
  pixels = 1;
  /** @type {Map<string, CanvasPattern | null>} */
  #patterns = new Map();

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Map<string, ImageBitmap>} pictures
   */
  constructor(context, pictures) {
    this.context = context;
    this.pictures = pictures;
  }

  /** @param {Figure[]} figures */
  draw(figures) {
    for (const figure of figures) {
      if ("path" in figure) this.#shape(figure);
      else this.#sprite(figure);
    }
  }

  /** @type {(figures: Figure[], pose: Pose, alpha?: number) => void} */
  drawAt(figures, { x, y, angle }, alpha = 1) {
    const { context } = this;
    context.save();
    context.translate(x, y);
    context.rotate(radians(angle));
    context.globalAlpha = alpha;
    this.draw(figures);
    context.restore();
  }

  /** @type {(points: import("../maths.js").Point[], colour: string, width: number) => void} */
  line(points, colour, width) {
    const path = new Path2D();
    for (const { x, y } of points) path.lineTo(x, y);
    this.stroke(path, colour, width);
  }

  /** @type {(path: Path2D, colour: string, width: number) => void} */
  stroke(path, colour, width) {
    const { context } = this;
    context.strokeStyle = colour;
    context.lineWidth = Math.max(width, 1 / this.pixels);
    context.lineCap = context.lineJoin = "round";
    context.stroke(path);
  }

  /** @type {(mouse: Entity, now: number) => void} */
  mouse({ id, x, y, look }, now) {
    const { context } = this;
    const [sheet, cheese] = [this.pictures.get("mouse"), this.pictures.get("cheese")];
    if (!sheet || !cheese) return;
    context.save();
    context.translate(x, y);
    if (look & Look.FACING_LEFT) context.scale(-1, 1);
    if (look & Look.CHEESE) {
      const scale = CARRIED_CHEESE_SCALE / DETAIL;
      const [width, height] = [cheese.width * scale, cheese.height * scale];
      const box = [-width / 2, -height / 2, width, height];
      this.drawAt([{ box, picture: "cheese", flip: false }], { x: -11, y: -3, angle: -25 });
    }
    const [size, side] = [MOUSE_CELL_PX, MOUSE_CELL_PX * DETAIL];
    const [left, top] = [frameOf(look, now + id / 7) * side, look & Look.SHAMAN ? side : 0];
    context.drawImage(sheet, left, top, side, side, -size / 2, -size / 2, size, size);
    context.restore();
  }

  /** @param {import("./types.js").Sprite} sprite */
  #sprite({ box: [x, y, width, height], picture, flip }) {
    const { context, pixels } = this;
    const image = this.pictures.get(picture);
    if (!image) return;
    // On whole pixels, the repeats of a backdrop meet without a seam.
    const [left, right] = [x, x + width].map((edge) => Math.round(edge * pixels) / pixels);
    if (flip) context.scale(-1, 1);
    context.drawImage(image, flip ? -right : left, y, right - left, height);
    if (flip) context.scale(-1, 1);
  }

  /** @param {Shape} shape */
  #shape(shape) {
    const { colour, width, texture } = shape;
    const path = paths.get(shape) ?? new Path2D(shape.path);
    paths.set(shape, path);
    if (!width) {
      this.context.fillStyle = (texture && this.#pattern(texture)) || colour;
      this.context.fill(path);
    }
    // A hairline closes the seam between two opaque shapes that lie side by side.
    if (width || colour.length === "#rrggbb".length) this.stroke(path, colour, width);
  }

  /** @param {string} name */
  #pattern(name) {
    const image = this.pictures.get(name);
    if (image && !this.#patterns.has(name)) {
      this.#patterns.set(name, this.context.createPattern(image, "repeat"));
    }
    return this.#patterns.get(name);
  }
}

/** @type {(look: number, now: number) => number} */
function frameOf(look, now) {
  if (look & Look.AIRBORNE) return LEAPING;
  if (look & Look.RUNNING) return FIRST_STRIDE + (Math.floor(now * STRIDES_PER_SECOND) % STRIDES);
  if (look & Look.SUMMONING) return SUMMONING;
  return (now * BREATHS_PER_SECOND) % 1 < 0.5 ? BREATHING : STANDING;
}

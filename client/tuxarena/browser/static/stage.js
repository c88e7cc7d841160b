// The canvas, and the camera that maps the world onto it.

import { element } from "./dom.js";
import { clamp } from "./maths.js";
import { theme } from "./theme.js";

/** @import { Box, Point } from "./maths.js" */

/**
 * What to show of the world.
 * @typedef {object} Camera
 * @property {Point} centre
 * @property {number} scale CSS pixels to the world's unit. `Stage.scaleToFit` helps to choose it.
 * @property {Box} bounds It stops at these edges, and centres a world smaller than the screen.
 * @property {Inset} [inset]
 */

/**
 * The CSS pixels along each edge that panels cover, and that the camera should leave out.
 * @typedef {{top?: number, right?: number, bottom?: number, left?: number}} Inset
 */

/** More pixels than these cost a phone its frame rate, and can hardly be seen. */
const MOST_PIXEL_RATIO = 2;

export class Stage {
  canvas = element("canvas", { class: "stage", role: "img", "aria-label": "The game" });
  context = /** @type {CanvasRenderingContext2D} */ (
    this.canvas.getContext("2d", { alpha: false })
  );
  /** In CSS pixels, as is `height`. */
  width = 1;
  height = 1;
  /** The canvas's pixels to a CSS pixel. */
  pixelRatio = 1;
  /** CSS pixels to the world's unit, as last drawn. */
  scale = 1;
  /** @type {Box} The part of the world that was last drawn. */
  view = { x: 0, y: 0, width: 1, height: 1 };
  /** @type {(camera: Camera) => Camera} Lets a spectator overrule the game's camera. */
  steer = (camera) => camera;

  /** Gives the canvas as many pixels as it now covers. The session calls it before each frame. */
  resize() {
    const { canvas } = this;
    this.width = canvas.clientWidth || 1;
    this.height = canvas.clientHeight || 1;
    this.pixelRatio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    const width = Math.round(this.width * this.pixelRatio);
    const height = Math.round(this.height * this.pixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
  }

  /**
   * The largest scale at which so much of the world is all on the screen.
   * @type {(size: {width: number, height: number}, inset?: Inset) => number}
   */
  scaleToFit({ width, height }, inset) {
    const room = this.#room(inset);
    return Math.min(room.width / width, room.height / height);
  }

  /**
   * Begins a frame: clears the canvas, and sets `context` to draw in the world's units.
   * @param {Camera} camera
   * @param {string} [background]
   */
  begin(camera, background = "#000") {
    const { centre, scale, bounds, inset } = this.steer(camera);
    const room = this.#room(inset);
    const x = keptWithin(centre.x, room.width / scale, bounds.x, bounds.width);
    const y = keptWithin(centre.y, room.height / scale, bounds.y, bounds.height);
    // On whole pixels, still things do not shimmer.
    const pixels = scale * this.pixelRatio;
    const left = Math.round(x * pixels - (room.x + room.width / 2) * this.pixelRatio);
    const top = Math.round(y * pixels - (room.y + room.height / 2) * this.pixelRatio);
    this.scale = scale;
    this.view = {
      x: left / pixels,
      y: top / pixels,
      width: this.width / scale,
      height: this.height / scale,
    };
    const { context } = this;
    context.resetTransform();
    context.fillStyle = background;
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    context.setTransform(pixels, 0, 0, pixels, -left, -top);
  }

  /** @type {(onScreen: Point) => Point} */
  toWorld({ x, y }) {
    return { x: this.view.x + x / this.scale, y: this.view.y + y / this.scale };
  }

  /** @type {(inWorld: Point) => Point} */
  toScreen({ x, y }) {
    return { x: (x - this.view.x) * this.scale, y: (y - this.view.y) * this.scale };
  }

  /**
   * Writes an outlined line, centred above a point of the world. `size` is in CSS pixels.
   * @type {(text: string, at: Point, colour?: string, size?: number) => void}
   */
  label(text, at, colour = theme.ink, size = 13) {
    const { context, pixelRatio } = this;
    const { x, y } = this.toScreen(at);
    context.save();
    context.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
    context.font = `bold ${size}px ${theme.font}`;
    context.textAlign = "center";
    context.textBaseline = "bottom";
    context.lineJoin = "round";
    context.lineWidth = 3;
    context.strokeStyle = theme.night;
    context.strokeText(text, x, y);
    context.fillStyle = colour;
    context.fillText(text, x, y);
    context.restore();
  }

  /**
   * The width of a label, in CSS pixels.
   * @type {(text: string, size: number) => number}
   */
  measure(text, size) {
    this.context.font = `bold ${size}px ${theme.font}`;
    return this.context.measureText(text).width;
  }

  /** @type {(inset?: Inset) => Box} */
  #room({ top = 0, right = 0, bottom = 0, left = 0 } = {}) {
    const width = Math.max(this.width - left - right, 1);
    return { x: left, y: top, width, height: Math.max(this.height - top - bottom, 1) };
  }
}

/** @type {(centre: number, span: number, start: number, length: number) => number} */
function keptWithin(centre, span, start, length) {
  if (span >= length) return start + length / 2;
  return clamp(centre, start + span / 2, start + length - span / 2);
}

// What never changes in a level: its tile layers and floor text, drawn once in square patches.

import { element } from "../dom.js";
import { clamp } from "../maths.js";
import { TILE_PX, tileAt } from "./movement.js";

/** @import { Box } from "../maths.js" */
/** @import { FloorText, Layer } from "./types.js" */

const PATCH_PX = 512;
const SPARE_PATCHES = 16;
/** A patch has from 2 pixels to the world's px, down to one for each tile. */
const [FINEST, COARSEST] = [-1, 6];

export class Scenery {
  /** @type {Map<string, HTMLCanvasElement | null>} The longest unused first. Null is empty. */
  #patches = new Map();
  #layers;
  #texts;
  #pictures;
  #bounds;

  /**
   * @param {Layer[]} layers
   * @param {FloorText[]} texts
   * @param {Map<string, ImageBitmap>} pictures
   * @param {Box} bounds
   */
  constructor(layers, texts, pictures, bounds) {
    this.#layers = layers.filter(({ rows }) => rows.length);
    this.#texts = texts;
    this.#pictures = pictures;
    this.#bounds = bounds;
  }

  /** @param {import("../stage.js").Stage} stage */
  draw({ context, view, scale, pixelRatio }) {
    if (!this.#layers.length && !this.#texts.length) return;
    const pixels = scale * pixelRatio;
    const side = PATCH_PX * 2 ** clamp(Math.floor(0.5 - Math.log2(pixels)), FINEST, COARSEST);
    const right = Math.min(view.x + view.width, this.#bounds.width);
    const bottom = Math.min(view.y + view.height, this.#bounds.height);
    // With their edges on whole pixels, patches show no seams.
    const snap = (/** @type {number} */ px) => Math.round(px * pixels) / pixels;
    let shown = 0;
    for (let y = Math.max(Math.floor(view.y / side), 0) * side; y < bottom; y += side) {
      for (let x = Math.max(Math.floor(view.x / side), 0) * side; x < right; x += side, shown++) {
        const patch = this.#patch(x, y, side);
        const [left, top] = [snap(x), snap(y)];
        if (patch) context.drawImage(patch, left, top, snap(x + side) - left, snap(y + side) - top);
      }
    }
    for (const key of this.#patches.keys()) {
      if (this.#patches.size <= shown + SPARE_PATCHES) break;
      this.#forget(key);
    }
  }

  close() {
    for (const key of this.#patches.keys()) this.#forget(key);
  }

  /**
   * Safari counts a canvas against its limit until it has no size.
   * @param {string} key
   */
  #forget(key) {
    const patch = this.#patches.get(key);
    if (patch) patch.width = 0;
    this.#patches.delete(key);
  }

  /** @type {(x: number, y: number, side: number) => HTMLCanvasElement | null} */
  #patch(x, y, side) {
    const key = `${x} ${y} ${side}`;
    const known = this.#patches.get(key);
    const patch = known === undefined ? this.#paint(x, y, side) : known;
    this.#patches.delete(key);
    this.#patches.set(key, patch);
    return patch;
  }

  /** @type {(x: number, y: number, side: number) => HTMLCanvasElement | null} */
  #paint(x, y, side) {
    const canvas = element("canvas", { width: PATCH_PX, height: PATCH_PX });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.scale(PATCH_PX / side, PATCH_PX / side);
    context.translate(-x, -y);
    context.imageSmoothingEnabled = side > PATCH_PX;
    let isEmpty = true;
    for (const { rows, tiles } of this.#layers) {
      for (const [down, row] of rows.slice(tileAt(y), tileAt(y + side)).entries()) {
        for (const [across, key] of [...row].slice(tileAt(x), tileAt(x + side)).entries()) {
          const picture = this.#pictures.get(tiles[key]);
          if (!picture) continue;
          const size = Math.min(picture.width, picture.height);
          const [left, top] = [x + across * TILE_PX, y + down * TILE_PX];
          context.drawImage(picture, 0, 0, size, size, left, top, TILE_PX, TILE_PX);
          isEmpty = false;
        }
      }
    }
    for (const text of this.#texts) {
      const isAcross = text.x < x + side && text.x + text.width > x;
      if (!isAcross || text.y >= y + side || text.y + text.height <= y) continue;
      write(context, text);
      isEmpty = false;
    }
    return isEmpty ? null : canvas;
  }
}

/**
 * Maps lay strings over one another, so each is made as wide as XTux drew it.
 * @type {(context: CanvasRenderingContext2D, text: FloorText) => void}
 */
function write(context, { x, y, width, height, colour, words, size, base }) {
  context.fillStyle = colour;
  if (!words) return context.fillRect(x, y, width, height);
  context.save();
  context.font = `bold ${size}px Helvetica, Arial, sans-serif`;
  context.translate(x, base);
  context.scale(width / (context.measureText(words).width || 1), 1);
  context.fillText(words, 0, 0);
  context.restore();
}

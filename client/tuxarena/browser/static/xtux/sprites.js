// Which cell of which sheet shows a body, and drawing it.

import { element } from "../dom.js";
import { clamp } from "../maths.js";
import { HEADINGS } from "./geometry.js";

/** @import { Box } from "../maths.js" */
/** @import { Animation } from "./types.js" */

const MISSING = "";
const GUN = { width: 64, height: 50, directions: 8 };
const GUN_OFFSET_PX = 6;

/**
 * Unless it always cycles, it rests on column 0, and runs at double pace on the move.
 * @type {(animation: Animation, seconds: number, moving: boolean) => number}
 */
export function columnInCycle({ steps, stepMs, alwaysCycles }, seconds, moving) {
  if (!alwaysCycles && !moving) return 0;
  const step = stepMs > 0 ? Math.floor((seconds * 1000) / (alwaysCycles ? stepMs : stepMs / 2)) : 0;
  return steps[Math.abs(step) % steps.length];
}

/**
 * For an animation that plays once, and is from 0 to 1 of the way through.
 * @type {(animation: Animation, share: number) => number}
 */
export const columnPartWay = ({ steps }, share) =>
  steps[clamp(Math.floor(share * steps.length), 0, steps.length - 1)];

export class Sprites {
  #tinting = /** @type {CanvasRenderingContext2D} */ (element("canvas").getContext("2d"));
  #context;
  #pictures;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Map<string, ImageBitmap>} pictures
   */
  constructor(context, pictures) {
    this.#context = context;
    this.#pictures = pictures;
  }

  /** @param {Animation} animation Whether its sheet has arrived. */
  has({ image }) {
    return this.#pictures.has(image);
  }

  /**
   * Draws one cell, centred on a body. A column or a row that the sheet lacks is its first.
   * @param {Pick<Animation, "image" | "width" | "height" | "directions"> | undefined} animation
   * @param {number} column
   * @param {number} heading
   * @param {Box} body
   * @param {string} [tint] A colour to mix in by half.
   */
  draw(animation, column, heading, body, tint) {
    const sheet = this.#pictures.get(animation?.image ?? MISSING);
    if (!sheet) return;
    if (!animation?.image) {
      return this.#context.drawImage(sheet, body.x, body.y, body.width, body.height);
    }
    const { width, height, directions } = animation;
    const row = Math.round((heading * directions) / HEADINGS) % directions;
    const left = column >= 0 && column * width < sheet.width ? column * width : 0;
    const top = row * height < sheet.height ? row * height : 0;
    const x = body.x + (body.width - width) / 2;
    const y = body.y + (body.height - height) / 2;
    if (!tint || width < 1 || height < 1) {
      return this.#context.drawImage(sheet, left, top, width, height, x, y, width, height);
    }
    const tinting = this.#tinting;
    tinting.canvas.width = Math.min(width, sheet.width);
    tinting.canvas.height = Math.min(height, sheet.height);
    tinting.drawImage(sheet, -left, -top);
    tinting.globalCompositeOperation = "source-atop";
    tinting.globalAlpha = 0.5;
    tinting.fillStyle = tint;
    tinting.fillRect(0, 0, width, height);
    this.#context.drawImage(tinting.canvas, x, y);
  }

  /** @type {(image: string, heading: number, body: Box) => void} */
  drawGun(image, heading, body) {
    const held = { ...body, x: body.x + GUN_OFFSET_PX, y: body.y - GUN_OFFSET_PX };
    this.draw({ ...GUN, image }, 0, heading, held);
  }
}

// Circles and lines on a canvas.

import { TAU } from "../maths.js";

/** @import { Point } from "../maths.js" */

/**
 * Filled, unless it has the width of an `outline`.
 * @type {(context: CanvasRenderingContext2D, at: Point, radius: number, colour: string, outline?: number) => void}
 */
export function circle(context, { x, y }, radius, colour, outline = 0) {
  context.beginPath();
  context.arc(x, y, Math.max(radius, 0), 0, TAU);
  if (outline) return stroke(context, colour, outline);
  context.fillStyle = colour;
  context.fill();
}

/** @type {(context: CanvasRenderingContext2D, from: Point, to: Point, colour: string, width: number) => void} */
export function line(context, from, to, colour, width) {
  context.beginPath();
  context.moveTo(from.x, from.y);
  context.lineTo(to.x, to.y);
  stroke(context, colour, width);
}

/** @type {(context: CanvasRenderingContext2D, colour: string, width: number) => void} */
export function stroke(context, colour, width) {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke();
}

// What bots drew to explain themselves.

import { distance } from "../maths.js";

/** @import { Presenter } from "../game.js" */
/** @import { Stage } from "../stage.js" */

/** @typedef {[x: number, y: number]} Spot */

/**
 * @typedef {{colour?: string} & (
 *   {type: "line", start: Spot, end: Spot} |
 *   {type: "circle", at: Spot, radius: number} |
 *   {type: "text", at: Spot, text: string})} Shape
 */

const DEFAULT_COLOUR = "magenta";
/** In CSS pixels. */
const LINE_WIDTH = 2;

/** @type {(stage: Stage, presenter: Presenter, shapes: Shape[]) => void} */
export function paintShapes(stage, presenter, shapes) {
  const { context } = stage;
  const placed = (/** @type {Spot} */ [x, y]) => presenter.place?.([x, y]) ?? { x, y };
  const unit = distance(placed([0, 0]), placed([1, 0]));
  context.save();
  context.lineWidth = LINE_WIDTH / stage.scale;
  for (const shape of shapes) {
    const colour =
      shape.colour && CSS.supports("color", shape.colour) ? shape.colour : DEFAULT_COLOUR;
    if (shape.type === "text") {
      stage.label(shape.text, placed(shape.at), colour);
      continue;
    }
    context.beginPath();
    if (shape.type === "line") {
      for (const { x, y } of [shape.start, shape.end].map(placed)) context.lineTo(x, y);
    } else {
      const { x, y } = placed(shape.at);
      context.arc(x, y, shape.radius * unit, 0, 2 * Math.PI);
    }
    context.strokeStyle = colour;
    context.stroke();
  }
  context.restore();
}

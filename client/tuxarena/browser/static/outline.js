/** Filling a shape so that it stands out on any ground. */

/**
 * Half of the outline's width shows, since the fill covers the inner half.
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {string} colour
 * @param {{colour: string, width: number}} outline
 */
export function fillOutlined(context, path, colour, outline) {
  context.lineWidth = outline.width;
  context.strokeStyle = outline.colour;
  context.stroke(path);
  context.fillStyle = colour;
  context.fill(path);
}

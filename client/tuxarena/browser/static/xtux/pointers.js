// What is drawn around one's own player: a ring, the guide arrow and the line of aim.

import { TAU } from "../maths.js";
import { theme } from "../theme.js";
import { ahead, bearing, centreOf, HEADINGS, middleOf, muzzle } from "./geometry.js";
import { circle, stroke } from "./shapes.js";

/** @import { Cell, Entity } from "./types.js" */

const GUIDE_ORBIT_PX = 78;
const ARROW = new Path2D("M0 -20L13 6L0 0L-13 6Z");
const CROSSHAIR_PX = 130;
const AIM_DOT_GAP_PX = 22;

/**
 * On the floor, to tell the player from others of the same character.
 * @type {(context: CanvasRenderingContext2D, me: Entity) => void}
 */
export function drawRing(context, me) {
  context.beginPath();
  context.ellipse(centreOf(me).x, me.y + me.kind.height - 6, 30.5, 14.5, 0, 0, TAU);
  stroke(context, "#96600a", 5);
  stroke(context, theme.gold, 3);
}

/**
 * Circles the player, on the side of the tile that the map points to.
 * @type {(context: CanvasRenderingContext2D, me: Entity, goal: Cell) => void}
 */
export function drawGuide(context, me, goal) {
  const heading = bearing(middleOf(goal), centreOf(me));
  const { x, y } = ahead(centreOf(me), heading, GUIDE_ORBIT_PX);
  context.save();
  context.translate(x, y);
  context.rotate((heading * TAU) / HEADINGS);
  context.fillStyle = "#ffe128";
  context.strokeStyle = theme.night;
  context.lineWidth = 2;
  context.fill(ARROW);
  context.stroke(ARROW);
  context.restore();
}

/**
 * On the line that a shot would take.
 * @type {(context: CanvasRenderingContext2D, me: Entity) => void}
 */
export function drawCrosshair(context, me) {
  const start = muzzle(me, me.heading);
  for (let px = AIM_DOT_GAP_PX; px < CROSSHAIR_PX - 12; px += AIM_DOT_GAP_PX) {
    circle(context, ahead(start, me.heading, px), 2, `${theme.night}70`);
  }
  const at = ahead(start, me.heading, CROSSHAIR_PX);
  circle(context, at, 7, theme.night, 4);
  circle(context, at, 7, theme.ink, 2);
  circle(context, at, 2, "#ff4646");
}

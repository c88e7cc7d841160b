// What is drawn around a player: a ring, a shield, the guide arrow and the line of aim.

import { TAU } from "../maths.js";
import { theme } from "../theme.js";
import { ahead, bearing, centreOf, HEADINGS, middleOf, muzzle } from "./geometry.js";
import { circle, stroke } from "./shapes.js";

/** @import { Cell, Entity } from "./types.js" */

const GUIDE_ORBIT_PX = 78;
const ARROW = new Path2D("M0 -20L13 6L0 0L-13 6Z");
const SHIELD_COLOUR = "#ce82ff";
const CROSSHAIR_PX = 130;
const AIM_DOT_GAP_PX = 22;

/**
 * On the floor, to tell apart players of the same character. One's own has a gold rim.
 * @type {(context: CanvasRenderingContext2D, player: Entity, isOwn: boolean, colour?: string) => void}
 */
export function drawRing(context, player, isOwn, colour = theme.gold) {
  /** @param {number} inset */
  const trace = (inset) => {
    const feet = player.y + player.kind.height - 6;
    context.beginPath();
    context.ellipse(centreOf(player).x, feet, 31 - inset, 15 - inset, 0, 0, TAU);
  };
  trace(0);
  context.fillStyle = `${colour}82`;
  context.fill();
  stroke(context, theme.night, 6);
  stroke(context, isOwn ? theme.gold : colour, 3);
  trace(3);
  stroke(context, colour, 3);
}

/**
 * Around a player who has just spawned, and cannot be hurt.
 * @type {(context: CanvasRenderingContext2D, player: Entity, now: number) => void}
 */
export function drawShield(context, player, now) {
  const radius = 0.72 * Math.max(player.kind.width, player.kind.height);
  circle(context, centreOf(player), radius, `${SHIELD_COLOUR}50`);
  context.save();
  context.setLineDash([(TAU * radius) / 14, (TAU * radius) / 35]);
  context.lineDashOffset = (now % 2) * -0.2 * TAU * radius;
  stroke(context, theme.night, 5);
  stroke(context, SHIELD_COLOUR, 3.5);
  context.restore();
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

// Headings and aiming. A heading runs clockwise from 0 up to 256, and 0 is up.

import { distance, modulo, TAU } from "../maths.js";
import { groundTop, TILE_PX } from "./movement.js";

/** @import { Point } from "../maths.js" */
/** @import { Cell, Entity } from "./types.js" */

export const HEADINGS = 256;
const OCTANT = HEADINGS / 8;

/** @type {(heading: number) => Point} */
export const direction = (heading) => ({
  x: Math.sin((heading * TAU) / HEADINGS),
  y: -Math.cos((heading * TAU) / HEADINGS),
});

/** @type {(to: Point, from?: Point) => number} */
export const bearing = (to, from = { x: 0, y: 0 }) =>
  modulo((Math.atan2(to.x - from.x, from.y - to.y) * HEADINGS) / TAU, HEADINGS);

/**
 * The shorter turn from one heading to another. Clockwise is positive.
 * @type {(heading: number, wanted: number) => number}
 */
export const turnBetween = (heading, wanted) =>
  modulo(wanted - heading + HEADINGS / 2, HEADINGS) - HEADINGS / 2;

/** @type {(from: Point, heading: number, px: number) => Point} */
export function ahead(from, heading, px) {
  const { x, y } = direction(heading);
  return { x: from.x + x * px, y: from.y + y * px };
}

/** @type {(entity: Entity) => Point} */
export const centreOf = ({ x, y, kind }) => ({ x: x + kind.width / 2, y: y + kind.height / 2 });

/** @type {(cell: Cell) => Point} */
export const middleOf = ([x, y]) => ({ x: (x + 0.5) * TILE_PX, y: (y + 0.5) * TILE_PX });

/**
 * Where an entity's shots start.
 * @type {(shooter: Entity, heading: number) => Point}
 */
export function muzzle({ x, y, kind }, heading) {
  const way = direction(Math.round(heading / OCTANT) * OCTANT);
  return {
    x: x + (kind.width / 2) * (1 + way.x),
    y: y + groundTop(kind) + (kind.height / 2) * way.y,
  };
}

/**
 * The heading whose ray from the muzzle passes through a point.
 * @type {(shooter: Entity, point: Point) => number}
 */
export function headingOnto(shooter, point) {
  const { x, y, kind } = shooter;
  const pivot = { x: x + kind.width / 2, y: y + groundTop(kind) };
  const roughly = bearing(point, pivot);
  if (distance(pivot, point) < Math.max(kind.width, kind.height)) return roughly;
  return bearing(point, muzzle(shooter, roughly));
}

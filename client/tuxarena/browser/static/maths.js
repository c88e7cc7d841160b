// Points, boxes and a little arithmetic. Y grows downwards.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

export const TAU = 2 * Math.PI;

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @type {(from: number, to: number, share: number) => number} */
export const lerp = (from, to, share) => from + (to - from) * share;

/**
 * As Python's `%`, which is never negative.
 * @type {(value: number, by: number) => number}
 */
export const modulo = (value, by) => ((value % by) + by) % by;

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(from: Point, to: Point, share: number) => Point} */
export const partWay = (from, to, share) => ({
  x: lerp(from.x, to.x, share),
  y: lerp(from.y, to.y, share),
});

/**
 * The item some steps on from another, in a ring.
 * @type {<T>(item: T, items: T[], steps: number) => T}
 */
export const cycled = (item, items, steps) =>
  items[modulo(items.indexOf(item) + steps, items.length)];

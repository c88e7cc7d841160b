// The messages of docs/protocol-mice.md, and the data that browser/mice.py puts in a digest.

export const MOUSE = -1;
export const STEPS_PER_SECOND = 30;

/** The bits of an entity's `look`. */
export const Look = {
  FACING_LEFT: 1,
  RUNNING: 2,
  AIRBORNE: 4,
  CHEESE: 8,
  SHAMAN: 16,
  SUMMONING: 32,
  GHOST: 64,
};

/** @typedef {{x: number, y: number, angle: number}} Pose The angle is in clockwise degrees. */
/** @typedef {Pose & {id: number, kind: number, look: number, tiedTo: number}} Entity */
/** @typedef {Map<number, Entity>} Entities */
/** @typedef {{run: number, jump: boolean}} Keys */

/**
 * @typedef {object} Me
 * @property {number} id
 * @property {"playing" | "home" | "dead"} status
 * @property {number} x
 * @property {number} y
 * @property {number} vx
 * @property {number} vy
 * @property {boolean} can_jump
 * @property {number} cheeses
 * @property {boolean} shaman
 * @property {number | null} summoning
 * @property {number} summons_left
 */

/**
 * @typedef {object} State
 * @property {number} tick
 * @property {number} ack
 * @property {boolean} [paused]
 * @property {number} steps
 * @property {number} countdown
 * @property {number} clock
 * @property {number} mice_left
 * @property {number | null} shaman
 * @property {number | null} night
 * @property {Me | null} me
 * @property {number[][]} entities
 */

/**
 * @typedef {Pose & {width: number, height: number, friction: number, restitution: number}} Slab
 * @typedef {Slab & {round: boolean}} Part
 * @typedef {Slab & {id: number, type: number, stops_mice: boolean, live: boolean}} Ground
 */

/**
 * @typedef {object} Level
 * @property {number} width
 * @property {number} height
 * @property {number} wind
 * @property {number} gravity
 * @property {Ground[]} grounds
 * @property {number[][]} cheeses
 * @property {number[][]} holes
 * @property {number[]} tools
 */

/**
 * A picture that fills its box, or an SVG path within it. A path with no width is filled.
 * @typedef {{box: number[], picture: string, flip: boolean}} Sprite
 * @typedef {{box: number[], path: string, colour: string, width: number, texture?: string}} Shape
 * @typedef {Sprite | Shape} Figure
 */

/**
 * What lies behind the mice, or in front of them, as the round begins.
 * @typedef {object} Layer
 * @property {Figure[]} still
 * @property {{grounds: number[], points: number[][], colour: string, width: number}[]} lines The
 *   first and last points move with the two grounds.
 * @property {[number, Figure[]][]} grounds Those that can move or vanish, by id.
 * @property {Figure[]} goals
 */

/**
 * An object or an anchor, about its centre.
 * @typedef {object} Kind
 * @property {string} label
 * @property {Figure[]} figures
 * @property {Part[]} parts
 * @property {number} end How far from the centre an anchor at an end goes.
 * @property {boolean} reachesAnywhere
 */

/**
 * @typedef {object} Data
 * @property {string} sky
 * @property {Layer} behind
 * @property {Layer} inFront
 * @property {Record<number, Kind>} kinds By code.
 * @property {[number | null, string][]} anchors The shaman's choices, with their names.
 * @property {[number, string][]} ends
 * @property {number} range How far from the shaman a summon is sure to be allowed.
 */

/** @type {(state: State) => Entities} */
export const entitiesOf = (state) =>
  new Map(
    state.entities.map(([id, kind, x, y, tenths, look, tiedTo]) => [
      id,
      { id, kind, x, y, angle: tenths / 10, look, tiedTo },
    ]),
  );

/** @type {(degrees: number) => number} */
export const radians = (degrees) => degrees * (Math.PI / 180);

/**
 * Where a point of a body lies.
 * @type {(offset: import("../maths.js").Point, body: Pose) => import("../maths.js").Point}
 */
export function placed({ x, y }, body) {
  const [cos, sin] = [Math.cos(radians(body.angle)), Math.sin(radians(body.angle))];
  return { x: body.x + x * cos - y * sin, y: body.y + x * sin + y * cos };
}

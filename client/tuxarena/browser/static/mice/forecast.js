// Where a mouse will go if it holds certain keys, while all else stands still. This is a port of
// bots/mice/forecast.py and rules/mice/stride.py. Cheese, holes and deaths are left to the server.

import { clamp } from "../maths.js";
import { Look, placed, radians, STEPS_PER_SECOND } from "./types.js";

/** @import { Point } from "../maths.js" */
/** @import { Data, Entities, Ground, Keys, Level, Part, Pose } from "./types.js" */

const [WATER, CIRCLE, COBWEB] = [9, 13, 15];
const MOUSE_RADIUS_PX = 15;
const MOUSE_FRICTION = 0.2;
const MOUSE_RESTITUTION = 0.2;
const TOP_SPEED = 3.45;
const JUMP_SPEED = 5;
const BRAKING_STEPS = 5;
const BRAKING = 0.8;
const JUMP_DELAY_STEPS = 2;
const CARRIER_JUMP_DELAY_STEPS = 3;
const GRIP_THAT_BREAKS_A_FALL = 0.17;
const SPLASH = 0.2;
const LIFT_GROWTH = 0.1;
const FLOATING_LIFT = 0.5;
const CARRIER_LIFT = 0.25;
const TOUCHING_PX = 0.6;
const SLOWEST_BOUNCE = 1;
const MEAN_OF_SUBSTEPS = 0.625;
/** A mouse meets nothing farther off in the half second that is foreseen. */
const NEAR_PX = 400;

/**
 * @typedef {object} Mouse
 * @property {number} x
 * @property {number} y
 * @property {number} vx
 * @property {number} vy
 * @property {boolean} carrying
 * @property {number | null} stepsToJump Null until something breaks its fall.
 * @property {boolean} jumping
 * @property {number} brakingSteps
 * @property {number} stepsInWater
 * @property {boolean} touching
 */

export class Forecast {
  /** @type {Solid[]} */
  #solids = [];
  /** @type {Ground[]} */
  #pools = [];
  /** @type {Solid[]} */
  #webs = [];
  #wind;
  #pull;

  /**
   * @param {Level} level
   * @param {Data["kinds"]} kinds
   * @param {Entities} entities
   * @param {Point} near Where the mouse sets out.
   */
  constructor(level, kinds, entities, near) {
    this.#wind = level.wind / STEPS_PER_SECOND;
    this.#pull = level.gravity / STEPS_PER_SECOND;
    for (const ground of level.grounds) {
      const pose = ground.live ? entities.get(ground.id) : ground;
      const reach = NEAR_PX + (ground.width + ground.height) / 2;
      if (!pose || Math.abs(pose.x - near.x) > reach || Math.abs(pose.y - near.y) > reach) continue;
      const part = { ...ground, x: 0, y: 0, angle: 0, round: ground.type === CIRCLE };
      if (ground.type === WATER) this.#pools.push({ ...ground, x: pose.x, y: pose.y });
      if (ground.type === COBWEB) this.#webs.push(new Solid(part, pose));
      else if (ground.stops_mice) this.#solids.push(new Solid(part, pose));
    }
    for (const entity of entities.values()) {
      if (entity.look & (Look.GHOST | Look.SUMMONING)) continue;
      for (const part of kinds[entity.kind]?.parts ?? [])
        this.#solids.push(new Solid(part, entity));
    }
  }

  /** @param {Point} at */
  isInCobweb({ x, y }) {
    return this.#webs.some((web) => web.gapTo(x, y).gap < -MOUSE_RADIUS_PX);
  }

  /**
   * The mouse one step later.
   * @type {(before: Mouse, keys: Keys) => Mouse}
   */
  step(before, keys) {
    const mouse = { ...before };
    run(mouse, keys.run);
    if (keys.jump && !mouse.stepsInWater && mouse.stepsToJump === 0) {
      Object.assign(mouse, { vy: -JUMP_SPEED, stepsToJump: null, jumping: true });
    }
    const vyBefore = mouse.vy;
    this.#swim(mouse);
    this.#move(mouse);
    settle(mouse, mouse.vy - vyBefore, this.#pull);
    return mouse;
  }

  /** @param {Mouse} mouse */
  #swim(mouse) {
    const isWet = this.#pools.some(
      ({ x, y, width, height }) =>
        Math.abs(mouse.x - x) <= width / 2 && Math.abs(mouse.y - y) <= height / 2,
    );
    mouse.stepsInWater = isWet ? mouse.stepsInWater + 1 : 0;
    if (mouse.stepsInWater === 1) mouse.vy *= SPLASH;
    const mostLift = mouse.carrying ? CARRIER_LIFT : FLOATING_LIFT;
    mouse.vy -= Math.min(LIFT_GROWTH * mouse.stepsInWater, mostLift);
  }

  /** @param {Mouse} mouse */
  #move(mouse) {
    let { x, y } = mouse;
    let [vx, vy] = [mouse.vx + this.#wind, mouse.vy + this.#pull];
    let bounce = { x: 0, y: 0 };
    mouse.touching = false;
    for (const solid of this.#solids) {
      const { gap, nx, ny } = solid.gapTo(x, y);
      if (gap > TOUCHING_PX) continue;
      mouse.touching = true;
      x -= gap * nx;
      y -= gap * ny;
      const impact = -(mouse.vx * nx + mouse.vy * ny);
      const push = Math.max(0, -(vx * nx + vy * ny));
      const grip = solid.friction * push;
      const drag = clamp(vy * nx - vx * ny, -grip, grip);
      [vx, vy] = [vx + push * nx + drag * ny, vy + push * ny - drag * nx];
      if (impact > SLOWEST_BOUNCE && push) {
        bounce = { x: solid.restitution * impact * nx, y: solid.restitution * impact * ny };
      }
    }
    const lag = mouse.touching ? 0 : 1 - MEAN_OF_SUBSTEPS;
    mouse.x = x + vx - lag * this.#wind;
    mouse.y = y + vy - lag * this.#pull;
    mouse.vx = vx + bounce.x;
    mouse.vy = vy + bounce.y;
  }
}

/** @type {(mouse: Mouse, direction: number) => void} */
function run(mouse, direction) {
  if (direction) {
    mouse.brakingSteps = BRAKING_STEPS;
    const forward = mouse.vx * direction;
    const gain = (mouse.jumping ? 0.5 : 1) * (mouse.carrying ? 0.5 : 1);
    if (forward < TOP_SPEED) mouse.vx = Math.min(forward + gain, TOP_SPEED) * direction;
  } else if (mouse.brakingSteps) {
    mouse.brakingSteps--;
    mouse.vx *= BRAKING;
  }
}

/**
 * Ends a step that added `gain` to the downward speed, where gravity alone adds `pull`.
 * @type {(mouse: Mouse, gain: number, pull: number) => void}
 */
function settle(mouse, gain, pull) {
  if (mouse.stepsToJump) mouse.stepsToJump--;
  else if (mouse.stepsToJump === null && mouse.touching) {
    const held = mouse.vy >= 0 ? GRIP_THAT_BREAKS_A_FALL : 0.9;
    if (gain > Math.abs(pull) * (1 - held)) return;
    mouse.jumping = false;
    mouse.stepsToJump = mouse.carrying ? CARRIER_JUMP_DELAY_STEPS : JUMP_DELAY_STEPS;
  }
}

/** A box, and the distance from it at which a mouse's centre is stopped. A disc is a point. */
class Solid {
  /**
   * @param {Part} part
   * @param {Pose} body
   */
  constructor(part, body) {
    const radius = part.round ? part.width / 2 : 0;
    this.centre = placed(part, body);
    this.cos = Math.cos(radians(body.angle + part.angle));
    this.sin = Math.sin(radians(body.angle + part.angle));
    this.halfWidth = part.width / 2 - radius;
    this.halfHeight = part.height / 2 - radius;
    this.margin = MOUSE_RADIUS_PX + radius;
    this.friction = Math.sqrt(Math.max(part.friction, 0) * MOUSE_FRICTION);
    this.restitution = Math.max(part.restitution, MOUSE_RESTITUTION);
  }

  /**
   * The room left for a mouse at a point, and the direction away from the surface.
   * @type {(x: number, y: number) => {gap: number, nx: number, ny: number}}
   */
  gapTo(x, y) {
    const { centre, cos, sin } = this;
    const along = (x - centre.x) * cos + (y - centre.y) * sin;
    const across = (y - centre.y) * cos - (x - centre.x) * sin;
    const beside = Math.abs(along) - this.halfWidth;
    const above = Math.abs(across) - this.halfHeight;
    const atCorner = beside > 0 && above > 0;
    const distance = atCorner
      ? Math.sqrt(beside * beside + above * above)
      : Math.max(beside, above);
    const u = (atCorner ? beside / distance : Number(beside > above)) * (along > 0 ? 1 : -1);
    const v = (atCorner ? above / distance : Number(beside <= above)) * (across > 0 ? 1 : -1);
    return { gap: distance - this.margin, nx: u * cos - v * sin, ny: u * sin + v * cos };
  }
}

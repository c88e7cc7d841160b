// How a player moves in one tick: a port of rules/xtux/movement.py, to which a test holds it
// bit for bit.

/** @import { Cell, KindInfo } from "./types.js" */

/** @typedef {{x: number, y: number, vx: number, vy: number, speed: number}} Body */
/** @typedef {Pick<KindInfo, "width" | "height" | "accel" | "cliplevel">} Build */

export const TILE_PX = 64;
const ALLCLIP = 3;
const FRAMES_PER_SECOND = 30;
const FRICTION = 500;
const RESTING_SPEED = 5;
const FULL_THROTTLE = 0.98;
const LONGEST_STRIDE_PX = 24;
const NEGLIGIBLE_SPEED = 0.01;

/** @type {(px: number) => number} */
export const tileAt = (px) => Math.floor(px / TILE_PX);

/**
 * How far below the top of a body its ground box starts. Only that box meets tiles.
 * @type {(build: {height: number}) => number}
 */
export const groundTop = ({ height }) => height - 2 * Math.floor(height / 5);

/** The clip grid, with the doors that are shut laid over it. */
export class Terrain {
  /** @type {Set<number>} */
  #shut = new Set();
  #clips;
  #columns;

  /** @param {string[]} clips */
  constructor(clips) {
    this.#clips = clips;
    this.#columns = clips[0].length;
  }

  /** @type {(cells: Cell[], shut: boolean) => void} */
  setDoor(cells, shut) {
    for (const [x, y] of cells) this.#shut[shut ? "add" : "delete"](y * this.#columns + x);
  }

  /**
   * Whether any of a block of cells, its last column and row included, stops a player.
   * @type {(level: number, left: number, top: number, right: number, bottom: number) => boolean}
   */
  stops(level, left, top, right, bottom) {
    if (left < 0 || top < 0 || right >= this.#columns || bottom >= this.#clips.length) return true;
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const clip = this.#shut.has(y * this.#columns + x) ? ALLCLIP : Number(this.#clips[y][x]);
        if (clip >= level) return true;
      }
    }
    return false;
  }
}

/**
 * Advances a body by one tick while it pushes towards (dx, dy), each from -1 to 1.
 * @type {(body: Body, build: Build, push: number[], terrain: Terrain, seconds: number) => void}
 */
export function move(body, build, [dx, dy], terrain, seconds) {
  const speed = accelerate(body, build, dx, dy, seconds);
  const strides = Math.ceil((speed * seconds) / LONGEST_STRIDE_PX);
  for (let stride = 0; stride < strides && (body.vx || body.vy); stride++) {
    if (body.vx) strideAcross(body, build, terrain, seconds / strides);
    if (body.vy) strideAlong(body, build, terrain, seconds / strides);
  }
}

/** @type {(body: Body, build: Build, dx: number, dy: number, seconds: number) => number} */
function accelerate(body, build, dx, dy, seconds) {
  let { vx, vy, speed: cap } = body;
  const pushing = Boolean(dx || dy);
  if (pushing) {
    let gain = build.accel * FRAMES_PER_SECOND * seconds;
    const throttle = Math.sqrt(dx * dx + dy * dy);
    if (throttle >= FULL_THROTTLE) gain /= throttle;
    else cap *= throttle;
    vx += dx * gain;
    vy += dy * gain;
  }
  const before = Math.sqrt(vx * vx + vy * vy);
  const speed = Math.min(afterFriction(before, seconds, pushing), cap);
  if (speed <= 0) {
    body.vx = body.vy = 0;
    return 0;
  }
  vx = (vx / before) * speed;
  vy = (vy / before) * speed;
  body.vx = Math.abs(vx) > NEGLIGIBLE_SPEED ? vx : 0;
  body.vy = Math.abs(vy) > NEGLIGIBLE_SPEED ? vy : 0;
  return speed;
}

/** @type {(speed: number, seconds: number, pushing: boolean) => number} */
function afterFriction(speed, seconds, pushing) {
  const loss = FRICTION * seconds;
  if (speed <= RESTING_SPEED && !pushing) return 0;
  if (speed >= loss) return speed - loss;
  return speed < FRICTION / FRAMES_PER_SECOND ? speed * 0.8 : 0;
}

/** @type {(body: Body, build: Build, terrain: Terrain, seconds: number) => void} */
function strideAcross(body, build, terrain, seconds) {
  const x = body.x + body.vx * seconds;
  const rightwards = body.vx > 0;
  const edge = rightwards ? build.width : 0;
  const column = tileAt(x + edge);
  const top = tileAt(body.y + groundTop(build));
  const bottom = tileAt(body.y + build.height);
  const enters = column !== tileAt(body.x + edge);
  if (enters && terrain.stops(build.cliplevel, column, top, column, bottom)) {
    body.x = rightwards ? column * TILE_PX - edge - 1 : (column + 1) * TILE_PX;
    body.vx = 0;
  } else {
    body.x = x;
  }
}

/** @type {(body: Body, build: Build, terrain: Terrain, seconds: number) => void} */
function strideAlong(body, build, terrain, seconds) {
  const y = body.y + body.vy * seconds;
  const downwards = body.vy > 0;
  const edge = downwards ? build.height : groundTop(build);
  const row = tileAt(y + edge);
  const top = Math.min(body.y, 0);
  const enters = row !== tileAt(body.y + edge);
  const [left, right] = [tileAt(body.x), tileAt(body.x + build.width)];
  if (enters && terrain.stops(build.cliplevel, left, row, right, row)) {
    body.y = downwards ? row * TILE_PX - edge - 1 : Math.max((row + 1) * TILE_PX - edge, top);
    body.vy = 0;
  } else if (y < 0 && !downwards) {
    body.y = top;
    body.vy = 0;
  } else {
    body.y = y;
  }
}

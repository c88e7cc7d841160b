// The shaman's choice of what is to be summoned, how and where.

import { usesTouch } from "../input/pointer.js";
import { distance, modulo, partWay, TAU } from "../maths.js";
import { theme } from "../theme.js";
import { placed } from "./types.js";
import { FAINT } from "./world.js";

/** @import { Context, Message } from "../game.js" */
/** @import { Point } from "../maths.js" */
/** @import { Painter } from "./figures.js" */
/** @import { Data, Me } from "./types.js" */

const TURN_DEGREES = 15;
const AIM_STEP_PX = 10;
const STICK_PX_PER_SECOND = 200;
const RANGE_RING = "#ffffff70";
const PROGRESS_RADIUS_PX = 28;
/** @type {Record<string, Point>} */
const WAYS = {
  up: { x: 0, y: -1 },
  left: { x: -1, y: 0 },
  down: { x: 0, y: 1 },
  right: { x: 1, y: 0 },
};

/** Each choice is a place in its list. */
export class ShamanTools {
  tool = 0;
  anchor = 0;
  end = 0;
  angle = 0;
  ghost = false;
  /** From the shaman. */
  #offset = { x: 60, y: 0 };
  /** @type {Point | null} A place of the pointer's that no longer counts, until it moves. */
  #abandonedPointer;
  #context;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    this.#abandonedPointer = context.controls.pointer.at;
    /** @type {Data} */
    this.data = context.digest.data;
    /** @type {number[]} */
    this.codes = context.level.tools;
  }

  get kind() {
    return this.data.kinds[this.codes[this.tool]];
  }

  /** @param {string} action */
  press(action) {
    const [verb, way] = action.split("-");
    const step = way === "left" || way === "previous" ? -1 : 1;
    if (verb === "tool") this.tool = modulo(this.tool + step, this.codes.length);
    if (verb === "turn") this.angle = modulo(this.angle + step * TURN_DEGREES, 360);
    if (verb === "aim") this.#nudge(WAYS[way], AIM_STEP_PX);
    if (verb === "ghost") this.ghost = !this.ghost;
    if (verb === "anchor") this.anchor = (this.anchor + 1) % this.data.anchors.length;
    if (verb === "end") this.end = (this.end + 1) % this.data.ends.length;
  }

  tick() {
    const stick = this.#context.controls.stick("right");
    const px = STICK_PX_PER_SECOND / this.#context.welcome.tick_rate;
    if (stick.x || stick.y) this.#nudge(stick, px);
  }

  /** @param {Point} shaman Follows the mouse, or a finger as it moves. */
  aim(shaman) {
    const { controls, stage } = this.#context;
    const { at } = controls.pointer;
    if (at && at !== this.#abandonedPointer) {
      const { x, y } = stage.toWorld(at);
      this.#offset = { x: x - shaman.x, y: y - shaman.y };
      if (usesTouch()) this.#abandonedPointer = at;
    }
    this.#offset = this.#withinReach(this.#offset, { x: 0, y: 0 });
  }

  /**
   * The summon that is previewed. The server has the shaman between where it is drawn and `me`.
   * @type {(shaman: Point, me: Me) => Message}
   */
  summon(shaman, me) {
    this.aim(shaman);
    return {
      type: "summon",
      code: this.codes[this.tool],
      ...this.#withinReach(this.#pose(shaman), me),
      angle: this.angle,
      ghost: this.ghost,
      anchor: this.data.anchors[this.anchor][0],
      anchor_end: this.data.ends[this.end][0],
    };
  }

  /** @type {(painter: Painter, shaman: Point) => void} */
  drawPreview(painter, shaman) {
    const { kind, data } = this;
    const pose = this.#pose(shaman);
    if (!kind.reachesAnywhere) painter.stroke(ring(shaman, data.range, 1), RANGE_RING, 1.5);
    painter.drawAt(kind.figures, pose, this.ghost ? FAINT : 0.7);
    const [anchor] = data.anchors[this.anchor];
    if (anchor && kind.parts.length) {
      const at = placed({ x: data.ends[this.end][0] * kind.end, y: 0 }, pose);
      painter.drawAt(data.kinds[anchor].figures, { ...at, angle: 0 });
    }
  }

  /** @param {Point} shaman */
  #pose({ x, y }) {
    return { x: x + this.#offset.x, y: y + this.#offset.y, angle: this.angle };
  }

  /** @type {(way: Point, px: number) => void} */
  #nudge({ x, y }, px) {
    this.#offset = { x: this.#offset.x + x * px, y: this.#offset.y + y * px };
    this.#abandonedPointer = this.#context.controls.pointer.at;
  }

  /** @type {(point: Point, shaman: Point) => Point} */
  #withinReach(point, shaman) {
    const share = this.kind.reachesAnywhere ? 1 : this.data.range / distance(point, shaman);
    return partWay(shaman, point, Math.min(share, 1));
  }
}

/** @type {(painter: Painter, shaman: Point, progress: number) => void} */
export function drawProgress(painter, shaman, progress) {
  painter.stroke(ring(shaman, PROGRESS_RADIUS_PX, 1), `${theme.night}80`, 5);
  painter.stroke(ring(shaman, PROGRESS_RADIUS_PX, progress), theme.ice, 3);
}

/** @type {(centre: Point, radius: number, share: number) => Path2D} */
function ring({ x, y }, radius, share) {
  const path = new Path2D();
  path.arc(x, y, radius, -TAU / 4, TAU * (share - 1 / 4));
  return path;
}

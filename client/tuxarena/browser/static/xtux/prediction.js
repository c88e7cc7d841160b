// Where one's own player is, ahead of what the server has confirmed.

import { clamp, distance, lerp } from "../maths.js";
import { move } from "./movement.js";

/** @import { Body } from "./movement.js" */
/** @import { Me, State } from "./types.js" */

const EASING_SECONDS = 0.1;
/** A larger error is a teleport or a respawn, and is shown as the jump that it is. */
const FARTHEST_EASED_PX = 96;
const NEGLIGIBLE_PX = 0.01;
/** With no word from the server for this long, the player stands still. */
const LONGEST_LEAD_SECONDS = 1;
/** The last level's inputs may still be on their way, and their acks must not pass for ours. */
const LEVEL_SEQ_GAP = 1000;

/** Applies the server's own movement to the inputs that it has not acknowledged yet. */
export class Prediction {
  /** @type {{seq: number, push: number[]}[]} */
  #pending = [];
  #steppedAt = -Infinity;
  #error = { x: 0, y: 0 };
  #correctedAt = 0;
  #paused = false;
  #board;
  #tickRate;
  #seq;
  #me;
  #body;

  /**
   * @param {import("./board.js").Board} board
   * @param {number} tickRate
   * @param {Me} me
   * @param {number} ack
   */
  constructor(board, tickRate, me, ack) {
    this.#board = board;
    this.#tickRate = tickRate;
    this.#seq = ack + LEVEL_SEQ_GAP;
    this.#me = me;
    this.#body = this.#replayed();
  }

  /**
   * Takes one tick's step, and gives the `seq` of the input that asks the server for the same.
   * @type {(push: number[], now: number) => number}
   */
  step(push, now) {
    this.#seq++;
    this.#steppedAt = now;
    if (this.#mayLead()) {
      this.#pending.push({ seq: this.#seq, push });
      this.#move(this.#body, push);
    }
    return this.#seq;
  }

  /**
   * Starts again from where the server says that the player is.
   * @type {(me: Me, state: State, now: number) => void}
   */
  correct(me, { ack, paused = false }, now) {
    this.#me = me;
    this.#paused = paused;
    this.#pending = paused ? [] : this.#pending.filter(({ seq }) => seq > ack);
    const [wrong, right] = [this.#body, this.#replayed()];
    this.#body = right;
    const miss = distance(wrong, right);
    if (miss <= NEGLIGIBLE_PX) return;
    const { x, y } = this.#errorLeft(now);
    const eased = { x: x + wrong.x - right.x, y: y + wrong.y - right.y };
    this.#error = miss <= FARTHEST_EASED_PX ? eased : { x: 0, y: 0 };
    this.#correctedAt = now;
  }

  /**
   * Where to draw the player: already part of the way into the coming tick.
   * @type {(push: number[], now: number) => {x: number, y: number, moving: boolean}}
   */
  shown(push, now) {
    const [body, next] = [this.#body, { ...this.#body }];
    if (this.#mayLead()) this.#move(next, push);
    const share = clamp((now - this.#steppedAt) * this.#tickRate, 0, 1);
    const error = this.#errorLeft(now);
    return {
      x: lerp(body.x, next.x, share) + error.x,
      y: lerp(body.y, next.y, share) + error.y,
      moving: Boolean(next.vx || next.vy),
    };
  }

  #mayLead() {
    return !this.#paused && this.#pending.length < LONGEST_LEAD_SECONDS * this.#tickRate;
  }

  /** @returns {Body} */
  #replayed() {
    const { x, y, vx, vy, speed } = this.#me;
    const body = { x, y, vx, vy, speed };
    for (const { push } of this.#pending) this.#move(body, push);
    return body;
  }

  /** @type {(body: Body, push: number[]) => void} */
  #move(body, push) {
    const { kinds, terrain } = this.#board;
    move(body, kinds[this.#me.kind], this.#me.stuck ? [0, 0] : push, terrain, 1 / this.#tickRate);
  }

  /** @param {number} now */
  #errorLeft(now) {
    const left = Math.max(1 - (now - this.#correctedAt) / EASING_SECONDS, 0);
    return { x: this.#error.x * left, y: this.#error.y * left };
  }
}

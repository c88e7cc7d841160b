// The player's own mouse, shown where it will be once the server has had the keys.

import { clamp, distance, partWay } from "../maths.js";
import { Forecast } from "./forecast.js";
import { Look, STEPS_PER_SECOND } from "./types.js";

/** @import { Point } from "../maths.js" */
/** @import { Mouse } from "./forecast.js" */
/** @import { Data, Entities, Entity, Keys, Level, Me, State } from "./types.js" */

const MOST_STEPS_AHEAD = 15;
const MOST_UNAPPLIED = 240;
/** How many times a second most of a wrong guess is made good. */
const CORRECTION_RATE = 14;
/** A larger error is a portal or a new spawn, and is not smoothed. */
const LEAP_PX = 60;
const IDLE = { run: 0, jump: false };
const RESTING = { stepsToJump: null, jumping: false, brakingSteps: 0, stepsInWater: 0 };

/** It counts on from level to level, as `ack` does. */
let seq = 0;

export class Prediction {
  /** @type {(Keys & {seq: number})[]} One for each tick that the server has yet to play. */
  #unapplied = [];
  /** @type {Keys} */
  #applied = IDLE;
  #sentAt = 0;
  /** @type {{state: State, entity: Entity, mouse: Mouse, forecast: Forecast} | null} */
  #known = null;
  /** The tick in which the round last took a step. */
  #steppedAt = 0;
  #error = { x: 0, y: 0, at: 0 };
  /** @type {boolean | null} */
  #facingLeft = null;
  #level;
  #kinds;
  #tickRate;

  /**
   * @param {Level} level
   * @param {Data["kinds"]} kinds
   * @param {number} tickRate
   */
  constructor(level, kinds, tickRate) {
    this.#level = level;
    this.#kinds = kinds;
    this.#tickRate = tickRate;
  }

  /**
   * Numbers the keys of one tick, and gives the message for them.
   * @type {(keys: Keys, now: number) => import("../game.js").Message}
   */
  input(keys, now) {
    const input = { ...keys, seq: ++seq };
    if (this.#unapplied.push(input) > MOST_UNAPPLIED) this.#unapplied.shift();
    this.#sentAt = now;
    return { type: "input", ...input };
  }

  /** @type {(state: State, entities: Entities, keys: Keys, now: number) => void} */
  observe(state, entities, keys, now) {
    const before = this.entity(keys, now);
    this.#applied = this.#unapplied.find((each) => each.seq === state.ack) ?? this.#applied;
    this.#unapplied = this.#unapplied.filter((each) => each.seq > state.ack);
    if (state.countdown || state.steps !== this.#known?.state.steps) this.#steppedAt = state.tick;
    const { me } = state;
    const entity = me && entities.get(me.id);
    this.#known = entity
      ? {
          state,
          entity,
          mouse: this.#confirmed(me, entity, state.steps),
          forecast: new Forecast(this.#level, this.#kinds, entities, me),
        }
      : null;
    const after = this.#foreseen(keys, now);
    const isSmoothed = before && after && distance(before, after) < LEAP_PX;
    const error = isSmoothed ? { x: before.x - after.x, y: before.y - after.y } : { x: 0, y: 0 };
    this.#error = { ...error, at: now };
  }

  /**
   * The mouse to draw, or null if it is out of play.
   * @type {(keys: Keys, now: number) => Entity | null}
   */
  entity(keys, now) {
    const mouse = this.#foreseen(keys, now);
    if (!mouse || !this.#known) return null;
    const { entity } = this.#known;
    if (keys.run) this.#facingLeft = keys.run < 0;
    const look =
      (entity.look & (Look.CHEESE | Look.SHAMAN | Look.SUMMONING)) |
      ((this.#facingLeft ?? entity.look & Look.FACING_LEFT) ? Look.FACING_LEFT : 0) |
      (keys.run ? Look.RUNNING : 0) |
      (mouse.touching ? 0 : Look.AIRBORNE);
    const left = Math.exp(-CORRECTION_RATE * Math.max(now - this.#error.at, 0));
    const { x, y } = this.#error;
    return { ...entity, look, x: mouse.x + x * left, y: mouse.y + y * left };
  }

  /**
   * A frame does not say what the legs remember, so that is carried on from the frame before.
   * @type {(me: Me, entity: Entity, steps: number) => Mouse}
   */
  #confirmed({ x, y, vx, vy, cheeses, can_jump }, entity, steps) {
    const touching = !(entity.look & Look.AIRBORNE);
    const told = { x, y, vx, vy, touching, carrying: cheeses > 0 };
    /** @type {Mouse} */
    let mouse = this.#known?.mouse ?? { ...RESTING, ...told };
    if (this.#known) {
      const missed = Math.min(steps - this.#known.state.steps, MOST_STEPS_AHEAD);
      for (let step = 0; step < missed; step++) {
        mouse = this.#known.forecast.step(mouse, this.#applied);
      }
    }
    if (can_jump) return { ...mouse, ...told, stepsToJump: 0, jumping: false };
    if (mouse.stepsToJump !== 0) return { ...mouse, ...told };
    return { ...mouse, ...told, stepsToJump: touching ? 1 : null };
  }

  /**
   * Plays the unapplied keys, and then part of a step with those that are held now.
   * @type {(keys: Keys, now: number) => (Point & {touching: boolean}) | null}
   */
  #foreseen(keys, now) {
    if (!this.#known) return null;
    const { state, forecast } = this.#known;
    let { mouse } = this.#known;
    const stepsPerTick = STEPS_PER_SECOND / this.#tickRate;
    const begun = (state.tick - this.#steppedAt) * stepsPerTick;
    const standsStill = state.paused || state.clock <= 0 || begun > 2;
    if (standsStill || forecast.isInCobweb(mouse)) return mouse;

    const ticks = this.#unapplied.length + clamp((now - this.#sentAt) * this.#tickRate, 0, 2);
    const ahead = Math.min(begun + ticks * stepsPerTick, MOST_STEPS_AHEAD);
    for (let step = Math.round(state.countdown * STEPS_PER_SECOND); step < ahead; step++) {
      const held = this.#unapplied[Math.ceil((step + 1 - begun) / stepsPerTick) - 1] ?? keys;
      const next = forecast.step(mouse, held);
      if (step + 1 > ahead) return { ...next, ...partWay(mouse, next, ahead - step) };
      mouse = next;
    }
    return mouse;
  }
}

// Showing the commands one after another, however fast they were played.

import { clamp } from "../maths.js";

/** @import { Command, Played, State } from "./types.js" */

/**
 * A command as it is being shown.
 * @typedef {{command: Command, before: State, began: number, seconds: number}} Animation
 */

const STEP_SECONDS = 0.12;
const SHOT_SECONDS = 0.55;
const COMMANDS_TO_DOUBLE_THE_PACE = 12;
/** Further behind than this, as in a hidden tab, it skips to the newest frame. */
const MOST_WAITING = 100;

/** @type {(animation: Animation, now: number) => number} From 0 to 1. */
export const progress = ({ began, seconds }, now) => clamp((now - began) / seconds, 0, 1);

export class Animator {
  /** @type {Animation | null} */
  animation = null;
  /** @type {Played[]} */
  #commands = [];
  /** @type {State[]} */
  #frames = [];
  #now = Number.NaN;
  #stillFrames = 0;

  /** @param {State} state */
  constructor(state) {
    /** What is on the screen, with the running animation already played. */
    this.shown = state;
  }

  /** @param {Played} played */
  addCommand(played) {
    if (played.number > this.shown.played) this.#commands.push(played);
  }

  /** @param {State} state */
  addFrame(state) {
    if (this.#frames.at(-1)?.played === state.played) this.#frames.pop();
    this.#frames.push(state);
    if (this.#commands.length > MOST_WAITING) this.#skip();
  }

  /**
   * Gives the animation that begins now, if one does.
   * @param {number} now
   */
  advance(now) {
    this.#stillFrames = now === this.#now ? this.#stillFrames + 1 : 0;
    this.#now = now;
    // A replay's clock stops at its end, and what is waiting would never be shown.
    if (this.#stillFrames > 1 && (this.#frames.at(-1) ?? this.shown).over) this.#skip();
    this.#showFramesUpTo(this.shown.played);
    if (this.animation && progress(this.animation, now) < 1) return null;
    this.animation = null;
    const played = this.#commands.shift();
    // Commands are missed while a connection is down.
    this.#showFramesUpTo(played ? played.number - 1 : Infinity);
    if (!played || played.number <= this.shown.played) return null;

    const { command } = played;
    const before = this.shown;
    this.shown = afterPlaying(before, played);
    this.#showFramesUpTo(played.number);
    const seconds = command.type === "fire" && command.at ? SHOT_SECONDS : STEP_SECONDS;
    const hurry = 1 + this.#commands.length / COMMANDS_TO_DOUBLE_THE_PACE;
    this.animation = { command, before, began: now, seconds: seconds / hurry };
    return this.animation;
  }

  #skip() {
    this.#showFramesUpTo(Infinity);
    this.#commands = [];
    this.animation = null;
  }

  /** @param {number} played */
  #showFramesUpTo(played) {
    const due = this.#frames.filter((frame) => frame.played <= played);
    this.#frames.splice(0, due.length);
    const frame = due.at(-1);
    if (frame && frame.played >= this.shown.played) this.shown = frame;
  }
}

/**
 * Stands in for a frame that has not come yet, or that was skipped.
 * @type {(state: State, played: Played) => State}
 */
function afterPlaying(state, { number, chains }) {
  const changed = new Map(chains);
  const units = state.units
    .map((unit) => ({ ...unit, sectors: changed.get(unit.id) ?? unit.sectors }))
    .filter(({ sectors }) => sectors.length);
  return { ...state, units, played: number };
}

// A recording as a session's source, on a clock that the viewer can pause, speed up and move.

import { clamp } from "../maths.js";
import { asSentence } from "../text.js";
import { PlayerBar } from "./bar.js";
import { paintShapes } from "./drawings.js";
import { Playback } from "./playback.js";

/** @import { Message } from "../game.js" */
/** @import { Actions } from "../input/controls.js" */
/** @import { Source } from "../source.js" */
/** @import { Recording } from "./recording.js" */

const [SLOWEST, FASTEST] = [1 / 8, 16];
/** @type {Record<string, number>} */
const JUMP_SECONDS = { back: -5, forward: 5, "far-back": -60, "far-forward": 60 };
/** @type {Record<string, number>} */
const SPEED_FACTORS = { slower: 0.5, faster: 2 };
/** A longer wait, as in a hidden tab, skips nothing. */
const LONGEST_FRAME_SECONDS = 0.25;
/** In a game of turns a bot makes a move on every tick, so such ticks are drawn out. */
const TICKS_A_MOVE = 6;
/** This far into a round, going back a round goes to its own start. */
const RESTART_ROUND_SECONDS = 2;

/** @implements {Source} */
export class ReplaySource {
  live = false;
  /** @type {Actions} */
  actions = {
    pause: { help: "Pause", keys: ["Space", "PadA"] },
    back: { help: "Back or forward 5 s", keys: ["ArrowLeft", "PadLeft"] },
    forward: { help: "Back or forward 5 s", keys: ["ArrowRight", "PadRight"] },
    slower: { help: "Slower or faster", keys: ["ArrowDown", "PadDown"] },
    faster: { help: "Slower or faster", keys: ["ArrowUp", "PadUp"] },
    "far-back": { help: "Back or forward a minute", keys: ["PageUp"] },
    "far-forward": { help: "Back or forward a minute", keys: ["PageDown"] },
    "previous-round": { help: "Previous or next round", keys: ["Comma"] },
    "next-round": { help: "Previous or next round", keys: ["Period"] },
    restart: { help: "The start or the end", keys: ["Home"] },
    end: { help: "The start or the end", keys: ["End"] },
    drawings: { help: "Hide or show the bots' drawings", keys: ["KeyV"] },
  };
  #paused = false;
  #showsDrawings = true;
  #speed = 1;
  /** Never runs backwards, as the position may. */
  #now = 0;
  #nextStepAt = 0;
  #advancedAt = performance.now();
  #recording;
  #playback;
  #bar;

  /** @param {Recording} recording */
  constructor(recording) {
    const { game, tick_rate } = recording.index;
    this.welcome = { you: 0, name: "", room: "", game, tick_rate, spectator: true };
    this.#recording = recording;
    this.#playback = new Playback(recording);
    this.#bar = new PlayerBar(recording, {
      press: (action) => this.press(action),
      seek: (step) => this.#seek(step),
    });
    this.element = this.#bar.element;
  }

  /** @type {Source["start"]} */
  start(receive, fail) {
    Object.assign(this.#playback, { receive, fail });
    this.#seek(0);
  }

  now() {
    return this.#now;
  }

  /** @param {boolean} ready */
  advance(ready) {
    const [playback, time] = [this.#playback, performance.now()];
    const passed = Math.min((time - this.#advancedAt) / 1000, LONGEST_FRAME_SECONDS);
    this.#advancedAt = time;
    const isHeld = this.#paused || this.#bar.isDragged || playback.isWaiting;
    if (!isHeld && (ready || !playback.hasPlayers)) this.#playTo(this.#now + passed * this.#speed);
    this.#bar.update(playback.step, this.#speed, !this.#paused && !playback.isOver);
    this.#bar.say(playback.trouble || (playback.isOver ? this.#ending() : ""));
  }

  /** @param {Message} watch A camera that roams needs nothing more than is sent anyway. */
  send({ player, at }) {
    const playback = this.#playback;
    if (at || player === playback.player) return;
    playback.player = player;
    const isStill = this.#paused || playback.isOver || this.#recording.index.in_turns;
    if (isStill) this.#seek(playback.step);
  }

  /** @param {string} action */
  press(action) {
    const { step, isOver } = this.#playback;
    if (action in SPEED_FACTORS) {
      this.#speed = clamp(this.#speed * SPEED_FACTORS[action], SLOWEST, FASTEST);
    } else if (action === "drawings") this.#showsDrawings = !this.#showsDrawings;
    else if (action !== "pause") this.#seek(this.#destination(action, step));
    else {
      this.#paused = !this.#paused && !isOver;
      if (isOver) this.#seek(0);
    }
  }

  /** @type {NonNullable<Source["paint"]>} */
  paint(stage, presenter) {
    if (this.#showsDrawings) paintShapes(stage, presenter, this.#playback.shapes);
  }

  close() {
    this.#playback.close();
  }

  footnote() {
    return "";
  }

  banner() {
    return this.#playback.hasPlayers ? "" : "Nobody is playing";
  }

  /** @param {number} time Each step is handed over at its own time, however many a frame has. */
  #playTo(time) {
    const playback = this.#playback;
    const { tick_rate, in_turns } = this.#recording.index;
    while (this.#nextStepAt <= time && !playback.isOver) {
      this.#now = Math.max(this.#now, this.#nextStepAt);
      const goesOn = playback.playOne();
      if (playback.isWaiting) return;
      this.#nextStepAt = this.#now + (in_turns && playback.eventful ? TICKS_A_MOVE : 1) / tick_rate;
      if (!goesOn) return;
    }
    this.#now = time;
  }

  /** @param {number} step */
  #seek(step) {
    this.#playback.seek(step);
    this.#nextStepAt = this.#now + 1 / this.welcome.tick_rate;
  }

  /** @type {(action: string, step: number) => number} */
  #destination(action, step) {
    const recording = this.#recording;
    const { rounds, tick_rate } = recording.index;
    if (action in JUMP_SECONDS) return step + JUMP_SECONDS[action] * tick_rate;
    if (action === "previous-round") {
      return rounds[recording.roundAt(step - RESTART_ROUND_SECONDS * tick_rate)]?.step ?? 0;
    }
    if (action === "next-round") return rounds[recording.roundAt(step) + 1]?.step ?? Infinity;
    return action === "restart" ? 0 : Infinity;
  }

  #ending() {
    return asSentence(this.#recording.index.fault ?? "the end");
  }
}

// A recording, turned back into the messages that one of its players was sent.

import { digestOf } from "../digest.js";
import { clamp } from "../maths.js";
import { Failure } from "../source.js";
import { lastReached } from "./recording.js";
import { sightOf, stateOf } from "./states.js";

/** @import { Message } from "../game.js" */
/** @import { Moment, Recording } from "./recording.js" */

const RETRY_MS = 2000;

export class Playback {
  /** The last step played, or the one that is being jumped to. */
  step = 0;
  /** @type {number | undefined} Whose eyes to look through. */
  player;
  /** Why the step that is wanted cannot be had. */
  trouble = "";
  /** Whether anything was announced at the last step played. */
  eventful = false;
  /** Whether anybody was in at the last step played. Only then is there a picture. */
  hasPlayers = true;
  /** @type {import("./drawings.js").Shape[]} What the bots had drawn at the last step played. */
  shapes = [];
  /** @type {(message: Message) => void} */
  receive = () => {};
  /** @type {(error: any) => void} */
  fail = () => {};
  /** @type {object | null} Stands for the fetch that is waited for, so that an older one is dropped. */
  #awaited = null;
  #round = -1;
  #recording;

  /** @param {Recording} recording */
  constructor(recording) {
    this.#recording = recording;
  }

  get isWaiting() {
    return this.#awaited !== null;
  }

  get isOver() {
    return this.step === this.#recording.lastStep;
  }

  /** @param {number} step Jumps there, leaving out what was said on the way. */
  seek(step) {
    this.step = clamp(Math.round(step), 0, this.#recording.lastStep);
    this.#waitFor(this.step, (moment) => {
      const { level, stretch, segment } = moment;
      this.#round = this.#recording.roundAt(this.step);
      const roundBegan = this.#recording.index.rounds[this.#round].step;
      this.receive(level);
      this.receive(stretch.scores);
      if (segment.result && roundBegan < segment.stretches[0].step) this.receive(segment.result);
      for (const [at, , message] of segment.stretches.flatMap(({ letters }) => letters)) {
        const isPast = roundBegan <= at && at <= this.step;
        if (isPast && ["scores", "result"].includes(message.type)) this.receive(message);
      }
      this.#showFrame(moment, -1);
      this.#fetchAhead();
    }).catch(this.fail);
  }

  /** Plays the next step. Gives whether the one after it may follow at once. */
  playOne() {
    const step = this.step + 1;
    const moment = this.#recording.at(step);
    if (!moment) {
      this.#waitFor(step, () => {});
      return false;
    }
    const { level, stretch } = moment;
    const round = this.#recording.roundAt(step);
    const isNewRound = round !== this.#round;
    [this.step, this.#round] = [step, round];
    if (isNewRound) this.receive(level);
    if (isNewRound) this.receive(stretch.scores);
    const eyes = sightOf(this.#frameOf(moment), this.player)?.[0];
    const letters = stretch.letters.filter(([at, to]) => at === step && (to ?? eyes) === eyes);
    for (const [, , message] of letters) this.receive(message);
    this.eventful = letters.length > 0;
    this.#showFrame(moment, step);
    if (step === stretch.step) this.#fetchAhead();
    return !isNewRound;
  }

  close() {
    this.#awaited = null;
  }

  /** @param {Moment} moment */
  #frameOf({ stretch: { frames } }) {
    return frames[lastReached(frames, this.step)];
  }

  /** @type {(moment: Moment, earliestStep: number) => void} */
  #showFrame(moment, earliestStep) {
    const frame = this.#frameOf(moment);
    const sight = sightOf(frame, this.player);
    this.hasPlayers = sight !== undefined;
    const drawn = moment.stretch.drawings.filter(([step]) => step <= this.step);
    this.shapes = [...new Map(drawn.map(([, player, shapes]) => [player, shapes])).values()].flat();
    if (sight && frame.step >= earliestStep) {
      this.receive(stateOf(this.#recording.index.game, moment.level, frame, sight));
    }
  }

  /** @type {(step: number, then: (moment: Moment) => void) => Promise<void>} */
  async #waitFor(step, then) {
    const token = {};
    this.#awaited = token;
    this.trouble = "";
    while (this.#awaited === token) {
      const outcome = await this.#recording.fetch(step).catch((failure) => failure);
      if (this.#awaited !== token) return;
      this.trouble = outcome instanceof Failure ? outcome.message : "";
      if (this.trouble) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      else {
        this.#awaited = null;
        then(outcome);
      }
    }
  }

  #fetchAhead() {
    const recording = this.#recording;
    const { game, segment_steps } = recording.index;
    recording.fetch(Math.min(this.step + segment_steps, recording.lastStep)).then(
      ({ level }) => digestOf(game, level),
      () => {}, // It is told if playing gets there.
    );
  }
}

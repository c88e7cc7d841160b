// Sounds that have a place and a time.

import { clamp, distance } from "../maths.js";

/** @import { Point } from "../maths.js" */

const EARSHOT_PX = 900;
/** A sound does not start again sooner, so that a beam or a volley is no louder than one shot. */
const REST_SECONDS = 0.09;
const STALE_SECONDS = 0.5;

export class Cues {
  /** @type {{begins: number, name: string, at: Point, volume: number}[]} */
  #waiting = [];
  /** @type {Map<string, number>} */
  #soundedAt = new Map();

  /** @type {(begins: number, name: string, at: Point, volume?: number) => void} */
  add(begins, name, at, volume = 1) {
    // A hidden tab gets frames, but never paints.
    while (this.#waiting[0]?.begins < begins - STALE_SECONDS) this.#waiting.shift();
    this.#waiting.push({ begins, name, at, volume });
  }

  /**
   * Plays those that are due, each as loud as the nearest of its causes.
   * @type {(speaker: import("../sound.js").Speaker, listener: Point, now: number) => void}
   */
  play(speaker, listener, now) {
    const due = this.#waiting
      .filter(({ begins }) => begins <= now)
      .sort((a, b) => distance(a.at, listener) - distance(b.at, listener));
    this.#waiting = this.#waiting.filter(({ begins }) => begins > now);
    for (const { name, at, volume } of due) {
      if (now - (this.#soundedAt.get(name) ?? -Infinity) < REST_SECONDS) continue;
      this.#soundedAt.set(name, now);
      const nearness = Math.max(1 - distance(at, listener) / EARSHOT_PX, 0.1);
      speaker.play(name, volume * nearness, clamp((at.x - listener.x) / EARSHOT_PX, -0.7, 0.7));
    }
  }
}

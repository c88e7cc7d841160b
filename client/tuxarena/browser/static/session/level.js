// The level that a session is on: loading it, and keeping its presenter up to date.

import { digestOf } from "../digest.js";

/** @import { Digest } from "../digest.js" */
/** @import { Message, Presenter } from "../game.js" */

/** Messages kept for a level that is still loading. Beyond this, the oldest go. */
const MOST_PENDING = 1000;

export class LevelLoader {
  /** @type {Presenter | null} */
  #presenter = null;
  /** @type {Message[]} */
  #pending = [];
  /** @type {Message | null} The newest frame. */
  state = null;
  #closed = false;
  #now;

  /**
   * @param {string} game
   * @param {any} message The `level` message.
   * @param {() => number} now
   */
  constructor(game, message, now) {
    this.map = message.map;
    this.digest = digestOf(game, message);
    this.#now = now;
  }

  /** The presenter, once it has had a frame. */
  get presenter() {
    return this.state && this.#presenter;
  }

  /** @param {(digest: Digest) => Presenter} present */
  async load(present) {
    await this.digest.ready;
    if (this.#closed) return;
    this.#presenter = present(this.digest);
    for (const message of this.#pending.splice(0)) this.onMessage(message);
    if (this.state) this.onMessage(this.state);
  }

  /** @param {Message} message */
  onMessage(message) {
    if (message.type === "state") {
      this.state = message;
      this.#presenter?.observe(message, this.#now());
    } else if (this.#presenter) this.#presenter.onMessage?.(message, this.#now());
    else if (this.#pending.push(message) > MOST_PENDING) this.#pending.shift();
  }

  close() {
    this.#closed = true;
    this.#presenter?.close?.();
  }
}

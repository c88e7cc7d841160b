// Where a session's messages come from: a server, or a recording.

/** @import { Message, Presenter, Welcome } from "./game.js" */

/**
 * @typedef {object} Source
 * @property {Welcome} welcome
 * @property {boolean} live One can chat and vote. Otherwise all that is sent is `watch`.
 * @property {(receive: (message: Message) => void, fail: (failure: Failure) => void) => void} start
 *   Begins to hand over the messages after the `welcome`. To jump in time, hand over the same
 *   `level` again.
 * @property {() => number} now The game's time, in seconds.
 * @property {(message: Message) => void} send
 * @property {() => void} close
 * @property {() => string} footnote A few words for the corner of the screen.
 * @property {() => string} banner Words across the picture, such as why it stands still.
 * @property {(ready: boolean) => void} [advance] Called before each frame of the screen, with
 *   whether the level has loaded.
 * @property {(stage: import("./stage.js").Stage, presenter: Presenter) => void} [paint] Draws over
 *   the world.
 * @property {HTMLElement} [element] Controls of its own, shown along the bottom of the screen.
 * @property {import("./input/controls.js").Actions} [actions] Their keys win over all others.
 * @property {(action: string) => void} [press] Takes one of its `actions`.
 */

/** Why a visit to a room is over, in words that tell the player what to do. */
export class Failure extends Error {
  /**
   * @param {string} message
   * @param {string} [code] That of the server's `error`, if it sent one.
   */
  constructor(message, code = "") {
    super(message);
    this.code = code;
  }
}

// What the page needs of a game. Chat, notices, kills, scores, results, help, the menu and a
// spectator's camera are the same in every game, and are not a game's concern.

import { loadStylesheet } from "./dom.js";

/**
 * A message of the wire protocol. A game narrows it with types of its own.
 * @typedef {{type: string} & Record<string, any>} Message
 */

/**
 * @typedef {object} Score
 * @property {number} id
 * @property {string} name
 * @property {number} score
 * @property {string} [team]
 * @property {string} [colour]
 * @property {number} [kills]
 * @property {number} [deaths]
 * @property {import("./badges.js").Badge} [badge]
 */

/** @typedef {{name: string, score: number, colour: string, badge: import("./badges.js").Badge}} Team */

/**
 * @typedef {object} Welcome
 * @property {number} you
 * @property {string} name
 * @property {string} room
 * @property {string} game
 * @property {number} tick_rate
 * @property {boolean} spectator
 */

/**
 * The exports of `NAME/index.js`, which is loaded with `NAME/style.css`.
 * @typedef {object} Game
 * @property {import("./input/controls.js").Actions} actions Its keys win over the common ones.
 * @property {string[]} touchHelp A sentence for each thing that fingers do.
 * @property {(context: Context) => Presenter} present
 */

/**
 * What a presenter works with. All that it adds to `hud` and `touch` is removed when it ends.
 * @typedef {object} Context
 * @property {Welcome} welcome
 * @property {any} level The `level` message.
 * @property {import("./digest.js").Digest} digest
 * @property {boolean} playing False for a spectator and in a replay.
 * @property {() => Score[]} scores The newest, the best first.
 * @property {() => Team[]} teams In a fixed order. Most games have none.
 * @property {(message: Message) => void} send
 * @property {import("./stage.js").Stage} stage
 * @property {import("./session/hud.js").Hud} hud
 * @property {import("./input/controls.js").Controls} controls
 * @property {import("./input/touch.js").TouchControls} touch
 * @property {import("./sound.js").Speaker} speaker
 */

/**
 * Shows one level. Each level has a new one, and so does a resumed seat and a jump in a replay.
 * Every `now` is in seconds on one clock, which a replay may slow, hurry or stop.
 * @typedef {object} Presenter
 * @property {(state: any, now: number) => void} observe Takes a frame. There is one before
 *   `press`, `tick` or `paint` is called.
 * @property {(now: number) => void} paint Called for each frame of the screen.
 * @property {(message: any, now: number) => void} [onMessage] Takes any other message of this
 *   level, even one that came while it loaded.
 * @property {(action: string, now: number) => void} [press] A key went down. Only when playing.
 * @property {(now: number) => void} [tick] Called at the server's tick rate, and at once when the
 *   page loses the keys. Only when playing.
 * @property {() => import("./maths.js").Point | null} [hotspot] Where the automatic camera should
 *   look. Without this, it follows a player.
 * @property {(spot: [number, number]) => import("./maths.js").Point} [place] Where a point of a
 *   bot's drawing lies in the world, if bots do not count in the world's units.
 * @property {() => void} [close]
 */

/**
 * @param {string} name
 * @returns {Promise<Game>}
 */
export async function loadGame(name) {
  const folder = new URL(`${encodeURIComponent(name)}/`, import.meta.url);
  const styling = loadStylesheet(new URL("style.css", folder), { "data-game": name });
  const [game] = await Promise.all([import(`${folder}index.js`), styling]);
  return game;
}

/** @param {string} name Turns off the stylesheets of the other games, whose classes may clash. */
export function useStylesheetOf(name) {
  for (const link of document.querySelectorAll("link")) {
    if (link.dataset.game) link.media = link.dataset.game === name ? "all" : "not all";
  }
}

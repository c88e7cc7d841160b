// The menu's entries for what a server remembers: standings, players and moderators.

import { button } from "../dom.js";
import { CODE_COMMAND, DEVICE_TITLE, openDeviceCode } from "./device.js";
import { ModeratorMenu } from "./moderator.js";
import { Questions } from "./questions.js";
import { openStandings } from "./standings.js";

export class CommunityMenus {
  #source;
  #questions;
  #moderator;

  /** @param {import("../source.js").Source} source */
  constructor(source) {
    this.#source = source;
    this.#questions = new Questions(source);
    this.#moderator = new ModeratorMenu(source, this.#questions);
  }

  buttons() {
    return [
      this.#source.live && button("Standings", () => openStandings(this.#questions)),
      this.#source.remembersPlayer && button(DEVICE_TITLE, () => openDeviceCode(this.#questions)),
      this.#moderator.isOffered && button("Moderate", () => this.#moderator.open()),
    ];
  }

  /** @param {import("../game.js").Message} message Says whether it is for nobody else. */
  takes(message) {
    if (this.#questions.takes(message)) return true;
    this.#moderator.onMessage(message);
    return false;
  }

  /** @param {string} line Says whether it is a command that a dialog has taken over. */
  takesChat(line) {
    if (!this.#source.remembersPlayer || line.toLowerCase() !== CODE_COMMAND) return false;
    openDeviceCode(this.#questions);
    return true;
  }
}

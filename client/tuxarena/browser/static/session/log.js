// What is said during a game: notices, chat and kills. Each line fades after a while.

import { element } from "../dom.js";
import { asSentence, asTitle } from "../text.js";

/** @import { Message } from "../game.js" */

const MOST_LINES = { notices: 3, chat: 7, kills: 4 };
const LEAST_SECONDS = { notices: 3, chat: 9, kills: 5 };
const READING_SECONDS_A_LETTER = 0.04;

export class MessageLog {
  notices = element("div", { class: "notices", role: "status" });
  chat = element("div", { class: "chat-lines", role: "log", "aria-label": "Chat" });
  kills = element("div", { class: "kills" });
  #speaker;
  #you;

  /**
   * @param {import("../sound.js").Speaker} speaker
   * @param {() => number} you
   */
  constructor(speaker, you) {
    this.#speaker = speaker;
    this.#you = you;
  }

  /** @param {Message} message */
  onMessage(message) {
    switch (message.type) {
      case "chat": {
        const mark = message.team ? element("b", { class: "to-team" }, "Team") : "";
        this.#add("chat", "", mark, element("bdi", {}, message.name), " ", message.text);
        return this.#speaker.play("chime");
      }
      case "notice":
        if (message.kind === "server") return this.#add("chat", "ice", message.text);
        return this.#add("notices", message.kind === "objective" ? "gold" : "", message.text);
      case "kill":
        return this.#add("kills", this.#colourOf(message), message.text || killText(message));
      case "error":
        this.#add("notices", "red", asSentence(message.message));
        return this.#speaker.play("refuse");
      case "level":
        return this.notices.replaceChildren();
    }
  }

  /** @param {string} text Takes down a notice that is shown elsewhere. */
  withdraw(text) {
    for (const line of this.notices.children) if (line.textContent === text) line.remove();
  }

  /**
   * A notice that is already up stays longer, and is not shown twice.
   * @type {(place: keyof typeof MOST_LINES, colour: string, ...parts: (Node | string)[]) => void}
   */
  #add(place, colour, ...parts) {
    const lines = this[place];
    const line = element("p", { class: `line ${colour}` }, ...parts);
    const letters = Math.min(line.textContent.length, 200);
    line.style.animationDelay = `${LEAST_SECONDS[place] + READING_SECONDS_A_LETTER * letters}s`;
    line.onanimationend = () => line.classList.add("old");
    if (place === "notices" && lines.lastChild?.textContent === line.textContent) {
      lines.lastChild.remove();
    }
    lines.append(line);
    if (lines.children.length > MOST_LINES[place]) lines.firstChild?.remove();
  }

  /** @param {Message} kill */
  #colourOf(kill) {
    if (kill.victim_id === this.#you()) return "red";
    return kill.killer_id === this.#you() ? "gold" : "";
  }
}

/** @param {Message} kill */
function killText({ killer, victim, weapon }) {
  if (!killer || killer === victim) return `${victim} died`;
  return `${killer} killed ${victim}${weapon ? ` (${asTitle(weapon)})` : ""}`;
}

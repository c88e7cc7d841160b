// The line in which a player types.

import { button, element } from "../dom.js";

const LONGEST_CHAT = 200;
const TO_TEAM = "/t ";

export class ChatBox {
  #input = element("input", {
    "aria-label": "Say",
    autocomplete: "off",
    enterkeyhint: "send",
  });
  #toTeam = false;
  #teamButton = button("Team", () => this.#address(!this.#toTeam));
  element = element("form", { class: "chat-box row", hidden: true }, this.#input, this.#teamButton);

  /** @param {(text: string) => void} say */
  constructor(say) {
    const input = this.#input;
    this.element.onsubmit = (event) => {
      event.preventDefault();
      const text = input.value.trim();
      if (text) say(this.#toTeam && !text.startsWith("/") ? TO_TEAM + text : text);
      input.value = "";
      input.blur();
    };
    input.addEventListener("keydown", ({ key }) => key === "Escape" && input.blur());
    input.onblur = () => {
      this.element.hidden = true;
    };
  }

  /** @type {(hasTeam: boolean, toTeam: boolean) => void} */
  open(hasTeam, toTeam) {
    this.#teamButton.hidden = !hasTeam;
    this.#address(hasTeam && toTeam);
    this.element.hidden = false;
    this.#input.focus();
  }

  /** @param {boolean} toTeam */
  #address(toTeam) {
    this.#toTeam = toTeam;
    this.#teamButton.setAttribute("aria-pressed", `${toTeam}`);
    this.#input.placeholder = toTeam ? "Say to your team" : "Say something";
    this.#input.maxLength = LONGEST_CHAT - (toTeam ? TO_TEAM.length : 0);
  }
}

// The line in which a player types.

import { element } from "../dom.js";

const LONGEST_CHAT = 200;

export class ChatBox {
  #input = element("input", {
    "aria-label": "Say",
    placeholder: "Say something",
    maxlength: LONGEST_CHAT,
    autocomplete: "off",
    enterkeyhint: "send",
  });
  element = element("form", { class: "chat-box", hidden: true }, this.#input);

  /** @param {(text: string) => void} say */
  constructor(say) {
    const input = this.#input;
    this.element.onsubmit = (event) => {
      event.preventDefault();
      if (input.value.trim()) say(input.value.trim());
      input.value = "";
      input.blur();
    };
    input.addEventListener("keydown", ({ key }) => key === "Escape" && input.blur());
    input.onblur = () => {
      this.element.hidden = true;
    };
  }

  open() {
    this.element.hidden = false;
    this.#input.focus();
  }
}

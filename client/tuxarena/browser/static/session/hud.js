// What lies over the canvas, and the places in it that a game may fill.

import { badgeElement } from "../badges.js";
import { element, render, setText } from "../dom.js";

/**
 * @typedef {object} Figure
 * @property {string} label
 * @property {string | number} [value]
 * @property {string} [colour] Any CSS colour, such as one of theme.js.
 * @property {import("../badges.js").Badge} [badge]
 */

export class Hud {
  /** Under the status, in the top left corner. */
  left = element("div", { class: "slot" });
  /** Under the buttons, in the top right corner. */
  right = element("div", { class: "slot" });
  /** In the middle of the bottom edge. */
  bottom = element("div", { class: "slot" });
  /** Covers the screen, for whatever a game places with its own CSS. */
  layer = element("div", { class: "layer" });
  /** Large, across the middle: a countdown, or "Your turn". */
  banner = "";
  statusElement = element("div", { class: "status" });
  objectiveElement = element("p", { class: "objective" });
  #log;

  /** @param {import("./log.js").MessageLog} log */
  constructor(log) {
    this.#log = log;
  }

  /** @param {Figure[]} figures A row in the top left corner. Cheap enough for every frame. */
  setStatus(figures) {
    render(this.statusElement, figures, () =>
      figures.map(({ label, value = "", colour = "", badge }) => {
        const chip = element("span", { class: "chip" }, label, " ", element("b", {}, `${value}`));
        if (badge) chip.prepend(badgeElement(badge));
        chip.style.setProperty("--colour", colour);
        return chip;
      }),
    );
  }

  /** @param {string} text Small, under the status. */
  setObjective(text) {
    setText(this.objectiveElement, text);
  }

  /** @param {string} text Says in passing why something cannot be done. */
  refuse(text) {
    this.#log.onMessage({ type: "error", message: text });
  }

  /** @returns {import("../maths.js").Box[]} The parts of the screen that panels cover. */
  covered() {
    const panels = ".top-left > *, .top-right > :not(.kills), .chat > *, .bottom > *";
    const found = this.left.closest(".hud")?.querySelectorAll(panels) ?? [];
    return Array.from(found, (panel) => panel.getBoundingClientRect());
  }

  clear() {
    for (const slot of [this.left, this.right, this.bottom, this.layer]) slot.replaceChildren();
    this.banner = "";
    this.setStatus([]);
    this.setObjective("");
  }
}

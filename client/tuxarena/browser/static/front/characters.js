// The choice of character, from those that a level has.

import { element, fill, pictureElement } from "../dom.js";
import { asTitle } from "../text.js";

/** @import { Digest } from "../digest.js" */

export class CharacterPicker {
  element = element("div", { class: "characters", role: "radiogroup", "aria-label": "Character" });
  /** @type {Digest | null} */
  #digest = null;
  #wanted;

  /** @param {string} wanted */
  constructor(wanted) {
    this.#wanted = wanted;
  }

  /** One that the level lacks is not asked for. */
  get chosen() {
    const known = this.#digest?.characters ?? [];
    return !known.length || known.includes(this.#wanted) ? this.#wanted : "";
  }

  /** @param {Digest | null} digest */
  async show(digest) {
    if (digest === this.#digest) return;
    this.#digest = digest;
    await digest?.ready.catch(() => {});
    if (digest !== this.#digest) return;
    const names = digest?.characters ?? [];
    const choices = names.map((name) => {
      const portrait = digest?.pictures.get(`portrait:${name}`);
      const radio = element("input", {
        type: "radio",
        name: "character",
        checked: name === (this.chosen || names[0]),
        onchange: () => {
          this.#wanted = name;
        },
      });
      const face = element("span", {}, portrait && pictureElement(portrait), asTitle(name));
      return element("label", {}, radio, face);
    });
    fill(this.element, ...choices);
  }
}

// The shaman's buttons: one for each object, and those that say how it is placed.

import { button, element, pictureElement, render, setText } from "../dom.js";
import { capitalised } from "../text.js";

/** @import { Kind } from "./types.js" */

export class Palette {
  #tools;
  #pictures;
  #objects;
  #options;
  /** Opens the list of objects, on a screen too low to keep it open. */
  #chosen = button(null, () => this.element.classList.toggle("open"), {
    class: "chosen",
    "aria-label": "Choose an object",
  });

  /**
   * @param {import("./shaman.js").ShamanTools} tools
   * @param {Map<string, ImageBitmap>} pictures
   */
  constructor(tools, pictures) {
    this.#tools = tools;
    this.#pictures = pictures;
    this.#objects = tools.codes.map((code, index) => {
      const kind = tools.data.kinds[code];
      const choose = () => {
        tools.tool = index;
        this.element.classList.remove("open");
      };
      const attributes = { type: "button", "aria-label": capitalised(kind.label), onclick: choose };
      return element("button", attributes, ...this.#face(kind));
    });
    /** @type {(action: string, label: string, symbol?: string) => HTMLButtonElement} */
    const option = (action, label, symbol) =>
      element(
        "button",
        { type: "button", "aria-label": label, onclick: () => tools.press(action) },
        element("b", { class: symbol && "symbol" }, symbol),
        element("small", {}, label),
      );
    this.#options = {
      left: option("turn-left", "Turn left", "↺"),
      right: option("turn-right", "Turn right", "↻"),
      ghost: option("ghost", "Ghost"),
      anchor: option("anchor", "Anchor"),
      end: option("end", "Anchor at"),
    };
    this.element = element(
      "div",
      { class: "palette", role: "group", "aria-label": "The shaman's tools", hidden: true },
      element("div", { class: "objects" }, ...this.#objects),
      element("div", { class: "options" }, this.#chosen, ...Object.values(this.#options)),
    );
  }

  /** Cheap enough for every frame. */
  update() {
    const { tool, kind, ghost, anchor, end, data } = this.#tools;
    const options = this.#options;
    for (const [index, each] of this.#objects.entries()) {
      each.setAttribute("aria-pressed", `${index === tool}`);
    }
    render(this.#chosen, tool, () => this.#face(kind));
    setText(options.ghost.children[0], ghost ? "yes" : "no");
    setText(options.anchor.children[0], data.anchors[anchor][1]);
    setText(options.end.children[0], data.ends[end][1]);
    options.end.disabled = !anchor;
  }

  /** @param {Kind} kind */
  #face({ figures: [figure], label }) {
    const picture = "picture" in figure && this.#pictures.get(figure.picture);
    return [picture && pictureElement(picture), element("small", {}, label)];
  }
}

// Where the parts of a session lie on the screen.

import { button, element, setText } from "../dom.js";
import { asTitle } from "../text.js";

/** @import { Child } from "../dom.js" */

const LONGEST_LARGE_BANNER = 24;

export class Layout {
  #banner = element("p", { class: "banner", role: "status" });
  #stopWaiting;
  #footnote = element("span", { class: "footnote" });
  #loadingTitle = element("h2");
  #progress = element("progress", { "aria-label": "Loading" });
  #loading = element("div", { class: "loading" }, this.#loadingTitle, this.#progress);

  /**
   * @param {object} parts
   * @param {import("../source.js").Source} parts.source
   * @param {HTMLElement} parts.canvas
   * @param {HTMLElement} parts.touch
   * @param {HTMLElement} parts.chatBox
   * @param {HTMLElement} parts.scoreboard
   * @param {import("./hud.js").Hud} parts.hud
   * @param {import("./log.js").MessageLog} parts.log
   * @param {import("./spectator.js").Spectator | null} parts.spectator
   * @param {(action: string) => void} press
   * @param {() => void} leave
   */
  constructor({ source, canvas, touch, chatBox, scoreboard, hud, log, spectator }, press, leave) {
    this.#stopWaiting = button("Stop waiting", leave, { hidden: true });
    /** @type {(name: string, ...children: Child[]) => HTMLElement} */
    const box = (name, ...children) => element("div", { class: name }, ...children);
    /** @type {(action: string) => HTMLElement} */
    const tool = (action) =>
      button(null, () => press(action), { class: `tool ${action}`, "aria-label": asTitle(action) });
    const tools = box(
      "tools",
      this.#footnote,
      source.live && tool("chat"),
      tool("scores"),
      tool("menu"),
    );
    this.element = element(
      "div",
      { class: "session", "data-game": source.welcome.game },
      canvas,
      touch,
      hud.layer,
      this.#loading,
      box(
        "hud",
        box("top-left", hud.statusElement, hud.objectiveElement, hud.left, spectator?.scores),
        box("top-right", tools, hud.right, log.kills),
        log.notices,
        box("chat", log.chat, chatBox),
        box("bottom", hud.bottom, spectator?.element, source.element),
      ),
      scoreboard,
      box("across", this.#banner, this.#stopWaiting),
    );
    this.element.oncontextmenu = (event) => event.target instanceof HTMLInputElement;
    // A button that kept the focus after a click would take Space and Enter from the game.
    this.element.onmousedown = (event) => {
      if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
    };
  }

  /** @type {(level: import("./level.js").LevelLoader | null, banner: string, source: import("../source.js").Source) => void} */
  update(level, banner, source) {
    const isLoading = !level?.presenter;
    this.element.classList.toggle("is-loading", isLoading);
    if (isLoading) {
      setText(this.#loadingTitle, level ? `Loading ${asTitle(level.map)}` : "Joining");
      if (level?.digest.progress) this.#progress.value = level.digest.progress;
      else this.#progress.removeAttribute("value");
    }
    setText(this.#banner, banner);
    this.#banner.classList.toggle("long", banner.length > LONGEST_LARGE_BANNER);
    this.#stopWaiting.hidden = !source.reconnecting;
    setText(this.#footnote, source.footnote());
  }
}

// The scores, during a game and after it.

import { element, render } from "../dom.js";

/** @import { Message, Score } from "../game.js" */

const MOST_IN_ONE_COLUMN = 8;

export class Scoreboard {
  element = element("section", { class: "scoreboard", "aria-label": "Scores", hidden: true });
  /** @type {Score[]} */
  scores = [];
  /** Whether it stays up with no key held. */
  pinned = false;
  /** @type {Message | null} */
  #result = null;

  constructor() {
    this.element.onclick = () => {
      this.pinned = false;
    };
  }

  /** @param {Message} message */
  onMessage(message) {
    if (message.type === "scores") this.scores = message.scores;
    if (message.type === "result" || (message.type === "level" && this.#result)) {
      this.#result = message.type === "result" ? message : null;
      this.pinned = this.#result !== null;
    }
  }

  /** @type {(you: number, isHeld: boolean) => void} */
  update(you, isHeld) {
    this.element.hidden = !(this.pinned || isHeld);
    if (this.element.hidden) return;
    const result = this.#result;
    this.element.classList.toggle("crowded", this.scores.length > MOST_IN_ONE_COLUMN);
    render(this.element, [result ?? this.scores, you], () => [
      element("h2", {}, !result ? "Scores" : result.winner ? `${result.winner} wins` : "Game over"),
      result && element("p", { class: "dim" }, result.reason),
      standings(result?.scores ?? this.scores, you),
    ]);
  }
}

/** @type {(scores: Score[], you: number) => HTMLElement} */
export function standings(scores, you) {
  if (!scores.length) return element("p", { class: "dim" }, "Nobody is playing.");
  const rows = scores.map(({ id, name, score }) =>
    element(
      "li",
      { class: id === you && "gold" },
      element("bdi", {}, name),
      element("b", {}, `${score}`),
    ),
  );
  return element("ol", { class: "standings" }, ...rows);
}

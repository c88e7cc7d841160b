// The scores, during a game and after it.

import { badgeElement, inkOf, withBadges } from "../badges.js";
import { button, element, render } from "../dom.js";
import { asTitle, capitalised } from "../text.js";

/** @import { Message, Score, Team } from "../game.js" */

const MOST_IN_ONE_COLUMN = 8;

export class Scoreboard {
  element = element("section", { class: "scoreboard", "aria-label": "Scores", hidden: true });
  /** @type {Score[]} */
  scores = [];
  /** @type {Team[]} */
  teams = [];
  /** Whether it stays up with no key held. */
  pinned = false;
  /** @type {Message | null} */
  #result = null;
  #votedFor = "";
  #source;

  /** @param {import("../source.js").Source} source */
  constructor(source) {
    this.#source = source;
    this.element.onclick = ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) this.pinned = false;
    };
  }

  /** @param {Message} message */
  onMessage(message) {
    if (message.type === "scores") Object.assign(this, withBadges(message));
    if (message.type === "result" || (message.type === "level" && this.#result)) {
      this.#result = message.type === "result" ? { ...message, ...withBadges(message) } : null;
      this.pinned = this.#result !== null;
      this.#votedFor = "";
    }
  }

  /** @type {(you: number, isHeld: boolean) => void} */
  update(you, isHeld) {
    this.element.hidden = !(this.pinned || isHeld);
    if (this.element.hidden) return;
    const result = this.#result;
    /** @type {[Score[], Team[]]} */
    const [scores, teams] = result ? [result.scores, result.teams] : [this.scores, this.teams];
    this.element.classList.toggle("wide", teams.length > 1 || scores.length > MOST_IN_ONE_COLUMN);
    render(this.element, [result, scores, teams, you, this.#votedFor], () => [
      element("h2", {}, result ? verdict(result) : "Scores"),
      result && element("p", { class: "dim" }, result.reason),
      teams.length ? sides(teams, scores, you) : columns(scores, you),
      result?.next_map && this.#nextMap(result),
    ]);
  }

  /** @param {Message} result */
  #nextMap({ next_map: next, maps = [] }) {
    const source = this.#source;
    /** @type {string[]} */
    const offered = source.live && !source.welcome.spectator ? maps : [];
    /** @param {string} map */
    const ballot = (map) => {
      const vote = () => {
        this.#votedFor = map;
        source.send({ type: "vote", map });
      };
      return button(asTitle(map), vote, { "aria-pressed": `${map === this.#votedFor}` });
    };
    const ballots = offered.filter((map) => map !== next).map(ballot);
    const invitation = ballots.length > 0 && ". Or vote for another:";
    return element(
      "div",
      { class: "next-map" },
      element("p", {}, "Next map: ", element("b", {}, asTitle(next)), invitation),
      ballots.length > 0 && element("div", { class: "choices" }, ...ballots),
    );
  }
}

/** @param {Message} result */
function verdict({ winner, teams }) {
  /** @type {number[]} */
  const [best, second] = [...teams].map(({ score }) => score).sort((a, b) => b - a);
  if (!winner) return teams.length > 1 && best === second ? "A draw" : "Game over";
  return teams.length ? `Team ${winner} wins` : `${winner} wins`;
}

/** @type {(teams: Team[], scores: Score[], you: number) => HTMLElement} */
function sides(teams, scores, you) {
  const parts = teams.map(({ name, score, badge }) => {
    const title = element("bdi", {}, capitalised(name));
    const heading = element("h3", {}, badgeElement(badge), title, element("b", {}, `${score}`));
    heading.style.color = inkOf(badge.colour);
    const members = scores.filter(({ team }) => team === name);
    return element("section", { "aria-label": `Team ${name}` }, heading, table(members, you));
  });
  return element("div", { class: "sides" }, ...parts);
}

/** @type {(scores: Score[], you: number) => HTMLElement} */
function columns(scores, you) {
  if (scores.length <= MOST_IN_ONE_COLUMN) return table(scores, you);
  const half = Math.ceil(scores.length / 2);
  const tables = [scores.slice(0, half), scores.slice(half)].map((part) => table(part, you));
  tables[1].style.setProperty("--places-above", `${half}`);
  return element("div", { class: "sides" }, ...tables);
}

/**
 * With kills and deaths, in a game that counts them.
 * @type {(scores: Score[], you: number) => HTMLElement}
 */
function table(scores, you) {
  if (!scores.some(({ colour }) => colour)) return standings(scores, you);
  const titles = ["Kills", "Deaths", "Score"].map((title) => element("span", {}, title));
  const heading = element("p", { class: "columns dim" }, ...titles);
  return element("div", { class: "tally" }, heading, standings(scores, you, true));
}

/** @type {(scores: Score[], you: number, inFull?: boolean) => HTMLElement} */
export function standings(scores, you, inFull = false) {
  if (!scores.length) return element("p", { class: "dim" }, "Nobody is playing.");
  const rows = scores.map(({ id, name, score, badge, kills = 0, deaths = 0 }) =>
    element(
      "li",
      { class: id === you && "gold" },
      badge && badgeElement(badge),
      element("bdi", {}, name),
      ...(inFull ? [kills, deaths] : []).map((count) => element("span", {}, `${count}`)),
      element("b", {}, `${score}`),
    ),
  );
  return element("ol", { class: "standings" }, ...rows);
}

// The words and buttons beside the board: the sides, a unit, and what can be done now.

import { button, element, pictureElement, render, setText } from "../dom.js";
import { css, initials } from "./board.js";
import { isDeploying, unitAt, unitsOf } from "./cells.js";
import { seatToOffer } from "./seats.js";
import { adviceOf, counted, summaryOf, waitOf } from "./wording.js";

/** @import { Child } from "../dom.js" */
/** @import { Context } from "../game.js" */
/** @import { Selection } from "./selection.js" */
/** @import { Data, Level, State, Unit, Weapon } from "./types.js" */

/** @type {(name: string, ...children: Child[]) => HTMLElement} */
const box = (name, ...children) => element("div", { class: name }, ...children);

export class Panel {
  #sides = box("sides");
  #advice = element("p", { class: "advice", role: "status" });
  #kinds = box("kinds");
  #selected = box("card");
  #pointedAt = box("card pointed-at");
  #buttons = box("buttons");
  element = element(
    "section",
    { class: "panel tactics-panel", "aria-label": "The match" },
    this.#sides,
    this.#advice,
    box("details", this.#kinds, this.#selected, this.#pointedAt),
    this.#buttons,
  );
  #context;
  #press;
  /** @type {Data} */
  #data;
  /** @type {Level} */
  #level;

  /**
   * @param {Context} context
   * @param {(action: string) => void} press
   */
  constructor(context, press) {
    this.#context = context;
    this.#press = press;
    this.#data = context.digest.data;
    this.#level = context.level;
    for (const kind of this.#level.offer) {
      const { name } = this.#level.kinds[kind];
      const labels = { "aria-label": name, title: name };
      this.#kinds.append(button(this.#emblem(kind), () => press(`kind ${kind}`), labels));
    }
  }

  /** @param {number} side A colour for its words. */
  inkOf(side) {
    return css(this.#data.sides[side], [255, 255, 255], 0.25);
  }

  /** @type {(state: State, selection: Selection, isMine: boolean) => void} */
  update(state, selection, isMine) {
    const deploys = isMine && isDeploying(state);
    const unit = isMine ? selection.unit : undefined;
    this.#showSides(state);
    setText(this.#advice, isMine ? adviceOf(state, selection) : waitOf(state));
    this.#kinds.hidden = !deploys;
    if (deploys) this.#showKind(selection.kind, state.turn);
    else this.#showSelected(unit, selection);
    const other = unitAt(state, selection.cursor);
    const isAimedAt = isMine && selection.armed !== null;
    const isKnown = other?.id === unit?.id || (deploys && other?.side === state.turn);
    this.#showPointedAt(isKnown ? undefined : other);
    this.#pointedAt.classList.toggle("aimed-at", isAimedAt);
    this.#showButtons(state, isMine);
  }

  /** @param {State} state */
  #showSides(state) {
    const { playing, welcome } = this.#context;
    const rows = state.seats.map(({ name, player }, side) => {
      const units = unitsOf(state, side).length;
      const force = `${counted(units, "unit")} · $${state.scores[side]}`;
      return {
        name: playing && player === welcome.you ? `${name} (you)` : name,
        force: units || isDeploying(state) ? force : "out",
        moves: side === state.turn && !state.over,
      };
    });
    render(this.#sides, rows, () =>
      rows.map(({ name, force, moves }, side) => {
        const row = element("p", { "aria-current": moves && "true" }, element("bdi", {}, name));
        row.append(element("span", {}, force));
        row.style.color = this.inkOf(side);
        return row;
      }),
    );
  }

  /** @type {(kind: number, side: number) => void} */
  #showKind(kind, side) {
    const { max_size, speed, weapons, description } = this.#level.kinds[kind];
    render(this.#selected, [kind, side], () => {
      for (const [n, choice] of [...this.#kinds.children].entries()) {
        const isChosen = this.#level.offer[n] === kind;
        choice.setAttribute("aria-pressed", `${isChosen}`);
        if (isChosen) choice.scrollIntoView({ block: "nearest", inline: "nearest" });
      }
      return [
        this.#heading(kind, side, `Size up to ${max_size}, speed ${speed}`),
        ...weapons.map((weapon) => this.#weaponLine(weapon)),
        element("p", { class: "description" }, description),
      ];
    });
  }

  /** @type {(unit: Unit | undefined, selection: Selection) => void} */
  #showSelected(unit, { armed, options }) {
    const counts = options?.targets.map((cells) => cells && Math.min(cells.length, 1));
    render(this.#selected, unit ? [unit, armed, counts] : null, () => {
      if (!unit) return [];
      const steps = `${counted(Math.max(unit.speed - unit.steps, 0), "step")} left`;
      const choices = unit.weapons.slice(0, -1).map((weapon, n) => {
        const choice = this.#button(weapon.name, `toggle ${n}`, `${n + 1}`, counts?.[n] !== null);
        choice.append(element("small", {}, summaryOf(this.#data, weapon)));
        choice.setAttribute("aria-pressed", `${n === armed}`);
        choice.classList.toggle("in-range", Boolean(counts?.[n]));
        return choice;
      });
      return [
        this.#heading(unit.kind, unit.side, `${sizeOf(unit)} · ${steps}`),
        box("weapons", ...choices),
        element("p", { class: "description" }, unit.weapons[armed ?? -1]?.description),
      ];
    });
  }

  /** @param {Unit | undefined} unit */
  #showPointedAt(unit) {
    render(this.#pointedAt, unit ?? null, () => {
      if (!unit) return [];
      return [
        this.#heading(unit.kind, unit.side, `${sizeOf(unit)}, speed ${unit.speed}`),
        ...unit.weapons.slice(0, -1).map((weapon) => this.#weaponLine(weapon)),
      ];
    });
  }

  /** @type {(state: State, isMine: boolean) => void} */
  #showButtons(state, isMine) {
    const { playing, welcome } = this.#context;
    /** @type {[label: string, action: string, key: string, enabled: boolean][]} */
    const choices = [];
    const offered = playing && state.seats[seatToOffer(state, welcome.you)];
    if (isMine && isDeploying(state)) {
      const hasPlaced = unitsOf(state, state.turn).length > 0;
      choices.push(["Take back", "undo", "U", hasPlaced], ["Ready", "end", "E", hasPlaced]);
    } else if (isMine) {
      choices.push(["Undo", "undo", "U", state.run !== null], ["No action", "rest", "X", true]);
      choices.push(["End turn", "end", "E", true]);
    } else if (offered) {
      choices.push(["Play this side here", "sit", "H", true]);
      if (!offered.computer) choices.push(["Let the computer play", "delegate", "C", true]);
    }
    if (playing && !state.over) choices.unshift(["Seats", "seats", "R", true]);
    render(this.#buttons, choices, () => choices.map((choice) => this.#button(...choice)));
  }

  /** @type {(label: string, action: string, key: string, enabled: boolean) => HTMLElement} */
  #button(label, action, key, enabled) {
    const attributes = { "data-action": action, disabled: !enabled };
    const made = button(element("bdi", {}, label), () => this.#press(action), attributes);
    made.append(element("kbd", { "aria-hidden": "true" }, key));
    return made;
  }

  /** @type {(kind: number, side: number, facts: string) => HTMLElement} */
  #heading(kind, side, facts) {
    const emblem = this.#emblem(kind);
    emblem.style.background = css(this.#data.sides[side]);
    const name = element("h3", {}, this.#level.kinds[kind].name);
    return element("header", {}, emblem, name, element("p", {}, facts));
  }

  /** @param {number} kind */
  #emblem(kind) {
    const picture = this.#context.digest.pictures.get(`unit:${kind}`);
    const face = picture ? pictureElement(picture) : initials(this.#level.kinds[kind].name);
    return element("span", { class: "emblem", "aria-hidden": "true" }, face);
  }

  /** @param {Weapon} weapon */
  #weaponLine(weapon) {
    const summary = element("span", { class: "dim" }, summaryOf(this.#data, weapon));
    return element("p", {}, element("bdi", {}, weapon.name), ": ", summary);
  }
}

/** @type {(unit: Unit) => string} */
const sizeOf = ({ sectors, max_size }) => `Size ${sectors.length} of ${max_size}`;

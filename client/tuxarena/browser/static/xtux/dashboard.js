// What a player is told besides the world: health, weapons, scores, the time and power-ups.

import { element, pictureElement, render, setText } from "../dom.js";
import { asClock, asTitle, capitalised } from "../text.js";
import { theme } from "../theme.js";
import { roundsFor } from "./player.js";

/** @import { Context } from "../game.js" */
/** @import { Figure } from "../session/hud.js" */
/** @import { Board } from "./board.js" */
/** @import { Me, State } from "./types.js" */

const POWERUP_COLOUR = "#ce82ff";

export class Dashboard {
  #healthBar = element("div", { class: "fill" });
  #healthFigure = element("b");
  #weaponName = element("span");
  #health = element(
    "div",
    { class: "health" },
    this.#healthBar,
    this.#healthFigure,
    this.#weaponName,
  );
  #weapons = element("div", { class: "weapons", role: "group", "aria-label": "Weapons" });
  #element = element("div", { class: "dashboard" }, this.#health, this.#weapons);
  #flash = element("div", { class: "hurt" });
  #flashedAt = -Infinity;
  #context;
  #board;
  #press;

  /**
   * @param {Context} context
   * @param {Board} board
   * @param {(action: string) => void} press
   */
  constructor(context, board, press) {
    this.#context = context;
    this.#board = board;
    this.#press = press;
    context.hud.bottom.append(this.#element);
    context.hud.layer.append(this.#flash);
    context.hud.setObjective(board.level.objective.text);
  }

  /** @type {(state: State, hurtAt: number) => void} */
  update(state, hurtAt) {
    const { me } = state;
    this.#context.hud.setStatus([...this.#figures(state)]);
    this.#element.hidden = !me;
    if (!me) return;
    const share = Math.max(me.health, 0) / (this.#board.kinds[me.kind].health || 1);
    this.#healthBar.style.scale = `${Math.min(share, 1)} 1`;
    this.#health.classList.toggle("low", share <= 1 / 3);
    setText(this.#healthFigure, `♥ ${Math.max(me.health, 0)}`);
    setText(this.#weaponName, asTitle(me.weapon ?? ""));
    this.#showWeapons(me);
    if (hurtAt !== this.#flashedAt && this.#context.playing) {
      this.#flash.animate({ opacity: [1, 0] }, me.alive ? 350 : 1200);
    }
    this.#flashedAt = hurtAt;
  }

  /**
   * @param {State} state
   * @returns {Generator<Figure>}
   */
  *#figures({ me, remaining, seconds_left: seconds }) {
    const { level, art, isDeathmatch } = this.#board;
    const limit = isDeathmatch && level.frag_limit ? `/${level.frag_limit}` : "";
    if (!isDeathmatch) yield { label: level.title };
    const [scores, teams] = [this.#context.scores(), this.#context.teams()];
    const own = scores.find(({ id }) => id === me?.id);
    for (const { name, score, badge } of teams) {
      const you = this.#context.playing && name === own?.team ? " (you)" : "";
      yield { label: capitalised(name) + you, value: `${score}${limit}`, badge };
    }
    if (own && !teams.length) {
      yield { label: "Score", value: `${own.score}${limit}`, badge: own.badge };
    }
    if (own && !teams.length && isDeathmatch && scores.length > 1) {
      const ahead = scores.filter(({ score }) => score > own.score).length;
      yield { label: "Place", value: `${ahead + 1} of ${scores.length}` };
    }
    if (remaining !== undefined) yield { label: "Targets left", value: remaining };
    if (seconds !== undefined) {
      yield { label: "Time", value: asClock(seconds), colour: seconds < 60 ? theme.red : "" };
    }
    for (const [name, left] of Object.entries(me?.powerups ?? {})) {
      yield { label: art.powerupNames[name] ?? name, value: `${left} s`, colour: POWERUP_COLOUR };
    }
  }

  /** @param {Me} me */
  #showWeapons(me) {
    render(this.#weapons, me.weapons, (names) => names.map((name, slot) => this.#slot(name, slot)));
    for (const [slot, name] of me.weapons.entries()) {
      const weapon = this.#board.weaponCalled(name);
      const rounds = weapon ? roundsFor(me, weapon) : null;
      const button = this.#weapons.children[slot];
      button.classList.toggle("empty", rounds === 0);
      if (button.classList.contains("chosen") !== (name === me.weapon)) {
        button.setAttribute("aria-current", `${button.classList.toggle("chosen")}`);
      }
      setText(button.children[2], `${rounds ?? "∞"}`);
    }
  }

  /** @type {(name: string, slot: number) => HTMLElement} */
  #slot(name, slot) {
    const { icon } = this.#board.weaponCalled(name) ?? {};
    const picture = icon && this.#context.digest.pictures.get(icon);
    const choose = () => this.#press(`weapon-${slot + 1}`);
    return element(
      "button",
      {
        type: "button",
        "aria-label": asTitle(name),
        disabled: !this.#context.playing,
        // While a thumb is on a stick, a second finger makes no click.
        onpointerdown: choose,
        onclick: ({ detail }) => detail || choose(),
      },
      element("small", {}, slot < 9 && `${slot + 1}`),
      picture ? pictureElement(picture) : element("span", {}, asTitle(name).slice(0, 5)),
      element("b"),
    );
  }
}

// What a player has selected, and the commands that their keys and taps make of it.

import { cycled } from "../maths.js";
import { among, isDeploying, routeTo, same, unitAt, unitsOf } from "./cells.js";

/** @import { Cell, Command, Level, State, Unit } from "./types.js" */

/** @type {Record<string, number>} */
const CYCLES = { next: 1, previous: -1 };

export class Selection {
  /** @type {number | null} The weapon that the selected unit is aiming. */
  armed = null;
  /** @type {number | null} */
  #id = null;
  #turn = "";
  #state;
  #level;

  /**
   * @param {Level} level
   * @param {State} state
   */
  constructor(level, state) {
    this.#level = level;
    this.#state = state;
    /** @type {Cell} */
    this.cursor = state.units[0]?.sectors[0] ?? level.starts[state.turn][0] ?? [1, 1];
    /** The one to deploy. */
    this.kind = level.offer[0] ?? 0;
  }

  /** The selected one, if it can act. */
  get unit() {
    return this.#ready.find(({ id }) => id === this.#id);
  }

  /** What the server says that it may do. */
  get options() {
    return this.#state.legal?.find(({ unit }) => unit === this.#id);
  }

  /** What choosing a target fires: the weapon taken up, or else the strongest `hit`. */
  get weapon() {
    return this.armed ?? this.options?.strongest_hit ?? null;
  }

  get targets() {
    return this.options?.targets[this.weapon ?? -1] ?? [];
  }

  get freeStarts() {
    const state = this.#state;
    const starts = isDeploying(state) ? this.#level.starts[state.turn] : [];
    return starts.filter((cell) => !unitAt(state, cell));
  }

  get #ready() {
    const state = this.#state;
    return isDeploying(state) ? [] : unitsOf(state, state.turn).filter((unit) => !unit.finished);
  }

  /**
   * Takes a frame of the player's turn, and has something useful selected. Says if that changed.
   * @param {State} state
   */
  update(state) {
    const turn = `${state.round} ${state.turn}`;
    const isFresh = turn !== this.#turn;
    [this.#state, this.#turn] = [state, turn];
    const [first] = this.#ready;
    if (first && (isFresh || !this.unit)) {
      this.#select(first);
      return true;
    }
    if (isFresh) this.cursor = this.freeStarts[0] ?? this.cursor;
    return isFresh;
  }

  /** @type {(action: string) => Command[]} */
  press(action) {
    const { unit } = this;
    if (action === "end") return [{ type: "end_turn" }];
    if (isDeploying(this.#state)) return this.#pressDeploying(action);
    if (action === "undo") {
      if (this.#state.run) this.#select(this.#state.run.unit);
      return [{ type: "undo" }];
    }
    if (!unit) return [];
    const [verb, number] = action.split(" ");
    if (verb === "choose") return this.#choose(unit);
    if (verb === "rest") return [{ type: "fire", unit: unit.id, weapon: unit.weapons.length - 1 }];
    if (verb in CYCLES) this.#select(cycled(unit, this.#ready, CYCLES[verb]));
    if (verb === "cancel") this.armed = null;
    if (verb === "next-weapon") this.#arm(unit, (this.armed ?? -1) + 1);
    if (verb === "toggle" && this.armed === Number(number)) this.armed = null;
    else if (verb === "weapon" || verb === "toggle") this.#arm(unit, Number(number));
    return [];
  }

  /** @type {(goal: Cell) => Command[]} */
  walkTo(goal) {
    const { options } = this;
    if (!options) return [];
    const route = routeTo(options, goal);
    if (route.length) [this.armed, this.cursor] = [null, goal];
    return route.map(([, direction]) => ({ type: "step", unit: options.unit, direction }));
  }

  /** @type {(action: string) => Command[]} */
  #pressDeploying(action) {
    const placed = unitsOf(this.#state, this.#state.turn);
    const [verb, number] = action.split(" ");
    if (verb in CYCLES) this.kind = cycled(this.kind, this.#level.offer, CYCLES[verb]);
    if (verb === "kind") this.kind = Number(number);
    if (verb === "undo") this.cursor = placed.at(-1)?.sectors[0] ?? this.cursor;
    else if (verb !== "choose") return [];
    const unit = placed.find(({ sectors }) => among(sectors, this.cursor));
    if (unit) return [{ type: "withdraw", unit: unit.id }];
    const free = this.freeStarts;
    const at = free.find((cell) => same(cell, this.cursor));
    if (!at || verb === "undo") return [];
    this.cursor = cycled(at, free, 1);
    return [{ type: "deploy", kind: this.kind, at }];
  }

  /** @type {(unit: Unit, number: number) => void} Takes up a weapon, and points at a target. */
  #arm(unit, number) {
    const again = this.armed === number;
    this.armed = number < unit.weapons.length - 1 ? number : null;
    const cells = this.armed === null ? [] : this.targets;
    const pointedAt = cells.find((cell) => same(cell, this.cursor));
    this.cursor = pointedAt ? cycled(pointedAt, cells, Number(again)) : (cells[0] ?? this.cursor);
  }

  /** @type {(unit: Unit) => Command[]} */
  #choose(unit) {
    const { weapon, cursor: at } = this;
    const other = unitAt(this.#state, at);
    const isTarget = among(this.targets, at);
    if (!isTarget && other && other !== unit && this.#ready.includes(other)) {
      this.#select(other);
      return [];
    }
    if (weapon === null || !(isTarget || this.armed !== null)) return this.walkTo(at);
    // The server says what is wrong with a bad shot.
    const aim = unit.weapons[weapon].type === "noAction" ? undefined : at;
    return [{ type: "fire", unit: unit.id, weapon, at: aim }];
  }

  /** @param {Unit} unit */
  #select({ id, sectors }) {
    [this.#id, this.armed, this.cursor] = [id, null, sectors[0]];
  }
}

// What lasts from frame to frame of a level, and a `state` as entities.

import { distance, lerp, modulo, partWay } from "../maths.js";
import { HEADINGS, turnBetween } from "./geometry.js";
import { Terrain, TILE_PX } from "./movement.js";

/** @import { Art, Entity, EventInfo, Frame, Level, State } from "./types.js" */

/**
 * A door, a switch or the like, as it was when it was last in view.
 * @typedef {EventInfo & Art["events"][0] & {seen: boolean, swing?: number}} Event
 */

export const LAST_PLAYER_ID = 4095;
export const LOOKS = {
  firing: 1,
  hurt: 2,
  patrolling: 4,
  frozen: 16,
  resistant: 32,
  wounded: 64,
  enlightened: 128,
  comingDown: 256,
  invisible: 512,
  shielded: 1024,
};
const [DYING, FIDGETING] = [1, 2];
/** In px/s. Whatever got from one frame to the next faster has jumped. */
const FASTEST_GLIDE = 1500;

/** @type {(entity: Entity) => boolean} */
export const isFighter = ({ kind }) => kind.class === "GOODIE" || kind.class === "BADDIE";

export class Board {
  /**
   * @param {Level} level
   * @param {Art} art
   */
  constructor(level, art) {
    this.level = level;
    this.art = art;
    this.isDeathmatch = level.mode === "HOLYWAR";
    this.bounds = { x: 0, y: 0, width: level.width * TILE_PX, height: level.height * TILE_PX };
    this.kinds = level.kinds.map((kind, index) => ({ ...kind, ...art.kinds[index] }));
    this.weapons = level.weapons.map((weapon, index) => ({ ...weapon, ...art.weapons[index] }));
    /** @type {Event[]} */
    this.events = level.events.map((event) => ({ ...event, ...art.events[event.id], seen: false }));
    this.terrain = new Terrain(level.clips);
    for (const event of this.events) this.#setDoor(event);
  }

  /** @param {string | null} name */
  weaponCalled(name) {
    return this.weapons.find((weapon) => weapon.name === name);
  }

  /** @param {Entity} entity */
  isEnemy({ kind, alive }) {
    return alive && kind.class === (this.isDeathmatch ? "GOODIE" : "BADDIE");
  }

  /**
   * Takes in a frame's events.
   * @type {(state: State) => Frame}
   */
  read(state) {
    const swings = new Map(state.swinging);
    for (const [id, active] of state.events) {
      const event = this.events[id];
      const wasOpen = isOpen(event);
      const on = state.switched_on?.includes(id) ?? false;
      Object.assign(event, { seen: true, active, on, swing: swings.get(id) });
      if (wasOpen !== isOpen(event)) this.#setDoor(event);
    }
    const entities = new Map(state.entities.map((row) => [row[0], this.#entityOf(row)]));
    if (state.me) {
      const { id, kind, x, y, heading, alive, vx, vy, looks = 0, weapon, health } = state.me;
      const held = this.weapons.findIndex(({ name }) => name === weapon);
      const percent = (100 * health) / (this.kinds[kind].health || 1);
      const stance = alive ? 0 : DYING;
      entities.set(
        id,
        this.#entityOf([id, kind, x, y, heading, stance, vx, vy, looks, held, percent]),
      );
    }
    return { state, entities };
  }

  /** @type {(row: number[]) => Entity} */
  #entityOf([id, kind, x, y, heading, stance, vx, vy, looks, weapon, percent]) {
    return {
      id,
      kind: this.kinds[kind],
      x,
      y,
      heading,
      alive: stance !== DYING,
      fidgeting: stance === FIDGETING,
      moving: Boolean(vx || vy),
      looks,
      weapon: this.weapons[weapon],
      health: percent / 100,
    };
  }

  /** @param {Event} event */
  #setDoor(event) {
    if (event.type === "DOOR") this.terrain.setDoor(event.cells, !isOpen(event));
  }
}

/** @type {(door: Event) => boolean} */
export const isOpen = ({ active, swing }) => active && swing === undefined;

/**
 * The entities part of the way from one frame to the next.
 * @type {(moment: {before: Frame, after: Frame, share: number, seconds: number}) => Entity[]}
 */
export function entitiesAt({ before, after, share, seconds }) {
  return Array.from(before.entities.values(), (was) => {
    const next = after.entities.get(was.id) ?? was;
    if (was.x === next.x && was.y === next.y && was.heading === next.heading) return was;
    const { x, y } =
      distance(was, next) > FASTEST_GLIDE * seconds ? was : partWay(was, next, share);
    const turn = lerp(0, turnBetween(was.heading, next.heading), share);
    return { ...was, x, y, heading: modulo(was.heading + turn, HEADINGS) };
  });
}

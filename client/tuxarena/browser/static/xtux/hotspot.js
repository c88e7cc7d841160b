// Where the action is, for the automatic camera.

import { distance } from "../maths.js";
import { LAST_PLAYER_ID, LOOKS } from "./board.js";
import { centreOf } from "./geometry.js";

/** @import { Point } from "../maths.js" */
/** @import { Entity } from "./types.js" */

const REACH_PX = 480;
const MEMORY_SECONDS = 3;
/** A camera stays with its player until another has this many times as much going on. */
const LOYALTY = 1.6;

export class Hotspot {
  /** @type {Map<number, number>} How much has lately gone on around each player. */
  #heat = new Map();
  #star = 0;
  #updatedAt = 0;

  /**
   * The middle of the group around the player who has most fighting nearby.
   * @type {(entities: Entity[], now: number) => Point | null}
   */
  find(entities, now) {
    const kept = Math.exp(-Math.abs(now - this.#updatedAt) / MEMORY_SECONDS);
    this.#updatedAt = now;
    const players = entities.filter(({ id }) => id <= LAST_PLAYER_ID);
    /** @type {(player: Entity) => Entity[]} */
    const around = (player) => players.filter((other) => distance(player, other) < REACH_PX);
    /** @type {(player: Entity) => [number, number]} */
    const warmed = (player) => {
      const busy = around(player).reduce((sum, other) => sum + activity(other), 0);
      return [player.id, (this.#heat.get(player.id) ?? 0) * kept + busy * (1 - kept)];
    };
    this.#heat = new Map(players.map(warmed));
    /** @type {(player: Entity) => number} */
    const claim = ({ id }) => (this.#heat.get(id) ?? 0) * (id === this.#star ? LOYALTY : 1);
    const [star] = players.sort((a, b) => claim(b) - claim(a));
    if (!star) return null;
    this.#star = star.id;
    const group = around(star).map(centreOf);
    return {
      x: group.reduce((sum, { x }) => sum + x, 0) / group.length,
      y: group.reduce((sum, { y }) => sum + y, 0) / group.length,
    };
  }
}

/** @type {(player: Entity) => number} */
const activity = ({ looks, moving }) =>
  (looks & (LOOKS.firing | LOOKS.hurt) ? 4 : 0) + (moving ? 1 : 0.2);

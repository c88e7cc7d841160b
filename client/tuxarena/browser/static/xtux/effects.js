// What happens in the game, as particles and sounds.

import { distance } from "../maths.js";
import { LAST_PLAYER_ID, LOOKS } from "./board.js";
import { Cues } from "./cues.js";
import { centreOf, middleOf } from "./geometry.js";
import * as particles from "./particles.js";

/** @import { Point } from "../maths.js" */
/** @import { Board } from "./board.js" */
/** @import { Entity, Frame, State, Weapon } from "./types.js" */

const { Particles, spray, BLOOD, MIST } = particles;
const [SHOT, LAUNCH, BLAST, BLEED, SPAWN, PICKUP, PUFF] = [0, 1, 2, 3, 4, 5, 6];
const BEAM_COLOUR = "#82d7ff";
const WOUND_DRIP = { colours: BLOOD, everyMs: 300 };

export class Effects {
  air = new Particles();
  marks = new Particles();
  drips = new Particles();
  cues = new Cues();
  /** When the player on the screen was last hurt. */
  hurtAt = -Infinity;
  /** @type {{begins: number, at: Point} | null} The latest, which shakes the camera. */
  blast = null;
  #lastId = 0;
  /** @type {Frame | null} */
  #before = null;
  /** @type {Map<number, number>} */
  #dripsDue = new Map();
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /**
   * Others are drawn `delay` seconds late, and a predicted player early, as `shownMe`.
   * @type {(frame: Frame, now: number, delay: number, shownMe?: Entity) => void}
   */
  observe(frame, now, delay, shownMe) {
    const { me, effects = [] } = frame.state;
    for (const effect of effects) {
      const [id, type, x, y, source] = effect;
      if (id <= this.#lastId) continue;
      this.#lastId = id;
      if (!me || source !== shownMe?.id) this.#show(effect, { x, y }, now + delay);
      else if (type === PICKUP) this.#show(effect, { x, y }, now);
      else this.#show(effect, { x: x + shownMe.x - me.x, y: y + shownMe.y - me.y }, now);
    }
    if (this.#before) {
      this.#noticeMe(this.#before.state, frame.state, shownMe ? now : now + delay);
      this.#noticeOthers(this.#before, frame, now + delay);
      this.#noticeEvents(this.#before.state, frame.state, now);
    }
    this.#before = frame;
  }

  /**
   * Leaves the trails of whatever drips or bleeds.
   * @type {(entities: Entity[], now: number) => void}
   */
  drip(entities, now) {
    const before = this.#dripsDue;
    this.#dripsDue = new Map();
    for (const entity of entities) {
      const drip = entity.looks & LOOKS.wounded ? WOUND_DRIP : entity.kind.drip;
      if (!drip) continue;
      const due = before.get(entity.id) ?? now;
      this.#dripsDue.set(entity.id, due > now ? due : now + drip.everyMs / 1000);
      if (due <= now) this.drips.add(now, spray(centreOf(entity), drip.colours, 4, 12, 0.8));
    }
  }

  /** @type {(effect: number[], at: Point, begins: number) => void} */
  #show([, type, , , source, detail, x, y], at, begins) {
    const { air, cues } = this;
    const { weapons, kinds, art } = this.#board;
    const colours = art.playerColours[source % art.playerColours.length];
    const weapon = weapons[detail];
    if ((type === SHOT || type === LAUNCH) && weapon) {
      cues.add(begins, weapon.sound, at, weapon.volume);
      if (type === SHOT && weapon.traces) this.#trace(weapon, at, { x, y }, colours, begins);
      if (weapon.flashes) air.add(begins, particles.muzzleFlash(at));
    } else if (type === BLAST) {
      air.add(begins, particles.fireball(at, detail), spray(at, particles.FLAME, 48, detail, 1));
      cues.add(begins, "explosion", at);
      this.blast = { begins, at };
    } else if (type === BLEED) {
      air.add(begins, spray(at, BLOOD, Math.min(4 + (Math.max(detail, 0) >> 1), 24), 42, 1));
    } else if (type === SPAWN) {
      air.add(begins, spray(at, MIST, 32, 60, 0.75));
      cues.add(begins, "teleport", at, source <= LAST_PLAYER_ID ? 1 : 0.3);
    } else if (type === PICKUP) {
      air.add(begins, spray(at, particles.GLITTER, 12, 36, 0.5));
      cues.add(begins, kinds[detail]?.item?.action === "POWERUP" ? "powerup" : "pickup", at);
    } else if (type === PUFF) {
      air.add(begins, spray(at, colours, 8, 16, 1.5));
    }
  }

  /** @type {(weapon: Weapon, start: Point, end: Point, colours: string[], begins: number) => void} */
  #trace(weapon, start, end, colours, begins) {
    const { ray, trail, tracer, bulletHole, SHARDS } = particles;
    if (weapon.class === "BEAM") {
      this.air.add(begins, ray(start, end, BEAM_COLOUR, 0.07));
    } else if (weapon.class === "SLUG") {
      this.air.add(begins, trail(start, end, colours), ray(start, end, colours[0], 0.18));
    } else {
      this.air.add(begins, tracer(start, end), spray(end, SHARDS, 4, 16, 0.6));
      this.marks.add(begins, bulletHole(end));
    }
  }

  /** @type {(before: State, state: State, begins: number) => void} */
  #noticeMe({ me: was }, { me }, begins) {
    if (!was?.alive || was.id !== me?.id) return;
    if (!me.alive || me.health < was.health) {
      this.cues.add(begins, me.alive ? "hurt" : "death", me);
      this.hurtAt = begins;
    } else if (me.weapon !== was.weapon) {
      this.cues.add(begins, "click", me);
    }
  }

  /** @type {(before: Frame, frame: Frame, begins: number) => void} */
  #noticeOthers(before, { entities, state }, begins) {
    for (const was of before.entities.values()) {
      const entity = entities.get(was.id);
      if (was.kind.class === "PROJECTILE") {
        if (!entity) this.air.add(begins, spray(centreOf(was), MIST, 8, 22, 0.4));
      } else if (entity && was.alive && was.id !== state.me?.id) {
        const isHit = !entity.alive || entity.health < was.health - 0.005;
        if (isHit) this.cues.add(begins, entity.alive ? "hit" : "death", centreOf(entity), 0.7);
      }
    }
  }

  /** @type {(before: State, state: State, begins: number) => void} */
  #noticeEvents(before, state, begins) {
    const wasActive = new Map(before.events);
    const [x, y] = state.centre ?? [0, 0];
    const listener = state.me ?? { x, y };
    for (const [id, active] of state.events) {
      const { type, on, visible, cells } = this.#board.events[id];
      const swings = type === "DOOR" && active !== wasActive.get(id);
      const flips =
        type === "TRIGGER" && visible && on !== Boolean(before.switched_on?.includes(id));
      if (!wasActive.has(id) || !(swings || flips) || !cells.length) continue;
      const at = cells
        .map(middleOf)
        .reduce((a, b) => (distance(a, listener) < distance(b, listener) ? a : b));
      this.cues.add(begins, swings ? "door" : "switch", at);
    }
  }
}

// How players, monsters, items and projectiles look from moment to moment.

import { drawBadge } from "../badges.js";
import { theme } from "../theme.js";
import { isFighter, LOOKS } from "./board.js";
import { centreOf } from "./geometry.js";
import { drawShield } from "./pointers.js";
import { circle } from "./shapes.js";
import { columnInCycle, columnPartWay } from "./sprites.js";

/** @import { Badge } from "../badges.js" */
/** @import { Stage } from "../stage.js" */
/** @import { Sprites } from "./sprites.js" */
/** @import { Animation, Entity } from "./types.js" */

/**
 * Something upright. Those with a greater depth are drawn in front.
 * @typedef {{depth: number, draw: () => void}} Upright
 */

/** The first that applies, and that a kind has an animation for, is shown. */
const POSES = Object.entries({
  frozen: LOOKS.frozen,
  attack: LOOKS.firing,
  enlightened: LOOKS.enlightened,
  comedown: LOOKS.comingDown,
  patrol: LOOKS.patrolling,
});
const INVISIBLE_ALPHA = 0.43;
/** Times an id, so that a crowd does not march in step. */
const OUT_OF_STEP_SECONDS = 0.137;
const [BAR_WIDTH, BAR_HEIGHT, TAG_GAP_PX] = [44, 5, 10];

export class EntityPainter {
  /** @type {Map<number, number>} */
  #dyingSince = new Map();
  #stage;
  #sprites;

  /**
   * @param {Stage} stage
   * @param {Sprites} sprites
   */
  constructor(stage, sprites) {
    this.#stage = stage;
    this.#sprites = sprites;
  }

  /**
   * Call it with everybody in view, since it remembers when each began to die.
   * @type {(entities: Entity[], now: number) => Upright[]}
   */
  figures(entities, now) {
    const since = this.#dyingSince;
    const dying = entities.filter(({ alive }) => !alive);
    this.#dyingSince = new Map(dying.map(({ id }) => [id, since.get(id) ?? now]));
    return entities.map((entity) => {
      const [animation, column] = this.#cell(entity, now);
      const depth = entity.y + (animation?.height ?? entity.kind.height);
      return { depth, draw: () => this.#draw(entity, animation, column, now) };
    });
  }

  /**
   * Draws a player's badge and name, and the health of a fighter who has lost some.
   * @type {(entity: Entity, name: string, colour: string, badge?: Badge) => void}
   */
  tag(entity, name, colour, badge) {
    if (!entity.alive || !isFighter(entity)) return;
    const { context } = this.#stage;
    const { health } = entity;
    const [x, y] = [centreOf(entity).x, entity.y - TAG_GAP_PX];
    if (health < 1) {
      context.fillStyle = theme.night;
      context.fillRect(x - BAR_WIDTH / 2 - 1, y - 1, BAR_WIDTH + 2, BAR_HEIGHT + 2);
      context.fillStyle = health > 0.5 ? theme.green : health > 0.25 ? theme.gold : "#ff4646";
      context.fillRect(x - BAR_WIDTH / 2, y, BAR_WIDTH * Math.max(health, 0), BAR_HEIGHT);
    }
    const stage = this.#stage;
    const size = Math.max(13, stage.height / 56);
    const radius = badge ? (0.68 * size) / stage.scale : 0;
    if (name) stage.label(name, { x: x + radius, y: y - 2 }, colour, size);
    if (badge) {
      const left = name ? (stage.measure(name, size) / 2 + 2) / stage.scale : 0;
      drawBadge(context, badge, { x: x - left, y: y - 2 - radius }, radius);
    }
  }

  /** @type {(entity: Entity, now: number) => [Animation | undefined, number]} */
  #cell({ id, kind, looks, fidgeting, moving }, now) {
    /** @param {string} pose */
    const ready = (pose) => {
      const animation = kind.animations[pose];
      return animation && this.#sprites.has(animation) ? animation : undefined;
    };
    const since = this.#dyingSince.get(id);
    const dying = ready("dying");
    if (since !== undefined && dying) {
      const ms = Math.max(dying.steps.length * dying.stepMs, 1);
      return [dying, columnPartWay(dying, ((now - since) * 1000) / ms)];
    }
    const [pose] = POSES.find(([pose, look]) => looks & look && ready(pose)) ?? [];
    const animation = ready(pose ?? (fidgeting ? "fidgeting" : "alive")) ?? kind.animations.alive;
    const seconds = now + id * OUT_OF_STEP_SECONDS;
    return [animation, animation ? columnInCycle(animation, seconds, moving) : 0];
  }

  /** @type {(entity: Entity, animation: Animation | undefined, column: number, now: number) => void} */
  #draw(entity, animation, column, now) {
    const { context } = this.#stage;
    const { x, y, kind, heading, weapon, alive } = entity;
    const looks = alive ? entity.looks : 0;
    const body = { x, y, width: kind.width, height: kind.height };
    const tint = looks & LOOKS.hurt ? "#ff3c32" : looks & LOOKS.frozen ? "#82dcff" : undefined;
    if (looks & LOOKS.invisible) context.globalAlpha = INVISIBLE_ALPHA;
    this.#sprites.draw(animation, column, heading, body, tint);
    if (alive && kind.showsWeapon && weapon?.gun) this.#sprites.drawGun(weapon.gun, heading, body);
    if (looks & LOOKS.invisible) context.globalAlpha = 1;
    if (looks & LOOKS.shielded) drawShield(context, entity, now);
    if (looks & LOOKS.resistant) {
      const radius = 0.68 * Math.max(kind.width, kind.height);
      circle(context, centreOf(entity), radius, `${theme.ice}3c`);
      circle(context, centreOf(entity), radius, theme.ice, 2);
    }
  }
}

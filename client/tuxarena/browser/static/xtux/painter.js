// One moment of a level on the canvas.

import { inkOf } from "../badges.js";
import { usesTouch } from "../input/pointer.js";
import { clamp, distance } from "../maths.js";
import { theme } from "../theme.js";
import { Effects } from "./effects.js";
import { EntityPainter } from "./entities.js";
import { EventPainter } from "./events.js";
import { drawZones } from "./markers.js";
import { drawRing } from "./pointers.js";
import { Scenery } from "./scenery.js";
import { Sprites } from "./sprites.js";

/** @import { Context } from "../game.js" */
/** @import { Point } from "../maths.js" */
/** @import { Board } from "./board.js" */
/** @import { Entity, State } from "./types.js" */

/** A phone that is upright shows this much across, and shades what the server does not send. */
const NARROWEST_VIEW_PX = 660;
/** The share of the screen that may lie beyond the map, to keep a player clear of thumbs and HUD. */
const MARGINS = { touch: [0.22, 0.26], mouse: [0, 0.06], watching: [0, 0] };
const SHADE_EDGE_PX = 28;
const SHAKE = { px: 7, seconds: 0.3, reachPx: 500 };
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Painter {
  #context;
  #board;
  #ground;
  #roof;
  #entities;
  #events;

  /**
   * @param {Context} context
   * @param {Board} board
   */
  constructor(context, board) {
    const { stage, digest } = context;
    const { art, bounds } = board;
    const sprites = new Sprites(stage.context, digest.pictures);
    this.effects = new Effects(board);
    this.#context = context;
    this.#board = board;
    this.#ground = new Scenery(art.ground, art.texts, digest.pictures, bounds);
    this.#roof = new Scenery([art.roof], [], digest.pictures, bounds);
    this.#entities = new EntityPainter(stage, sprites);
    this.#events = new EventPainter(stage, board, sprites);
  }

  /**
   * Begins the frame, with a camera that shows no more than the server sends.
   * @type {(centre: Point, now: number) => void}
   */
  look(centre, now) {
    const { stage, playing } = this.#context;
    const { level, bounds } = this.#board;
    const { x, y } = this.#shake(centre, now);
    const scale = Math.max(
      stage.width / level.view[0],
      Math.min(stage.height / level.view[1], stage.width / NARROWEST_VIEW_PX),
    );
    const margin = MARGINS[!playing ? "watching" : usesTouch() ? "touch" : "mouse"];
    const [across, down] = [(margin[0] * stage.width) / scale, (margin[1] * stage.height) / scale];
    const [width, height] = [bounds.width + 2 * across, bounds.height + 2 * down];
    const reach = { x: -across, y: -down, width, height };
    stage.begin(
      { centre: { x: centre.x + x, y: centre.y + y }, scale, bounds: reach },
      theme.night,
    );
  }

  /** @type {(entities: Entity[], me: Entity | undefined, state: State, now: number) => void} */
  draw(entities, me, state, now) {
    const { stage, scores, playing } = this.#context;
    const { context } = stage;
    const { effects } = this;
    this.#ground.draw(stage);
    effects.marks.draw(context, now);
    const uprights = this.#events.drawFlat(now);
    drawZones(stage, state);
    const players = new Map(scores().map((score) => [score.id, score]));
    for (const entity of entities) {
      const colour = players.get(entity.id)?.badge?.colour;
      if (entity.alive && (colour || entity === me))
        drawRing(context, entity, entity === me, colour);
    }
    effects.drip(entities, now);
    effects.drips.draw(context, now);
    uprights.push(...this.#entities.figures(entities, now));
    for (const { draw } of uprights.sort((a, b) => a.depth - b.depth)) draw();
    effects.air.draw(context, now);
    this.#roof.draw(stage);

    const plain = this.#board.isDeathmatch ? theme.ink : theme.ice;
    for (const entity of entities) {
      const { name = "", badge } = players.get(entity.id) ?? {};
      if (entity === me) this.#entities.tag(entity, playing ? "" : name, theme.gold, badge);
      else this.#entities.tag(entity, name, badge ? inkOf(badge.colour) : plain, badge);
    }
  }

  /** @param {Point} centre Darkens what lies above and below the view that is sent around it. */
  shadeUnseen(centre) {
    const { context, view } = this.#context.stage;
    const { level, bounds } = this.#board;
    const seen = level.view[1];
    if (view.height <= seen + 1) return;
    const top = clamp(centre.y - seen / 2, 0, Math.max(bounds.height - seen, 0));
    const span = seen + 2 * SHADE_EDGE_PX;
    const shade = context.createLinearGradient(
      0,
      top - SHADE_EDGE_PX,
      0,
      top + seen + SHADE_EDGE_PX,
    );
    shade.addColorStop(0, `${theme.night}b0`);
    shade.addColorStop((2 * SHADE_EDGE_PX) / span, `${theme.night}00`);
    shade.addColorStop(seen / span, `${theme.night}00`);
    shade.addColorStop(1, `${theme.night}b0`);
    context.fillStyle = shade;
    context.fillRect(view.x, view.y, view.width, view.height);
  }

  close() {
    this.#ground.close();
    this.#roof.close();
  }

  /** @type {(centre: Point, now: number) => Point} */
  #shake(centre, now) {
    const { blast } = this.effects;
    const age = blast ? (now - blast.begins) / SHAKE.seconds : 1;
    if (!blast || age < 0 || age >= 1 || prefersStillness.matches) return { x: 0, y: 0 };
    const px = SHAKE.px * (1 - age) * Math.max(1 - distance(blast.at, centre) / SHAKE.reachPx, 0);
    return { x: px * Math.sin(age * 31), y: px * Math.cos(age * 23) };
  }
}

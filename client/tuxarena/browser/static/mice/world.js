// One picture of the round: the camera, the map, and all that is in it.

import { clamp, distance, partWay, TAU } from "../maths.js";
import { theme } from "../theme.js";
import { Painter } from "./figures.js";
import { Scenery } from "./scenery.js";
import { Look, MOUSE } from "./types.js";

/** @import { Context, Score } from "../game.js" */
/** @import { Point } from "../maths.js" */
/** @import { Data, Entities, Level, State } from "./types.js" */

const SCREEN = { width: 800, height: 400 };
/** A small screen shows this much and scrolls, where all of `SCREEN` would be too fine to play. */
const LEAST_SHOWN = { width: 440, height: 300 };
const MOST_PHONE_SCALE = 1.2;
/** How many times a second the camera closes most of the gap to its focus. */
const GLIDE_RATE = 8;
export const FAINT = 0.47;
const STRING = "#f5f0e6";
const SOULMATE_STRING = "#ff6096";
const NAME_ABOVE_PX = 24;
const NAME_EMS = 4;
const LIGHT_CORE = 0.65;
const SIGN_RADIUS = 18;

export class World {
  /** @type {Point | null} */
  #centre = null;
  #aimedAt = 0;
  #stage;
  /** @type {Level} */
  #level;
  /** @type {Data} */
  #data;
  #behind;
  #inFront;

  /** @param {Context} context */
  constructor({ stage, level, digest }) {
    this.#stage = stage;
    this.#level = level;
    this.#data = digest.data;
    this.painter = new Painter(stage.context, digest.pictures);
    this.#behind = new Scenery(this.#data.behind, level.grounds, stage, this.painter);
    this.#inFront = new Scenery(this.#data.inFront, level.grounds, stage, this.painter);
  }

  /**
   * Begins a frame. The map stands on whatever covers the bottom of the screen, under more sky.
   * @type {(focus: Point, covered: number) => void}
   */
  begin(focus, covered) {
    const stage = this.#stage;
    const now = performance.now() / 1000;
    const share = 1 - Math.exp(-GLIDE_RATE * (now - this.#aimedAt));
    this.#centre = partWay(this.#centre ?? focus, focus, share);
    this.#aimedAt = now;
    const inset = { bottom: covered };
    const scale = Math.max(
      stage.scaleToFit(SCREEN, inset),
      Math.min(
        stage.scaleToFit(LEAST_SHOWN, inset),
        clamp(stage.width / SCREEN.width, 1, MOST_PHONE_SCALE),
      ),
    );
    const height = Math.max(this.#level.height, (stage.height - covered) / scale);
    const bounds = { x: 0, y: this.#level.height - height, width: this.#level.width, height };
    stage.begin({ centre: this.#centre, scale, bounds, inset }, this.#data.sky);
    this.painter.pixels = stage.scale * stage.pixelRatio;
    stage.context.imageSmoothingQuality = "medium";
  }

  /** @type {(entities: Entities, ownId: number | undefined, now: number) => void} */
  draw(entities, ownId, now) {
    this.#behind.drawStill();
    this.#behind.drawMoving(entities);
    this.#behind.drawGoals();
    this.#drawActors(entities, ownId, now);
    this.#inFront.drawMoving(entities);
    this.#inFront.drawStill();
    this.#inFront.drawGoals();
    this.#drawSurround();
  }

  /** @type {(light: Point, radius: number) => void} */
  drawNight({ x, y }, radius) {
    const { context, view } = this.#stage;
    const shade = context.createRadialGradient(x, y, radius * LIGHT_CORE, x, y, radius);
    for (const share of [0, 0.25, 0.5, 0.75, 1]) {
      shade.addColorStop(share, `rgb(0 0 0 / ${share ** 2})`);
    }
    context.fillStyle = shade;
    context.fillRect(view.x, view.y, view.width, view.height);
  }

  /**
   * In a crowd, a name that would cover another is left out. One's own never is.
   * @type {(entities: Entities, scores: Score[], state: State) => void}
   */
  drawNames(entities, scores, { me, shaman }) {
    const { scale, view } = this.#stage;
    const size = clamp(Math.round(9 * scale), 11, 22);
    const highest = Math.min(view.y + (size + 4) / scale, NAME_ABOVE_PX);
    const rank = (/** @type {Score} */ { id }) => (id === me?.id ? -2 : id === shaman ? -1 : id);
    /** @type {Point[]} */
    const taken = [];
    for (const { id, name } of [...scores].sort((a, b) => rank(a) - rank(b))) {
      const mouse = entities.get(id);
      if (!mouse) continue;
      const at = { x: mouse.x, y: Math.max(mouse.y - NAME_ABOVE_PX, highest) };
      const covers = (/** @type {Point} */ { x, y }) =>
        Math.abs(x - at.x) * scale < NAME_EMS * size && Math.abs(y - at.y) * scale < size;
      if (taken.some(covers)) continue;
      taken.push(at);
      const colour = id === me?.id ? theme.gold : id === shaman ? theme.ice : theme.ink;
      this.#stage.label(name, at, colour, size);
    }
  }

  /**
   * Shows the way to the nearest cheese or hole at the edge of the screen, if it lies beyond.
   * @type {(mouse: Point, hasCheese: boolean, covered: number) => void}
   */
  drawSign(mouse, hasCheese, covered) {
    const { context, view, scale } = this.#stage;
    const goals = (hasCheese ? this.#level.holes : this.#level.cheeses).map(([x, y]) => ({ x, y }));
    const picture = this.painter.pictures.get(hasCheese ? "hole" : "cheese");
    if (!goals.length || !picture) return;
    const goal = goals.reduce((a, b) => (distance(a, mouse) <= distance(b, mouse) ? a : b));
    const radius = SIGN_RADIUS / scale;
    /** @type {(margin: number) => Point} */
    const within = (margin) => ({
      x: clamp(goal.x, view.x + margin, view.x + view.width - margin),
      y: clamp(goal.y, view.y + margin, view.y + view.height - covered / scale - margin),
    });
    if (!distance(within(0), goal)) return;
    const { x, y } = within(1.6 * radius);
    const way = Math.atan2(goal.y - y, goal.x - x);
    context.beginPath();
    context.arc(x, y, radius, way + TAU / 8, way - TAU / 8);
    context.lineTo(
      x + Math.SQRT2 * radius * Math.cos(way),
      y + Math.SQRT2 * radius * Math.sin(way),
    );
    context.fillStyle = `${theme.night}b0`;
    context.fill();
    const [width, height] = [1.3 * radius, (1.3 * radius * picture.height) / picture.width];
    context.drawImage(picture, x - width / 2, y - height / 2, width, height);
  }

  /** @type {(entities: Entities, ownId: number | undefined, now: number) => void} */
  #drawActors(entities, ownId, now) {
    const all = [...entities.values()];
    for (const entity of all) {
      const other = entities.get(entity.tiedTo);
      const colour = entity.kind === MOUSE ? SOULMATE_STRING : STRING;
      if (other) this.painter.line([entity, other], colour, 1.2);
    }
    for (const entity of all) {
      const kind = this.#data.kinds[entity.kind];
      const isFaint = entity.look & (Look.GHOST | Look.SUMMONING);
      if (kind) this.painter.drawAt(kind.figures, entity, isFaint ? FAINT : 1);
    }
    const mice = all.filter(({ kind }) => kind === MOUSE);
    for (const mouse of mice.sort((a, b) => Number(a.id === ownId) - Number(b.id === ownId))) {
      this.painter.mouse(mouse, now);
    }
  }

  /** Hides what lies beside and below the map. */
  #drawSurround() {
    const { context, view } = this.#stage;
    context.fillStyle = theme.night;
    context.fillRect(-view.width, view.y, view.width, view.height);
    context.fillRect(this.#level.width, view.y, view.width, view.height);
    context.fillRect(view.x, this.#level.height, view.width, view.height);
  }
}

// The whole map, small: its walls, the fighters in view, the open exits and what is marked.

import { colourFrom, drawBadge } from "../badges.js";
import { element } from "../dom.js";
import { fillOutlined } from "../outline.js";
import { settings } from "../storage.js";
import { theme } from "../theme.js";
import { isFighter } from "./board.js";
import { centreOf, middleOf } from "./geometry.js";
import { pointOf } from "./markers.js";
import { circle, stroke } from "./shapes.js";

/** @import { Score } from "../game.js" */
/** @import { Box, Point } from "../maths.js" */
/** @import { Board } from "./board.js" */
/** @import { Pin } from "./markers.js" */
/** @import { Entity, State } from "./types.js" */

const [MOST_WIDTH, MOST_HEIGHT] = [320, 240];
const [DOT_PX, BADGE_PX] = [6, 11];
const PENNANT = new Path2D("M-2 2V-30L22 -21L3 -13V2Z");
const EXIT_COLOUR = "#ff82c8";
const EXITS = ["ENDLEVEL", "OBJECTIVE_COMPLETE"];
const REDRAW_SECONDS = 0.06;
const CLEARANCE_PX = 60;

export class Minimap {
  #dots;
  #board;
  #scale;
  #drawnAt = -Infinity;

  /** @param {Board} board */
  constructor(board) {
    const { bounds } = board;
    this.#board = board;
    this.#scale = Math.min(MOST_WIDTH / bounds.width, MOST_HEIGHT / bounds.height);
    const width = Math.ceil(bounds.width * this.#scale);
    const dots = element("canvas", { width, height: Math.ceil(bounds.height * this.#scale) });
    this.#dots = /** @type {CanvasRenderingContext2D} */ (dots.getContext("2d"));
    this.element = element("div", { class: "minimap", "aria-hidden": "true" }, walls(board), dots);
    this.element.style.setProperty("--share", `${width / MOST_WIDTH}`);
  }

  /** @type {(shown: {entities: Entity[], pins: Pin[], state: State, scores: Score[], player: Point}, view: Box, now: number) => void} */
  draw({ entities, pins, state: { me, zones = [] }, scores, player }, view, now) {
    this.element.hidden = !settings.value.minimap;
    if (Math.abs(now - this.#drawnAt) < REDRAW_SECONDS) return;
    this.#drawnAt = now;
    this.element.closest(".top-right")?.classList.toggle("over-player", this.#hides(player));
    if (this.element.hidden) return;
    const [context, scale] = [this.#dots, this.#scale];
    /** @type {(at: Point) => Point} */
    const small = ({ x, y }) => ({ x: x * scale, y: y * scale });
    /** @type {(at: Point, colour: string) => void} */
    const dot = (at, colour) => circle(context, small(at), DOT_PX, colour);
    context.clearRect(0, 0, MOST_WIDTH, MOST_HEIGHT);
    context.fillStyle = "#ffffff22";
    context.fillRect(view.x * scale, view.y * scale, view.width * scale, view.height * scale);
    for (const { at, radius, colour } of zones) {
      circle(context, small(pointOf(at)), radius * scale, `${colourFrom(colour)}60`);
      stroke(context, colourFrom(colour), 2);
    }
    for (const { type, seen, active, visible, cells } of this.#board.events) {
      const isOpenExit = EXITS.includes(type) && seen && active && visible && cells.length;
      if (isOpenExit) dot(middleOf(cells[cells.length >> 1]), EXIT_COLOUR);
    }
    if (me?.guide) dot(middleOf(me.guide), theme.ink);
    for (const entity of entities) {
      const colour = entity.id === me?.id ? theme.gold : entity.alive && entity.kind.marker;
      if (!colour || !isFighter(entity)) continue;
      const badge = scores.find(({ id }) => id === entity.id)?.badge;
      const at = small(centreOf(entity));
      if (badge && entity.id === me?.id) circle(context, at, BADGE_PX + 4, theme.gold);
      if (badge) drawBadge(context, { ...badge, letter: "" }, at, BADGE_PX);
      else circle(context, at, DOT_PX, colour);
    }
    for (const { at, colour } of pins) drawPennant(context, small(at), colour);
  }

  /** @param {Point} onScreen */
  #hides({ x, y }) {
    const { left, bottom } = this.element.getBoundingClientRect();
    return !this.element.hidden && x > left - CLEARANCE_PX && y < bottom + CLEARANCE_PX;
  }
}

/** @type {(context: CanvasRenderingContext2D, at: Point, colour: string) => void} */
function drawPennant(context, { x, y }, colour) {
  context.save();
  context.translate(x, y);
  fillOutlined(context, PENNANT, colour, { colour: theme.ink, width: 3 });
  context.restore();
}

/**
 * A pixel for each tile, coloured by what the tile stops.
 * @param {Board} board
 */
function walls({ level: { width, height, clips }, art }) {
  const image = new ImageData(width, height);
  const colours = art.minimapColours.map((colour) => [...colour, 255]);
  for (const [y, row] of clips.entries()) {
    for (let x = 0; x < width; x++) image.data.set(colours[Number(row[x])], 4 * (y * width + x));
  }
  const canvas = element("canvas", { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

// Where cells lie in the world, and how much of the board the screen shows.

import { element } from "../dom.js";
import { clamp, distance, partWay } from "../maths.js";

/** @import { Point } from "../maths.js" */
/** @import { Cell } from "./types.js" */

/** In the world's units. */
export const CELL = 48;
const MARGIN = CELL / 8;
/** Sizes of a cell in CSS pixels. A board scrolls if they would be too small to see, or to tap. */
const CELL_PX = { least: 10, legible: 16, tappable: 24, scrolling: 40, most: 96 };
const GLIDE_RATE = 8;
/** A phone that is held upright shows a wide board turned by a quarter, so its cells are larger. */
const UPRIGHT_PHONE = matchMedia("(max-width: 600px) and (orientation: portrait)");

export class BoardCamera {
  /** The part of the screen that the stylesheet leaves for the board. */
  area = element("div", { class: "board-area" });
  /** @type {number | null} The scale, once the player has zoomed. */
  #scale = null;
  /** @type {Point | null} */
  #centre = null;
  /** @type {Cell | null} What it is gliding to bring into view. */
  #wanted = null;
  #movedAt = 0;
  #stage;
  #smallestFitting;
  #columns;
  #rows;

  /**
   * @param {import("../game.js").Context} context
   * @param {string[]} rows
   */
  constructor({ stage, playing }, rows) {
    this.#smallestFitting = (playing ? CELL_PX.tappable : CELL_PX.legible) / CELL;
    this.#stage = stage;
    this.#columns = rows[0].length;
    this.#rows = rows.length;
  }

  get isTurned() {
    return this.#columns > this.#rows && UPRIGHT_PHONE.matches;
  }

  /** @type {(cell: Cell) => Point} */
  centreOf([x, y]) {
    const [across, down] = this.isTurned ? [y, this.#columns + 1 - x] : [x, y];
    return { x: (across - 0.5) * CELL, y: (down - 0.5) * CELL };
  }

  /** @type {(inWorld: Point) => Cell | null} */
  cellAt(point) {
    const [x, y] = this.#cellUnder(point);
    return x >= 1 && y >= 1 && x <= this.#columns && y <= this.#rows ? [x, y] : null;
  }

  /**
   * The next cell in a direction of the screen.
   * @type {(cell: Cell, way: Cell) => Cell | null}
   */
  beside(cell, [dx, dy]) {
    const { x, y } = this.centreOf(cell);
    return this.cellAt({ x: x + dx * CELL, y: y + dy * CELL });
  }

  /** A test for the cells that are on the screen, and their first and last column and row. */
  visible() {
    const { x, y, width, height } = this.#stage.view;
    const a = this.#cellUnder({ x: x - CELL, y: y - CELL });
    const b = this.#cellUnder({ x: x + width + CELL, y: y + height + CELL });
    const [left, right] = [a[0], b[0]].map((n) => clamp(n, 1, this.#columns)).sort((m, n) => m - n);
    const [top, bottom] = [a[1], b[1]].map((n) => clamp(n, 1, this.#rows));
    /** @type {(cell: Cell) => boolean} */
    const has = ([x, y]) => x >= left && x <= right && y >= top && y <= bottom;
    return { left, top, right, bottom, has };
  }

  /** @param {Cell} cell */
  reveal(cell) {
    this.#wanted = cell;
  }

  /** @type {(factor: number, about?: Point | null) => void} `about` is on the screen. */
  zoom(factor, about) {
    const before = this.#currentScale();
    const least = Math.max(this.#fittingScale(), CELL_PX.least / CELL);
    this.#scale = clamp(before * factor, least, CELL_PX.most / CELL);
    if (!about || !this.#centre) return;
    this.#centre = partWay(this.#stage.toWorld(about), this.#centre, before / this.#scale);
  }

  /** @param {Point} by In CSS pixels. */
  drag({ x, y }) {
    if (!this.#centre || !(x || y)) return;
    const scale = this.#currentScale();
    this.#centre = { x: this.#centre.x - x / scale, y: this.#centre.y - y / scale };
    this.#wanted = null;
  }

  /** @returns {import("../stage.js").Camera} */
  aim() {
    const now = performance.now();
    const share = this.#centre ? 1 - Math.exp((GLIDE_RATE * (this.#movedAt - now)) / 1000) : 1;
    this.#movedAt = now;
    const [scale, bounds] = [this.#currentScale(), this.#bounds()];
    const half = { x: this.area.offsetWidth / scale / 2, y: this.area.offsetHeight / scale / 2 };
    let centre = this.#centre ?? { x: bounds.width / 2, y: bounds.height / 2 };
    if (this.#wanted) {
      const { x, y } = this.centreOf(this.#wanted);
      const goal = {
        x: clamp(centre.x, x - half.x / 2, x + half.x / 2),
        y: clamp(centre.y, y - half.y / 2, y + half.y / 2),
      };
      centre = partWay(centre, goal, share);
      if (distance(centre, goal) < 1) this.#wanted = null;
    }
    this.#centre = {
      x: clamp(centre.x, bounds.x + half.x, bounds.x + bounds.width - half.x),
      y: clamp(centre.y, bounds.y + half.y, bounds.y + bounds.height - half.y),
    };
    return { centre: this.#centre, scale, bounds, inset: this.#inset() };
  }

  /** @type {(inWorld: Point) => Cell} */
  #cellUnder({ x, y }) {
    const [across, down] = [Math.floor(x / CELL) + 1, Math.floor(y / CELL) + 1];
    return this.isTurned ? [this.#columns + 1 - down, across] : [across, down];
  }

  #bounds() {
    const sides = [this.#columns, this.#rows].map((cells) => cells * CELL + 2 * MARGIN);
    const [width, height] = this.isTurned ? sides.reverse() : sides;
    return { x: -MARGIN, y: -MARGIN, width, height };
  }

  #inset() {
    const { offsetLeft: left, offsetTop: top, offsetWidth, offsetHeight } = this.area;
    const { width, height } = this.#stage;
    return { left, top, right: width - left - offsetWidth, bottom: height - top - offsetHeight };
  }

  #fittingScale() {
    return Math.min(this.#stage.scaleToFit(this.#bounds(), this.#inset()), CELL_PX.most / CELL);
  }

  #currentScale() {
    const fitting = this.#fittingScale();
    if (this.#scale) return Math.max(this.#scale, fitting);
    return fitting >= this.#smallestFitting ? fitting : CELL_PX.scrolling / CELL;
  }
}

// Drawing the board: tiles, credits, start locations and units.

import { element } from "../dom.js";
import { lerp, TAU } from "../maths.js";
import { theme } from "../theme.js";
import { CELL } from "./camera.js";
import { cellsApart, isDeploying, isTile, keyOf, OFFSETS } from "./cells.js";

/** @import { Context } from "../game.js" */
/** @import { Point } from "../maths.js" */
/** @import { BoardCamera } from "./camera.js" */
/** @import { Cell, Data, Level, Rgb, State, Unit } from "./types.js" */

const FACE = CELL - 5;
const ROUNDING = 7;
const DEPTH = 3;
const LINK_WIDTH = 14;
/** At a smaller scale there are many cells, and their corners and numbers cannot be seen. */
const DETAILED_SCALE = 0.42;

/** @type {(colour: Rgb, other?: Rgb, share?: number) => string} */
export const css = (colour, other = colour, share = 0) =>
  `rgb(${colour.map((level, n) => Math.round(lerp(level, other[n], share))).join(" ")})`;

export class BoardPainter {
  /** The tiles and credits as last drawn, since a large board has thousands. */
  #ground = element("canvas");
  /** @type {unknown[]} */
  #groundShows = [];
  #pictures;

  /**
   * @param {Context} context
   * @param {BoardCamera} camera
   */
  constructor({ stage, digest, level }, camera) {
    this.stage = stage;
    this.#pictures = digest.pictures;
    this.pen = stage.context;
    this.camera = camera;
    /** @type {Data} */
    this.data = digest.data;
    /** @type {Level} */
    this.level = level;
  }

  /**
   * A cell's face, filled or else outlined.
   * @type {(at: Point, colour: string, outline?: number, size?: number) => void}
   */
  face({ x, y }, colour, outline = 0, size = FACE) {
    const side = size - outline;
    this.pen.beginPath();
    if (this.#isDetailed) this.pen.roundRect(x - side / 2, y - side / 2, side, side, ROUNDING);
    else this.pen.rect(x - side / 2, y - side / 2, side, side);
    this.#ink(colour, outline);
  }

  /** @type {(at: Point, radius: number, colour: string, outline?: number) => void} */
  circle({ x, y }, radius, colour, outline = 0) {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, TAU);
    this.#ink(colour, outline);
  }

  /** @type {(lines: Point[][], colour: string, width: number) => void} */
  lines(lines, colour, width) {
    this.pen.beginPath();
    this.pen.lineCap = "round";
    for (const [from, to] of lines) {
      this.pen.moveTo(from.x, from.y);
      this.pen.lineTo(to.x, to.y);
    }
    this.#ink(colour, width);
  }

  /** @type {(text: string, at: Point, colour: string, size: number, outline?: number) => void} */
  text(text, { x, y }, colour, size, outline = 0) {
    const font = `bold ${size}px ${theme.font}`;
    Object.assign(this.pen, { font, fillStyle: colour, textAlign: "center" });
    Object.assign(this.pen, { strokeStyle: theme.night, lineWidth: outline, lineJoin: "round" });
    if (outline) this.pen.strokeText(text, x, y + 0.35 * size);
    this.pen.fillText(text, x, y + 0.35 * size);
  }

  /** @param {State} state All that units stand on. */
  ground(state) {
    const { canvas, context, view } = this.stage;
    const { width, height } = canvas;
    const shows = [state.rows, width, height, this.camera.isTurned, ...Object.values(view)];
    if (shows.some((each, n) => each !== this.#groundShows[n])) {
      this.#groundShows = shows;
      Object.assign(this.#ground, { width, height });
      this.pen = /** @type {CanvasRenderingContext2D} */ (this.#ground.getContext("2d"));
      this.pen.setTransform(context.getTransform());
      this.#tiles(state);
      this.#credits(state);
      this.pen = context;
    }
    context.save();
    context.resetTransform();
    context.drawImage(this.#ground, 0, 0);
    context.restore();
    if (isDeploying(state)) this.#starts(state);
  }

  /** @type {(unit: Unit, head?: Point) => void} Its head may be on the way to its cell. */
  unit({ side, kind, sectors, finished }, head = this.camera.centreOf(sectors[0])) {
    const { camera, data } = this;
    const { has } = camera.visible();
    if (!sectors.some(has)) return;
    const dimmed = data.sides[side].map((level, n) => lerp(level, data.tiles[0][n], 0.5));
    const colour = finished ? /** @type {Rgb} */ (dimmed) : data.sides[side];
    for (const cell of sectors.slice(1).filter(has)) {
      this.#block(camera.centreOf(cell), colour, 0.35);
    }
    const place = (/** @type {Cell} */ cell) =>
      cell === sectors[0] ? head : camera.centreOf(cell);
    const spine = links(sectors).map((link) => link.map(place));
    this.lines(spine, css(colour), LINK_WIDTH);
    this.#block(head, colour, 0);
    this.pen.globalAlpha = finished ? 0.55 : 1;
    this.emblem(kind, head);
    this.pen.globalAlpha = 1;
  }

  /** @type {(kind: number, at: Point) => void} A kind's picture, or else its first letters. */
  emblem(kind, at) {
    const picture = this.#pictures.get(`unit:${kind}`);
    if (picture) {
      const scale = (0.84 * FACE) / Math.max(picture.width, picture.height);
      const [width, height] = [picture.width * scale, picture.height * scale];
      this.pen.imageSmoothingQuality = "high";
      this.pen.drawImage(picture, at.x - width / 2, at.y - height / 2, width, height);
    } else {
      const letters = initials(this.level.kinds[kind].name);
      this.text(letters, at, theme.ink, 21, 4);
    }
  }

  get #isDetailed() {
    return this.stage.scale >= DETAILED_SCALE;
  }

  /** @type {(colour: string, outline: number) => void} */
  #ink(colour, outline) {
    if (outline) Object.assign(this.pen, { strokeStyle: colour, lineWidth: outline }).stroke();
    else Object.assign(this.pen, { fillStyle: colour }).fill();
  }

  /** @type {(at: Point, colour: Rgb, shade: number) => void} */
  #block(at, colour, shade) {
    this.face({ x: at.x, y: at.y + DEPTH }, css(colour, this.data.void, (1 + shade) / 2));
    this.face(at, css(colour, this.data.void, shade));
  }

  /** @param {State} state */
  #tiles(state) {
    const { left, top, right, bottom } = this.camera.visible();
    const [edge, ...faces] = [this.data.tile_edge, ...this.data.tiles].map((each) => css(each));
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        if (!isTile(state, [x, y])) continue;
        const at = this.camera.centreOf([x, y]);
        if (this.#isDetailed) this.face({ x: at.x, y: at.y + DEPTH }, edge);
        this.face(at, faces[(x + y) % 2]);
      }
    }
  }

  /** @param {State} state */
  #credits(state) {
    const { has } = this.camera.visible();
    for (const [cell, value] of state.credits.filter(([cell]) => has(cell))) {
      const at = this.camera.centreOf(cell);
      if (this.#isDetailed) this.circle({ x: at.x, y: at.y + 2 }, 15, css(this.data.coin_edge));
      this.circle(at, 15, theme.gold);
      if (this.#isDetailed) this.text(value < 1000 ? `${value}` : "$", at, "#543404", 12);
    }
  }

  /** @param {State} state */
  #starts(state) {
    for (const [side, cells] of this.level.starts.entries()) {
      const colour = this.data.sides[side];
      for (const cell of side >= state.turn ? cells : []) {
        const at = this.camera.centreOf(cell);
        this.face(at, css(this.data.tiles[0], colour, 0.3));
        this.circle(at, 8, css(colour), 2.5);
      }
    }
  }
}

/** @type {(name: string) => string} */
export function initials(name) {
  const [first = "", second = ""] = name;
  return first.toUpperCase() + second.toLowerCase();
}

/**
 * Each sector is joined to the one before it or, if they do not touch, to any that does.
 * @type {(sectors: Cell[]) => Cell[][]}
 */
function links(sectors) {
  const own = new Map(sectors.map((cell) => [keyOf(cell), cell]));
  return sectors.slice(1).flatMap((cell, n) => {
    if (cellsApart(sectors[n], cell) === 1) return [[sectors[n], cell]];
    const around = Object.values(OFFSETS).map(([x, y]) => keyOf([cell[0] + x, cell[1] + y]));
    const touching = around.map((key) => own.get(key)).find(Boolean);
    return touching ? [[touching, cell]] : [];
  });
}

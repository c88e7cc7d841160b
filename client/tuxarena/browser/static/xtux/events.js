// How events look: doors, switches, portals and the like.

import { TAU } from "../maths.js";
import { isOpen } from "./board.js";
import { middleOf } from "./geometry.js";
import { TILE_PX, tileAt } from "./movement.js";
import { circle } from "./shapes.js";
import { columnInCycle, columnPartWay } from "./sprites.js";

/** @import { Stage } from "../stage.js" */
/** @import { Board, Event } from "./board.js" */
/** @import { Upright } from "./entities.js" */
/** @import { Sprites } from "./sprites.js" */
/** @import { Cell } from "./types.js" */

/** @type {Partial<Record<string, string[]>>} For the events that have no picture. */
const SPARKLES = { TELEPORT: ["#9696a0", "#ffc814"], ENDLEVEL: ["#ff96cd", "#a020f0"] };
const SPARKS = 18;
const GOLDEN_TURN = TAU * 0.382;
const GROUNDCLIP = 2;
/** Zoomed out over a huge map, the rest are left out. */
const MOST_CELLS = 2000;

export class EventPainter {
  #stage;
  #board;
  #sprites;
  #rows;

  /**
   * @param {Stage} stage
   * @param {Board} board
   * @param {Sprites} sprites
   */
  constructor(stage, board, sprites) {
    this.#stage = stage;
    this.#board = board;
    this.#sprites = sprites;
    /** @type {Event[][]} The visible event of each cell, with holes. */
    const rows = board.level.clips.map(() => []);
    for (const event of board.events) {
      if (!event.visible || (event.kind === null && !SPARKLES[event.type])) continue;
      for (const [x, y] of event.cells) rows[y][x] = event;
    }
    this.#rows = rows;
  }

  /**
   * Draws what can be walked over, and gives the rest.
   * @type {(now: number) => Upright[]}
   */
  drawFlat(now) {
    const { x, y, width, height } = this.#stage.view;
    // A picture may be larger than its cell.
    const [left, top] = [Math.max(tileAt(x) - 1, 0), Math.max(tileAt(y) - 1, 0)];
    /** @type {Upright[]} */
    const uprights = [];
    let cells = 0;
    for (const [down, events] of this.#rows.slice(top, tileAt(y + height) + 2).entries()) {
      events.slice(left, tileAt(x + width) + 1).forEach((event, across) => {
        const isDoor = event.type === "DOOR";
        if (!(event.active || isDoor) || ++cells > MOST_CELLS) return;
        const [column, row] = [left + across, top + down];
        const draw = () => this.#draw(event, [column, row], now);
        const isRaised = Number(this.#board.level.clips[row][column]) >= GROUNDCLIP;
        if (isRaised || (isDoor && !isOpen(event)))
          uprights.push({ depth: (row + 1) * TILE_PX, draw });
        else draw();
      });
    }
    return uprights;
  }

  /** @type {(event: Event, cell: Cell, now: number) => void} */
  #draw(event, cell, now) {
    if (event.kind === null) return this.#sparkle(cell, SPARKLES[event.type] ?? [], now);
    const { animations, width, height } = this.#board.kinds[event.kind];
    const [x, y] = [cell[0] * TILE_PX, cell[1] * TILE_PX];
    const body = { x, y, width: width || TILE_PX, height: height || TILE_PX };
    if (event.swing !== undefined && animations.dying) {
      const column = columnPartWay(animations.dying, 1 - event.swing / 100);
      return this.#sprites.draw(animations.dying, column, 0, body);
    }
    const isLit = event.type === "TRIGGER" ? event.on : event.active;
    const animation = isLit ? animations.alive : animations.dead;
    if (!animation) return;
    const column = animation.alwaysCycles
      ? columnInCycle(animation, now, false)
      : animation.steps[0];
    this.#sprites.draw(animation, column, 0, body);
  }

  /**
   * Sparks that spiral inwards for ever.
   * @type {(cell: Cell, colours: string[], now: number) => void}
   */
  #sparkle(cell, colours, now) {
    const { context } = this.#stage;
    const { x, y } = middleOf(cell);
    circle(context, { x, y }, 0.42 * TILE_PX, `${colours[1]}37`);
    for (let spark = 0; spark < SPARKS; spark++) {
      const radius = (TILE_PX / 2) * Math.sqrt(1 - ((now * 0.6 + spark / SPARKS) % 1));
      const angle = spark * GOLDEN_TURN + now * 2.5;
      context.fillStyle = colours[spark % 2];
      context.fillRect(x + radius * Math.cos(angle) - 2, y + radius * Math.sin(angle) - 2, 4, 4);
    }
  }
}

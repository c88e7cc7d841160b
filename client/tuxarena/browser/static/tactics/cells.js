// Looking things up in a frame.

/** @import { Cell, Direction, Options, State, Unit } from "./types.js" */

/** @type {Record<Direction, Cell>} */
export const OFFSETS = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };

/** @type {(a: Cell, b: Cell) => boolean} */
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @type {(cells: Cell[], cell: Cell) => boolean} */
export const among = (cells, cell) => cells.some((each) => same(each, cell));

/**
 * A cell as a key for a Set or a Map.
 * @type {(cell: Cell) => number}
 */
export const keyOf = ([x, y]) => x * 1024 + y;

/** @type {(a: Cell, b: Cell) => number} */
export const cellsApart = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);

/** @type {(state: State, cell: Cell) => boolean} */
export const isTile = ({ rows }, [x, y]) => rows[y - 1]?.[x - 1] === "1";

/** @type {(state: State, cell: Cell) => Unit | undefined} */
export const unitAt = ({ units }, cell) => units.find(({ sectors }) => among(sectors, cell));

/** @type {(state: State, id: number | undefined) => Unit | undefined} */
export const unitWith = ({ units }, id) => units.find((unit) => unit.id === id);

/** @type {(state: State, side: number) => Unit[]} */
export const unitsOf = ({ units }, side) => units.filter((unit) => unit.side === side);

/** @type {(state: State) => boolean} */
export const isDeploying = ({ round }) => round === 0;

/**
 * The steps to a cell, each with the cell that it enters. None if the server lists no way there.
 * @type {(options: Options, goal: Cell) => [Cell, Direction][]}
 */
export function routeTo(options, goal) {
  const last = options.routes.find(([cell]) => same(cell, goal));
  if (!last) return [];
  const [dx, dy] = OFFSETS[last[1]];
  return [...routeTo(options, [goal[0] - dx, goal[1] - dy]), last];
}

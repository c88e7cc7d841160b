// The messages of docs/protocol-tactics.md, and the digest's data from browser/tactics.py.

/** @typedef {[number, number]} Cell */
/** @typedef {[number, number, number]} Rgb */
/** @typedef {"up" | "right" | "down" | "left"} Direction */

/**
 * @typedef {object} Weapon
 * @property {string} name
 * @property {string} type
 * @property {number} range
 * @property {number} power
 * @property {number} min_size
 * @property {number} health_cost
 * @property {string} description
 */

/**
 * @typedef {object} Kind
 * @property {string} name
 * @property {number} speed
 * @property {number} max_size
 * @property {Weapon[]} weapons
 * @property {string} description
 */

/**
 * @typedef {object} Unit
 * @property {number} id
 * @property {number} side
 * @property {number} kind
 * @property {Cell[]} sectors The head first.
 * @property {number} speed
 * @property {number} max_size
 * @property {Weapon[]} weapons The last is "No action".
 * @property {number} steps
 * @property {boolean} finished
 */

/**
 * @typedef {object} Options
 * @property {number} unit
 * @property {[Cell, Direction][]} routes
 * @property {(Cell[] | null)[]} targets
 * @property {number | null} strongest_hit
 */

/** @typedef {{name: string, local: boolean, player: number | null, computer: boolean}} Seat */
/** @typedef {{kinds: Kind[], offer: number[], starts: Cell[][]}} Level */

/**
 * @typedef {object} State
 * @property {string[]} rows
 * @property {Unit[]} units
 * @property {[Cell, number][]} credits
 * @property {number[]} scores
 * @property {number} round 0 during deployment.
 * @property {number} turn
 * @property {{unit: Unit} | null} run
 * @property {boolean} over
 * @property {Seat[]} seats
 * @property {number} played
 * @property {number | null} ticks_left
 * @property {boolean} [paused]
 * @property {Options[]} [legal]
 */

/** @typedef {{type: string, unit?: number, weapon?: number, kind?: number, at?: Cell, direction?: Direction}} Command */
/** @typedef {{number: number, command: Command, chains?: [number, Cell[]][] | null}} Played */

/**
 * @typedef {object} Data
 * @property {Rgb[]} sides
 * @property {Rgb} void
 * @property {Rgb[]} tiles
 * @property {Rgb} tile_edge
 * @property {Rgb} coin_edge
 * @property {Record<string, {effect: string, aim: "enemy" | "friend" | "cell"}>} weapons By type.
 * @property {number} last_round
 * @property {number} farthest_listed How far from a head `Options` reach.
 */

export {};

// The messages of docs/protocol-xtux.md, and the data that browser/xtux.py puts in a digest.

/** @typedef {[column: number, row: number]} Cell */

/**
 * @typedef {object} Level
 * @property {string} mode
 * @property {string} title
 * @property {number} width
 * @property {number} height
 * @property {string[]} clips
 * @property {[number, number]} view
 * @property {{text: string}} objective
 * @property {number} frag_limit
 * @property {KindInfo[]} kinds
 * @property {WeaponInfo[]} weapons
 * @property {EventInfo[]} events
 */

/**
 * @typedef {object} KindInfo
 * @property {string} name
 * @property {string} class
 * @property {number} width
 * @property {number} height
 * @property {number} health
 * @property {number} accel
 * @property {number} cliplevel
 * @property {{action: string} | null} [item]
 */

/** @typedef {{name: string, class: string | null, ammo: string}} WeaponInfo */
/** @typedef {{id: number, type: string, cells: Cell[], visible: boolean, exclusive: boolean}} EventInfo */

/**
 * @typedef {object} State
 * @property {number} tick
 * @property {number} ack
 * @property {boolean} [paused]
 * @property {Me} [me]
 * @property {[number, number]} [centre]
 * @property {number[][]} entities
 * @property {[id: number, active: boolean][]} events
 * @property {number[]} [switched_on]
 * @property {[id: number, percent: number][]} [swinging]
 * @property {number[][]} [effects]
 * @property {number} [seconds_left]
 * @property {number} [remaining]
 * @property {string[]} [status]
 * @property {(Place & {entity?: number})[]} [markers]
 * @property {(Place & {radius: number})[]} [zones]
 */

/** @typedef {{at: [number, number], label?: string, colour: string}} Place */

/**
 * @typedef {object} Me
 * @property {number} id
 * @property {number} kind
 * @property {number} x
 * @property {number} y
 * @property {number} vx
 * @property {number} vy
 * @property {number} heading
 * @property {number} speed
 * @property {boolean} alive
 * @property {number} health
 * @property {number} frags
 * @property {string | null} weapon
 * @property {string[]} weapons
 * @property {Record<string, number>} ammo
 * @property {number} [looks]
 * @property {number} [turns]
 * @property {boolean} [stuck]
 * @property {Cell} [guide]
 * @property {Record<string, number>} [powerups]
 */

/**
 * @typedef {object} Art
 * @property {Layer[]} ground
 * @property {Layer} roof
 * @property {FloorText[]} texts
 * @property {KindArt[]} kinds
 * @property {WeaponArt[]} weapons
 * @property {{kind: number | null, active: boolean, on: boolean}[]} events As they start.
 * @property {string[][]} playerColours By a player's id, in a ring.
 * @property {number[][]} minimapColours Red, green and blue for each clip level.
 * @property {Record<string, string>} powerupNames
 */

/** @typedef {{rows: string[], tiles: Record<string, string>}} Layer The picture for each key. */

/**
 * Without words, it is an underline that fills its box.
 * @typedef {import("../maths.js").Box & {colour: string, words?: string, size: number, base: number}} FloorText
 */

/**
 * @typedef {object} KindArt
 * @property {Partial<Record<string, Animation>>} animations By pose.
 * @property {boolean} showsWeapon
 * @property {{colours: string[], everyMs: number} | null} drip
 * @property {string | null} marker Its colour on the minimap.
 */

/**
 * @typedef {object} Animation
 * @property {string} image Empty if it is missing.
 * @property {number} width Of a cell, as is `height`.
 * @property {number} height
 * @property {number} directions
 * @property {number[]} steps
 * @property {number} stepMs
 * @property {boolean} alwaysCycles
 */

/** @typedef {{gun: string, icon: string, sound: string, volume: number, flashes: boolean, traces: boolean}} WeaponArt */

/** @typedef {KindInfo & KindArt} Kind */
/** @typedef {WeaponInfo & WeaponArt} Weapon */

/**
 * Anything with a body. `x` and `y` are its top-left corner.
 * @typedef {object} Entity
 * @property {number} id
 * @property {Kind} kind
 * @property {number} x
 * @property {number} y
 * @property {number} heading
 * @property {boolean} alive
 * @property {boolean} fidgeting
 * @property {boolean} moving
 * @property {number} looks
 * @property {Weapon | undefined} weapon
 * @property {number} health From 0 to 1.
 */

/**
 * A `state`, with its rows as entities by id. They include that of `state.me`.
 * @typedef {{state: State, entities: Map<number, Entity>}} Frame
 */

export {};

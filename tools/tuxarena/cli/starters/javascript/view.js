// What the bot sees in one tick: path finding, line of sight and aiming.
// Distances are in px. x grows rightwards and y downwards.

/** @typedef {{x: number, y: number}} Point */

/**
 * Its `x` and `y` are the middle of its body.
 * @typedef {Point & {id: number, kind: any, vx: number, vy: number}} Entity
 */

const TILE = 64;
const WALL = 3;
const DYING = 1;
const SIGHT_STEP_PX = 8;
const DIRECTIONS = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy]));
/** Straight steps are tried before slanting ones, which makes paths look natural. */
const STEPS = DIRECTIONS.sort((a, b) => Math.hypot(...a) - Math.hypot(...b)).slice(1);

export class View {
  /** @type {Map<number, number> | undefined} */
  #cameFrom;

  /** @param {Record<string, any>} messages The newest of each type. */
  constructor({ level, state, scores }) {
    this.level = level;
    this.state = state;
    const { me } = state;
    const gun = (name) => level.weapons.find((each) => each.name === name);
    const body = (id, number, left, top, vx, vy) => {
      const kind = level.kinds[number];
      return { id, kind, x: left + kind.width / 2, y: top + kind.height / 2, vx, vy };
    };
    this.me = {
      ...me,
      ...body(me.id, me.kind, me.x, me.y, me.vx, me.vy),
      weapon: gun(me.weapon),
      weapons: me.weapons.map(gun),
    };
    /** @type {Entity[]} All in view, behind walls or not. Every list has the nearest first. */
    this.entities = state.entities
      .filter((row) => row[5] !== DYING)
      .map(([id, kind, x, y, , , vx, vy]) => body(id, kind, x, y, vx, vy))
      .sort((a, b) => this.distanceTo(a) - this.distanceTo(b));

    const teamOf = ({ id }) => scores.scores.find((score) => score.id === id)?.team;
    const isRival = (other) =>
      level.mode === "HOLYWAR" && (!teamOf(me) || teamOf(me) !== teamOf(other));
    const ofClass = (name) => this.entities.filter(({ kind }) => kind.class === name);
    this.items = ofClass("ITEM").filter(({ kind }) => kind.item);
    this.projectiles = ofClass("PROJECTILE");
    this.enemies = this.entities.filter(
      (each) => each.kind.class === "BADDIE" || (each.kind.class === "GOODIE" && isRival(each)),
    );
    /** @type {Point[]} Where the game type would have you go, the most urgent first. */
    this.goals = (state.goals ?? [])
      .filter(({ action }) => action !== "avoid")
      .map(({ at: [x, y] }) => ({ x, y }));
  }

  /** @param {Point} place */
  distanceTo(place) {
    return Math.hypot(place.x - this.me.x, place.y - this.me.y);
  }

  /** @param {Point} place A move in a straight line. */
  towards(place, from = this.me) {
    const length = Math.hypot(place.x - from.x, place.y - from.y) || 1;
    return [(place.x - from.x) / length, (place.y - from.y) / length];
  }

  /** @param {Point} place Whether no wall is in the line of fire. */
  canSee(place) {
    const [dx, dy] = this.towards(place);
    for (let px = 0; px < this.distanceTo(place); px += SIGHT_STEP_PX) {
      const [column, row] = tileAt({ x: this.me.x + dx * px, y: this.me.y + dy * px });
      if (this.#clip(column, row) === WALL) return false;
    }
    return true;
  }

  /** @param {Entity} target The heading that hits it: 0 is up, 64 right, 128 down, 192 left. */
  aimAt(target) {
    const { me } = this;
    const flies = me.weapon?.class === "PROJECTILE" && me.weapon.speed > 0;
    const seconds = flies ? this.distanceTo(target) / me.weapon.speed : 0;
    // A projectile takes on half of its shooter's velocity.
    const dx = target.x + (target.vx - me.vx / 2) * seconds - me.x;
    const dy = target.y + (target.vy - me.vy / 2) * seconds - me.y;
    return (Math.atan2(dx, -dy) * 128) / Math.PI;
  }

  /** @param {Point} place */
  canReach(place) {
    return this.#search().has(this.#keyOf(...tileAt(feetOf(place))));
  }

  /** @returns {Point[]} The middle of each tile to which there is a way. */
  reachablePlaces() {
    return [...this.#search().keys()].map((key) => this.#middleOf(key));
  }

  /** @param {Point} place A move along the shortest way, or [0, 0] if there is none. */
  walkTo(place) {
    if (!this.canReach(place)) return [0, 0];
    const [cameFrom, feet] = [this.#search(), feetOf(this.me)];
    const start = this.#keyOf(...tileAt(feet));
    let next = this.#keyOf(...tileAt(feetOf(place)));
    if (next === start) return this.towards(feetOf(place), feet);
    while (cameFrom.get(next) !== start) next = cameFrom.get(next);
    return this.towards(this.#middleOf(next), feet);
  }

  /** A breadth-first search from the bot's feet. It knows nothing of doors and teleports. */
  #search() {
    if (this.#cameFrom) return this.#cameFrom;
    const start = this.#keyOf(...tileAt(feetOf(this.me)));
    const cameFrom = new Map([[start, start]]);
    const isFree = (column, row) => this.#clip(column, row) < this.me.kind.cliplevel;
    for (const key of cameFrom.keys()) {
      const [column, row] = tileAt(this.#middleOf(key));
      for (const [dx, dy] of STEPS) {
        const next = this.#keyOf(column + dx, row + dy);
        if (cameFrom.has(next) || !isFree(column + dx, row + dy)) continue;
        if (isFree(column + dx, row) && isFree(column, row + dy)) cameFrom.set(next, key);
      }
    }
    this.#cameFrom = cameFrom;
    return cameFrom;
  }

  /** @type {(column: number, row: number) => number} From 0, which stops nothing, to WALL. */
  #clip(column, row) {
    return Number(this.level.clips[row]?.[column] ?? WALL);
  }

  /** @type {(column: number, row: number) => number} */
  #keyOf(column, row) {
    return row * this.level.width + column;
  }

  /** @param {number} key */
  #middleOf(key) {
    const { width } = this.level;
    return { x: ((key % width) + 0.5) * TILE, y: (Math.floor(key / width) + 0.5) * TILE };
  }
}

/** @param {Point} point */
const tileAt = ({ x, y }) => [Math.floor(x / TILE), Math.floor(y / TILE)];

/** @param {Point & {kind?: any}} place Only the lowest two fifths of a body meet the walls. */
const feetOf = ({ x, y, kind }) => ({ x, y: y + 0.3 * (kind?.height ?? 0) });

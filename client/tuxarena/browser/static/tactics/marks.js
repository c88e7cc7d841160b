// What is drawn over the board: where a unit can go and shoot, the cursor, and shots in flight.

import { partWay } from "../maths.js";
import { theme } from "../theme.js";
import { progress } from "./animator.js";
import { CELL } from "./camera.js";
import { cellsApart, isDeploying, isTile, keyOf, OFFSETS, routeTo, unitWith } from "./cells.js";
import { effectOf } from "./wording.js";

/** @import { Point } from "../maths.js" */
/** @import { Animation } from "./animator.js" */
/** @import { BoardPainter } from "./board.js" */
/** @import { Selection } from "./selection.js" */
/** @import { Cell, State, Unit, Weapon } from "./types.js" */

const TINTS = { enemy: theme.red, friend: theme.green, cell: theme.gold };

/** @type {(painter: BoardPainter, weapon: Weapon) => string} */
const tintOf = ({ data }, weapon) => TINTS[data.weapons[weapon.type].aim];

/**
 * The cells to deploy on or walk to, or those that the weapon covers.
 * @type {(painter: BoardPainter, state: State, selection: Selection, now: number) => void}
 */
export function underUnits(painter, state, selection, now) {
  const { unit, options, armed } = selection;
  if (isDeploying(state)) {
    for (const cell of selection.freeStarts) {
      painter.pen.globalAlpha = 0.6 + 0.4 * Math.sin(4 * now);
      painter.face(painter.camera.centreOf(cell), theme.ink, 2.5);
    }
  } else if (unit && armed !== null) {
    const weapon = unit.weapons[armed];
    const head = unit.sectors[0];
    const reach = Math.min(weapon.range, painter.data.farthest_listed);
    for (let y = head[1] - reach; y <= head[1] + reach; y++) {
      for (let x = head[0] - reach; x <= head[0] + reach; x++) {
        const isCovered = cellsApart(head, [x, y]) <= reach && isTile(state, [x, y]);
        if (isCovered) light(painter, [x, y], tintOf(painter, weapon));
      }
    }
  } else for (const [cell] of options?.routes ?? []) light(painter, cell, theme.ink);
  painter.pen.globalAlpha = 1;
}

/**
 * The selected unit, its targets, and its way to the cursor.
 * @type {(painter: BoardPainter, selection: Selection, hasCursor: boolean) => void}
 */
export function overUnits(painter, { unit, options, armed, weapon, targets, cursor }, hasCursor) {
  const { camera } = painter;
  if (!unit) return;
  painter.face(camera.centreOf(unit.sectors[0]), theme.ink, 3);
  const route = options && hasCursor && armed === null ? routeTo(options, cursor) : [];
  for (const [n, [cell]] of route.entries()) {
    painter.circle(camera.centreOf(cell), n === route.length - 1 ? 7 : 4, theme.ink);
  }
  if (weapon === null) return;
  const tint = tintOf(painter, unit.weapons[weapon]);
  for (const cell of targets) sights(painter, camera.centreOf(cell), tint);
}

/** @type {(painter: BoardPainter, cell: Cell) => void} */
export function cursor(painter, cell) {
  painter.face(painter.camera.centreOf(cell), theme.gold, 2, CELL + 2);
}

/**
 * Where a unit's head is, if it is between two cells.
 * @type {(painter: BoardPainter, animation: Animation | null, unit: Unit, now: number) => Point | undefined}
 */
export function slidingHead({ camera }, animation, unit, now) {
  if (animation?.command.type !== "step" || animation.command.unit !== unit.id) return;
  const [from] = (unitWith(animation.before, unit.id) ?? unit).sectors;
  return partWay(camera.centreOf(from), camera.centreOf(unit.sectors[0]), progress(animation, now));
}

/**
 * A beam, the sectors that it took fading away, and what it did in words.
 * @type {(painter: BoardPainter, animation: Animation, after: State, now: number) => void}
 */
export function shot(painter, animation, after, now) {
  const { camera, pen } = painter;
  const { command, before } = animation;
  const user = unitWith(before, command.unit);
  const weapon = user?.weapons[command.weapon ?? -1];
  if (!user || !weapon || !command.at) return;
  const [share, tint] = [progress(animation, now), tintOf(painter, weapon)];
  const aim = camera.centreOf(command.at);
  const left = new Set(after.units.flatMap(({ sectors }) => sectors.map(keyOf)));
  pen.globalAlpha = 1 - share;
  for (const cell of before.units.flatMap(({ sectors }) => sectors)) {
    if (!left.has(keyOf(cell))) painter.face(camera.centreOf(cell), theme.ink);
  }
  painter.lines([[camera.centreOf(user.sectors[0]), aim]], tint, 6);
  painter.circle(aim, CELL * (0.2 + 0.5 * share), tint, 4);
  pen.globalAlpha = 1;
  const above = { x: aim.x, y: aim.y - CELL * (0.4 + 0.3 * share) };
  painter.stage.label(effectOf(painter.data, weapon), above, theme.ink, 17);
}

/** @type {(painter: BoardPainter, cell: Cell, colour: string) => void} */
function light(painter, cell, colour) {
  const at = painter.camera.centreOf(cell);
  painter.pen.globalAlpha = 0.15;
  painter.face(at, colour);
  painter.pen.globalAlpha = 0.5;
  painter.face(at, colour, 1.5);
}

/** @type {(painter: BoardPainter, at: Point, colour: string) => void} */
function sights(painter, at, colour) {
  painter.circle(at, 17, colour, 6);
  // The white keeps them visible on a side of the same colour.
  painter.circle(at, 17, theme.ink, 2);
  const hairs = Object.values(OFFSETS).map(([dx, dy]) =>
    [13, 22].map((out) => ({ x: at.x + out * dx, y: at.y + out * dy })),
  );
  painter.lines(hairs, theme.ink, 2.5);
}

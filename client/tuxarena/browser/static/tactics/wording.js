// Weapons, the goal and the next thing to do, in a few words.

import { usesTouch } from "../input/pointer.js";
import { isDeploying, unitsOf } from "./cells.js";

/** @import { Selection } from "./selection.js" */
/** @import { Data, State, Weapon } from "./types.js" */

/** From so many rounds before the last, the goal tells of it. */
const ROUNDS_OF_WARNING = 20;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(data: Data, weapon: Weapon) => string} */
export const effectOf = (data, { type, power }) =>
  data.weapons[type].effect.replace("{}", `${power}`);

/** @type {(data: Data, weapon: Weapon) => string} All that a weapon does, needs and costs. */
export function summaryOf(data, weapon) {
  if (weapon.type === "noAction") return "does nothing";
  const parts = [effectOf(data, weapon), `range ${weapon.range}`];
  if (weapon.min_size > 1) parts.push(`needs size ${weapon.min_size}`);
  if (weapon.type === "selfDestruct") parts.push("destroys its user");
  else if (weapon.health_cost) parts.push(`costs ${weapon.health_cost}`);
  return parts.map((part) => part.replaceAll(" ", "\u00a0")).join(", ");
}

/** @type {(data: Data, state: State, isSeated: boolean) => string} */
export function goalOf({ last_round }, { round }, isSeated) {
  if (round > last_round - ROUNDS_OF_WARNING) {
    return `After round ${last_round}, the most credits win.`;
  }
  return isSeated ? "Destroy every enemy unit to win." : "The last side with units wins.";
}

/** @type {(state: State, selection: Selection) => string} On the player's own turn. */
export function adviceOf(state, { unit, options, armed, targets, freeStarts }) {
  const tap = usesTouch() ? "Tap" : "Click";
  if (isDeploying(state)) {
    if (!freeStarts.length) return `Press Ready, or ${tap.toLowerCase()} a unit to take it back.`;
    if (unitsOf(state, state.turn).length) return "Place more units, or press Ready.";
    return `Pick a unit, then ${tap.toLowerCase()} a flashing cell.`;
  }
  if (!unit || !options) return "";
  const canWalk = options.routes.length > 0;
  if (armed !== null) {
    return targets.length
      ? `${tap} a marked cell to fire.`
      : `Nothing is in range. ${tap} the weapon again to walk.`;
  }
  if (targets.length) return `${tap} a marked enemy to attack${canWalk ? ", or walk first" : ""}.`;
  if (canWalk) return `${tap} a lit cell to walk. Walking grows a unit.`;
  const canFire = options.targets.some((cells) => cells?.length);
  return canFire ? "Pick a weapon, or press No action." : "Nothing is in range. Press No action.";
}

/** @param {State} state On another's turn. */
export function waitOf(state) {
  const { name, player, computer } = state.seats[state.turn];
  if (state.over) return "The match is over.";
  if (player === null && !computer) return `Waiting for somebody to play ${name}.`;
  return `${name} is ${isDeploying(state) ? "deploying" : "moving"}.`;
}

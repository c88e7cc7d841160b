// A bot for xtux. It fetches guns, circles its enemy, and draws what it is after.
// Start here: view.js has all that it can ask, and play.js talks to the game.

import { play, random } from "./play.js";

/** @import { Entity, View } from "./view.js" */

const CIRCLING_PX = 220;
const SHOOTING_PX = 450;

let side = 1;
/** @type {{x: number, y: number} | undefined} */
let stroll;

/**
 * Called 30 times a second. Gives the messages to send, and the shapes to show in replays.
 * @param {View} view
 */
function act(view) {
  const { me } = view;
  const enemy = view.enemies.find((each) => view.canSee(each));
  const range = enemy ? view.distanceTo(enemy) : Infinity;
  const messages = [];

  let move;
  if (enemy && range < CIRCLING_PX) {
    if (random() < 0.03) side = -side;
    const [dx, dy] = view.towards(enemy);
    move = [-dy * side, dx * side];
    messages.push({ type: "circle", at: [enemy.x, enemy.y], radius: 40, colour: "red" });
  } else {
    const goal = chooseGoal(view);
    move = view.walkTo(goal);
    messages.push({ type: "line", start: [me.x, me.y], end: [goal.x, goal.y], colour: "green" });
  }

  const gun = bestGun(view, range);
  if (enemy && gun && gun !== me.weapon) messages.push({ type: "weapon", name: gun.name });
  const heading = enemy && view.aimAt(enemy);
  messages.push({ type: "input", move, heading, fire: Boolean(gun) && range < SHOOTING_PX });
  return messages;
}

/** @param {View} view */
function chooseGoal(view) {
  const wanted = view.items.filter((item) => isUseful(item, view));
  const goal = [...view.goals, ...wanted, ...view.enemies].find((each) => view.canReach(each));
  if (goal) return goal;
  if (!stroll || !view.canReach(stroll) || view.distanceTo(stroll) < 64) {
    const places = view.reachablePlaces();
    stroll = places[Math.floor(random() * places.length)];
  }
  return stroll;
}

/** @type {(item: Entity, view: View) => boolean} */
function isUseful({ kind: { item } }, { me }) {
  if (item.action === "GIVEWEAPON") return !me.weapons.some((gun) => gun.name === item.weapon);
  const heals = item.action === "FULLHEAL" || (item.action === "HEAL" && item.value > 0);
  return heals && me.health < 0.6 * me.kind.health;
}

/**
 * The most harmful of those that are loaded, reach so far, and do not blow us up.
 * @type {(view: View, range: number) => any}
 */
function bestGun({ me }, range) {
  const harm = (gun) =>
    gun.class === "BEAM" ? gun.damage : (1000 * gun.damage * gun.pellets) / (gun.reload_ms || 1);
  return me.weapons
    .filter((gun) => gun.ammo === "INFINITE" || me.ammo[gun.ammo] > 0)
    .filter((gun) => gun.explosion < range && (gun.range === 0 || range < gun.range))
    .sort((a, b) => harm(b) - harm(a))[0];
}

play(act);

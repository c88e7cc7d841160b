// How a player or a team is told from the others, by colour and also without it. The shapes and
// letters are those of scene/badges.py.

import { element } from "./dom.js";
import { fillOutlined } from "./outline.js";
import { theme } from "./theme.js";

/** @import { Score, Team } from "./game.js" */
/** @import { Point } from "./maths.js" */

/** @typedef {{colour: string, letter: string, shape: number}} Badge */

const SHAPES = [
  "M0 -1L1 0L0 1L-1 0Z",
  "M-.78 -.78H.78V.78H-.78Z",
  "M-1 -.7H1L.45 .85H-.45Z",
  "M0 -1L.95 -.25L.6 .9H-.6L-.95 -.25Z",
  "M-.5 -.85H.5L1 0L.5 .85H-.5L-1 0Z",
].map((path) => new Path2D(path));
const DARK_BELOW = 110;
const ELEMENT_PX = 48;

/**
 * A server's `#rrggbb`. Anything else is white.
 * @type {(text: string) => string}
 */
export const colourFrom = (text) => (/^#[0-9a-f]{6}$/i.test(text) ? text : theme.ink);

/** @type {(colour: string) => number[]} */
const channels = (colour) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

/**
 * A colour, light enough to read on a dark ground.
 * @type {(colour: string) => string}
 */
export const inkOf = (colour) =>
  `rgb(${channels(colour).map((channel) => Math.round(0.65 * channel + 88))})`;

/** @type {(name: string) => string} */
const initial = ([first = ""]) => first.toUpperCase();

/**
 * A `scores` or `result` message's players and teams, each with its badge. Teams go by their
 * initials, or by number if two share one. A player who was given no colour has no badge.
 * @type {(message: Record<string, any>) => {scores: Score[], teams: Team[]}}
 */
export function withBadges(message) {
  /** @type {{scores?: Score[], teams?: Team[]}} */
  const { scores = [], teams: plain = [] } = message;
  const areDistinct = new Set(plain.map(({ name }) => initial(name))).size === plain.length;
  const teams = plain.map((team, at) => {
    const letter = areDistinct ? initial(team.name) : `${at + 1}`;
    return { ...team, badge: { colour: colourFrom(team.colour), letter, shape: at } };
  });
  /** @param {Score} score */
  const badgeOf = ({ id, name, team, colour }) =>
    teams.find((each) => each.name === team)?.badge ??
    (colour ? { colour: colourFrom(colour), letter: initial(name), shape: id } : undefined);
  return { teams, scores: scores.map((score) => ({ ...score, badge: badgeOf(score) })) };
}

/** @type {(context: CanvasRenderingContext2D, badge: Badge, at: Point, radius: number) => void} */
export function drawBadge(context, { colour, letter, shape }, { x, y }, radius) {
  const [red, green, blue] = channels(colour);
  const path = SHAPES[shape % SHAPES.length];
  context.save();
  context.translate(x, y);
  context.scale(radius, radius);
  context.lineJoin = "round";
  fillOutlined(context, path, colour, { colour: theme.night, width: 0.28 });
  context.scale(0.1, 0.1);
  context.font = `bold 12px ${theme.font}`;
  context.textAlign = "center";
  context.textBaseline = "alphabetic";
  context.fillStyle = 0.3 * red + 0.59 * green + 0.11 * blue < DARK_BELOW ? theme.ink : theme.night;
  context.fillText(letter, 0, 4.3);
  context.restore();
}

/** @param {Badge} badge As large as the text around it. */
export function badgeElement(badge) {
  const size = { width: ELEMENT_PX, height: ELEMENT_PX };
  const canvas = element("canvas", { class: "badge", ...size, "aria-hidden": "true" });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  drawBadge(context, badge, { x: ELEMENT_PX / 2, y: ELEMENT_PX / 2 }, 0.45 * ELEMENT_PX);
  return canvas;
}

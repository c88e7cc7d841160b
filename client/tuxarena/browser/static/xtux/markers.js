// What a game type points out: zones on the ground, markers, and what a marked player carries.

import { colourFrom, inkOf } from "../badges.js";
import { clamp, distance } from "../maths.js";
import { fillOutlined } from "../outline.js";
import { theme } from "../theme.js";
import { LAST_PLAYER_ID } from "./board.js";
import { centreOf } from "./geometry.js";
import { circle, stroke } from "./shapes.js";

/** @import { Box, Point } from "../maths.js" */
/** @import { Stage } from "../stage.js" */
/** @import { Entity, Frame, State } from "./types.js" */

/**
 * A marker where its body is drawn, if it has one in view.
 * @typedef {{at: Point, label: string, colour: string, body?: Entity}} Pin
 */

const CARRIED_WITHIN_PX = 2;
/** Beside the carrier's head, so that both can be seen. */
const CARRIED_OFFSET = { x: 20, y: -14 };
/** Between a body and its marker, for a health bar. */
const HEADROOM_PX = 10;
const ARROW = new Path2D("M11 0L-9 -10L-4 0L-9 10Z");
/** These are in CSS pixels. */
const [LABEL_PX, NAME_PX, ARROW_REACH_PX, STEP_PX] = [14, 20, 14, 4];

/** @type {(at: [number, number]) => Point} */
export const pointOf = ([x, y]) => ({ x, y });

/** @type {(state: State, bodies: Entity[]) => Pin[]} */
export const pinsOf = ({ markers = [] }, bodies) =>
  markers.map(({ at, label = "", colour, entity }) => {
    const body = bodies.find(({ id }) => id === entity);
    return { at: body ? centreOf(body) : pointOf(at), label, colour: colourFrom(colour), body };
  });

/**
 * A key that a frame centres on a marked player is carried, and is drawn where they are.
 * @type {(frame: Frame, bodies: Entity[]) => Entity[]}
 */
export function withCarried({ state: { markers = [] }, entities }, bodies) {
  const onPlayers = markers.filter(({ entity = Infinity }) => entity <= LAST_PLAYER_ID);
  return bodies.map((item) => {
    if (item.kind.item?.action !== "GIVEKEY") return item;
    const centre = centreOf(entities.get(item.id) ?? item);
    const marker = onPlayers.find(({ at }) => distance(pointOf(at), centre) <= CARRIED_WITHIN_PX);
    const carrier = bodies.find(({ id }) => id === marker?.entity);
    if (!carrier) return item;
    const { x, y } = centreOf(carrier);
    return {
      ...item,
      x: x + CARRIED_OFFSET.x - item.kind.width / 2,
      y: y + CARRIED_OFFSET.y - item.kind.height / 2,
    };
  });
}

/**
 * One is not named again if a marker has its label.
 * @type {(stage: Stage, state: State) => void}
 */
export function drawZones(stage, { zones = [], markers = [] }) {
  for (const { at, radius, label, colour: given } of zones) {
    const [centre, colour] = [pointOf(at), colourFrom(given)];
    circle(stage.context, centre, radius, `${colour}38`);
    stroke(stage.context, `${theme.night}90`, 6);
    stroke(stage.context, colour, 3);
    if (label && !markers.some((marker) => marker.label === label)) {
      const below = { x: centre.x, y: centre.y + radius + NAME_PX / stage.scale };
      stage.label(label, below, inkOf(colour), LABEL_PX);
    }
  }
}

/**
 * Each is an arrow over its place, or else at the edge of the screen, clear of the panels.
 * @type {(stage: Stage, pins: Pin[], panels: Box[]) => void}
 */
export function drawPins(stage, pins, panels) {
  const taken = [...panels];
  for (const pin of pins) {
    const { x, y } = stage.toScreen(pin.at);
    const half = Math.max(stage.measure(pin.label, LABEL_PX) / 2, ARROW_REACH_PX) + STEP_PX;
    /** @type {(at: Point) => Box} */
    const boxAt = (at) => ({
      x: at.x - half,
      y: at.y - ARROW_REACH_PX - NAME_PX,
      width: 2 * half,
      height: 2 * ARROW_REACH_PX + NAME_PX,
    });
    const isInView = x >= 0 && x <= stage.width && y >= 0 && y <= stage.height;
    const at = isInView
      ? { x, y: Math.max(y - riseOf(pin, stage), ARROW_REACH_PX + NAME_PX) }
      : atEdge(stage, { x, y }, boxAt, taken);
    while (isInView && taken.slice(panels.length).some((box) => overlap(box, boxAt(at)))) {
      at.y -= STEP_PX;
    }
    taken.push(boxAt(at));
    drawArrow(stage, at, isInView ? Math.PI / 2 : Math.atan2(y - at.y, x - at.x), pin.colour);
    const above = { x: clamp(at.x, half, stage.width - half), y: at.y - ARROW_REACH_PX + 2 };
    stage.label(pin.label, stage.toWorld(above), inkOf(pin.colour), LABEL_PX);
  }
}

/** @type {(pin: Pin, stage: Stage) => number} */
function riseOf({ body }, { scale }) {
  if (!body) return ARROW_REACH_PX;
  const name = body.id <= LAST_PLAYER_ID ? NAME_PX : 0;
  const { height, animations } = body.kind;
  return (
    (Math.max(height, animations.alive?.height ?? 0) / 2 + HEADROOM_PX) * scale +
    name +
    ARROW_REACH_PX
  );
}

/**
 * The free place on the screen that is farthest along the way from its middle to a point beyond it.
 * @type {(stage: Stage, beyond: Point, boxAt: (at: Point) => Box, taken: Box[]) => Point}
 */
function atEdge({ width, height }, beyond, boxAt, taken) {
  const middle = { x: width / 2, y: height / 2 };
  const far = distance(middle, beyond);
  const [dx, dy] = [(beyond.x - middle.x) / far, (beyond.y - middle.y) / far];
  for (let px = Math.min(middle.x / Math.abs(dx), middle.y / Math.abs(dy)); px > 0; px -= STEP_PX) {
    const at = { x: middle.x + dx * px, y: middle.y + dy * px };
    const box = boxAt(at);
    const fits = box.x >= 0 && box.y >= 0 && box.x + box.width <= width;
    if (fits && box.y + box.height <= height && !taken.some((each) => overlap(each, box)))
      return at;
  }
  return middle;
}

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** @type {(stage: Stage, onScreen: Point, angle: number, colour: string) => void} */
function drawArrow({ context, pixelRatio }, { x, y }, angle, colour) {
  context.save();
  context.setTransform(pixelRatio, 0, 0, pixelRatio, x * pixelRatio, y * pixelRatio);
  context.rotate(angle);
  context.lineJoin = "round";
  fillOutlined(context, ARROW, colour, { colour: theme.night, width: 4 });
  context.restore();
}

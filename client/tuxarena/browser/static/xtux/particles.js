// Short-lived pictures, each a function of how far through its life it is.

import { distance, partWay, TAU } from "../maths.js";
import { circle, line } from "./shapes.js";

/** @import { Point } from "../maths.js" */

/**
 * `draw` is given an age from 0 up to 1.
 * @typedef {{seconds: number, draw: (context: CanvasRenderingContext2D, age: number) => void}} Effect
 */

/** Beyond this, the oldest go early. */
const MOST_EFFECTS = 200;
const MOST_TRAIL_SPARKS = 120;
const LARGEST_FIREBALL_PX = 200;

export const FLAME = ["#ff461e", "#ffa500", "#ffeb82"];
export const SHARDS = ["#ffe146", "#9696a0"];
export const BLOOD = ["#cd1423", "#8c0a19"];
export const MIST = ["#ffffff", "#96a5be"];
export const GLITTER = ["#fff096", "#6ee6a0"];

/** Whatever is added may begin a little later, when the picture has caught up with its cause. */
export class Particles {
  /** @type {{begins: number, effect: Effect}[]} */
  #live = [];

  /** @type {(begins: number, ...effects: Effect[]) => void} */
  add(begins, ...effects) {
    for (const effect of effects) {
      if (this.#live.push({ begins, effect }) > MOST_EFFECTS) this.#live.shift();
    }
  }

  /** @type {(context: CanvasRenderingContext2D, now: number) => void} */
  draw(context, now) {
    this.#live = this.#live.filter(({ begins, effect }) => now < begins + effect.seconds);
    for (const { begins, effect } of this.#live) {
      if (begins <= now) effect.draw(context, (now - begins) / effect.seconds);
    }
  }
}

/**
 * Sparks that fly out from a point, slowing and shrinking.
 * @type {(at: Point, colours: string[], sparks: number, reach: number, seconds: number) => Effect}
 */
export const spray = (at, colours, sparks, reach, seconds) =>
  drift(Array(sparks).fill(at), colours, reach, seconds);

/**
 * Sparks that hang along a line.
 * @type {(start: Point, end: Point, colours: string[]) => Effect}
 */
export function trail(start, end, colours) {
  const length = Math.min(Math.floor(distance(start, end) / 6) + 1, MOST_TRAIL_SPARKS);
  const points = Array.from({ length }, (_, step) => partWay(start, end, step / length));
  return drift(points, colours, 12, 1);
}

/**
 * A streak that runs to where a bullet ends.
 * @type {(start: Point, end: Point) => Effect}
 */
export const tracer = (start, end) => ({
  seconds: 0.09,
  draw(context, age) {
    const head = partWay(start, end, Math.min(age + 0.45, 1));
    line(context, partWay(start, end, age), head, "#ffbe3c", 2);
  },
});

/** @type {(start: Point, end: Point, colour: string, seconds: number) => Effect} */
export const ray = (start, end, colour, seconds) => ({
  seconds,
  draw(context, age) {
    line(context, start, end, colour, 7 - 4 * age);
    line(context, start, end, "#fff", 2);
  },
});

/** @type {(at: Point) => Effect} */
export const muzzleFlash = (at) => ({
  seconds: 0.06,
  draw(context, age) {
    circle(context, at, 13 - 5 * age, "#ffaa28aa");
    circle(context, at, 7 - 3 * age, "#fffad2");
  },
});

/** @type {(at: Point, radius: number) => Effect} */
export const fireball = (at, radius) => ({
  seconds: 0.35,
  draw(context, age) {
    const reach = Math.min(radius, LARGEST_FIREBALL_PX) * (0.35 + 0.65 * eased(age));
    circle(context, at, reach, `rgb(255 110 30 / ${0.67 * (1 - age)})`);
    circle(context, at, reach * 0.7 * (1 - age), "#ffec96");
  },
});

/** @type {(at: Point) => Effect} */
export const bulletHole = ({ x, y }) => ({
  seconds: 30,
  draw(context) {
    context.fillStyle = "#3a363e";
    context.fillRect(x - 1.5, y - 1.5, 3, 3);
  },
});

/** @type {(starts: Point[], colours: string[], reach: number, seconds: number) => Effect} */
function drift(starts, colours, reach, seconds) {
  const sparks = starts.map(({ x, y }) => {
    const [angle, far] = [Math.random() * TAU, reach * (0.2 + 0.8 * Math.random())];
    return { x, y, dx: far * Math.cos(angle), dy: far * Math.sin(angle) };
  });
  return {
    seconds,
    draw(context, age) {
      const [out, size] = [eased(age), 5 - 4 * age];
      for (let shade = 0; shade < colours.length; shade++) {
        context.fillStyle = colours[shade];
        for (let index = shade; index < sparks.length; index += colours.length) {
          const { x, y, dx, dy } = sparks[index];
          context.fillRect(x + dx * out - size / 2, y + dy * out - size / 2, size, size);
        }
      }
    },
  };
}

/** @type {(age: number) => number} */
const eased = (age) => 1 - (1 - age) ** 3;

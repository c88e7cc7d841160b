// The mouse, and fingers on the canvas.

import { distance } from "../maths.js";

/** @import { Point } from "../maths.js" */

const BUTTONS = { MouseLeft: 1, MouseRight: 2, MouseMiddle: 4 };
const TAP_SLACK_PX = 12;
/** A touchpad sends a stream of small turns of the wheel. */
const WHEEL_REST_MS = 120;

const root = document.documentElement;

/** Whether fingers were used last, and not a mouse. CSS knows it as `:root.touch`. */
export const usesTouch = () => root.classList.contains("touch");

root.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
addEventListener(
  "pointerdown",
  (event) => root.classList.toggle("touch", event.pointerType !== "mouse"),
  { capture: true },
);

export class Pointer {
  /** @type {Point | null} Where the mouse or a finger last was, in CSS pixels. */
  at = null;
  /** @type {Map<number, {start: Point, at: Point}>} */
  #fingers = new Map();
  #mayBeTap = false;
  #buttons = 0;
  #wheelTurnedAt = 0;
  #gesture = { x: 0, y: 0, zoom: 1 };
  #setKey;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(key: string, isDown: boolean) => void} setKey
   * @param {AbortSignal} signal
   */
  constructor(canvas, setKey, signal) {
    this.#setKey = setKey;
    for (const type of /** @type {const} */ (["down", "move", "up", "cancel"])) {
      const handle = (/** @type {PointerEvent} */ event) => {
        if (type === "down") canvas.setPointerCapture(event.pointerId);
        const at = { x: event.offsetX, y: event.offsetY };
        if (event.pointerType === "mouse") this.#onMouse(at, event.buttons);
        else this.#onFinger(type, event.pointerId, at);
      };
      canvas.addEventListener(`pointer${type}`, handle, { signal });
    }
    canvas.addEventListener("wheel", (event) => this.#onWheel(event), { signal, passive: false });
  }

  /** How far the canvas was dragged, in CSS pixels, and pinched, since the last call. */
  takeGesture() {
    const gesture = this.#gesture;
    this.#gesture = { x: 0, y: 0, zoom: 1 };
    return gesture;
  }

  /** @type {(at: Point, buttons: number) => void} */
  #onMouse(at, buttons) {
    if (this.at && buttons & this.#buttons) this.#drag(this.at, at, 1);
    this.at = at;
    const changed = buttons ^ this.#buttons;
    this.#buttons = buttons;
    for (const [key, bit] of Object.entries(BUTTONS)) {
      if (changed & bit) this.#setKey(key, Boolean(buttons & bit));
    }
  }

  /** @type {(type: string, id: number, at: Point) => void} */
  #onFinger(type, id, at) {
    const fingers = this.#fingers;
    const finger = fingers.get(id);
    if (type === "down") {
      this.at = at;
      this.#mayBeTap = fingers.set(id, { start: at, at }).size === 1;
      this.#setKey("Touch", this.#mayBeTap);
    } else if (finger && type === "move") {
      this.at = at;
      this.#mayBeTap &&= distance(finger.start, at) < TAP_SLACK_PX;
      if (this.#mayBeTap) return;
      const other = [...fingers.values()].find((each) => each !== finger)?.at;
      if (other) this.#gesture.zoom *= (distance(other, at) + 1) / (distance(other, finger.at) + 1);
      this.#drag(finger.at, at, 1 / fingers.size);
      finger.at = at;
    } else if (fingers.delete(id)) {
      this.#setKey("Touch", false);
      if (type === "up" && this.#mayBeTap) this.#click("Tap");
    }
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    event.preventDefault();
    if (!event.deltaY || event.timeStamp - this.#wheelTurnedAt < WHEEL_REST_MS) return;
    this.#wheelTurnedAt = event.timeStamp;
    this.#click(event.deltaY < 0 ? "WheelUp" : "WheelDown");
  }

  /** @type {(from: Point, to: Point, share: number) => void} */
  #drag(from, to, share) {
    this.#gesture.x += (to.x - from.x) * share;
    this.#gesture.y += (to.y - from.y) * share;
  }

  /** @param {string} key */
  #click(key) {
    this.#setKey(key, true);
    this.#setKey(key, false);
  }
}

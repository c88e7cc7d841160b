// Sticks and buttons on the screen. They show only while the player uses fingers.

import { element } from "../dom.js";

const STICK_REACH_PX = 46;
const DEAD_ZONE = 0.18;

/** @typedef {"left" | "right"} Side */

export class TouchControls {
  element = element("div", { class: "touch-controls" });
  /** @type {string[]} Those of the buttons. */
  #actions = [];
  #controls;

  /** @param {import("./controls.js").Controls} controls */
  constructor(controls) {
    this.#controls = controls;
  }

  /**
   * Gives half of the screen to a stick, which centres wherever a thumb lands.
   * `controls.stick(side)` reads it.
   * @type {(side: Side, label: string) => void}
   */
  addStick(side, label) {
    const knob = element("div", { class: "knob" }, label);
    const base = element("div", { class: "stick" }, knob);
    const zone = element("div", { class: `stick-zone ${side}`, "aria-hidden": "true" }, base);
    /** @type {{id: number, x: number, y: number} | null} */
    let thumb = null;

    /** @type {(x: number, y: number) => void} */
    const tilt = (x, y) => {
      knob.style.translate = `${x * STICK_REACH_PX}px ${y * STICK_REACH_PX}px`;
      this.#controls.touchSticks[side] = Math.hypot(x, y) > DEAD_ZONE ? { x, y } : { x: 0, y: 0 };
    };
    zone.addEventListener("pointerdown", ({ pointerId, clientX, clientY }) => {
      if (thumb) return;
      thumb = { id: pointerId, x: clientX, y: clientY };
      const { x, y, width, height } = base.getBoundingClientRect();
      base.style.translate = `${clientX - x - width / 2}px ${clientY - y - height / 2}px`;
      base.classList.add("held");
    });
    zone.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
      if (thumb?.id !== pointerId) return;
      const [x, y] = [clientX - thumb.x, clientY - thumb.y];
      const reach = Math.max(Math.hypot(x, y), STICK_REACH_PX);
      tilt(x / reach, y / reach);
    });
    onLift(zone, ({ pointerId }) => {
      if (thumb?.id !== pointerId) return;
      thumb = null;
      tilt(0, 0);
      base.style.translate = "";
      base.classList.remove("held");
    });
    this.element.append(zone);
  }

  /**
   * Adds a button that holds an action down, to a row in a bottom corner. A thumb can slide from
   * one button to the next.
   * @type {(side: Side, action: string, symbol: string, label: string) => HTMLElement}
   */
  addButton(side, action, symbol, label) {
    const key = `Button:${action}`;
    this.#actions.push(action);
    const pad = element(
      "div",
      { class: "touch-button", role: "button", "aria-label": label },
      symbol,
    );
    pad.addEventListener("pointerdown", (event) => pad.releasePointerCapture(event.pointerId));
    pad.addEventListener("pointerenter", () => {
      pad.classList.add("held");
      this.#controls.hold(key, action);
    });
    pad.addEventListener("pointerleave", () => {
      pad.classList.remove("held");
      this.#controls.release(key);
    });
    const row =
      this.element.querySelector(`.touch-buttons.${side}`) ??
      this.element.appendChild(element("div", { class: `touch-buttons ${side}` }));
    return row.appendChild(pad);
  }

  clear() {
    for (const action of this.#actions.splice(0)) this.#controls.release(`Button:${action}`);
    this.#controls.touchSticks = { left: { x: 0, y: 0 }, right: { x: 0, y: 0 } };
    this.element.replaceChildren();
  }
}

/** @type {(target: HTMLElement, listener: (event: PointerEvent) => void) => void} */
function onLift(target, listener) {
  target.addEventListener("pointerup", listener);
  target.addEventListener("pointercancel", listener);
}

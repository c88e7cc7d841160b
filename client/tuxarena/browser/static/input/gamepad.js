// Any gamepad, as keys and two sticks. In a menu, its cross moves the focus and A presses.

import { closeDialog, currentDialog } from "../dom.js";

/** In the order of the standard mapping. */
const BUTTONS = "A B X Y LB RB LT RT Back Start LS RS Up Down Left Right"
  .split(" ")
  .map((name) => `Pad${name}`);
const DEAD_ZONE = 0.25;
/** @type {Record<string, number>} */
const FOCUS_STEPS = { PadUp: -1, PadLeft: -1, PadDown: 1, PadRight: 1 };

/** @type {((key: string, isDown: boolean) => void) | null} */
let listener = null;
/** @type {Set<string>} */
let down = new Set();
/** @type {Gamepad[]} */
let pads = [];
let polling = false;

export const gamepad = {
  get connected() {
    return pads.length > 0;
  },

  /** @type {(setKey: (key: string, isDown: boolean) => void, signal: AbortSignal) => void} */
  listen(setKey, signal) {
    listener = setKey;
    signal.addEventListener("abort", () => {
      listener = null;
    });
  },

  /** @param {"left" | "right"} side */
  stick(side) {
    for (const pad of pads) {
      const [x = 0, y = 0] = pad.axes.slice(side === "left" ? 0 : 2);
      const tilt = Math.hypot(x, y);
      if (tilt > DEAD_ZONE) return { x: x / Math.max(tilt, 1), y: y / Math.max(tilt, 1) };
    }
    return { x: 0, y: 0 };
  },
};

addEventListener("gamepadconnected", () => polling || poll());

function poll() {
  pads = navigator.getGamepads().flatMap((pad) => pad ?? []);
  const before = down;
  down = new Set(BUTTONS.filter((_, index) => pads.some((pad) => pad.buttons[index]?.pressed)));
  for (const key of before) if (!down.has(key)) listener?.(key, false);
  for (const key of down) {
    if (before.has(key)) continue;
    if (listener && !currentDialog()) listener(key, true);
    else workMenu(key);
  }
  polling = pads.length > 0;
  if (polling) requestAnimationFrame(poll);
}

/** @param {string} key */
function workMenu(key) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  if (key === "PadA") focused.click();
  else if (key === "PadB" || key === "PadStart") closeDialog();
  else if (key in FOCUS_STEPS) {
    const all = (currentDialog() ?? document).querySelectorAll("button, input");
    const stops = /** @type {HTMLElement[]} */ ([...all]).filter(
      (each) => each.offsetParent && !each.matches(":disabled"),
    );
    stops.at((stops.indexOf(focused) + FOCUS_STEPS[key]) % stops.length)?.focus();
  }
}

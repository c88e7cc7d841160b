// The tactics game. It knows no rules: the server says what is legal, and what has changed.

import { TacticsPresenter } from "./presenter.js";

/** @type {import("../input/controls.js").Actions} */
export const actions = {
  click: { help: "Select, walk, fire, deploy", keys: ["MouseLeft", "Tap"] },
  end: { help: "End the turn", keys: ["KeyE", "PadRT"] },
  undo: { help: "Undo", keys: ["KeyU", "Backspace", "PadY"] },
  up: { help: "Move the cursor", keys: ["ArrowUp", "PadUp"] },
  left: { help: "Move the cursor", keys: ["ArrowLeft", "PadLeft"] },
  down: { help: "Move the cursor", keys: ["ArrowDown", "PadDown"] },
  right: { help: "Move the cursor", keys: ["ArrowRight", "PadRight"] },
  choose: { help: "Click at the cursor", keys: ["Space", "Enter", "PadA"] },
  "step up": { help: "Take one step", keys: ["KeyW"] },
  "step left": { help: "Take one step", keys: ["KeyA"] },
  "step down": { help: "Take one step", keys: ["KeyS"] },
  "step right": { help: "Take one step", keys: ["KeyD"] },
  ...Object.fromEntries(
    [0, 1, 2, 3, 4].map((n) => [
      `weapon ${n}`,
      { help: "Pick a weapon, or its next target", keys: [`Digit${n + 1}`] },
    ]),
  ),
  "next-weapon": { help: "Next weapon", keys: ["KeyF", "PadX"] },
  cancel: { help: "Put the weapon away", keys: ["KeyQ", "MouseRight", "PadB"] },
  rest: { help: "No action", keys: ["KeyX", "PadLT"] },
  previous: { help: "Previous and next unit", keys: ["KeyB", "PadLB"] },
  next: { help: "Previous and next unit", keys: ["KeyN", "PadRB"] },
  "zoom-out": { help: "Zoom", keys: ["Minus", "WheelDown"] },
  "zoom-in": { help: "Zoom", keys: ["Equal", "WheelUp"] },
  sit: { help: "Also play an empty side", keys: ["KeyH"] },
  delegate: { help: "Let the computer play an empty side", keys: ["KeyC"] },
  seats: { help: "Change seats, or start again", keys: ["KeyR", "PadLS"] },
};

export const touchHelp = [
  "Each unit may walk, then use one weapon.",
  "Its size is its health.",
  "Tap one of your units, then a lit cell to walk there. It grows as it walks.",
  "Tap a marked enemy to attack it. For another weapon, tap its button first.",
  "Tap any other unit to see what it can do.",
  "Undo takes back a walk. No action finishes a unit, and End turn finishes them all.",
  "Drag to move the board, and pinch to zoom.",
  "The last side with units wins. Coins are credits, which settle a match that runs out of rounds.",
];

/** @type {import("../game.js").Game["present"]} */
export function present(context) {
  /** @type {TacticsPresenter | undefined} Made at the first frame, which has the board. */
  let match;
  return {
    observe(state, now) {
      match ??= new TacticsPresenter(context, state);
      match.observe(state, now);
    },
    onMessage: (message) => match?.onMessage(message),
    press: (action, now) => match?.press(action, now),
    tick: (now) => match?.tick(now),
    paint: (now) => match?.paint(now),
    hotspot: () => match?.hotspot() ?? null,
  };
}

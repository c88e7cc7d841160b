// The mice game.

import { MicePresenter } from "./presenter.js";

const PLACE = "Shaman: move it with keys";

/** @type {import("../input/controls.js").Actions} */
export const actions = {
  left: { help: "Run", keys: ["ArrowLeft", "KeyA", "PadLeft"] },
  right: { help: "Run", keys: ["ArrowRight", "KeyD", "PadRight"] },
  jump: { help: "Jump, or climb a wall", keys: ["ArrowUp", "KeyW", "Space", "PadA"] },
  summon: { help: "Summon, as the shaman", keys: ["MouseLeft", "KeyF", "PadX"] },
  "tool-previous": { help: "Shaman: choose an object", keys: ["KeyQ", "PadLB"] },
  "tool-next": { help: "Shaman: choose an object", keys: ["KeyE", "PadRB"] },
  "turn-left": { help: "Shaman: turn it", keys: ["KeyZ", "WheelUp", "PadLT"] },
  "turn-right": { help: "Shaman: turn it", keys: ["KeyX", "WheelDown", "PadRT"] },
  "aim-up": { help: PLACE, keys: ["KeyI"] },
  "aim-left": { help: PLACE, keys: ["KeyJ"] },
  "aim-down": { help: PLACE, keys: ["KeyK"] },
  "aim-right": { help: PLACE, keys: ["KeyL"] },
  ghost: { help: "Shaman: let mice pass through it", keys: ["KeyG", "PadY"] },
  anchor: { help: "Shaman: choose an anchor", keys: ["KeyC", "MouseRight", "PadB"] },
  end: { help: "Shaman: move the anchor", keys: ["KeyV", "PadUp"] },
};

export const touchHelp = [
  "Run with your left thumb, and jump with your right.",
  "Lean on a wall and keep jumping to climb it.",
  "As the shaman, choose an object, touch or drag to place it, and press Summon.",
  "Stand still until it appears. An anchor holds it in place.",
];

/** @type {import("../game.js").Game["present"]} */
export const present = (context) => new MicePresenter(context);

// The controls in words, for whatever the player is holding.

import { element } from "../dom.js";
import { gamepad } from "../input/gamepad.js";
import { usesTouch } from "../input/pointer.js";

/** @import { Actions } from "../input/controls.js" */

const BASIC_LINES = 3;

/** @type {Record<string, string>} */
const KEY_NAMES = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  MouseLeft: "Click",
  MouseRight: "Right click",
  MouseMiddle: "Middle click",
  Escape: "Esc",
  Minus: "-",
  Equal: "=",
  Comma: ",",
  Period: ".",
  Slash: "/",
  BracketLeft: "[",
  BracketRight: "]",
};

/** @type {Map<string, string>} What each key types, where the browser tells. */
let layout = new Map();
/** @type {any} */ (navigator).keyboard?.getLayoutMap?.().then(
  (/** @type {Map<string, string>} */ found) => {
    layout = found;
  },
  () => {},
);

/** @param {string} key */
function nameOf(key) {
  if (key.startsWith("Digit")) return key.slice(5);
  const name = layout.get(key)?.toUpperCase() ?? KEY_NAMES[key];
  return name ?? key.replace(/^Key/, "").replace(/(?<=[a-z])(?=[A-Z])/g, " ");
}

/**
 * The keys for each line of help: every action's first, then every action's second, and so on.
 * @param {Actions[]} tables Of two with the same key, the later wins.
 */
function helpLines(tables) {
  const all = tables.flatMap((table) => Object.values(table));
  const owners = new Map(all.flatMap((action) => action.keys.map((key) => [key, action])));
  /** @type {Map<string, string[][]>} */
  const lines = new Map();
  const [common, ...own] = tables;
  for (const action of [...own, common].flatMap((table) => Object.values(table))) {
    const shown = action.keys.filter(
      (key) =>
        owners.get(key) === action &&
        !/^(Tap|Touch)$/.test(key) &&
        (gamepad.connected || !key.startsWith("Pad")),
    );
    const sets = lines.get(action.help) ?? [];
    for (const [index, key] of shown.entries()) sets[index] = [...(sets[index] ?? []), nameOf(key)];
    if (sets.length) lines.set(action.help, sets);
  }
  return [...lines];
}

/** @type {(tables: Actions[], touchHelp: string[]) => string} */
export function basicHelp(tables, touchHelp) {
  if (usesTouch()) return touchHelp.slice(0, 2).join(" ");
  const lines = helpLines(tables).slice(0, BASIC_LINES);
  return [...lines.map(([help, [keys]]) => `${help}: ${keys.join(" ")}.`), "Help: F1."].join(" ");
}

/** @type {(tables: Actions[], touchHelp: string[]) => HTMLElement} */
export function helpPage(tables, touchHelp) {
  if (usesTouch()) return element("div", {}, ...touchHelp.map((line) => element("p", {}, line)));
  const rows = helpLines(tables).flatMap(([help, sets]) => [
    element("dt", {}, help),
    element(
      "dd",
      {},
      ...sets.map((keys) => element("span", {}, ...keys.map((key) => element("kbd", {}, key)))),
    ),
  ]);
  return element("dl", { class: "help" }, ...rows);
}

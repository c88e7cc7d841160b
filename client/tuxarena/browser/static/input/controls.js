// What the player is doing: keys, mouse, fingers and gamepad, as a game's actions.

import { currentDialog } from "../dom.js";
import { gamepad } from "./gamepad.js";
import { Pointer } from "./pointer.js";

/** @import { Point } from "../maths.js" */

/**
 * Each action's help and keys. Actions in a row that have the same help share a line of it.
 *
 * A key is a `KeyboardEvent.code`, which names a position; `MouseLeft`, `MouseMiddle`,
 * `MouseRight`, `WheelUp` or `WheelDown`; `Touch`, which is held while a finger is on the canvas;
 * `Tap`, a touch that ends where it began; or a button of gamepad.js, such as `PadA`.
 *
 * An action that is `inMenu` also has a button in the menu, for those who have no keys.
 * The keys of one that works `anywhere` also do so in a dialog and in the chat box.
 * @typedef {Record<string, {help: string, keys: string[], inMenu?: boolean, anywhere?: boolean}>} Actions
 */

const AT_REST = { x: 0, y: 0 };

export class Controls {
  /** Those that touch.js sets. */
  touchSticks = { left: AT_REST, right: AT_REST };
  /** @type {Map<string, string>} The action of each key. */
  #bindings = new Map();
  /** @type {string[]} */
  #keysForAnywhere = [];
  /** @type {Map<string, string>} The action of each key that is down. */
  #down = new Map();
  /** @type {Set<string>} The actions pressed since the last tick. */
  #pressed = new Set();
  #onPress;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{onPress: (action: string) => void, onIdle: () => void, signal: AbortSignal}} session
   */
  constructor(canvas, { onPress, onIdle, signal }) {
    this.#onPress = onPress;
    this.pointer = new Pointer(canvas, (key, isDown) => this.#set(key, isDown), signal);
    const idle = () => {
      this.releaseAll();
      onIdle();
    };
    addEventListener("keydown", (event) => this.#onKeyDown(event), { signal });
    addEventListener("keyup", (event) => this.#set(event.code, false), { signal });
    addEventListener("blur", idle, { signal });
    document.addEventListener("visibilitychange", idle, { signal });
    gamepad.listen((key, isDown) => this.#set(key, isDown), signal);
  }

  /** @param {Actions[]} tables Of two with the same key, the later wins. */
  bind(tables) {
    const actions = tables.flatMap((table) => Object.entries(table));
    this.#bindings = new Map(actions.flatMap(([name, { keys }]) => keys.map((key) => [key, name])));
    this.#keysForAnywhere = actions.flatMap(([, { keys, anywhere }]) => (anywhere ? keys : []));
  }

  /** False while the player types or looks at a menu, when all is idle. */
  get hasFocus() {
    return !currentDialog() && !(document.activeElement instanceof HTMLInputElement);
  }

  /**
   * However short a press was, one tick sees it.
   * @param {string} action
   */
  held(action) {
    return this.#pressed.has(action) || [...this.#down.values()].includes(action);
  }

  /**
   * The way that the actions `up`, `down`, `left` and `right` point, each after a prefix.
   * @returns {Point}
   */
  way(prefix = "") {
    const held = (/** @type {string} */ name) => Number(this.held(prefix + name));
    return { x: held("right") - held("left"), y: held("down") - held("up") };
  }

  /**
   * A stick of the screen or of a gamepad. It is at most 1 long, and exactly 0 at rest.
   * @type {(side: "left" | "right") => Point}
   */
  stick(side) {
    const touched = this.touchSticks[side];
    if (!this.hasFocus) return AT_REST;
    return touched.x || touched.y ? touched : gamepad.stick(side);
  }

  /**
   * Holds an action down for something that is not a bound key, until `release(key)`.
   * @type {(key: string, action: string) => void}
   */
  hold(key, action) {
    this.#down.set(key, action);
    this.#pressed.add(action);
    this.#onPress(action);
  }

  /** @param {string} key */
  release(key) {
    this.#down.delete(key);
  }

  releaseAll() {
    this.#down.clear();
    this.#pressed.clear();
    this.touchSticks = { left: AT_REST, right: AT_REST };
  }

  endTick() {
    this.#pressed.clear();
  }

  /** @param {KeyboardEvent} event */
  #onKeyDown(event) {
    const isBrowsers = event.ctrlKey || event.metaKey || event.altKey;
    const isButtons =
      event.target instanceof HTMLButtonElement && /^(Enter|Space|Tab)$/.test(event.code);
    // The key that closes the chat box has left it by now.
    const isTyped = event.target instanceof HTMLInputElement && this.hasFocus;
    if (isBrowsers || isButtons || isTyped || !this.#listensTo(event.code)) return;
    // Tab may be bound, so Shift-Tab is the keyboard's way to the buttons on the screen.
    if (!this.#bindings.has(event.code) || (event.code === "Tab" && event.shiftKey)) return;
    event.preventDefault();
    if (!event.repeat) this.#set(event.code, true);
  }

  /** @type {(key: string, isDown: boolean) => void} */
  #set(key, isDown) {
    const action = this.#bindings.get(key);
    if (!isDown) this.release(key);
    else if (action && this.#listensTo(key)) this.hold(key, action);
  }

  /** @param {string} key */
  #listensTo(key) {
    return this.hasFocus || this.#keysForAnywhere.includes(key);
  }
}

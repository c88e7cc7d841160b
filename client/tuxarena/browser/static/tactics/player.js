// Turning keys, clicks, taps and sticks into a selection and commands.

import { usesTouch } from "../input/pointer.js";
import { OFFSETS } from "./cells.js";
import { openSeats, seatToOffer } from "./seats.js";
import { Selection } from "./selection.js";

/** @import { Context } from "../game.js" */
/** @import { Point } from "../maths.js" */
/** @import { BoardCamera } from "./camera.js" */
/** @import { Cell, Direction, State } from "./types.js" */

const ZOOM_STEP = 1.25;
const REPEAT_SECONDS = { first: 0.3, later: 0.08 };
const STICK_THRESHOLD = 0.5;
const PAN_PX_A_TICK = 24;

/** @type {(a: State, b: State) => boolean} */
const isSameTurn = (a, b) => a.round === b.round && a.turn === b.turn;

export class Player {
  /** Whether the keys or the mouse lead the cursor. Fingers need none. */
  hasCursor = false;
  /** @type {{action: string, at?: Cell}[]} Presses that wait for the answer to earlier ones. */
  #waiting = [];
  /** What `played` will be once the commands that were sent are in a frame. */
  #expected = 0;
  /** @type {number | null | undefined} The unit that the server was last asked about. */
  #asked;
  /** @type {Point | null} */
  #pointer = null;
  #repeatAt = Infinity;
  #context;
  #camera;
  #newest;
  #shown;

  /**
   * @param {Context} context
   * @param {BoardCamera} camera
   * @param {State} state
   */
  constructor(context, camera, state) {
    this.#context = context;
    this.#camera = camera;
    this.#newest = state;
    this.#shown = state;
    this.selection = new Selection(context.level, state);
  }

  /** Whether it is the player's turn, and the screen has got as far as that turn. */
  get isToMove() {
    const { playing, welcome } = this.#context;
    const { seats, turn, over } = this.#newest;
    const isShown = isSameTurn(this.#newest, this.#shown);
    return playing && isShown && !over && seats[turn].player === welcome.you;
  }

  /** @type {(newest: State, shown: State) => void} */
  update(newest, shown) {
    // A second tap on a button must not end the next turn too.
    if (!isSameTurn(newest, this.#newest)) this.#waiting = [];
    [this.#newest, this.#shown] = [newest, shown];
    const { pointer } = this.#context.controls;
    const gesture = pointer.takeGesture();
    this.#camera.drag(gesture);
    if (gesture.zoom !== 1) this.#camera.zoom(gesture.zoom);
    if (pointer.at !== this.#pointer && !(usesTouch() && this.#context.playing)) {
      this.selection.cursor = this.#pointedCell() ?? this.selection.cursor;
      this.hasCursor = true;
    }
    this.#pointer = pointer.at;
    this.#act();
  }

  /** The server has refused a command, so what was meant to follow it is dropped. */
  refused() {
    [this.#expected, this.#waiting] = [0, []];
  }

  /** @type {(action: string, now: number) => void} */
  press(action, now) {
    const { send, welcome, controls } = this.#context;
    const side = seatToOffer(this.#newest, welcome.you);
    if (action === "seats") openSeats(this.#newest, welcome.you, send);
    else if (action === "sit" || action === "delegate") side >= 0 && send({ type: action, side });
    else if (action.startsWith("zoom")) {
      const about = usesTouch() ? null : controls.pointer.at;
      this.#camera.zoom(action === "zoom-in" ? ZOOM_STEP : 1 / ZOOM_STEP, about);
    } else if (action in OFFSETS) {
      this.#moveCursor(OFFSETS[/** @type {Direction} */ (action)]);
      this.#repeatAt = now + REPEAT_SECONDS.first;
    } else if (action === "click") {
      const at = this.#pointedCell();
      this.hasCursor = !usesTouch();
      this.#pointer = controls.pointer.at;
      this.selection.cursor = at ?? this.selection.cursor;
      if (at) this.#waiting.push({ action: "choose", at });
    } else {
      this.hasCursor ||= !usesTouch();
      this.#waiting.push({ action });
    }
    this.#act();
  }

  /** @param {number} now A held arrow or the left stick moves the cursor, and the right one pans. */
  tick(now) {
    const { controls } = this.#context;
    const [keys, stick, pan] = [controls.way(), controls.stick("left"), controls.stick("right")];
    this.#camera.drag({ x: -pan.x * PAN_PX_A_TICK, y: -pan.y * PAN_PX_A_TICK });
    const [x, y] = [keys.x + stick.x, keys.y + stick.y].map((tilt) =>
      Math.abs(tilt) < STICK_THRESHOLD ? 0 : Math.sign(tilt),
    );
    const isFirst = this.#repeatAt === Infinity;
    if (!x && !y) this.#repeatAt = Infinity;
    else if (isFirst || now >= this.#repeatAt) {
      this.#moveCursor([x, y]);
      this.#repeatAt = now + REPEAT_SECONDS[isFirst ? "first" : "later"];
    }
  }

  #act() {
    const { selection } = this;
    const state = this.#newest;
    this.#askWhatIsLegal(null);
    if (!this.isToMove || state.paused) this.#waiting = [];
    if (!this.isToMove) return;
    if (selection.update(state)) this.#camera.reveal(selection.cursor);
    while (state.played >= this.#expected) {
      if (selection.unit && !selection.options) return this.#askWhatIsLegal(selection.unit.id);
      const press = this.#waiting.shift();
      if (!press) return;
      selection.cursor = press.at ?? selection.cursor;
      const commands = this.#commandsFor(press.action);
      for (const command of commands) this.#context.send(command);
      this.#expected = state.played + commands.length;
      if (!press.at || commands.length) this.#camera.reveal(selection.cursor);
    }
  }

  /** @param {number | null} unit Null asks only if nothing has been asked yet. */
  #askWhatIsLegal(unit) {
    const isNews = unit === null ? this.#asked === undefined : unit !== this.#asked;
    if (!isNews || !this.#context.playing || this.#newest.paused) return;
    this.#asked = unit;
    this.#context.send({ type: "show_legal", unit });
  }

  /** @param {string} action */
  #commandsFor(action) {
    const { selection } = this;
    const [verb, direction] = action.split(" ");
    if (verb !== "step") return selection.press(action);
    const head = selection.unit?.sectors[0];
    const goal = head && this.#camera.beside(head, OFFSETS[/** @type {Direction} */ (direction)]);
    const steps = goal ? selection.walkTo(goal) : [];
    if (head && !steps.length) this.#context.hud.refuse("that unit cannot step there");
    return steps;
  }

  /** @param {Cell} way */
  #moveCursor(way) {
    const { selection } = this;
    selection.cursor = this.#camera.beside(selection.cursor, way) ?? selection.cursor;
    this.hasCursor = true;
    this.#camera.reveal(selection.cursor);
  }

  #pointedCell() {
    const { controls, stage } = this.#context;
    return controls.pointer.at && this.#camera.cellAt(stage.toWorld(controls.pointer.at));
  }
}

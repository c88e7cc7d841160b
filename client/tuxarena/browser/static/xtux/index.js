// How xtux looks and is played.

import { lerp } from "../maths.js";
import { Timeline } from "../timeline.js";
import { Board, entitiesAt } from "./board.js";
import { Dashboard } from "./dashboard.js";
import { centreOf } from "./geometry.js";
import { Hotspot } from "./hotspot.js";
import { drawPins, pinsOf, withCarried } from "./markers.js";
import { Minimap } from "./minimap.js";
import { Painter } from "./painter.js";
import { LocalPlayer } from "./player.js";
import { drawCrosshair, drawGuide } from "./pointers.js";
import { StatusLines } from "./status.js";

// Named here, the deeper modules are fetched at once, and not a round trip after their importers.
import "./cues.js";
import "./effects.js";
import "./entities.js";
import "./events.js";
import "./movement.js";
import "./particles.js";
import "./prediction.js";
import "./scenery.js";
import "./shapes.js";
import "./sprites.js";

/** @import { Context, Message, Presenter } from "../game.js" */
/** @import { Entity, Frame, State } from "./types.js" */

const SLOTS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** @type {import("../input/controls.js").Actions} */
export const actions = {
  up: { help: "Move", keys: ["KeyW", "ArrowUp", "PadUp"] },
  left: { help: "Move", keys: ["KeyA", "ArrowLeft", "PadLeft"] },
  down: { help: "Move", keys: ["KeyS", "ArrowDown", "PadDown"] },
  right: { help: "Move", keys: ["KeyD", "ArrowRight", "PadRight"] },
  fire: { help: "Aim and fire", keys: ["MouseLeft", "Space", "PadRT", "PadA"] },
  "previous-weapon": { help: "Change weapon", keys: ["KeyQ", "WheelUp", "MouseMiddle", "PadLB"] },
  "next-weapon": { help: "Change weapon", keys: ["KeyE", "WheelDown", "MouseRight", "PadRB"] },
  ...Object.fromEntries(
    SLOTS.map((slot) => [`weapon-${slot}`, { help: "Pick a weapon", keys: [`Digit${slot}`] }]),
  ),
  "give-up": { help: "Give up this life", keys: ["Delete"], inMenu: true },
};

export const touchHelp = [
  "Move with your left thumb.",
  "Aim with your right thumb, and push it far to fire.",
  "Each stick starts wherever your thumb lands, on its half of the screen.",
  "Tap a weapon in the bar to switch to it.",
];

/** @type {(context: Context) => Presenter} */
export const present = (context) => new XtuxPresenter(context);

/**
 * Paints the predicted player among the interpolated others, and sends each tick's input.
 * @implements {Presenter}
 */
class XtuxPresenter {
  /** @type {LocalPlayer | null} */
  #player = null;
  /** @type {State} The newest. */
  #state = { tick: 0, ack: 0, entities: [], events: [] };
  /** @type {Entity[]} As they were last drawn. */
  #shown = [];
  #paintedAt = 0;
  /** After the result a game type stops, so its markers and status lines are out of date. */
  #isDecided = false;
  /** @type {number | undefined} The tick at which the others were last drawn. */
  #seen;
  #hotspot = new Hotspot();
  /** @type {Timeline<Frame>} */
  #timeline;
  #context;
  #board;
  #painter;
  #minimap;
  #dashboard;
  #status;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    this.#board = new Board(context.level, context.digest.data);
    this.#timeline = new Timeline(context.welcome.tick_rate);
    this.#painter = new Painter(context, this.#board);
    this.#minimap = new Minimap(this.#board);
    this.#dashboard = new Dashboard(context, this.#board, (action) => this.press(action));
    this.#status = new StatusLines(context);
    context.hud.right.append(this.#minimap.element);
    if (context.playing) {
      context.touch.addStick("left", "Move");
      context.touch.addStick("right", "Fire");
    }
  }

  /** @type {(state: State, now: number) => void} */
  observe(sent, now) {
    const state = this.#isDecided ? { ...sent, markers: [], status: [] } : sent;
    const frame = this.#board.read(state);
    this.#state = state;
    this.#timeline.add(frame, state.tick, now);
    if (state.me && this.#context.playing) {
      this.#player ??= new LocalPlayer(this.#context, this.#board, state.me, frame);
      this.#player.observe(state.me, frame, now);
    }
    const shownMe = this.#player?.place(now);
    this.#painter.effects.observe(frame, now, this.#timeline.delaySeconds, shownMe);
  }

  /** @param {Message} message */
  onMessage({ type, kind, text }) {
    this.#isDecided ||= type === "result";
    // Only a map changes the objective. A game type's important notices are passing news.
    const isTheMaps = !this.#board.isDeathmatch && !this.#state.status;
    if (type === "notice" && kind === "objective" && isTheMaps) {
      this.#context.hud.setObjective(text);
    }
  }

  /** @param {string} action */
  press(action) {
    this.#player?.press(action);
  }

  /** @param {number} now */
  tick(now) {
    this.#player?.tick(now, this.#seen);
  }

  /** @param {number} now */
  paint(now) {
    const { stage, speaker, hud, scores } = this.#context;
    const [player, painter, state] = [this.#player, this.#painter, this.#state];
    const moment = this.#timeline.at(now);
    const { me: followed, centre: [x, y] = [0, 0] } = moment.before.state;
    const entities = entitiesAt(moment);
    const others = entities.filter(({ id }) => id !== followed?.id);
    const me = player?.place(now) ?? entities.find(({ id }) => id === followed?.id);
    const centre = me ? centreOf(me) : { x, y };
    const { before, after, share } = moment;
    this.#shown = withCarried(before, me ? [...others, me] : others);
    this.#seen = lerp(before.state.tick, after.state.tick, share);
    const pins = pinsOf(before.state, this.#shown);
    this.#paintedAt = now;

    painter.look(centre, now);
    if (me) player?.face(me, others);
    painter.draw(this.#shown, me, before.state, now);
    if (me?.alive && state.me?.guide) drawGuide(stage.context, me, state.me.guide);
    if (me?.alive && player && !player.aimsByMouse) drawCrosshair(stage.context, me);
    if (player) painter.shadeUnseen(centre);
    if (pins.length) drawPins(stage, pins, hud.covered());
    stage.canvas.classList.toggle("aiming", player !== null);
    painter.effects.cues.play(speaker, centre, now);
    const shown = { entities: this.#shown, pins, state, scores: scores() };
    this.#minimap.draw({ ...shown, player: stage.toScreen(centre) }, stage.view, now);
    this.#status.update(state);
    this.#dashboard.update(state, painter.effects.hurtAt);
  }

  hotspot() {
    return this.#hotspot.find(this.#shown, this.#paintedAt);
  }

  close() {
    this.#painter.close();
  }
}

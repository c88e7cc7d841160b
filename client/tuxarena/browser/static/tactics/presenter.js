// One tactics match on the screen.

import { element } from "../dom.js";
import { asClock } from "../text.js";
import { theme } from "../theme.js";
import { Animator } from "./animator.js";
import { BoardPainter, css } from "./board.js";
import { BoardCamera } from "./camera.js";
import { among, isDeploying, unitWith } from "./cells.js";
import * as marks from "./marks.js";
import { Panel } from "./panel.js";
import { Player } from "./player.js";
import { goalOf } from "./wording.js";

/** @import { Context, Message } from "../game.js" */
/** @import { Animation } from "./animator.js" */
/** @import { State } from "./types.js" */

const BANNER_SECONDS = 0.9;
const HURRY_SECONDS = 10;

export class TacticsPresenter {
  #observedAt = 0;
  #turn = "";
  #turnBegan = 0;
  #context;
  #newest;
  #camera;
  #painter;
  #animator;
  #player;
  #panel;

  /**
   * @param {Context} context
   * @param {State} state The first frame.
   */
  constructor(context, state) {
    this.#context = context;
    this.#newest = state;
    this.#camera = new BoardCamera(context, state.rows);
    this.#painter = new BoardPainter(context, this.#camera);
    this.#animator = new Animator(state);
    this.#player = new Player(context, this.#camera, state);
    this.#panel = new Panel(context, (action) => this.press(action, this.#observedAt));
    const layout = { class: context.playing ? "tactics-playing" : "tactics-watching" };
    context.hud.layer.append(element("div", layout, this.#camera.area, this.#panel.element));
    this.#camera.reveal(this.#player.selection.cursor);
  }

  /** @type {(state: State, now: number) => void} */
  observe(state, now) {
    [this.#newest, this.#observedAt] = [state, now];
    this.#animator.addFrame(state);
  }

  /** @param {Message} message */
  onMessage(message) {
    if (message.type === "played") this.#animator.addCommand(/** @type {any} */ (message));
    if (message.type === "error") this.#player.refused();
  }

  /** @type {(action: string, now: number) => void} */
  press(action, now) {
    this.#player.press(action, now);
  }

  /** @param {number} now */
  tick(now) {
    this.#player.tick(now);
  }

  hotspot() {
    return this.#camera.centreOf(this.#player.selection.cursor);
  }

  /** @param {number} now */
  paint(now) {
    const begun = this.#animator.advance(now);
    const { shown } = this.#animator;
    const player = this.#player;
    player.update(this.#newest, shown);
    if (begun) this.#follow(begun, shown);
    this.#showStatus(shown, now);
    this.#panel.update(shown, player.selection, player.isToMove);
    const { hud, stage } = this.#context;
    // A spectator's or a replay's controls lie along the bottom.
    hud.layer.style.setProperty("--bars", `${hud.bottom.parentElement?.offsetHeight}px`);
    stage.begin(this.#camera.aim(), css(this.#painter.data.void));
    this.#draw(shown, now);
  }

  /** @param {import("./types.js").Cell} cell */
  place(cell) {
    return this.#camera.centreOf(cell);
  }

  /** @type {(shown: State, now: number) => void} */
  #draw(shown, now) {
    const painter = this.#painter;
    const { animation } = this.#animator;
    const { selection, isToMove, hasCursor } = this.#player;
    const isMarked = isToMove && shown === this.#newest;
    painter.ground(shown);
    if (isMarked) marks.underUnits(painter, shown, selection, now);
    for (const unit of shown.units) {
      painter.unit(unit, marks.slidingHead(painter, animation, unit, now));
    }
    if (isMarked && animation?.command.type !== "step") {
      marks.overUnits(painter, selection, hasCursor);
    }
    if (animation) marks.shot(painter, animation, shown, now);
    if (hasCursor) marks.cursor(painter, selection.cursor);
  }

  /**
   * Looks at what another side does, and plays the sound of any command.
   * @type {(animation: Animation, after: State) => void}
   */
  #follow({ command, before }, after) {
    const { speaker, playing, welcome } = this.#context;
    const actor = unitWith(after, command.unit) ?? unitWith(before, command.unit);
    const at = actor?.sectors[0] ?? command.at;
    if (!at) return;
    if (!playing || before.seats[before.turn].player !== welcome.you) {
      this.#camera.reveal(at);
      if (!this.#player.isToMove) this.#player.selection.cursor = at;
    }
    const weapon = actor?.weapons[command.weapon ?? -1];
    if (!weapon) {
      const credits = before.credits.map(([cell]) => cell);
      speaker.play(among(credits, at) ? "pickup" : "step");
    } else if (after.units.length < before.units.length) speaker.play("explosion");
    else if (command.at) {
      speaker.play(this.#painter.data.weapons[weapon.type].aim === "enemy" ? "hit" : "powerup");
    }
  }

  /** @type {(shown: State, now: number) => void} */
  #showStatus(shown, now) {
    const { hud, speaker, playing, welcome } = this.#context;
    const { isToMove } = this.#player;
    const { name } = shown.seats[shown.turn];
    const held = shown.seats.filter(({ player }) => playing && player === welcome.you).length;
    const turn = `${shown.round} ${shown.turn} ${isToMove}`;
    if (turn !== this.#turn) {
      [this.#turn, this.#turnBegan] = [turn, now];
      if (isToMove) speaker.play("chime");
    }
    const call =
      (isDeploying(shown) ? "Deploy your units" : "Your turn") + (held > 1 ? `, ${name}` : "");
    hud.banner = isToMove && now - this.#turnBegan < BANNER_SECONDS ? call : "";
    hud.setObjective(goalOf(this.#painter.data, shown, held > 0));
    const mover =
      isToMove && held === 1 ? { label: "", value: "Your turn" } : { label: "Turn", value: name };
    hud.setStatus([
      ...(shown.over ? [] : [{ ...mover, colour: this.#panel.inkOf(shown.turn) }]),
      ...this.#clock(now),
      ...(isDeploying(shown) ? [] : [{ label: "Round", value: shown.round }]),
    ]);
  }

  /** @param {number} now */
  #clock(now) {
    const { ticks_left, paused } = this.#newest;
    if (ticks_left === null) return [];
    const passed = paused ? 0 : now - this.#observedAt;
    const seconds = Math.max(Math.ceil(ticks_left / this.#context.welcome.tick_rate - passed), 0);
    const colour = seconds <= HURRY_SECONDS ? theme.red : "";
    return [{ label: "Time", value: asClock(seconds), colour }];
  }
}

// The player at this screen: steered by the controls, and predicted ahead of the server.

import { usesTouch } from "../input/pointer.js";
import { cycled, distance } from "../maths.js";
import { bearing, centreOf, HEADINGS, headingOnto, turnBetween } from "./geometry.js";
import { Prediction } from "./prediction.js";

/** @import { Context } from "../game.js" */
/** @import { Point } from "../maths.js" */
/** @import { Board } from "./board.js" */
/** @import { Entity, Frame, Me, Weapon } from "./types.js" */

/** The server rounds each axis of `move` to this many steps. */
const MOVE_STEPS = 127;
/** On a screen, the right stick only aims until it is pushed this far. */
const FIRING_TILT = 0.6;
/** A thumb is less exact than a mouse, so its aim is bent by up to this onto an enemy. */
const ASSISTED_TURN = HEADINGS / 40;

/** @type {(point: Point) => boolean} */
const isPushed = ({ x, y }) => Boolean(x || y);

/**
 * The rounds left for a weapon, or null if it needs none.
 * @type {(me: Me, weapon: Weapon) => number | null}
 */
export const roundsFor = (me, { ammo }) => (ammo === "INFINITE" ? null : (me.ammo[ammo] ?? 0));

export class LocalPlayer {
  aimsByMouse = false;
  /** @type {Point | null} Where the mouse lay when a stick or a finger took over. */
  #idleMouse = null;
  /** @type {Entity[]} As they were last drawn. */
  #others = [];
  #context;
  #board;
  #prediction;
  #me;
  #entity;
  #heading;

  /**
   * @param {Context} context
   * @param {Board} board
   * @param {Me} me
   * @param {Frame} frame
   */
  constructor(context, board, me, frame) {
    this.#context = context;
    this.#board = board;
    this.#me = me;
    this.#entity = /** @type {Entity} */ (frame.entities.get(me.id));
    this.#heading = me.heading;
    this.#prediction = new Prediction(board, context.welcome.tick_rate, me, frame.state.ack);
  }

  /** @type {(me: Me, frame: Frame, now: number) => void} */
  observe(me, frame, now) {
    if (me.stuck || me.turns !== this.#me.turns) this.#heading = me.heading;
    this.#me = me;
    this.#entity = /** @type {Entity} */ (frame.entities.get(me.id));
    this.#prediction.correct(me, frame.state, now);
  }

  /**
   * @param {number} now
   * @param {number} [seen] The tick at which the others were last drawn.
   */
  tick(now, seen) {
    const { controls, send } = this.#context;
    const move = this.#push();
    const thumb = controls.touchSticks.right;
    const fire = controls.held("fire") || Math.hypot(thumb.x, thumb.y) > FIRING_TILT;
    this.#aim(this.place(now));
    send({
      type: "input",
      seq: this.#prediction.step(move, now),
      move,
      heading: this.#heading,
      fire,
      seen,
    });
  }

  /** @param {string} action */
  press(action) {
    const name = this.#weaponFor(action);
    if (name && this.#me.alive) this.#context.send({ type: "weapon", name });
    if (action === "give-up") this.#context.send({ type: "give_up" });
  }

  /**
   * The player as they should be drawn. What the controls ask for shows before a tick has sent it.
   * @type {(now: number) => Entity}
   */
  place(now) {
    return {
      ...this.#entity,
      ...this.#prediction.shown(this.#push(), now),
      heading: this.#heading,
    };
  }

  /**
   * Turns the player, once the camera has moved and the mouse's place in the world is known.
   * @type {(me: Entity, others: Entity[]) => void}
   */
  face(me, others) {
    this.#others = others;
    this.#aim(me);
    me.heading = this.#heading;
  }

  #travel() {
    const stick = this.#context.controls.stick("left");
    return isPushed(stick) ? stick : this.#context.controls.way();
  }

  #push() {
    const { x, y } = this.#travel();
    const length = Math.max(Math.hypot(x, y), 1);
    return [x, y].map((axis) => Math.round((axis / length) * MOVE_STEPS) / MOVE_STEPS);
  }

  /** @param {Entity} me */
  #aim(me) {
    const { controls, stage } = this.#context;
    const [stick, mouse] = [controls.stick("right"), controls.pointer.at];
    if (usesTouch() || isPushed(stick) || isPushed(controls.stick("left"))) this.#idleMouse = mouse;
    this.aimsByMouse = mouse !== null && mouse !== this.#idleMouse;
    if (this.#me.stuck) return;
    if (mouse && this.aimsByMouse) this.#heading = headingOnto(me, stage.toWorld(mouse));
    else if (isPushed(stick)) this.#heading = this.#assisted(me, bearing(stick));
    else if (isPushed(this.#travel())) this.#heading = bearing(this.#travel());
  }

  /** @type {(me: Entity, heading: number) => number} */
  #assisted(me, heading) {
    const scores = this.#context.scores();
    /** @param {Entity} entity */
    const teamOf = (entity) => scores.find(({ id }) => id === entity.id)?.team;
    const team = teamOf(me);
    const [nearest] = this.#others
      .filter((other) => this.#board.isEnemy(other) && !(team && teamOf(other) === team))
      .map((enemy) => ({ px: distance(me, enemy), onto: headingOnto(me, centreOf(enemy)) }))
      .filter(({ onto }) => Math.abs(turnBetween(heading, onto)) <= ASSISTED_TURN)
      .sort((a, b) => a.px - b.px);
    return nearest?.onto ?? heading;
  }

  /**
   * By name even when cycling, since the server takes `next` only every 400 ms.
   * @param {string} action
   */
  #weaponFor(action) {
    const me = this.#me;
    if (action.startsWith("weapon-")) return me.weapons[Number(action.slice("weapon-".length)) - 1];
    const step = { "next-weapon": 1, "previous-weapon": -1 }[action];
    const usable = me.weapons.filter((name) => {
      const weapon = this.#board.weaponCalled(name);
      return name === me.weapon || (weapon && roundsFor(me, weapon) !== 0);
    });
    return step ? cycled(me.weapon, usable, step) : null;
  }
}

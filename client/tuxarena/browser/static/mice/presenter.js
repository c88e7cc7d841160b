// One round, as one member of the room sees and plays it.

import { element } from "../dom.js";
import { distance, modulo, partWay } from "../maths.js";
import { Timeline } from "../timeline.js";
import { Palette } from "./palette.js";
import { Prediction } from "./prediction.js";
import { drawProgress, ShamanTools } from "./shaman.js";
import { playSounds, showStatus } from "./status.js";
import { entitiesOf, Look, MOUSE, STEPS_PER_SECOND } from "./types.js";
import { World } from "./world.js";

/** @import { Context } from "../game.js" */
/** @import { Point } from "../maths.js" */
/** @import { Entities, Keys, State } from "./types.js" */

const STICK_PUSH = 0.3;
const CONTROLS_GAP_PX = 6;
/** Anything faster has been through a portal, and is not drawn on its way. */
const LEAP_PX_PER_SECOND = 60 * STEPS_PER_SECOND;

export class MicePresenter {
  /** The newest frame. There is one before anything else is asked. */
  #state = /** @type {State} */ (/** @type {unknown} */ (null));
  /** @type {Entities} As last drawn. */
  #shown = new Map();
  /** @type {Timeline<Entities>} */
  #timeline;
  #rivals = element("div", { class: "slot rivals" });
  /** Keeps the room that the buttons for fingers need. */
  #floor = element("div", { class: "floor" });
  /** @type {HTMLElement | null} */
  #summonButton = null;
  #context;
  #world;
  #prediction;
  #tools;
  #palette;

  /** @param {Context} context */
  constructor(context) {
    const { welcome, level, digest, hud, touch, playing } = context;
    this.#context = context;
    this.#timeline = new Timeline(welcome.tick_rate);
    this.#world = new World(context);
    this.#prediction = playing ? new Prediction(level, digest.data.kinds, welcome.tick_rate) : null;
    this.#tools = new ShamanTools(context);
    this.#palette = new Palette(this.#tools, digest.pictures);
    if (!playing) return;
    hud.right.append(this.#rivals);
    hud.bottom.append(this.#palette.element, this.#floor);
    touch.addButton("left", "left", "◀\ufe0e", "Run left");
    touch.addButton("left", "right", "▶\ufe0e", "Run right");
    this.#summonButton = touch.addButton("right", "summon", "Summon", "Summon");
    this.#summonButton.classList.add("summon");
    touch.addButton("right", "jump", "▲", "Jump");
  }

  /** @type {(state: State, now: number) => void} */
  observe(state, now) {
    if (this.#state) playSounds(this.#context.speaker, this.#state, state);
    this.#state = state;
    const entities = entitiesOf(state);
    this.#timeline.add(entities, state.tick, now);
    this.#prediction?.observe(state, entities, this.#keys(), now);
  }

  /** @type {(action: string, now: number) => void} */
  press(action, now) {
    const { me } = this.#state;
    const shaman = this.#canSummon() && this.#prediction?.entity(this.#keys(), now);
    if (!me || !shaman) return;
    if (action !== "summon") this.#tools.press(action);
    else {
      // Without a `seq` the keys take effect at once, before they can break off the summon.
      this.#context.send({ type: "input", ...this.#keys() });
      this.#context.send(this.#tools.summon(shaman, me));
    }
  }

  /** @param {number} now */
  tick(now) {
    if (this.#prediction) this.#context.send(this.#prediction.input(this.#keys(), now));
    this.#tools.tick();
  }

  /** @param {number} now */
  paint(now) {
    const [state, world] = [this.#state, this.#world];
    const { stage, scores, welcome } = this.#context;
    const canSummon = this.#canSummon();
    const covered = this.#covered();
    const entities = this.#interpolated(now);
    const own = this.#prediction?.entity(this.#keys(), now);
    if (own) entities.set(own.id, own);
    else if (this.#prediction) entities.delete(welcome.you);
    this.#shown = entities;

    const { me } = state;
    const followed = me && entities.get(me.id);
    const focus = followed ?? this.hotspot() ?? me ?? { x: 0, y: this.#context.level.height };
    world.begin(focus, covered);
    world.draw(entities, me?.id, now);
    if (state.night) world.drawNight(focus, state.night);
    else if (own) world.drawSign(own, Boolean(me?.cheeses), covered);
    if (followed && me.summoning !== null) drawProgress(world.painter, followed, me.summoning);
    else if (own && canSummon) {
      this.#tools.aim(own);
      this.#tools.drawPreview(world.painter, own);
    }
    world.drawNames(entities, scores(), state);

    showStatus(this.#context, this.#rivals, state);
    this.#palette.element.hidden = !canSummon;
    if (this.#summonButton) this.#summonButton.hidden = !canSummon;
    stage.canvas.style.cursor = canSummon ? "crosshair" : "";
    if (canSummon) this.#palette.update();
  }

  /** @returns {Point | null} A mouse on its way home, or else any that is in play. */
  hotspot() {
    const mice = [...this.#shown.values()].filter(({ kind }) => kind === MOUSE);
    return mice.find(({ look }) => look & Look.CHEESE) ?? mice.at(0) ?? null;
  }

  /** The CSS pixels along the bottom of the screen that controls take up. */
  #covered() {
    const { hud, stage } = this.#context;
    const controls = hud.bottom.parentElement?.getBoundingClientRect();
    return controls?.height ? stage.height - controls.top + CONTROLS_GAP_PX : 0;
  }

  #canSummon() {
    const { me } = this.#state;
    const isShaman = Boolean(me?.shaman) && me?.status === "playing";
    return this.#context.playing && isShaman && this.#tools.codes.length > 0;
  }

  /** @returns {Keys} */
  #keys() {
    const { controls } = this.#context;
    const stick = controls.stick("left").x;
    const run = controls.way().x || (Math.abs(stick) > STICK_PUSH ? Math.sign(stick) : 0);
    return { run, jump: controls.held("jump") };
  }

  /** @type {(now: number) => Entities} */
  #interpolated(now) {
    const { before, after, share, seconds } = this.#timeline.at(now);
    const entities = new Map(after);
    for (const [id, end] of after) {
      const start = before.get(id);
      if (!start || distance(start, end) > LEAP_PX_PER_SECOND * seconds) continue;
      const angle = start.angle + (modulo(end.angle - start.angle + 180, 360) - 180) * share;
      entities.set(id, { ...end, ...partWay(start, end, share), angle });
    }
    return entities;
  }
}

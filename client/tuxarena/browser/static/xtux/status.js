// A game type's lines for the player, and why they cannot move.

import { button, element, render } from "../dom.js";
import { asksForReady, READY } from "../session/round.js";

/** @import { Context } from "../game.js" */
/** @import { State } from "./types.js" */

export class StatusLines {
  #lines = element("div", { class: "status-lines", role: "status" });
  #ready;
  #context;

  /** @param {Context} context */
  constructor(context) {
    const sayReady = () => context.send({ type: "chat", text: READY.command });
    this.#context = context;
    this.#ready = button(READY.label, sayReady, { class: "primary ready", hidden: true });
    context.hud.left.append(this.#lines);
    context.hud.layer.append(this.#ready);
  }

  /** @param {State} state */
  update(state) {
    const { hud, playing } = this.#context;
    const { me, status = [] } = state;
    const beforeRound = isHeldBack(state);
    hud.banner = playing && me?.alive === false ? "Waiting to respawn" : "";
    if (beforeRound) hud.banner = status[0];
    this.#ready.hidden = !(playing && asksForReady(status));
    render(this.#lines, beforeRound ? [] : status, (lines) =>
      lines.map((line) => element("p", { class: "chip" }, line)),
    );
  }
}

/**
 * Before a round, a player is stuck, and is shown one line and nothing else.
 * @param {State} state
 */
const isHeldBack = ({ me, status, markers }) =>
  me?.alive && me.stuck && !me.powerups?.FROZEN && !markers?.length && status?.length === 1;

// The words and sounds of a round.

import { element, render } from "../dom.js";
import { asClock } from "../text.js";
import { theme } from "../theme.js";

/** @import { Context } from "../game.js" */
/** @import { State } from "./types.js" */

const HURRY_SECONDS = 20;
const GO_STEPS = 20;
const RIVALS_SHOWN = 3;

/** @type {(context: Context, rivalList: HTMLElement, state: State) => void} */
export function showStatus({ hud, scores, playing }, rivalList, state) {
  const { me, clock, shaman } = state;
  const own = scores().find(({ id }) => id === me?.id);
  const colour = clock <= HURRY_SECONDS ? theme.red : "";
  hud.setStatus([
    { label: "Time", value: asClock(Math.max(Math.ceil(clock), 0)), colour },
    ...(own && !me?.shaman ? [{ label: "Score", value: own.score }] : []),
    ...(me?.shaman ? [{ label: "Objects", value: me.summons_left, colour: theme.ice }] : []),
    { label: "Mice left", value: state.mice_left },
  ]);
  const rivals = playing ? scores().filter((each) => each !== own) : [];
  render(rivalList, { rivals: rivals.slice(0, RIVALS_SHOWN), shaman }, (shown) =>
    shown.rivals.map(({ id, name, score }) =>
      element(
        "span",
        { class: id === shaman ? "chip ice" : "chip" },
        element("bdi", {}, name),
        element("b", {}, ` ${score}`),
      ),
    ),
  );
  hud.setObjective(playing ? objective(state) : "");
  hud.banner = banner(state);
}

/** @param {State} state */
function objective({ me, mice_left }) {
  if (!me) return "";
  if (me.status !== "playing") {
    return `You are ${me.status === "home" ? "home" : "out"}. Wait for the next round.`;
  }
  if (me.shaman && mice_left > 1) return "You are the shaman: build the way, and go home last.";
  return me.cheeses ? "Carry the cheese to the hole." : "Fetch the cheese.";
}

/** @param {State} state */
function banner({ countdown, steps, mice_left }) {
  if (countdown) return `${Math.ceil(countdown)}`;
  return steps < GO_STEPS && mice_left ? "Go!" : "";
}

/** @type {(speaker: Context["speaker"], before: State, state: State) => void} */
export function playSounds(speaker, before, { countdown, me }) {
  if (Math.ceil(countdown) !== Math.ceil(before.countdown)) {
    speaker.play(countdown ? "click" : "chime");
  }
  const was = before.me;
  if (!was || !me || was.id !== me.id) return;
  if (me.status !== was.status) speaker.play(me.status === "home" ? "fanfare" : "death");
  if (me.cheeses > was.cheeses) speaker.play("pickup");
  if (was.can_jump && !me.can_jump && me.vy < was.vy) speaker.play("jump", 0.5);
  if (me.summons_left < was.summons_left) speaker.play("teleport", 0.6);
}

// The pages of the moderator's menu, and the chat command behind each of their controls.

import { button, element } from "../dom.js";
import { asTitle } from "../text.js";
import { taggedName } from "./names.js";

/** @import { Child } from "../dom.js" */

const MARKS = /** @type {const} */ (["moderator", "bot", "spectator", "muted"]);

/** @typedef {{id: number, name: string} & Record<(typeof MARKS)[number], boolean>} Seat */
/** @typedef {{seats: Seat[], maps: string[], gametypes: string[], settings: Record<string, string>}} Moderation */
/** @typedef {(command: string) => void} Run */

/** @type {Record<string, string>} */
const TIMES = {
  "10m": "10 minutes",
  "1h": "1 hour",
  "1d": "1 day",
  "7d": "7 days",
  "30d": "30 days",
};
/** With the rest of its command, it fits a line of chat. */
const LONGEST_TEXT = 150;

/** @type {(data: Moderation, room: {map: string, gametype: string}, actions: {run: Run, choose: (seat: Seat) => void}) => Child[]} */
export function overview({ seats, maps, gametypes, settings }, room, { run, choose }) {
  const players = seats.map((seat) =>
    button(nameOf(seat), () => choose(seat), { name: `seat ${seat.id}` }),
  );
  const { gametype: _, ...typed } = settings;
  const options = Object.entries(typed).map(([key, value]) => {
    const input = element("input", { value, maxlength: LONGEST_TEXT, autocapitalize: "none" });
    return commandForm(asTitle(key), input, `/set ${key}`, run);
  });
  return [
    element("h3", {}, "Players"),
    element("div", { class: "choices" }, ...players),
    element("h3", {}, "The round"),
    maps.length > 0 && commandForm("Map", select(maps, asTitle, room.map), "/map", run),
    gametypes.length > 0 &&
      commandForm("Game type", select(gametypes, String, room.gametype), "/set gametype", run),
    button("Restart the round", () => run("/restart"), { name: "restart" }),
    options.length > 0 && element("h3", {}, "Settings"),
    ...options,
  ];
}

/** @type {(seat: Seat, otherTeams: string[], actions: {run: Run, confirm: (question: string, verb: string, command: string) => void, back: () => void}) => Child[]} */
export function playerPage(seat, otherTeams, { run, confirm, back }) {
  const who = `id:${seat.id}`;
  const time = select(Object.keys(TIMES), (each) => TIMES[each]);
  const reason = element("input", { maxlength: LONGEST_TEXT, placeholder: "Optional" });
  /** @param {string} command */
  const withReason = (command) => `${command} ${reason.value}`.trim();
  const kick = () => confirm(`Kick ${seat.name}?`, "Kick", withReason(`/kick ${who}`));
  const ban = () => {
    const question = `Ban ${seat.name} for ${TIMES[time.value]}?`;
    confirm(question, "Ban", withReason(`/ban ${who} ${time.value}`));
  };
  return [
    element("div", { class: "row player" }, button("Back", back), nameOf(seat)),
    ...otherTeams.map((team) =>
      button(`Move to team ${team}`, () => run(`/move ${who} ${asOneWord(team)}`)),
    ),
    element("label", { class: "field" }, "How long to mute or ban", time),
    element("label", { class: "field" }, "Reason to kick or ban", reason),
    element(
      "div",
      { class: "row even" },
      seat.muted
        ? button("Unmute", () => run(`/unmute ${who}`))
        : button("Mute", () => run(`/mute ${who} ${time.value}`)),
      button("Kick…", kick),
      button("Ban…", ban),
    ),
  ];
}

/**
 * Cancel comes first, and so has the focus.
 * @type {(question: string, verb: string, yes: () => void, no: () => void) => Child[]}
 */
export const confirmation = (question, verb, yes, no) => [
  element("p", { class: "question", role: "alert" }, question),
  element(
    "div",
    { class: "row even" },
    button("Cancel", no),
    button(verb, yes, { class: "danger" }),
  ),
];

/** @param {Seat} seat */
function nameOf(seat) {
  const tags = MARKS.filter((mark) => seat[mark]);
  return taggedName(seat.name, tags);
}

/** @type {(values: string[], labelOf: (value: string) => string, chosen?: string) => HTMLSelectElement} */
function select(values, labelOf, chosen) {
  // What is being played need not be among the choices.
  const all = chosen && !values.includes(chosen) ? [chosen, ...values] : values;
  const options = all.map((value) =>
    element("option", { value, selected: value === chosen }, labelOf(value)),
  );
  return element("select", {}, ...options);
}

/** @type {(label: string, field: HTMLInputElement | HTMLSelectElement, command: string, run: Run) => HTMLElement} */
function commandForm(label, field, command, run) {
  field.name = command;
  field.setAttribute("aria-label", label);
  const set = element("button", { name: `${command} button`, "aria-label": `Set ${label}` }, "Set");
  const form = element("form", { class: "command" }, element("span", {}, label), field, set);
  form.onsubmit = (event) => {
    event.preventDefault();
    run(`${command} ${asOneWord(field.value.trim())}`.trim());
  };
  return form;
}

/** @param {string} text */
const asOneWord = (text) => (/\s/.test(text) ? `"${text}"` : text);

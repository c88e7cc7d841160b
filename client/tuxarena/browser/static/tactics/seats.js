// Taking a seat, giving one to the computer, and starting again.

import { button, closeDialog, element, openDialog } from "../dom.js";

/** @import { Message } from "../game.js" */
/** @import { State } from "./types.js" */

/**
 * The empty seat that play is waiting for or, for a player with none, any that is free. Else -1.
 * @type {(state: State, you: number) => number}
 */
export function seatToOffer({ seats, turn, over }, you) {
  if (over) return -1;
  if (seats[turn].player === null && !seats[turn].computer) return turn;
  if (seats.some(({ player }) => player === you)) return -1;
  return seats.findIndex(({ local, player }) => local && player === null);
}

/** @type {(state: State, you: number, send: (message: Message) => void) => void} */
export function openSeats({ seats }, you, send) {
  /** @type {(label: string, message: Message) => HTMLElement} */
  const choice = (label, message) =>
    button(label, () => {
      send(message);
      closeDialog();
    });
  const rows = seats.map(({ name, local, player, computer }, side) => {
    const holder = player === you ? "you" : player === null ? "empty" : "taken";
    return element(
      "div",
      { class: "tactics-seat" },
      element("p", {}, element("bdi", {}, name), ` (${computer ? "the computer" : holder})`),
      local && player === null && choice("Play here", { type: "sit", side }),
      !computer && holder !== "taken" && choice("Give to the computer", { type: "delegate", side }),
    );
  });
  openDialog(
    "Seats",
    ...rows,
    element("p", { class: "dim" }, "The match starts again once everybody seated has asked."),
    choice("Ask to start again", { type: "rematch" }),
  );
}

// Links to the server's own pages about past rounds.

import { element } from "./dom.js";

/** @param {{target?: "_blank"}} [attributes] From a game, a new tab keeps the seat. */
export const historyLinks = (attributes = {}) =>
  element(
    "nav",
    { class: "links", "aria-label": "Past rounds" },
    element("a", { href: "standings", ...attributes }, "All standings"),
    element("a", { href: "rounds", ...attributes }, "Recent rounds"),
  );

// A player's name, with what there is to know about them.

import { element } from "../dom.js";

/** @type {(name: string, tags: string[]) => HTMLElement} */
export function taggedName(name, tags) {
  const shown = tags.includes("bot") ? name.replace(/ \(bot\)$/, "") : name;
  const marks = tags.map((tag) => element("i", { class: "tag" }, tag));
  return element("span", {}, element("bdi", {}, shown), ...marks);
}

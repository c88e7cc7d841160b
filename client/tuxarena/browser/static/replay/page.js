// The page when its link names a recording.

import { button, element, fill, loadStylesheet } from "../dom.js";
import { runSession } from "../session/session.js";
import { Failure } from "../source.js";
import { Recording } from "./recording.js";
import { ReplaySource } from "./source.js";

/** @type {(name: string, step: number, page: HTMLElement) => Promise<void>} */
export async function showReplay(name, step, page) {
  page.classList.add("replaying");
  const farewell = await watch(name, step, page).then(() => "You have left the replay.", reasonFor);
  const again = button("Watch again", () => showReplay(name, step, page), { class: "primary" });
  fill(page, element("div", { class: "starting farewell", role: "alert" }, farewell, again));
  again.focus();
}

/** @type {(name: string, step: number, page: HTMLElement) => Promise<void>} */
async function watch(name, step, page) {
  fill(page, element("p", { class: "starting" }, "Opening the recording…"));
  const styled = loadStylesheet(new URL("style.css", import.meta.url));
  const [recording] = await Promise.all([Recording.open(name), styled]);
  await runSession(new ReplaySource(recording, step), page);
}

/** @param {unknown} error */
function reasonFor(error) {
  if (error instanceof Failure) return error.message;
  console.error(error);
  return `The recording cannot be shown (${error}). It may be damaged.`;
}

// The room's best players, tonight and of all time.

import { button, element, fill, openDialog } from "../dom.js";
import { historyLinks } from "../history.js";
import { capitalised } from "../text.js";
import { taggedName } from "./names.js";
import { answerElement } from "./questions.js";

/** @import { Message } from "../game.js" */

const COUNTS = /** @type {const} */ (["rounds", "wins", "kills", "deaths"]);
const PERIODS = { tonight: "Tonight", all_time: "All time" };

/** @typedef {{name: string, bot: boolean} & Record<(typeof COUNTS)[number] | "rank" | "id" | "rating", number>} Standing */

/** @param {import("./questions.js").Questions} questions */
export function openStandings(questions) {
  const answer = answerElement(questions.ask({ type: "standings" }), byPeriod);
  openDialog("Standings", answer, historyLinks({ target: "_blank" }));
}

/** @param {Message} standings */
function byPeriod(standings) {
  const shown = element("div");
  const tabs = Object.entries(PERIODS).map(([period, label]) => {
    const tab = button(label, () => {
      for (const each of tabs) each.setAttribute("aria-pressed", `${each === tab}`);
      fill(shown, table(standings[period], standings.you));
    });
    return tab;
  });
  tabs[0].click();
  queueMicrotask(() => tabs[0].focus());
  return [element("div", { class: "row even" }, ...tabs), shown];
}

/** @type {(standings: Standing[], you: number | null) => HTMLElement} */
function table(standings, you) {
  if (!standings.length) return element("p", { class: "dim" }, "No round has finished yet.");
  const titles = ["#", "name", ...COUNTS, "rating"].map((title) =>
    element("th", { scope: "col" }, capitalised(title)),
  );
  const head = element("thead", {}, element("tr", {}, ...titles));
  const rows = standings.map((standing) => row(standing, standing.id === you));
  return element("table", { class: "ladder" }, head, element("tbody", {}, ...rows));
}

/** @type {(standing: Standing, isYou: boolean) => HTMLElement} */
function row(standing, isYou) {
  const tags = isYou ? ["you"] : standing.bot ? ["bot"] : [];
  return element(
    "tr",
    { class: isYou && "gold" },
    element("td", {}, `${standing.rank}`),
    element("td", {}, taggedName(standing.name, tags)),
    ...COUNTS.map((count) => element("td", {}, `${standing[count]}`)),
    element("td", {}, element("b", {}, standing.rating.toFixed(1))),
  );
}

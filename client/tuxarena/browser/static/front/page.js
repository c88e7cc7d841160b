// The front page.

import { button, element } from "../dom.js";

/** @import { Request } from "../live.js" */

/** @type {(page: HTMLElement, last: Request, failure: Error | null) => Promise<Request>} */
export function askToJoin(page, last, failure) {
  return new Promise((resolve) => {
    const name = element("input", { value: last.name });
    /** @type {(spectate: boolean) => void} */
    const join = (spectate) => resolve({ ...last, name: name.value, spectate });
    page.replaceChildren(
      element("p", { role: "alert" }, failure?.message),
      element("label", {}, "Name", name),
      button("Play", () => join(false)),
      button("Watch", () => join(true)),
    );
  });
}

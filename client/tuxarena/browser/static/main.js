// The page: the front page, then a room, and round again.

import { element } from "./dom.js";
import { askToJoin } from "./front/page.js";
import { Redirect } from "./joining.js";
import { ownKey, takeKeyFromLink } from "./key.js";
import { LiveSource } from "./live.js";
import { runSession } from "./session/session.js";
import { Failure } from "./source.js";
import { stored } from "./storage.js";

/** @import { Request } from "./joining.js" */

const MOST_REDIRECTS = 5;

takeKeyFromLink();

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
const link = new URLSearchParams(location.hash.slice(1));
/** The seat that this tab holds, to be taken back after a reload. */
const seat = stored("sessionStorage", "seat", { request: /** @type {Request | null} */ (null) });

async function main() {
  /** @type {Request} */
  let request = {
    room: link.get("room") ?? "",
    name: link.get("name") ?? "",
    character: link.get("character") ?? "",
    password: link.get("password") ?? "",
    spectate: link.has("spectate"),
  };
  const held = seat.value.request;
  const isReload = held !== null && [held.room, ""].includes(request.room);
  if (isReload) request = held;
  let joinsAtOnce = isReload || (link.has("redirects") && request.name !== "");
  let failure = null;
  for (; ; joinsAtOnce = false) {
    if (!joinsAtOnce) request = await askToJoin(page, request, failure);
    else page.replaceChildren(element("p", { class: "starting" }, "Joining…"));
    failure = await visit(request).then(() => null, asFailure);
    request = { ...(seat.value.request ?? request), resume: undefined };
    seat.update({ request: null });
    if (failure instanceof Redirect) failure = follow(failure.url, request);
  }
}

/** @param {Request} request */
async function visit(request) {
  const isPrivate = link.has("private");
  const source = await LiveSource.join({ ...request, isPrivate });
  const { room } = source.welcome;
  // The address is now fit to share: it has no password.
  history.replaceState(null, "", `#${new URLSearchParams({ room })}${isPrivate ? "&private" : ""}`);
  const remember = () => seat.update({ request: source.request });
  remember();
  addEventListener("pagehide", remember);
  await runSession(source, page).finally(() => removeEventListener("pagehide", remember));
}

/**
 * Goes to the page of the node that has the room, since a page may talk to its own origin alone.
 * @type {(url: string, request: Request) => Failure | null}
 */
function follow(url, { name, character, password, spectate }) {
  const redirects = Number(link.get("redirects")) + 1;
  const schemes = location.protocol === "https:" ? /^wss:/ : /^wss?:/;
  if (!schemes.test(url) || !(redirects <= MOST_REDIRECTS)) {
    return new Failure(`The server redirected you to ${url}, which cannot be used. Tell the host.`);
  }
  const address = new URL(url.replace(/^ws/, "http"));
  const room = decodeURIComponent(address.pathname.split("/").at(-1) ?? "");
  const fields = new URLSearchParams({
    room,
    name,
    character,
    password,
    key: ownKey() ?? "",
    redirects: `${redirects}`,
  });
  const target = new URL(`./#${fields}${spectate ? "&spectate" : ""}`, address);
  const isThisPage = target.href.split("#")[0] === location.href.split("#")[0];
  if (isThisPage)
    return new Failure("The server redirected you to its own address. Tell the host.");
  // The other node takes a key only from a page that says where it is.
  document.head.append(element("meta", { name: "referrer", content: "origin" }));
  location.replace(target);
  return null;
}

/** @param {unknown} error */
function asFailure(error) {
  if (error instanceof Failure) return error;
  console.error(error);
  return new Failure(
    `Something went wrong (${error}). Reload the page, and tell the host if it happens again.`,
  );
}

// check.js tells a browser that lacks this, the newest thing that the page uses.
if ("DecompressionStream" in window) {
  addEventListener("hashchange", () => location.reload());
  const replay = link.get("replay");
  if (replay) {
    // Or else check.js would take the wait for a failure.
    document.getElementById("starting")?.removeAttribute("id");
    const step = Number(link.get("step")) || 0;
    import("./replay/page.js").then(({ showReplay }) => showReplay(replay, step, page));
  } else main();
}

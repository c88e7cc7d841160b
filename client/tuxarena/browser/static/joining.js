// From a request to a socket that has been welcomed.

import { keepKey, ownKey } from "./key.js";
import { Failure } from "./source.js";
import { asSentence } from "./text.js";

/** @import { Message, Welcome } from "./game.js" */

/**
 * Who wants to join which room. With no `room`, the server picks one. A game that `isPrivate`
 * has a server of its own, which will not be there again.
 * @typedef {{room: string, name: string, character: string, password: string, spectate: boolean, isPrivate?: boolean, resume?: string}} Request
 */

/** @typedef {{socket: WebSocket, welcome: Welcome & {resume: string}, isResumed: boolean}} Seat */

const PROTOCOL = 1;
export const JOIN_MS = 8000;
export const NO_ANSWER =
  "The server does not answer. Check your network, and ask the host if it is running.";

/** @type {Record<string, string>} */
const ADVICE = {
  room_full: "Watch it, pick another room, or try again when somebody has left.",
  bad_password: "Ask the host for it, and type it below.",
  no_such_room: "Pick one from the list.",
  bad_protocol: "Reload the page.",
  server_full: "Try again in a minute.",
  too_many_connections: "Close the game's other tabs, or try again in a minute.",
  kicked: "Ask the host before you join again.",
  banned: "Ask the host to let you back in.",
  room_closed: "Pick another from the list.",
  replaced: "Keep playing in the other tab, or join again here.",
};

/** The room is on another node, whose own page must be used. */
export class Redirect extends Failure {
  /** @param {string} url */
  constructor(url) {
    super("The room has moved to another server. Join it again.", "redirect");
    this.url = url;
  }
}

/** @param {Request} request */
export async function resumeOrJoin(request) {
  try {
    return await takeSeat(request);
  } catch (error) {
    if (!(error instanceof Failure && error.code === "bad_resume")) throw error;
    return takeSeat({ ...request, resume: undefined });
  }
}

/** @type {(request: Request) => Promise<Seat>} */
function takeSeat({ room, name, character, password, spectate, isPrivate, resume }) {
  const url = new URL(`./${encodeURIComponent(room)}`, location.href);
  const socket = new WebSocket(url.href.replace(/^http/, "ws"));
  return new Promise((resolve, reject) => {
    /** @param {Failure} failure */
    const giveUp = (failure) => {
      clearTimeout(timer);
      hangUp(socket);
      reject(failure);
    };
    const timer = setTimeout(() => giveUp(unreachable()), JOIN_MS);
    socket.onclose = () => giveUp(unreachable());
    socket.onopen = () => {
      const key = isPrivate ? undefined : ownKey();
      const hello = { type: "hello", protocol: PROTOCOL, name, spectate, resume, key };
      socket.send(
        JSON.stringify({ ...hello, character: character || null, password: password || null }),
      );
    };
    socket.onmessage = ({ data }) => {
      const { key, ...answer } = JSON.parse(data);
      if (!isPrivate) keepKey(key);
      if (answer.type === "error") giveUp(refusal(answer));
      if (answer.type === "redirect") giveUp(new Redirect(answer.url));
      if (answer.type === "welcome") {
        clearTimeout(timer);
        resolve({ socket, welcome: answer, isResumed: Boolean(resume) });
      }
    };
  });
}

/** Whether the server now has another version of this page. Throws a Failure if it is away. */
export async function isUpgraded() {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), JOIN_MS);
  const headers = { accept: "text/html" };
  const html = await fetch("./", { headers, cache: "no-store", signal: timeout.signal })
    .then((response) => response.text())
    .catch(() => "");
  // A proxy may have answered with a page of its own.
  const version = /<html [^>]*data-version="([^"]+)"/.exec(html)?.[1];
  if (!version) throw unreachable();
  return version !== document.documentElement.dataset.version;
}

const unreachable = () => new Failure(NO_ANSWER, "unreachable");

/** @param {WebSocket} socket */
export function hangUp(socket) {
  socket.onmessage = socket.onclose = null;
  socket.close(1000);
}

/** @param {Message} error */
export function refusal({ code, message }) {
  return new Failure(`${asSentence(message)} ${ADVICE[code] ?? ""}`.trim(), code);
}

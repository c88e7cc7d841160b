// A seat in a room on the server, kept through breaks in the network.

import { digestOf } from "./digest.js";
import { Failure } from "./source.js";
import { asSentence } from "./text.js";

/** @import { Message, Welcome } from "./game.js" */
/** @import { Source } from "./source.js" */

/**
 * Who wants to join which room. With no `room`, the server picks one.
 * @typedef {{room: string, name: string, character: string, password: string, spectate: boolean, resume?: string}} Request
 */

/** @typedef {{socket: WebSocket, welcome: Welcome & {resume: string}}} Seat */

const PROTOCOL = 1;
const JOIN_MS = 8000;
const PING_MS = 1000;
const RETRY_MS = 1000;
/** Counted in pings and tries, and not by the clock, which runs on while a phone sleeps. */
const MOST_UNANSWERED_PINGS = 5;
const MOST_TRIES = 30;
const TRANSIENT_REFUSALS = ["unreachable", "too_many_connections", "server_full", "unavailable"];
/** After any other `error`, a closed socket means that the server has sent us away. */
const HARMLESS_ERRORS = ["refused", "bad_message", "room_failed", "too_slow"];

/** @type {Record<string, string>} */
const ADVICE = {
  room_full: "Watch it, pick another room, or try again when somebody has left.",
  bad_password: "Ask the host for the password, and type it below.",
  no_such_room: "Pick one from the list.",
  bad_protocol: "Reload the page.",
  server_full: "Try again in a minute.",
  too_many_connections: "Close the game's other tabs, or try again in a minute.",
  kicked: "Ask the host before you join again.",
  banned: "Ask the host to let you back in.",
  room_closed: "Pick another from the list.",
  replaced: "Carry on in the other tab, or join again here.",
  shutdown: "Join again when it is back.",
};

/** The room is on another node, whose own page must be used. */
export class Redirect extends Failure {
  /** @param {string} url */
  constructor(url) {
    super("The room has moved to another server. Join it again.", "redirect");
    this.url = url;
  }
}

/** @implements {Source} */
export class LiveSource {
  live = true;
  /** @type {(message: Message) => void} */
  #receive;
  /** @type {(failure: Failure) => void} */
  #fail = (failure) => {
    this.#earlyFailure = failure;
  };
  /** @type {Failure | null} */
  #earlyFailure = null;
  /** @type {Message[]} What came before `start`. */
  #early = [];
  /** @type {"open" | "reconnecting" | "closed"} */
  #status = "open";
  #unansweredPings = 0;
  #pingMs = 0;
  #pinger = setInterval(() => this.#ping(), PING_MS);
  #request;
  #seat;

  /**
   * Takes a seat, or back the one that `request.resume` names. Throws a Failure.
   * @param {Request} request
   */
  static async join(request) {
    return new LiveSource(request, await resumeOrJoin(request));
  }

  /**
   * @param {Request} request
   * @param {Seat} seat
   */
  constructor(request, seat) {
    this.#receive = (message) => {
      this.#early.push(message);
      // The map then comes beside the game's modules, and not after them.
      if (message.type === "level") digestOf(seat.welcome.game, /** @type {any} */ (message));
    };
    this.#request = request;
    this.#seat = seat;
    this.#listen(seat.socket);
  }

  get welcome() {
    return this.#seat.welcome;
  }

  /** @returns {Request} What would take this seat back. */
  get request() {
    return { ...this.#request, room: this.welcome.room, resume: this.welcome.resume };
  }

  /** @type {Source["start"]} */
  start(receive, fail) {
    this.#receive = receive;
    this.#fail = fail;
    this.#early.splice(0).forEach(receive);
    if (this.#earlyFailure) fail(this.#earlyFailure);
  }

  now() {
    return performance.now() / 1000;
  }

  /** @param {Message} message What is sent while reconnecting is lost. */
  send(message) {
    const { socket } = this.#seat;
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  close() {
    this.#status = "closed";
    clearInterval(this.#pinger);
    hangUp(this.#seat.socket);
  }

  footnote() {
    return this.#pingMs && this.#status === "open" ? `${Math.round(this.#pingMs)} ms` : "";
  }

  banner() {
    return this.#status === "reconnecting" ? "Reconnecting…" : "";
  }

  /** @param {WebSocket} socket */
  #listen(socket) {
    /** @type {Message | undefined} */
    let last;
    socket.onmessage = ({ data }) => {
      last = /** @type {Message} */ (JSON.parse(data));
      this.#unansweredPings = 0;
      if (last.type === "pong") this.#pingMs = performance.now() - last.id;
      else this.#receive(last);
    };
    socket.onclose = () => {
      const isSentAway = last?.type === "error" && !HARMLESS_ERRORS.includes(last.code);
      if (last && isSentAway) this.#fail(refusal(last));
      else this.#reconnect();
    };
  }

  #ping() {
    if (this.#status !== "open") return;
    if (++this.#unansweredPings > MOST_UNANSWERED_PINGS) this.#reconnect();
    else this.send({ type: "ping", id: Math.floor(performance.now()) });
  }

  async #reconnect() {
    // To close the old socket now would give up the seat, if the close frame got through.
    const old = this.#seat;
    old.socket.onmessage = old.socket.onclose = null;
    this.#status = "reconnecting";
    for (let tries = 1; this.#status === "reconnecting"; tries++) {
      try {
        const seat = await resumeOrJoin(this.request);
        hangUp(old.socket);
        return this.#status === "reconnecting" ? this.#resume(seat) : hangUp(seat.socket);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        if (!TRANSIENT_REFUSALS.includes(error.code)) return this.#fail(error);
        if (tries === MOST_TRIES) {
          const advice = "Check your network, ask the host if it is running, and join again.";
          return this.#fail(new Failure(`The connection to the server was lost. ${advice}`));
        }
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  /** @param {Seat} seat */
  #resume(seat) {
    const isSamePlayer = seat.welcome.you === this.welcome.you;
    this.#seat = seat;
    this.#status = "open";
    this.#unansweredPings = 0;
    this.#listen(seat.socket);
    this.#receive({ ...seat.welcome, type: "welcome" });
    const text = isSamePlayer ? "Reconnected." : "Reconnected as a new player: your seat had gone.";
    this.#receive({ type: "notice", kind: "server", text });
  }
}

/** @param {Request} request */
async function resumeOrJoin(request) {
  try {
    return await takeSeat(request);
  } catch (error) {
    if (!(error instanceof Failure && error.code === "bad_resume")) throw error;
    return takeSeat({ ...request, resume: undefined });
  }
}

/** @type {(request: Request) => Promise<Seat>} */
function takeSeat({ room, name, character, password, spectate, resume }) {
  const url = new URL(`./${encodeURIComponent(room)}`, location.href);
  const socket = new WebSocket(url.href.replace(/^http/, "ws"));
  return new Promise((resolve, reject) => {
    /** @param {Failure} failure */
    const giveUp = (failure) => {
      clearTimeout(timer);
      hangUp(socket);
      reject(failure);
    };
    const advice = "Check your network, ask the host if it is running, and try again.";
    const unreachable = () =>
      giveUp(new Failure(`The server does not answer. ${advice}`, "unreachable"));
    const timer = setTimeout(unreachable, JOIN_MS);
    socket.onclose = unreachable;
    socket.onopen = () => {
      const hello = { type: "hello", protocol: PROTOCOL, name, spectate, resume };
      socket.send(
        JSON.stringify({ ...hello, character: character || null, password: password || null }),
      );
    };
    socket.onmessage = ({ data }) => {
      const answer = JSON.parse(data);
      if (answer.type === "error") giveUp(refusal(answer));
      if (answer.type === "redirect") giveUp(new Redirect(answer.url));
      if (answer.type === "welcome") {
        clearTimeout(timer);
        resolve({ socket, welcome: answer });
      }
    };
  });
}

/** @param {WebSocket} socket */
function hangUp(socket) {
  socket.onmessage = socket.onclose = null;
  socket.close(1000);
}

/** @param {Message} error */
function refusal({ code, message }) {
  return new Failure(`${asSentence(message)} ${ADVICE[code] ?? ""}`.trim(), code);
}

// A seat in a room on the server, kept through breaks in the network and restarts.

import { digestOf } from "./digest.js";
import { hangUp, isUpgraded, JOIN_MS, refusal, resumeOrJoin } from "./joining.js";
import { Failure } from "./source.js";

/** @import { Message } from "./game.js" */
/** @import { Request, Seat } from "./joining.js" */
/** @import { Source } from "./source.js" */

const PING_MS = 1000;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 5000;
const RETRY_MS = 300_000;
const PRIVATE_RETRY_MS = 30_000;
/** Counted in pings, and not by the clock, which runs on while a phone sleeps. */
const MOST_UNANSWERED_PINGS = 5;
const TRANSIENT_REFUSALS = ["unreachable", "too_many_connections", "server_full", "unavailable"];
/** After any other `error` but those of a restart, a closed socket means that the server has sent us away. */
const HARMLESS_ERRORS = ["refused", "bad_message", "room_failed", "too_slow", "rejoin"];
const RESTART_ERRORS = ["shutdown", "draining"];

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

  get reconnecting() {
    return this.#status === "reconnecting";
  }

  get remembersPlayer() {
    return !this.#request.isPrivate;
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
    return this.reconnecting ? "Waiting for the server…" : "";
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
      if (last?.type !== "error") this.#reconnect();
      else if (HARMLESS_ERRORS.includes(last.code) || this.#isRestart(last.code)) {
        this.#reconnect(last.code);
      } else this.#fail(refusal(last));
    };
  }

  #ping() {
    if (this.#status !== "open") return;
    if (++this.#unansweredPings > MOST_UNANSWERED_PINGS) this.#reconnect();
    else this.send({ type: "ping", id: Math.floor(performance.now()) });
  }

  /** @param {string} [code] That of the `error` with which the server ended the connection. */
  async #reconnect(code = "") {
    // To close the old socket now would give up the seat, if the close frame got through.
    const old = this.#seat;
    old.socket.onmessage = old.socket.onclose = null;
    this.#status = "reconnecting";
    const isSeatGone = code === "rejoin" || this.#isRestart(code);
    const request = isSeatGone ? { ...this.request, resume: undefined } : this.request;
    for await (const _ of attempts(request.isPrivate ? PRIVATE_RETRY_MS : RETRY_MS)) {
      try {
        const mustReload = this.reconnecting && (await isUpgraded());
        if (!this.reconnecting) return;
        // The new page finds the request in the tab's storage, and joins at once.
        if (mustReload) return location.reload();
        const seat = await resumeOrJoin(request);
        hangUp(old.socket);
        return this.reconnecting ? this.#resume(seat, code) : hangUp(seat.socket);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        const mayPass = TRANSIENT_REFUSALS.includes(error.code) || this.#isRestart(error.code);
        if (!mayPass) return this.#fail(error);
      }
    }
    const advice = "Check your network, ask the host if it is running, and join again.";
    this.#fail(new Failure(`The connection to the server was lost. ${advice}`));
  }

  /** @param {string} code */
  #isRestart(code) {
    return RESTART_ERRORS.includes(code) && !this.#request.isPrivate;
  }

  /** @type {(seat: Seat, code: string) => void} */
  #resume(seat, code) {
    this.#seat = seat;
    this.#status = "open";
    this.#unansweredPings = 0;
    this.#listen(seat.socket);
    this.#receive({ ...seat.welcome, type: "welcome" });
    const back = seat.isResumed ? "Reconnected." : "Reconnected, but your seat was not kept.";
    const text = code === "rejoin" ? `Joined again as ${seat.welcome.name}.` : back;
    this.#receive({ type: "notice", kind: "server", text });
  }
}

/**
 * Yields whenever it is time for another try. The pauses grow, and they vary so that a restarted
 * server's players do not all come at once.
 * @param {number} totalMs
 */
async function* attempts(totalMs) {
  for (let pauseMs = FIRST_PAUSE_MS, leftMs = totalMs; leftMs > 0; ) {
    const began = performance.now();
    yield;
    await new Promise((resolve) => setTimeout(resolve, (pauseMs * (1 + Math.random())) / 2));
    // The clock runs on while a phone sleeps, and that time is not counted.
    leftMs -= Math.min(performance.now() - began, JOIN_MS + pauseMs);
    pauseMs = Math.min(pauseMs * 1.5, LONGEST_PAUSE_MS);
  }
}

// The files of a recording, fetched as they are needed. docs/browser.md describes them.

import { Failure } from "../source.js";
import { asSentence } from "../text.js";

/** @import { Message } from "../game.js" */

/**
 * @typedef {object} Index
 * @property {string} game
 * @property {number} tick_rate
 * @property {boolean} in_turns
 * @property {number} steps
 * @property {number} segment_steps
 * @property {boolean} gzipped Whether the other files are.
 * @property {{step: number, map: string}[]} rounds
 * @property {string | null} fault Why it stops short of the end of the match.
 */

/** @typedef {[player: number, own: Record<string, any>, places: number[] | null]} Sight */
/** @typedef {{step: number, tick: number, rows: number[][], sights: Sight[]}} Frame */

/**
 * @typedef {object} Stretch
 * @property {number} step Its first.
 * @property {Message} scores
 * @property {[step: number, to: number | null, message: Message][]} letters
 * @property {Frame[]} frames
 * @property {[step: number, player: number, shapes: import("./drawings.js").Shape[]][]} drawings
 */

/** @typedef {{stretches: Stretch[], result: Message | null}} Segment */

/**
 * All that it takes to show a step.
 * @typedef {{level: any, stretch: Stretch, segment: Segment}} Moment
 */

const MOST_KEPT = 12;

export class Recording {
  /** @type {Map<string, {arrival: Promise<any>, content?: any}>} The last that were asked for. */
  #files = new Map();
  #folder;

  /**
   * Throws a Failure.
   * @param {string} name
   */
  static async open(name) {
    const folder = `replays/${encodeURIComponent(name)}`;
    return new Recording(folder, await fetchJson(`${folder}/index.json`));
  }

  /**
   * @param {string} folder
   * @param {Index} index
   */
  constructor(folder, index) {
    this.#folder = folder;
    this.index = index;
    this.lastStep = index.steps - 1;
  }

  /** @param {number} step */
  roundAt(step) {
    return lastReached(this.index.rounds, step);
  }

  /**
   * Null until its files have come.
   * @type {(step: number) => Moment | null}
   */
  at(step) {
    const [level, segment] = this.#filesOf(step).map(({ content }) => content);
    return level && segment?.stretches ? momentOf(level, segment, step) : null;
  }

  /**
   * Throws a Failure.
   * @type {(step: number) => Promise<Moment>}
   */
  async fetch(step) {
    const [level, segment] = await Promise.all(this.#filesOf(step).map(({ arrival }) => arrival));
    if (segment.fault) throw new Failure(asSentence(`${segment.fault} here`));
    return momentOf(level, segment, step);
  }

  /** @param {number} step */
  #filesOf(step) {
    const segment = Math.floor(step / this.index.segment_steps);
    return [`levels/${this.roundAt(step)}`, `segments/${segment}`].map((path) => this.#file(path));
  }

  /** @param {string} path */
  #file(path) {
    const files = this.#files;
    const file = files.get(path) ?? this.#request(path);
    files.delete(path);
    files.set(path, file);
    if (files.size > MOST_KEPT) files.delete([...files.keys()][0]);
    return file;
  }

  /** @param {string} path One that does not come is asked for again when it is next needed. */
  #request(path) {
    const suffix = this.index.gzipped ? "jsonz" : "json";
    /** @type {{arrival: Promise<any>, content?: any}} */
    const file = { arrival: fetchJson(`${this.#folder}/${path}.${suffix}`) };
    file.arrival.then(
      (content) => Object.assign(file, { content }),
      () => this.#files.delete(path),
    );
    return file;
  }
}

/**
 * The place of the last item that begins by a step, or -1. The items are in order.
 * @type {(items: {step: number}[], step: number) => number}
 */
export function lastReached(items, step) {
  const later = items.findIndex((item) => item.step > step);
  return (later < 0 ? items.length : later) - 1;
}

/** @type {(level: any, segment: Segment, step: number) => Moment} */
function momentOf(level, segment, step) {
  return { level, segment, stretch: segment.stretches[lastReached(segment.stretches, step)] };
}

/** @param {string} url */
async function fetchJson(url) {
  let status = "";
  try {
    const response = await fetch(url);
    const unzipper = url.endsWith(".jsonz") && new DecompressionStream("gzip");
    const body = unzipper ? response.body?.pipeThrough(unzipper) : response.body;
    if (response.ok) return await new Response(body).json();
    status = ` (HTTP ${response.status})`;
  } catch {}
  const advice = "Check the link, and that whatever serves it is still running.";
  throw new Failure(`The recording could not be fetched${status}. ${advice}`);
}

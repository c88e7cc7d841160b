// A level's digest, which is used while it still arrives. browser/digest.py has the format.

import { Failure } from "./source.js";

const MOST_KEPT = 3;
const LENGTH_BYTES = 4;

/** @typedef {{pack: string, entry: string, mode: string}} LevelName */

/**
 * @param {"digests" | "previews"} route
 * @param {string} game
 * @param {LevelName} level
 */
export function levelUrl(route, game, { pack, mode, entry }) {
  const version = document.documentElement.dataset.version ?? "";
  return [route, version, game, pack, mode, ...entry.split("/")].map(encodeURIComponent).join("/");
}

/** @type {Map<string, Digest>} */
const kept = new Map();

/**
 * Starts to fetch a digest, unless it is one of the last few.
 * @param {string} game
 * @param {LevelName} level
 */
export function digestOf(game, level) {
  const url = levelUrl("digests", game, level);
  const known = kept.get(url);
  const digest = known && !known.failed ? known : new Digest(url);
  kept.delete(url);
  kept.set(url, digest);
  for (const old of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(old);
  return digest;
}

export class Digest {
  /** @type {any} What the game's Python module put in `Contents.data`. */
  data = null;
  /** @type {Map<string, ImageBitmap>} Those that have arrived. */
  pictures = new Map();
  /** @type {string[]} Each may have a picture called `portrait:NAME`. */
  characters = [];
  /** @type {Record<string, import("./sound.js").Tone[]>} */
  sounds = {};
  /** How near it is to `ready`, from 0 to 1. */
  progress = 0;
  failed = false;

  /** @param {string} url */
  constructor(url) {
    /** @type {Promise<void>} Settles once the first frame can be drawn. */
    this.ready = new Promise((resolve, reject) => {
      this.#keepLoading(url, resolve).catch((error) => {
        this.failed = true;
        const advice = "The map could not be fetched. Check your connection, and try again.";
        reject(error instanceof Failure ? error : new Failure(advice));
      });
    });
    this.ready.catch(() => {}); // One that was fetched in advance may never be waited for.
  }

  /** @type {(url: string, onReady: () => void) => Promise<void>} */
  async #keepLoading(url, onReady) {
    for (const pauseSeconds of [1, 2, 4, 8, 15]) {
      try {
        return await this.#load(url, onReady);
      } catch (error) {
        if (error instanceof Failure) throw error;
        await new Promise((resolve) => setTimeout(resolve, pauseSeconds * 1000));
      }
    }
    return this.#load(url, onReady);
  }

  /** @type {(url: string, onReady: () => void) => Promise<void>} */
  async #load(url, onReady) {
    const response = await fetch(url);
    if (response.status === 429 || response.status > 500) throw new Error("the server is busy");
    if (!response.ok || !response.body) {
      const advice = "Reload the page, and tell the host if that does not help.";
      throw new Failure(`The server did not send the map (HTTP ${response.status}). ${advice}`);
    }
    const read = readerOf(response.body);
    const length = new DataView(await (await read(LENGTH_BYTES)).arrayBuffer()).getUint32(0);
    const unzipped = (await read(length)).stream().pipeThrough(new DecompressionStream("gzip"));
    const { data, characters, sounds, pictures, needed } = await new Response(unzipped).json();
    Object.assign(this, { data, characters, sounds });

    /** @type {[string, number][]} */
    const first = pictures.slice(0, needed);
    const total = first.reduce((sum, [, size]) => sum + size, 0);
    const decoding = [];
    this.progress = 0;
    for (const [name, size] of first) {
      decoding.push(this.#decode(name, await read(size)));
      this.progress += size / total;
    }
    await Promise.all(decoding);
    onReady();
    // One at a time: from the cache they come all at once, and would hold up the first frames.
    for (const [name, size] of pictures.slice(needed)) await this.#decode(name, await read(size));
  }

  /**
   * A picture that the browser cannot read stays missing.
   * @type {(name: string, file: Blob) => Promise<unknown>}
   */
  #decode(name, file) {
    return createImageBitmap(file, { colorSpaceConversion: "none" }).then(
      (picture) => this.pictures.set(name, picture),
      () => {},
    );
  }
}

/**
 * Gives a function that reads the next so many bytes.
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} stream
 */
function readerOf(stream) {
  const reader = stream.getReader();
  let spare = new Uint8Array();
  return async (/** @type {number} */ count) => {
    const parts = [];
    let missing = count;
    while (missing > spare.length) {
      parts.push(spare);
      missing -= spare.length;
      const { value } = await reader.read();
      if (!value) throw new Error("the digest ends early");
      spare = value;
    }
    parts.push(spare.subarray(0, missing));
    spare = spare.subarray(missing);
    return new Blob(parts);
  };
}

// Talks to the game: a message on each line of standard input, and an answer to each `act`.

import { createInterface } from "node:readline";
import { View } from "./view.js";

// Standard output is for answers alone, so what you print goes to the bot's log.
console.log = console.info = console.debug = console.error;

let seed = Number(BigInt(process.env.TUXARENA_SEED ?? Date.now()) % 1_000_000n);

/** From 0 up to 1. Unlike `Math.random`, it lets a seed repeat its game. */
export function random() {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return seed / 2 ** 32;
}

/** @param {(view: View) => object[]} act Is called while the bot is alive. */
export function play(act) {
  /** The newest message of each type, such as `level`, `state`, `scores` and `kill`. */
  const latest = {};
  createInterface({ input: process.stdin }).on("line", (line) => {
    const message = JSON.parse(line);
    latest[message.type] = message;
    if (message.type === "welcome") seed += message.you * 1_000_003;
    if (message.type === "level") latest.state = undefined;
    if (message.type === "error" && message.code === "bad_message") console.log(message.message);
    if (message.type === "act") {
      const answer = latest.state?.me.alive ? act(new View(latest)) : [];
      process.stdout.write(`${JSON.stringify(answer)}\n`);
    }
  });
}

// Asking the server something, and waiting for its answer.

import { element, fill } from "../dom.js";
import { Failure } from "../source.js";
import { asSentence } from "../text.js";

/** @import { Child } from "../dom.js" */
/** @import { Message } from "../game.js" */

/**
 * @typedef {object} Question
 * @property {Message} message
 * @property {(message: Message) => boolean} isAnswer
 * @property {(answer: Message) => void} resolve
 * @property {(failure: Failure) => void} reject
 */

/** A refusal does not say what it refuses, so only the latest question is waited for. */
export class Questions {
  /** @type {Question | null} */
  #open = null;
  #source;

  /** @param {import("../source.js").Source} source */
  constructor(source) {
    this.#source = source;
  }

  /**
   * Throws a Failure if the server refuses. The answer has the question's type, unless it is told
   * by `isAnswer`.
   * @param {Message} message
   * @param {Question["isAnswer"]} isAnswer
   * @returns {Promise<Message>}
   */
  ask(message, isAnswer = ({ type }) => type === message.type) {
    this.#source.send(message);
    return new Promise((resolve, reject) => {
      this.#open = { message, isAnswer, resolve, reject };
    });
  }

  /** @param {Message} message Says whether it is the answer, and so for nobody else. */
  takes(message) {
    const question = this.#open;
    if (!question) return false;
    // A question is lost with its connection.
    if (message.type === "welcome") this.#source.send(question.message);
    const isRefusal = message.type === "error" && ["refused", "bad_message"].includes(message.code);
    if (isRefusal) question.reject(new Failure(asSentence(message.message)));
    else if (question.isAnswer(message)) question.resolve(message);
    else return false;
    this.#open = null;
    return true;
  }
}

export const askingElement = () => element("p", { class: "dim" }, "Asking the server…");

/**
 * An element that shows an answer once it has come, or else why there is none.
 * @type {(answer: Promise<Message>, show: (answer: Message) => Child[]) => HTMLElement}
 */
export function answerElement(answer, show) {
  const place = element("div", { class: "stack", "aria-live": "polite" }, askingElement());
  answer.then(
    (message) => fill(place, ...show(message)),
    ({ message }) => fill(place, element("p", { class: "red" }, message)),
  );
  return place;
}

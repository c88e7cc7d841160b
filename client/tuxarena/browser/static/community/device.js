// The code that brings a player to another device.

import { element, openDialog } from "../dom.js";
import { answerElement } from "./questions.js";

export const CODE_COMMAND = "/code";
export const DEVICE_TITLE = "Play on another device";
const CODE = /\d{3}-\d{3}-\d{3}/;

/**
 * Keeps the server's notice in view. Among the chat, it would be gone before it was typed.
 * @param {import("./questions.js").Questions} questions
 */
export function openDeviceCode(questions) {
  const notice = questions.ask(
    { type: "chat", text: CODE_COMMAND },
    ({ type, text }) => type === "notice" && CODE.test(text),
  );
  const answer = answerElement(notice, ({ text }) => [
    element("p", { class: "code gold" }, CODE.exec(text)?.[0]),
    element("p", {}, text),
  ]);
  openDialog(DEVICE_TITLE, answer);
}

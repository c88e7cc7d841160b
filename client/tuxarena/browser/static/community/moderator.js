// The moderator's menu: asks the server what can be done, and does it by chat commands.

import { element, fill, openDialog } from "../dom.js";
import { asSentence } from "../text.js";
import { confirmation, overview, playerPage } from "./moderator_pages.js";
import { askingElement } from "./questions.js";

/** @import { Child } from "../dom.js" */
/** @import { Message, Score, Team } from "../game.js" */
/** @import { Moderation, Seat } from "./moderator_pages.js" */

const MOST_ANSWERS = 2;

export class ModeratorMenu {
  isOffered = false;
  /** @type {HTMLDialogElement | null} */
  #dialog = null;
  #page = element("div", { class: "stack" });
  #answers = element("div", { class: "answers", role: "status" });
  /** @type {Moderation | null} */
  #data = null;
  /** @type {{map: string, gametype: string, scores: Score[], teams: Team[]}} */
  #room = { map: "", gametype: "", scores: [], teams: [] };
  #showsOverview = true;
  #awaitsAnswer = false;
  /** The `name` of the control that had the focus when the overview was last replaced. */
  #focusName = "";
  #source;
  #questions;

  /**
   * @param {import("../source.js").Source} source
   * @param {import("./questions.js").Questions} questions
   */
  constructor(source, questions) {
    this.#source = source;
    this.#questions = questions;
  }

  open() {
    this.#data = null;
    fill(this.#answers);
    this.#showOverview();
    this.#dialog = openDialog("Moderate", this.#page, this.#answers);
    this.#refresh();
  }

  /** @param {Message} message */
  onMessage(message) {
    const { type, map, gametype, scores, teams = [] } = message;
    if (type === "level") Object.assign(this.#room, { map, gametype });
    if (type === "scores") Object.assign(this.#room, { scores, teams });
    if (type === "role" || type === "welcome") this.isOffered = Boolean(message.moderator);
    if (!this.isOffered) this.#dialog?.close();
    if (!this.#dialog?.open) return;
    const isAnswer = type === "error" || (type === "notice" && message.kind === "server");
    if (isAnswer) this.#tell(message.text ?? asSentence(message.message), type === "error");
    // The server may take a moment over a command, so its data is asked for after the answer.
    if (isAnswer ? this.#awaitsAnswer : type === "level" && this.#showsOverview) this.#refresh();
  }

  /** Gives the new data, or null if the server refused. */
  async #refresh() {
    this.#awaitsAnswer = false;
    const data = /** @type {Moderation | null} */ (
      await this.#questions.ask({ type: "moderation" }).catch(({ message }) => {
        this.#tell(message, true);
        return null;
      })
    );
    this.#data = data ?? this.#data;
    if (data && this.#showsOverview) this.#showOverview();
    return data;
  }

  /** @param {string} command */
  #run(command) {
    fill(this.#answers);
    this.#awaitsAnswer = true;
    this.#source.send({ type: "chat", text: command });
    if (!this.#showsOverview) this.#showOverview();
  }

  /**
   * A newcomer may get the id of somebody who has left while the page was open.
   * @type {(seat: Seat, command: string) => Promise<void>}
   */
  async #runOn(seat, command) {
    const data = await this.#refresh();
    if (!data) return;
    if (data.seats.some(({ id, name }) => id === seat.id && name === seat.name)) this.#run(command);
    else {
      this.#tell(`${seat.name} has left, so nothing was done.`, true);
      this.#showOverview();
    }
  }

  /** @type {(text: string, isRefusal: boolean) => void} */
  #tell(text, isRefusal) {
    this.#answers.append(element("p", { class: isRefusal ? "red" : "ice" }, text));
    if (this.#answers.children.length > MOST_ANSWERS) this.#answers.firstChild?.remove();
  }

  #showOverview() {
    const actions = {
      run: (/** @type {string} */ command) => this.#run(command),
      choose: (/** @type {Seat} */ seat) => this.#showPlayer(seat),
    };
    this.#show(this.#data ? overview(this.#data, this.#room, actions) : [askingElement()], true);
  }

  /** @param {Seat} seat */
  #showPlayer(seat) {
    const { scores, teams } = this.#room;
    const team = scores.find(({ id }) => id === seat.id)?.team;
    const otherTeams = team ? teams.map(({ name }) => name).filter((name) => name !== team) : [];
    const run = (/** @type {string} */ command) => this.#runOn(seat, command);
    const back = () => this.#showOverview();
    /** @type {(question: string, verb: string, command: string) => void} */
    const confirm = (question, verb, command) =>
      this.#show(confirmation(question, verb, () => run(command), back));
    fill(this.#answers);
    this.#show(playerPage(seat, otherTeams, { run, confirm, back }));
  }

  /**
   * The focus goes to the first control. In the overview it stays, and so does what was typed.
   * @type {(children: Child[], isOverview?: boolean) => void}
   */
  #show(children, isOverview = false) {
    const focused = document.activeElement;
    if (this.#showsOverview) this.#focusName = focused?.getAttribute("name") ?? "";
    this.#showsOverview = isOverview;
    fill(this.#page, ...children);
    const controls = [...this.#page.querySelectorAll("button, select, input")];
    const same = controls.find((control) => control.getAttribute("name") === this.#focusName);
    if (same instanceof HTMLInputElement && focused instanceof HTMLInputElement) {
      same.value = focused.value;
    }
    /** @type {HTMLElement | undefined} */ (same ?? controls[0])?.focus();
  }
}

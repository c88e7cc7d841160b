// The front page: who you are, and which room to play in or to watch.

import { digestOf } from "../digest.js";
import { button, element, render, setText } from "../dom.js";
import { loadGame } from "../game.js";
import { historyLinks } from "../history.js";
import { usesTouch } from "../input/pointer.js";
import { NO_ANSWER } from "../joining.js";
import { openInvitation } from "../share.js";
import { settings } from "../storage.js";
import { CharacterPicker } from "./characters.js";
import { fadingIn, hasSeat, levelOf, peopleIn, previewOf, RoomList } from "./rooms.js";

/** @import { Request } from "../joining.js" */
/** @import { Failure } from "../source.js" */
/** @import { Room } from "./rooms.js" */

const REFRESH_MS = 3000;
const LONGEST_NAME = 24;
const SPECTATOR_NAME = "Guest";

/**
 * Shows the page, filled in from `last` and with why that visit failed, until a room is asked for.
 * @type {(parent: HTMLElement, last: Request, failure: Failure | null) => Promise<Request>}
 */
export const askToJoin = (parent, last, failure) =>
  new Promise((resolve) => new FrontPage(last, failure, resolve).show(parent));

class FrontPage {
  /** @type {Room[]} */
  #rooms = [];
  #isJoining = false;
  #list = new RoomList((name) => this.#choose(name));
  #backdrop = element("div", { class: "backdrop" });
  #alert = element("p", { class: "alert", role: "alert" });
  #name = element("input", {
    required: true,
    pattern: ".*\\S.*",
    maxlength: LONGEST_NAME,
    placeholder: "Your name",
    autocomplete: "nickname",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  #password = element("input", { type: "password", maxlength: 256, autocomplete: "off" });
  #passwordField = element("label", { class: "field", hidden: true }, "Password", this.#password);
  #play = element("button", { class: "play" }, "Play");
  #watch = button("Watch", () => this.#join(true));
  #room;
  #characters;
  #failure;
  #onJoin;

  /**
   * @param {Request} last
   * @param {Failure | null} failure
   * @param {(request: Request) => void} onJoin
   */
  constructor(last, failure, onJoin) {
    this.#room = last.room;
    this.#failure = failure;
    this.#onJoin = onJoin;
    this.#characters = new CharacterPicker(last.character || settings.value.character);
    this.#name.value = last.name || settings.value.name;
    this.#password.value = last.password;
    this.#passwordField.hidden = failure?.code !== "bad_password";
    (last.spectate ? this.#watch : this.#play).classList.add("primary");
  }

  /** @param {HTMLElement} parent */
  show(parent) {
    const form = element(
      "form",
      { class: "join", "aria-label": "Join" },
      this.#alert,
      element("label", { class: "field" }, "Name", this.#name),
      this.#characters.element,
      this.#passwordField,
      this.#play,
      element(
        "div",
        { class: "row" },
        this.#watch,
        button("Invite", () => openInvitation(this.#room)),
      ),
      historyLinks(),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#join(false);
    };
    const icon = element("img", { src: new URL("../icon.svg", import.meta.url).href, alt: "" });
    const title = element("h1", {}, icon, element("span", {}, "tux", element("b", {}, "arena")));
    const page = element("div", { class: "front" }, title, form, this.#list.element);
    parent.replaceChildren(this.#backdrop, page);
    setText(this.#alert, this.#failure?.message ?? "");
    if (!this.#passwordField.hidden) this.#password.select();
    // On a phone, the focus would bring up a keyboard that hides the page.
    else if (!usesTouch()) (this.#name.value ? form.querySelector("button") : this.#name)?.focus();
    this.#keepFresh();
  }

  async #keepFresh() {
    while (!this.#isJoining) {
      if (!document.hidden || !this.#rooms.length) await this.#refresh();
      await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
    }
  }

  async #refresh() {
    /** @type {Room[] | null} */
    const rooms = await fetch("rooms?all")
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    if (!rooms) return setText(this.#alert, this.#failure?.message ?? NO_ANSWER);
    this.#rooms = rooms;
    const open = rooms.filter((room) => hasSeat(room) && !room.locked);
    const liveliest = open.sort((a, b) => peopleIn(b) - peopleIn(a))[0] ?? rooms[0];
    this.#choose(this.#room || (liveliest?.name ?? ""));
  }

  /** @param {string} name */
  #choose(name) {
    const room = this.#rooms.find((each) => each.name === name);
    if (this.#room && name !== this.#room) this.#failure = null;
    this.#room = name;
    this.#list.show(this.#rooms, name);
    const unknown = room ? "" : `There is no room called “${name}”. Pick one from the list.`;
    setText(this.#alert, this.#failure?.message ?? unknown);
    if (!room) return;
    this.#passwordField.hidden = !room.locked;
    render(this.#backdrop, previewOf(room), fadingIn);
    // All that the room needs is fetched while its visitor types a name.
    loadGame(room.game).catch(() => {});
    // A locked room does not tell its level, so its game's characters come from another room.
    const sameGame = [room, ...this.#rooms.filter(({ game }) => game === room.game)];
    const level = sameGame.map(levelOf).find(Boolean) ?? null;
    this.#characters.show(level && digestOf(room.game, level));
  }

  /** @param {boolean} spectate */
  #join(spectate) {
    const [name, character] = [this.#name.value.trim(), this.#characters.chosen];
    const password = this.#passwordField.hidden && this.#rooms.length ? "" : this.#password.value;
    this.#isJoining = this.#play.disabled = this.#watch.disabled = true;
    (spectate ? this.#watch : this.#play).textContent = "Joining…";
    settings.update({ name, character });
    this.#onJoin({ room: this.#room, name: name || SPECTATOR_NAME, character, password, spectate });
  }
}

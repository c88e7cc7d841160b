// The menu over a game: help, settings, votes and leaving.

import { askingElement } from "../community/questions.js";
import { button, closeDialog, currentDialog, element, fill, openDialog } from "../dom.js";
import { openInvitation } from "../share.js";
import { settings } from "../storage.js";
import { asTitle } from "../text.js";
import { basicHelp, helpPage } from "./help.js";

/** @import { Message, Score } from "../game.js" */
/** @import { Actions } from "../input/controls.js" */

/** @type {Actions} */
export const COMMON_ACTIONS = {
  menu: { help: "Menu", keys: ["Escape", "F10", "PadStart"] },
  chat: { help: "Chat", keys: ["Enter", "KeyT"] },
  "team-chat": { help: "Chat to your team", keys: ["KeyY"] },
  scores: { help: "Scores", keys: ["Tab", "F4", "PadBack"] },
  help: { help: "Help", keys: ["F1", "Slash"] },
  minimap: { help: "Minimap", keys: ["F2"], anywhere: true },
  mute: { help: "Mute", keys: ["F3"], anywhere: true },
};

export class Menu {
  #maps = element("div", { class: "choices" });
  #gametypesHeading = element("h3", {}, "For a game type");
  #gametypes = element("div", { class: "choices" });
  #session;

  /**
   * @param {object} session
   * @param {import("../source.js").Source} session.source
   * @param {Actions[]} session.actions
   * @param {string[]} session.touchHelp
   * @param {() => Score[]} session.scores
   * @param {() => {label: string, command: string}[]} session.choices
   * @param {import("../community/menus.js").CommunityMenus} session.community
   * @param {(action: string) => void} session.press
   * @param {() => void} session.leave
   */
  constructor(session) {
    this.#session = session;
  }

  basicHelp() {
    return basicHelp(this.#session.actions, this.#session.touchHelp);
  }

  /** @param {string} action One of COMMON_ACTIONS. */
  press(action) {
    const { actions, touchHelp } = this.#session;
    if (action === "menu") this.#open();
    if (action === "help") openDialog("Help", helpPage(actions, touchHelp));
    if (action === "minimap") flip("minimap");
    if (action === "mute") flip("muted");
  }

  /** @param {Message} message */
  onMessage(message) {
    if (message.type !== "maps") return;
    /** @type {string[]} */
    const maps = message.maps;
    const none = !maps.length && element("p", { class: "dim" }, "There is no voting in this room.");
    fill(this.#maps, none, ...maps.map((map) => this.#ballot(asTitle(map), { map })));
    this.#offerGametypes(message.gametypes ?? []);
    this.#maps.querySelector("button")?.focus();
  }

  /** @param {string[]} names */
  #offerGametypes(names) {
    this.#gametypesHeading.hidden = this.#gametypes.hidden = !names.length;
    fill(this.#gametypes, ...names.map((gametype) => this.#ballot(gametype, { gametype })));
  }

  #open() {
    const { source, actions, choices, community, press, leave } = this.#session;
    const own = actions.flatMap(Object.entries).filter(([, { inMenu }]) => inMenu);
    const canVote = source.live && !source.welcome.spectator;
    const entries = element(
      "div",
      { class: "entries" },
      button("Resume", closeDialog, { class: "primary" }),
      ...choices().map(({ label, command }) =>
        button(label, () => {
          source.send({ type: "chat", text: command });
          closeDialog();
        }),
      ),
      button("Help", () => this.press("help")),
      button("Settings", openSettings),
      canVote && button("Vote", () => this.#openVote()),
      ...community.buttons(),
      source.live && button("Invite", () => openInvitation(source.welcome.room)),
      document.fullscreenEnabled && button("Full screen", toggleFullScreen),
      ...own.map(([action, { help }]) =>
        button(help, () => {
          closeDialog();
          press(action);
        }),
      ),
      button("Leave", leave),
    );
    openDialog("Menu", entries);
  }

  #openVote() {
    const { source, scores } = this.#session;
    const others = scores().filter(({ id }) => id !== source.welcome.you);
    const kicks = others.map(({ name }) => this.#ballot(name, { kick: name }));
    fill(this.#maps, askingElement());
    this.#offerGametypes([]);
    source.send({ type: "maps" });
    openDialog(
      "Vote",
      element("h3", {}, "For the next map"),
      this.#maps,
      this.#gametypesHeading,
      this.#gametypes,
      kicks.length > 0 && element("h3", {}, "To remove a player"),
      element("div", { class: "choices" }, ...kicks),
    );
  }

  /** @type {(label: string, vote: {map?: string, gametype?: string, kick?: string}) => HTMLElement} */
  #ballot(label, vote) {
    return button(label, () => {
      this.#session.source.send({ type: "vote", ...vote });
      closeDialog();
    });
  }
}

/** @param {"muted" | "minimap"} name */
function flip(name) {
  settings.update({ [name]: !settings.value[name] });
  const box = currentDialog()?.querySelector(`[name=${name}]`);
  if (box instanceof HTMLInputElement) box.checked = settings.value[name];
}

function openSettings() {
  const volume = element("input", {
    type: "range",
    max: 100,
    step: 5,
    value: settings.value.volume,
  });
  volume.oninput = () => settings.update({ volume: volume.valueAsNumber });
  /** @type {(label: string, name: "muted" | "minimap") => HTMLElement} */
  const toggle = (label, name) => {
    const box = element("input", { type: "checkbox", name, checked: settings.value[name] });
    box.onchange = () => settings.update({ [name]: box.checked });
    return element("label", { class: "setting" }, label, box);
  };
  openDialog(
    "Settings",
    element("label", { class: "setting" }, "Volume", volume),
    toggle("Mute", "muted"),
    toggle("Minimap", "minimap"),
  );
}

function toggleFullScreen() {
  closeDialog();
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen().catch(() => {});
}

// The list of rooms, each with a picture of its map and who is in.

import { levelUrl } from "../digest.js";
import { element, render } from "../dom.js";
import { asTitle } from "../text.js";

/**
 * An entry of `GET rooms`.
 * @typedef {object} Room
 * @property {string} name
 * @property {string} game
 * @property {string} map
 * @property {string} mode
 * @property {string | null} [gametype]
 * @property {number} players The bots included.
 * @property {number} bots
 * @property {number} spectators
 * @property {number} capacity
 * @property {boolean} locked
 * @property {string} url
 * @property {string | null} [pack]
 * @property {string | null} [entry]
 * @property {{name: string, bot: boolean, spectator: boolean}[]} [members]
 */

const MOST_NAMES = 8;
/** @type {Record<string, string>} */
const TITLES = {
  HOLYWAR: "Deathmatch",
  SAVETHEWORLD: "Campaign",
  teams: "Team deathmatch",
  ctf: "Capture the flag",
  hill: "King of the hill",
};

/** @type {(room: Room) => number} */
export const peopleIn = ({ players, bots }) => players - bots;

/** @type {(room: Room) => boolean} */
export const hasSeat = (room) => peopleIn(room) < room.capacity;

/**
 * What a room's digest and preview go by. A locked room does not tell.
 * @type {(room: Room) => import("../digest.js").LevelName | null}
 */
export const levelOf = ({ pack, entry, mode }) => (pack && entry ? { pack, entry, mode } : null);

/** @param {Room} room */
export function previewOf(room) {
  const level = levelOf(room);
  return level && levelUrl("previews", room.game, level);
}

/**
 * A picture that shows once it has loaded, and never if it cannot.
 * @type {(src: string | null) => HTMLElement[]}
 */
export const fadingIn = (src) =>
  src
    ? [
        element("img", {
          src,
          alt: "",
          loading: "lazy",
          onload: ({ target }) => target.classList.add("loaded"),
        }),
      ]
    : [];

export class RoomList {
  element = element("div", { class: "rooms", role: "radiogroup", "aria-label": "Rooms" });
  /** @type {Map<string, Card>} */
  #cards = new Map();
  #onChoose;

  /** @param {(name: string) => void} onChoose */
  constructor(onChoose) {
    this.#onChoose = onChoose;
  }

  /**
   * The room chosen at first leads. After that cards stay in place,
   * so that none loses the focus or moves from under a finger.
   * @type {(rooms: Room[], chosen: string) => void}
   */
  show(rooms, chosen) {
    for (const [name, card] of this.#cards) {
      if (rooms.some((room) => room.name === name)) continue;
      card.element.remove();
      this.#cards.delete(name);
    }
    for (const room of rooms) {
      const card = this.#cards.get(room.name) ?? new Card(() => this.#onChoose(room.name));
      this.#cards.set(room.name, card);
      if (!card.element.parentNode)
        this.element[room.name === chosen ? "prepend" : "append"](card.element);
      card.show(room, room.name === chosen);
    }
  }
}

class Card {
  #radio = element("input", { type: "radio", name: "room" });
  #picture = element("span", { class: "preview" });
  #facts = element("span", { class: "facts" });
  element = element("label", { class: "room" }, this.#radio, this.#picture, this.#facts);

  /** @param {() => void} onChoose */
  constructor(onChoose) {
    this.#radio.onchange = onChoose;
  }

  /** @type {(room: Room, isChosen: boolean) => void} */
  show(room, isChosen) {
    this.#radio.checked = isChosen;
    this.element.classList.toggle("chosen", isChosen);
    this.#picture.classList.toggle("locked", room.locked);
    render(this.#picture, previewOf(room), fadingIn);
    render(this.#facts, room, facts);
  }
}

/** @param {Room} room */
function facts(room) {
  const kind = room.gametype ?? room.mode;
  const game = TITLES[kind] ?? asTitle(room.gametype ?? room.game);
  const seats = hasSeat(room) ? `${peopleIn(room)} / ${room.capacity}` : "Full";
  const players = (room.members ?? [])
    .filter(({ spectator }) => !spectator)
    .sort((a, b) => Number(a.bot) - Number(b.bot));
  const names = players
    .slice(0, MOST_NAMES)
    .map(({ name, bot }) => element("bdi", { class: bot ? "bot" : "person" }, name));
  const others = [
    players.length > MOST_NAMES && `${players.length - MOST_NAMES} more`,
    room.locked && "Needs a password",
    room.spectators > 0 && `${room.spectators} watching`,
    !room.locked && !room.players && "Nobody is here yet",
  ];
  return [
    element("strong", {}, element("bdi", {}, room.name)),
    element("span", { class: hasSeat(room) ? "seats" : "seats red" }, seats),
    element("span", { class: "what" }, `${game} · ${asTitle(room.map)}`),
    element("span", { class: "who" }, ...names, others.filter(Boolean).join(" · ")),
  ];
}

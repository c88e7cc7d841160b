// Watching a game: over a player's shoulder, roaming, from above, or by an automatic camera.

import { button, element, render, setText } from "../dom.js";
import { clamp, cycled, distance, lerp, partWay } from "../maths.js";
import { standings } from "./scoreboard.js";

/** @import { Message, Presenter, Score } from "../game.js" */
/** @import { Actions, Controls } from "../input/controls.js" */
/** @import { Point } from "../maths.js" */
/** @import { Camera, Stage } from "../stage.js" */

const SCREENS_A_SECOND = 0.8;
const ZOOM_STEP = 1.25;
const CLOSEST_ZOOM = 2.5;
const AUTO_ZOOM = 0.8;
/** How many times a second the camera closes most of the gap to where it should be. */
const GLIDE_RATE = 2;
const ZOOM_RATE = 9;
/** The server is told of a roaming camera only when it has gone this far. */
const RETELL_PX = 64;
const MOST_LEADERS = 10;

/** @type {Actions} */
const FOLLOWING = {
  previous: { help: "Follow a player", keys: ["KeyB", "PadLB"] },
  next: { help: "Follow a player", keys: ["KeyN", "PadRB"] },
};

/** @type {Actions} */
const ROAMING = {
  up: { help: "Roam", keys: ["KeyW", "ArrowUp", "PadUp"] },
  left: { help: "Roam", keys: ["KeyA", "ArrowLeft", "PadLeft"] },
  down: { help: "Roam", keys: ["KeyS", "ArrowDown", "PadDown"] },
  right: { help: "Roam", keys: ["KeyD", "ArrowRight", "PadRight"] },
  "zoom-out": { help: "Zoom", keys: ["Minus", "WheelDown", "PadLT"] },
  "zoom-in": { help: "Zoom", keys: ["Equal", "WheelUp", "PadRT"] },
  whole: { help: "Whole map", keys: ["KeyZ", "PadY"] },
  auto: { help: "Automatic camera", keys: ["KeyC", "PadX"] },
};

export class Spectator {
  /** The leaders, which the automatic camera keeps on the screen. */
  scores = element("div", { class: "leaders", hidden: true });
  /** @type {"follow" | "roam" | "whole" | "auto"} */
  #mode = "follow";
  /** @type {number | null} */
  #player = null;
  /** @type {Point | null} Where the camera looks, unless that is up to the game. */
  #at = null;
  /** Times the game's own scale. */
  #zoom = 1;
  #shownZoom = 1;
  #seconds = 0;
  #updatedAt = performance.now();
  /** @type {{player?: number, at?: number[], whole?: boolean}} */
  #told = {};
  /** @type {Message | null} A replay hands over the same one for a jump within a level. */
  #level = null;
  #caption = element("bdi", { class: "caption" });
  #wholeButton = button("Whole map", () => this.press("whole"));
  #autoButton = button("Auto", () => this.press("auto"), { "aria-label": "Automatic camera" });
  #source;
  #stage;
  #controls;
  #scores;

  /**
   * @param {import("../source.js").Source} source
   * @param {Stage} stage
   * @param {Controls} controls
   * @param {() => Score[]} scores
   */
  constructor(source, stage, controls, scores) {
    this.#source = source;
    this.#stage = stage;
    this.#controls = controls;
    this.#scores = scores;
    stage.steer = (camera) => this.#steer(camera);
    this.actions = { ...FOLLOWING, ...ROAMING };
    this.touchHelp = [
      "The arrows at the bottom pick whom to follow.",
      "Drag to roam, and pinch to zoom.",
    ];
    this.element = element(
      "div",
      { class: "spectator" },
      button("‹", () => this.press("previous"), { "aria-label": "Previous player" }),
      this.#caption,
      button("›", () => this.press("next"), { "aria-label": "Next player" }),
      this.#wholeButton,
      this.#autoButton,
    );
  }

  /** @param {string} action */
  press(action) {
    const followed = this.#followed();
    if ((action === "next" || action === "previous") && followed) {
      const ids = this.#scores().map(({ id }) => id);
      const step = this.#mode !== "follow" ? 0 : action === "next" ? 1 : -1;
      this.#player = cycled(
        followed.id,
        ids.sort((a, b) => a - b),
        step,
      );
      if (this.#mode !== "follow") this.#setMode("follow");
    }
    if (action === "whole" || action === "auto") {
      this.#setMode(this.#mode === action ? "follow" : action);
    }
    if (action === "zoom-in") this.#zoomBy(ZOOM_STEP);
    if (action === "zoom-out") this.#zoomBy(1 / ZOOM_STEP);
  }

  /** @param {Message} message */
  onMessage(message) {
    if (message.type === "welcome") this.#told = {};
    if (message.type === "level" && message !== this.#level) {
      if (this.#mode === "roam") this.#setMode("follow");
      this.#level = message;
      this.#at = null;
    }
    if (message.type === "kill" && this.#mode === "auto" && !this.#at) {
      this.#player = message.killer_id ?? this.#player;
    }
  }

  /** @param {Presenter} presenter Called before it paints. */
  update(presenter) {
    const now = performance.now();
    this.#seconds = Math.min((now - this.#updatedAt) / 1000, 0.25);
    this.#updatedAt = now;
    this.#roam();
    const hotspot = this.#mode === "auto" && presenter.hotspot?.();
    if (hotspot) this.#at = partWay(this.#at ?? this.#centre(), hotspot, this.#share(GLIDE_RATE));
    this.#tellServer();

    const name = this.#followed()?.name ?? "Nobody is playing";
    const captions = { follow: name, roam: "Roaming", whole: "Everybody", auto: "The action" };
    setText(this.#caption, captions[this.#mode]);
    if (!this.scores.hidden) {
      render(this.scores, this.#scores().slice(0, MOST_LEADERS), (best) => [standings(best, 0)]);
    }
  }

  /** @param {"follow" | "roam" | "whole" | "auto"} mode */
  #setMode(mode) {
    this.#mode = mode;
    this.#at = mode === "roam" ? this.#centre() : null;
    this.#zoom = { follow: 1, roam: this.#shownZoom, whole: 0, auto: AUTO_ZOOM }[mode];
    this.#wholeButton.setAttribute("aria-pressed", `${mode === "whole"}`);
    this.#autoButton.setAttribute("aria-pressed", `${mode === "auto"}`);
    this.scores.hidden = mode !== "auto" && mode !== "whole";
  }

  /** @param {number} factor */
  #zoomBy(factor) {
    if (this.#mode === "whole") this.#setMode("roam");
    this.#zoom *= factor;
  }

  #roam() {
    const { width, scale } = this.#stage;
    const gesture = this.#controls.pointer.takeGesture();
    const [keys, stick] = [this.#controls.way(), this.#controls.stick("left")];
    const stride = width * SCREENS_A_SECOND * this.#seconds;
    const x = ((keys.x + stick.x) * stride - gesture.x) / scale;
    const y = ((keys.y + stick.y) * stride - gesture.y) / scale;
    if (gesture.zoom !== 1) this.#zoomBy(gesture.zoom);
    if (!x && !y) return;
    if (this.#mode !== "roam") this.#setMode("roam");
    const from = this.#at ?? this.#centre();
    this.#at = { x: from.x + x, y: from.y + y };
  }

  /** @type {(camera: Camera) => Camera} */
  #steer(camera) {
    const { bounds, scale, inset } = camera;
    const farthest = Math.min(this.#stage.scaleToFit(bounds, inset) / scale, 1);
    const wanted = clamp(this.#zoom, farthest, CLOSEST_ZOOM);
    if (this.#mode !== "whole") this.#zoom = wanted;
    const isThere = Math.abs(wanted / this.#shownZoom - 1) < 0.005;
    this.#shownZoom = isThere ? wanted : lerp(this.#shownZoom, wanted, this.#share(ZOOM_RATE));
    this.#at &&= {
      x: clamp(this.#at.x, bounds.x, bounds.x + bounds.width),
      y: clamp(this.#at.y, bounds.y, bounds.y + bounds.height),
    };
    return { ...camera, centre: this.#at ?? camera.centre, scale: scale * this.#shownZoom };
  }

  #tellServer() {
    const { at: [x, y] = [Infinity, Infinity] } = this.#told;
    const at = this.#at ?? (this.#mode === "whole" ? this.#centre() : null);
    const near = at && (distance(at, { x, y }) < RETELL_PX ? [x, y] : [at.x, at.y]);
    const isUpright = this.#stage.height > this.#stage.width;
    const seesMore = this.#mode !== "follow" || this.#zoom < 1 || isUpright;
    const watch = {
      ...(near ? { at: near } : { player: this.#player ?? undefined }),
      whole: seesMore || undefined,
    };
    if (JSON.stringify(watch) === JSON.stringify(this.#told)) return;
    this.#told = watch;
    this.#source.send({ type: "watch", ...watch });
  }

  /** Asked for nobody who is there, a server shows the player who came first. */
  #followed() {
    const players = [...this.#scores()].sort((a, b) => a.id - b.id);
    return players.find(({ id }) => id === this.#player) ?? players.at(0);
  }

  #centre() {
    const { x, y, width, height } = this.#stage.view;
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** @param {number} rate */
  #share(rate) {
    return 1 - Math.exp(-rate * this.#seconds);
  }
}

// The controls along the bottom of a replay: a timeline with its rounds, and buttons.

import { button, element, setText } from "../dom.js";
import { clamp } from "../maths.js";
import { asClock, asTitle } from "../text.js";

/** More marks than this would run together. */
const MOST_MARKS = 200;
/** Each jump sets the level up anew, so a drag makes only a few a second. */
const DRAG_SEEK_MS = 120;

export class PlayerBar {
  /** Whether a finger or the mouse holds the timeline. */
  isDragged = false;
  #soughtAt = 0;
  #note = element("p", { class: "note", role: "status" });
  #time = element("span", { class: "time" });
  #round = element("bdi", { class: "round dim" });
  #speed = element("output", { class: "speed", "aria-label": "Speed" });
  #hint = element("bdi", { class: "hint" });
  #recording;
  #seek;
  #pause;
  #timeline;

  /**
   * @param {import("./recording.js").Recording} recording
   * @param {{press: (action: string) => void, seek: (step: number) => void}} source
   */
  constructor(recording, { press, seek }) {
    this.#recording = recording;
    this.#seek = seek;
    /** @type {(action: string, label: string, sign?: string) => HTMLElement} */
    const control = (action, label, sign) =>
      button(sign, () => press(action), { class: action, "aria-label": label, title: label });
    const hasRounds = recording.index.rounds.length > 1;
    this.#pause = control("pause", "Pause");
    this.#timeline = this.#makeTimeline();
    this.element = element(
      "div",
      { class: "replay panel" },
      this.#note,
      this.#timeline,
      element(
        "div",
        { class: "transport" },
        hasRounds && control("previous-round", "Previous round"),
        this.#pause,
        hasRounds && control("next-round", "Next round"),
      ),
      element("p", { class: "position" }, this.#time, this.#round),
      element(
        "div",
        { class: "tempo" },
        control("slower", "Slower", "−"),
        this.#speed,
        control("faster", "Faster", "+"),
      ),
    );
  }

  /** @type {(step: number, speed: number, isPlaying: boolean) => void} */
  update(step, speed, isPlaying) {
    const { index, lastStep } = this.#recording;
    const time = `${this.#clock(step + 1)} / ${this.#clock(index.steps)}`;
    setText(this.#time, time);
    setText(this.#round, this.#roundName(step));
    setText(this.#speed, `${speed < 1 ? `1/${1 / speed}` : speed}×`);
    const label = isPlaying ? "Pause" : "Play";
    setAttributes(this.#pause, { "aria-label": label, title: label });
    setAttributes(this.#timeline, { "aria-valuenow": `${step}`, "aria-valuetext": time });
    this.#timeline.style.setProperty("--played", `${step / (lastStep || 1)}`);
  }

  /** @param {string} text Why it stands still. */
  say(text) {
    setText(this.#note, text);
  }

  /** It is no `input`, which would take the keys from the session once it had been clicked. */
  #makeTimeline() {
    const { index, lastStep } = this.#recording;
    const marked = index.rounds.length > MOST_MARKS ? [] : index.rounds.slice(1);
    const marks = marked.map(({ step }) => {
      const mark = element("i", { class: "mark" });
      mark.style.left = `${(100 * step) / lastStep}%`;
      return mark;
    });
    const timeline = element(
      "div",
      { class: "timeline", role: "slider", tabindex: 0, "aria-label": "Timeline" },
      element("div", { class: "track" }, ...marks),
      this.#hint,
    );
    setAttributes(timeline, { "aria-valuemin": "0", "aria-valuemax": `${lastStep}` });
    timeline.onpointerdown = (event) => {
      if (event.button !== 0) return;
      timeline.setPointerCapture(event.pointerId);
      this.isDragged = true;
      this.#point(event, true);
    };
    timeline.onpointermove = (event) =>
      this.#point(event, this.isDragged && event.timeStamp - this.#soughtAt > DRAG_SEEK_MS);
    timeline.onpointerup = (event) => this.#point(event, this.isDragged);
    timeline.onlostpointercapture = () => {
      this.isDragged = false;
    };
    return timeline;
  }

  /** @type {(event: PointerEvent, seeks: boolean) => void} */
  #point({ clientX, timeStamp }, seeks) {
    const { left, width } = this.#timeline.getBoundingClientRect();
    const share = clamp((clientX - left) / width, 0, 1);
    const step = Math.round(share * this.#recording.lastStep);
    this.#timeline.style.setProperty("--pointed", `${share}`);
    setText(this.#hint, `${this.#clock(step + 1)} · ${this.#roundName(step)}`);
    if (!seeks) return;
    this.#soughtAt = timeStamp;
    this.#seek(step);
  }

  /** @param {number} steps */
  #clock(steps) {
    return asClock(steps / this.#recording.index.tick_rate);
  }

  /** @param {number} step */
  #roundName(step) {
    const { rounds } = this.#recording.index;
    const place = this.#recording.roundAt(step);
    const map = asTitle(rounds[place].map);
    return rounds.length > 1 ? `${place + 1}/${rounds.length} ${map}` : map;
  }
}

/** @type {(target: Element, attributes: Record<string, string>) => void} */
function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (target.getAttribute(name) !== value) target.setAttribute(name, value);
  }
}

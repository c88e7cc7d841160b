// Interpolation: the world a moment ago, between two frames, so that it moves smoothly.

/** How late a frame may be without anything having to wait. */
const JITTER_SECONDS = 0.035;
/** Frames farther apart, or farther from when they were due, are a break in play. */
const LONGEST_GAP_SECONDS = 0.25;
/** The share of the way by which each frame moves the estimates of the clock and the gap. */
const ADJUSTMENT = 0.05;
const MOST_FRAMES = 64;

/**
 * Keeps the latest frames of any game, and finds the two between which a moment lies.
 * @template Frame
 */
export class Timeline {
  /** @type {{time: number, frame: Frame}[]} */
  #frames = [];
  /** The server's time less ours, as of a frame's arrival. */
  #clockOffset = 0;
  #gapSeconds = 0;
  #tickRate;

  /** @param {number} tickRate */
  constructor(tickRate) {
    this.#tickRate = tickRate;
  }

  /** How far behind the newest frame the moments are. */
  get delaySeconds() {
    return this.#gapSeconds + JITTER_SECONDS;
  }

  /** @type {(frame: Frame, tick: number, now: number) => void} */
  add(frame, tick, now) {
    const time = tick / this.#tickRate;
    const last = this.#frames.at(-1);
    if (!last || time < last.time) {
      this.#frames = [];
      this.#clockOffset = time - now;
      this.#gapSeconds = 1 / this.#tickRate;
    } else if (time === last.time) {
      this.#frames.pop();
    } else {
      const gap = Math.min(time - last.time, LONGEST_GAP_SECONDS);
      this.#gapSeconds += (gap - this.#gapSeconds) * ADJUSTMENT;
      const drift = time - now - this.#clockOffset;
      this.#clockOffset += drift * (Math.abs(drift) > LONGEST_GAP_SECONDS ? 1 : ADJUSTMENT);
    }
    if (this.#frames.push({ time, frame }) > MOST_FRAMES) this.#frames.shift();
  }

  /**
   * The moment is `share` of the way from `before` to `after`, which are `seconds` apart.
   * There must have been a frame. With none newer, all stays where it was last seen.
   * @param {number} now
   */
  at(now) {
    const time = now + this.#clockOffset - this.delaySeconds;
    const frames = this.#frames;
    while (frames.length > 1 && frames[1].time <= time) frames.shift();
    const [start, end = start] = frames;
    const seconds = end.time - start.time;
    const share = seconds ? Math.max((time - start.time) / seconds, 0) : 0;
    return { before: start.frame, after: end.frame, share, seconds };
  }
}

// The sound effects, synthesised from the tones that the digest lists.

import { TAU } from "./maths.js";
import { settings } from "./storage.js";

/**
 * A wave that glides from one pitch to another while it dies away.
 * @typedef {{wave: string, from_hz: number, to_hz: number, seconds: number, loudness: number, start: number}} Tone
 */

const SAMPLE_RATE = 22050;
const ATTACK_SAMPLES = 88;
const NOISE = Array.from({ length: 4096 }, () => 2 * Math.random() - 1);

/** @type {Record<string, (cycles: number) => number>} */
const WAVES = {
  sine: (cycles) => Math.sin(cycles * TAU),
  square: (cycles) => (cycles % 1 < 0.5 ? 0.6 : -0.6),
  saw: (cycles) => 1.4 * (cycles % 1) - 0.7,
  noise: (cycles) => NOISE[Math.floor(cycles) % NOISE.length],
};

/** @type {AudioContext | undefined} */
let audio;

// A browser keeps a page silent until it is tapped, and again after a phone has slept.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (navigator.userActivation?.hasBeenActive === false) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

export class Speaker {
  /** @type {Record<string, Tone[]>} */
  effects = {};
  /** @type {Map<string, AudioBuffer>} */
  #buffers = new Map();

  /**
   * @param {string} name One of `SoundName` in scene/__init__.py.
   * @param {number} [volume] From 0 to 1.
   * @param {number} [pan] From -1, which is left, to 1.
   */
  play(name, volume = 1, pan = 0) {
    const tones = this.effects[name];
    if (!tones || audio?.state !== "running" || settings.value.muted) return;
    const buffer = this.#buffers.get(name) ?? synthesise(tones);
    this.#buffers.set(name, buffer);
    const source = new AudioBufferSourceNode(audio, { buffer });
    source
      .connect(new GainNode(audio, { gain: (volume * settings.value.volume) / 100 }))
      .connect(new StereoPannerNode(audio, { pan }))
      .connect(audio.destination);
    source.start();
  }
}

/** @param {Tone[]} tones */
function synthesise(tones) {
  const length = Math.ceil(Math.max(...tones.map((t) => t.start + t.seconds)) * SAMPLE_RATE);
  const buffer = new AudioBuffer({ length, sampleRate: SAMPLE_RATE });
  const mix = buffer.getChannelData(0);
  for (const tone of tones) {
    const first = Math.floor(tone.start * SAMPLE_RATE);
    const count = Math.floor(tone.seconds * SAMPLE_RATE);
    const glide = (tone.to_hz / tone.from_hz) ** (1 / count);
    let step = tone.from_hz / SAMPLE_RATE;
    for (let sample = 0, cycles = 0; sample < count; sample++, cycles += step, step *= glide) {
      const swell = Math.min(sample / ATTACK_SAMPLES, 1) * (1 - sample / count) ** 2;
      mix[first + sample] += WAVES[tone.wave](cycles) * swell * tone.loudness;
    }
  }
  return buffer;
}

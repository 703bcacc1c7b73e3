/** Quiet sounds, made on the spot from tones and filtered noise. */

import { setting } from "./settings.js";

/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBuffer | undefined} a second of it, made once */
let noise;

/** @type {Record<string, (audio: AudioContext) => void>} */
const SOUNDS = {
  stone: (audio) => tone(audio, 330, 0, 0.07, "triangle"),
  flight: (audio) => wind(audio, 500, 1400, 0.25, 0.12),
  storm: (audio) => wind(audio, 200, 1100, 1.0, 0.25),
  veto(audio) {
    wind(audio, 4000, 120, 0.6, 0.35);
    tone(audio, 70, 0.05, 0.5, "triangle");
  },
  turn(audio) {
    tone(audio, 587, 0, 0.25);
    tone(audio, 880, 0.12, 0.35);
  },
  question(audio) {
    for (const delay of [0, 0.14, 0.28]) tone(audio, 988, delay, 0.12);
  },
  // Soft, and it ends on its way up: "next time", not a jeer.
  consolation(audio) {
    for (const [index, pitch] of [392, 330, 349, 440].entries())
      tone(audio, pitch, index * 0.3, 0.9);
  },
  victory(audio) {
    for (const [index, pitch] of [523, 659, 784, 1047].entries()) {
      tone(audio, pitch, index * 0.13, 0.7, "triangle");
    }
  },
};

// A browser lets a page make sound only once it has been touched.
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => {
    if (!setting("sound") || !window.AudioContext) return;
    // Opening the sound device can be slow, so the tap shows its effect first.
    setTimeout(() => {
      audio ??= new AudioContext();
      audio.resume().catch(() => {});
    }, 150);
  });
}

/** @param {"stone" | "flight" | "storm" | "veto" | "turn" | "question" | "victory" | "consolation"} name */
export function sound(name) {
  if (audio?.state === "running" && setting("sound")) SOUNDS[name](audio);
}

/**
 * @param {AudioContext} audio
 * @param {number} frequency
 * @param {number} delay
 * @param {number} seconds
 * @param {OscillatorType} [type]
 */
function tone(audio, frequency, delay, seconds, type = "sine") {
  const start = audio.currentTime + delay;
  const source = new OscillatorNode(audio, { frequency, type });
  source.connect(swell(audio, start, 0.01, seconds, 0.08));
  source.start(start);
  source.stop(start + seconds);
}

/**
 * @param {AudioContext} audio
 * @param {number} from the pitch at the start
 * @param {number} to the pitch at the end
 * @param {number} seconds
 * @param {number} volume
 */
function wind(audio, from, to, seconds, volume) {
  const start = audio.currentTime;
  noise ??= whiteNoise(audio);
  const source = new AudioBufferSourceNode(audio, { buffer: noise });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", Q: 2 });
  filter.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);
  const attack = from < to ? seconds / 2 : 0.01;
  source.connect(filter).connect(swell(audio, start, attack, seconds, volume));
  source.start(start, 0, seconds);
}

/** @param {AudioContext} audio */
function whiteNoise(audio) {
  const buffer = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
  buffer.copyToChannel(
    new Float32Array(buffer.length).map(() => Math.random() * 2 - 1),
    0,
  );
  return buffer;
}

/**
 * @param {AudioContext} audio
 * @param {number} start
 * @param {number} attack
 * @param {number} seconds
 * @param {number} volume
 */
function swell(audio, start, attack, seconds, volume) {
  const node = new GainNode(audio, { gain: 0 });
  node.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(volume, start + attack)
    .exponentialRampToValueAtTime(0.0001, start + seconds);
  node.connect(audio.destination);
  return node;
}

/**
 * A small synthesiser. A signal gives its value at a time in seconds. Oscillators and filters keep
 * state, so each signal is sampled once, in order. `StrictMath` keeps the output the same everywhere.
 */
import { GameRandom, StrictMath } from "@basalt/core";

const { exp, pow, sin } = StrictMath;
const TURN = 2 * Math.PI;

/** `rate` is the number of samples a second. */
export type Signal = (time: number, rate: number) => number;

/** A constant, or a signal. */
export type Parameter = number | Signal;

function valueOf(parameter: Parameter, time: number, rate: number): number {
  return typeof parameter === "number" ? parameter : parameter(time, rate);
}

/** The frequency of a MIDI note. Middle C is 60. */
export function hertz(note: number): number {
  return 440 * pow(2, (note - 69) / 12);
}

/** Moves from one value to another by equal ratios, and stays there. */
export function glide(from: number, to: number, seconds: number): Signal {
  return (time) => from * pow(to / from, Math.min(time / seconds, 1));
}

/** An oscillator with the given strength for each harmonic. It omits those that would alias. */
export function tone(frequency: Parameter, harmonics: readonly number[] = [1]): Signal {
  let phase = 0;
  return (time, rate) => {
    const turnsPerSample = valueOf(frequency, time, rate) / rate;
    let sum = 0;
    for (let number = 1; number <= harmonics.length && number * turnsPerSample < 0.45; number++) {
      if (harmonics[number - 1] !== 0) sum += harmonics[number - 1] * sin(TURN * number * phase);
    }
    phase = (phase + turnsPerSample) % 1;
    return sum;
  };
}

/** White noise through a resonant filter. A higher `resonance` gives it more of a pitch. */
export function noise(
  seed: number,
  pass: "low" | "band",
  cutoff: Parameter,
  resonance = 0.7,
): Signal {
  const random = new GameRandom(seed);
  let band = 0;
  let low = 0;
  // A state-variable filter with trapezoidal integrators, which is stable at any cutoff.
  return (time, rate) => {
    const gain = StrictMath.tan(Math.PI * Math.min(valueOf(cutoff, time, rate) / rate, 0.45));
    const bandOut = (band + gain * (random.range(-1, 1) - low)) /
      (1 + gain * (gain + 1 / resonance));
    const lowOut = low + gain * bandOut;
    band = 2 * bandOut - band;
    low = 2 * lowOut - low;
    return pass === "low" ? lowOut : bandOut;
  };
}

/** Rises smoothly from 0 to 1 as `fraction` does. */
export function ease(fraction: number): number {
  const clamped = Math.max(0, Math.min(fraction, 1));
  return clamped * clamped * (3 - 2 * clamped);
}

/** A part of a sound, which starts and ends at zero. */
export interface Layer {
  readonly signal: Signal;
  readonly start: number;
  readonly seconds: number;
}

export interface Envelope {
  readonly seconds: number;
  readonly start?: number;
  readonly level?: number;
  readonly attack?: number;
}

/** A layer that starts quickly and dies away, as a struck object does. */
export function struck(signal: Signal, envelope: Envelope): Layer {
  const { seconds } = envelope;
  const decaying: Signal = (time, rate) => signal(time, rate) * exp(-4 * time / seconds);
  return held(decaying, { attack: 0.003, ...envelope });
}

/** A layer that rises, holds its level, and fades over its last two fifths. */
export function held(signal: Signal, envelope: Envelope): Layer {
  const { seconds, start = 0, level = 1, attack = 0.02 } = envelope;
  const gainAt = (time: number) => ease(time / attack) * ease((seconds - time) / (0.4 * seconds));
  return { start, seconds, signal: (time, rate) => level * gainAt(time) * signal(time, rate) };
}

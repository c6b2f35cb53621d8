/** Adds a sound's layers together, and sets its loudness. */
import type { Layer } from "./synth.ts";

export interface Recipe {
  /** Samples a second. A dull sound needs fewer, which keeps its file small. */
  readonly rate: number;
  readonly layers: readonly Layer[];
  /** The length of a loop. What runs past its end is added to its start, so it has no seam. */
  readonly loopSeconds?: number;
  /** Its loudness, where that of most effects is 1. */
  readonly loudness?: number;
}

const TARGET_RMS = 0.16;
const MAX_PEAK = 0.85;
const WINDOW_SECONDS = 0.1;
/** Ears and small speakers make little of what is lower, so it counts for less. */
const BASS_HERTZ = 150;

/** The sound as 16-bit samples. */
export function mix({ rate, layers, loopSeconds, loudness = 1 }: Recipe): Int16Array {
  const length = loopSeconds ?? Math.max(...layers.map(({ start, seconds }) => start + seconds));
  const samples = new Float64Array(Math.ceil(length * rate));
  for (const { signal, start, seconds } of layers) {
    const first = Math.floor(start * rate);
    for (let index = 0; index < Math.floor(seconds * rate); index++) {
      samples[(first + index) % samples.length] += signal(index / rate, rate);
    }
  }
  const peak = samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
  const gain = Math.min(loudness * TARGET_RMS / loudestRms(samples, rate), MAX_PEAK / peak);
  const first = loopSeconds ? quietestStart(samples, rate) : 0;
  return Int16Array.from(
    samples,
    (_, index) => Math.round(samples[(first + index) % samples.length] * gain * 32767),
  );
}

/** The root mean square of the loudest window, after a high-pass filter. */
function loudestRms(samples: Float64Array, rate: number): number {
  const window = Math.round(WINDOW_SECONDS * rate);
  const energies = new Float64Array(samples.length);
  let bass = 0;
  let sum = 0;
  let loudest = 0;
  for (const [index, sample] of samples.entries()) {
    bass += (sample - bass) * 2 * Math.PI * BASS_HERTZ / rate;
    energies[index] = (sample - bass) * (sample - bass);
    sum += energies[index] - (index >= window ? energies[index - window] : 0);
    loudest = Math.max(loudest, sum);
  }
  return Math.sqrt(loudest / window);
}

/**
 * Where to cut a loop, within the 50 ms before its first beat. A decoder that resamples takes
 * silence to lie beyond each end, so a cut far from zero would click.
 */
function quietestStart(samples: Float64Array, rate: number): number {
  const sizeAt = (index: number) => Math.abs(samples[index]) + Math.abs(samples[index - 1]);
  let best = samples.length - 1;
  for (let index = best; index > samples.length - 0.05 * rate; index--) {
    if (sizeAt(index) < sizeAt(best)) best = index;
  }
  return best;
}

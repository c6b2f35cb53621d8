/** Runs a game against Web Audio's real graph, with no device. */
import { AudioMixer, installAudio, loadSounds } from "@basalt/audio";
import { type Entity, type Feature, Game, type World } from "@basalt/core";
import { Camera, Transform } from "@basalt/scene";
import { OfflineAudioContext } from "node-web-audio-api";

export const RATE = 12_800;
/** The frequency of each sound. `blip` lasts 0.2 s, and the others 1 s. */
export const HERTZ = { low: 400, mid: 1000, high: 2200, blip: 3000 };
export const AMPLITUDE = 0.25;

export function offlineContext(seconds: number): globalThis.OfflineAudioContext {
  return new OfflineAudioContext(2, seconds * RATE, RATE) as globalThis.OfflineAudioContext;
}

export function sine(hertz: number, seconds: number, rate = RATE): Float32Array<ArrayBuffer> {
  const sampleAt = (index: number) => AMPLITUDE * Math.sin(2 * Math.PI * hertz * index / rate);
  return Float32Array.from({ length: seconds * rate }, (_, index) => sampleAt(index));
}

/** The amplitude of one frequency in some samples. */
export function amplitudeOf(samples: Float32Array, hertz: number, rate = RATE): number {
  let real = 0;
  let imaginary = 0;
  samples.forEach((sample, index) => {
    real += sample * Math.cos(2 * Math.PI * hertz * index / rate);
    imaginary += sample * Math.sin(2 * Math.PI * hertz * index / rate);
  });
  return 2 * Math.hypot(real, imaginary) / samples.length;
}

export class Recording {
  constructor(readonly buffer: AudioBuffer) {}

  /** The amplitudes in the left and right channels, in the 50 ms from `time`. */
  stereo(hertz: number, time: number): number[] {
    return [0, 1].map((channel) => amplitudeOf(this.#slice(channel, time, time + 0.05), hertz));
  }

  level(hertz: number, time: number): number {
    return Math.max(...this.stereo(hertz, time));
  }

  peak(from = 0, to = this.buffer.duration): number {
    const samples = [...this.#slice(0, from, to), ...this.#slice(1, from, to)];
    return samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
  }

  #slice(channel: number, from: number, to: number): Float32Array {
    return this.buffer.getChannelData(channel).slice(
      Math.round(from * RATE),
      Math.round(to * RATE),
    );
  }
}

export interface Scene {
  readonly game: Game;
  readonly world: World;
  readonly mixer: AudioMixer;
  readonly camera: Entity;
}

export async function loadTones(context: BaseAudioContext) {
  const entries = Object.entries(HERTZ).map(([name, hertz]) => {
    const samples = sine(hertz, name === "blip" ? 0.2 : 1);
    const buffer = context.createBuffer(1, samples.length, RATE);
    buffer.copyToChannel(samples, 0);
    return [name, buffer];
  });
  return await loadSounds(Object.fromEntries(entries));
}

/**
 * Records a game that has a camera at the origin. Each action runs at its time in seconds, and is
 * followed by one frame.
 */
export async function record(
  seconds: number,
  actions: Record<number, (scene: Scene) => unknown>,
  { maxVoices = 32, features = [] as Feature[] } = {},
): Promise<Recording> {
  const context = offlineContext(seconds);
  const sounds = await loadTones(context);
  using game = Game.boot({ features: [...features, installAudio({ sounds, context, maxVoices })] });
  const { world } = game;
  const camera = world.spawn([Transform, Camera]);
  function act(time: number): void {
    actions[time]?.({ game, world, camera, mixer: world.resource(AudioMixer) });
    if (!game.disposed) game.step();
  }
  act(0);
  const later = Object.keys(actions).map(Number).filter((time) => time > 0).map((time) =>
    // Halfway through a block, so that rounding cannot change which block it is.
    context.suspend(time - 64 / RATE).then(() => act(time)).finally(() => context.resume())
  );
  // The library registers each suspension on another thread, and has no way to wait for that.
  if (later.length > 0) await new Promise((resolve) => setTimeout(resolve, 20));
  const [buffer] = await Promise.all([context.startRendering(), ...later]);
  return new Recording(buffer);
}

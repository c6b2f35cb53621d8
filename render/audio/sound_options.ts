import type { World } from "@basalt/core";
import { checkNonNegative, checkPositive, refuse } from "@basalt/core/support";

export const BUSES = ["effects", "music", "interface"] as const;

/** A group of sounds that share a volume, which is the field of that name in `Volumes`. */
export type AudioBus = "effects" | "music" | "interface";

/** The options that `playSound` and `SoundSource` share. */
export interface SoundOptions {
  /** Multiplies the file's amplitude. By default 1. */
  readonly volume?: number;
  /** The playback rate, where 2 is an octave higher, or `[min, max]` for a random one. By default 1. */
  readonly pitch?: number | readonly [min: number, max: number];
  /** The distance from the camera at which it has faded to silence, in metres. By default 50. */
  readonly range?: number;
  /** By default `"effects"`. Only `"interface"` is unaffected by a pause. */
  readonly bus?: AudioBus;
}

export const SOUND_OPTIONS = ["volume", "pitch", "range", "bus"];
const DEFAULT_RANGE = 50;
const MAX_VOLUME = 100;
const MAX_PITCH = 100;

/** Checks the options, and fills in the defaults. */
export function settingsOf(action: string, options: SoundOptions): Required<SoundOptions> {
  const { volume = 1, pitch = 1, range = DEFAULT_RANGE, bus = "effects" } = options;
  checkVolume(action, volume);
  checkPitch(action, pitch);
  checkRange(action, range);
  if (!BUSES.includes(bus)) refuse(action, "bus", '"effects", "music" or "interface"', bus);
  return { volume, pitch, range, bus };
}

export function checkVolume(action: string, volume: number): void {
  checkNonNegative(action, "volume", volume);
  if (volume > MAX_VOLUME) refuse(action, "volume", `at most ${MAX_VOLUME}`, volume);
}

export function checkRange(action: string, range: number): void {
  if (range !== Infinity) checkPositive(action, "range", range);
}

export function checkPitch(action: string, pitch: Required<SoundOptions>["pitch"]): void {
  if (typeof pitch !== "object" || pitch === null) return checkRate(action, "pitch", pitch);
  if (pitch.length !== 2) refuse(action, "pitch", "a number or [min, max]", pitch);
  checkRate(action, "pitch[0]", pitch[0]);
  checkRate(action, "pitch[1]", pitch[1]);
  if (pitch[1] < pitch[0]) refuse(action, "pitch[1]", `at least ${pitch[0]}`, pitch[1]);
}

function checkRate(action: string, name: string, rate: number): void {
  checkPositive(action, name, rate);
  if (rate > MAX_PITCH) refuse(action, name, `at most ${MAX_PITCH}`, rate);
}

export function checkBoolean(action: string, name: string, value: boolean): void {
  if (typeof value !== "boolean") refuse(action, name, "true or false", value);
}

export function choosePitch(world: World, pitch: Required<SoundOptions>["pitch"]): number {
  if (typeof pitch === "number") return pitch;
  return pitch[0] + (pitch[1] - pitch[0]) * world.transientRandom.next();
}

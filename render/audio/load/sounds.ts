import { checkName, refuse, show } from "@basalt/core/support";
import type { AudioBuffer } from "../output/web_audio.ts";

/** The sounds that `loadSounds` loaded, for `installAudio`. Several games can share them. */
export interface Sounds {
  /** Their names. */
  readonly names: readonly string[];
}

/** A decoded sound. */
export interface Clip {
  readonly buffer: AudioBuffer;
  /** Its largest sample, to compare its loudness with that of others. */
  readonly peak: number;
}

export function clipOf(buffer: AudioBuffer): Clip {
  let peak = 0;
  for (let channel = 0; channel < buffer.numberOfChannels; channel++) {
    const samples = buffer.getChannelData(channel);
    for (let index = 0; index < samples.length; index++) {
      const size = Math.abs(samples[index]);
      if (size > peak) peak = size;
    }
  }
  return { buffer, peak };
}

const MAX_NAMES_SHOWN = 20;

/** Clips by name. A sound has no clip if it was only named, or if there was no decoder. */
export class SoundTable implements Sounds {
  readonly names: readonly string[];
  readonly #clips: ReadonlyMap<string, Clip | undefined>;

  constructor(clips: ReadonlyMap<string, Clip | undefined>) {
    this.names = Object.freeze([...clips.keys()]);
    this.#clips = clips;
  }

  /** Throws for an unknown name. */
  get(action: string, name: string): Clip | undefined {
    if (this.#clips.has(name)) return this.#clips.get(name);
    const shown = this.names.slice(0, MAX_NAMES_SHOWN).map(show).join(", ");
    const more = this.names.length > MAX_NAMES_SHOWN ? ", and more" : "";
    const known = shown ? `The sounds are ${shown}${more}` : "installAudio was given no sounds";
    throw new Error(`Cannot ${action}: there is no sound ${show(name)}. ${known}`);
  }
}

export function tableOf(action: string, sounds: Sounds | readonly string[]): SoundTable {
  if (sounds instanceof SoundTable) return sounds;
  if (!Array.isArray(sounds)) {
    refuse(action, "sounds", "the result of await loadSounds(), or a list of names", sounds);
  }
  for (const name of sounds) checkName(action, name);
  return new SoundTable(new Map(sounds.map((name) => [name, undefined])));
}

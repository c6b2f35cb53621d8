import { checkName, checkOptions } from "@basalt/core/support";
import {
  type AudioBus,
  checkBoolean,
  checkPitch,
  checkRange,
  checkVolume,
  settingsOf,
  SOUND_OPTIONS,
  type SoundOptions,
} from "./sound_options.ts";

/** Options for {@linkcode SoundSource}. */
export interface SoundSourceOptions extends SoundOptions {
  /** Whether it repeats. By default it plays once. */
  readonly loop?: boolean;
}

const CHANGE = "change a SoundSource";

/**
 * A transient component that plays a sound at its entity. The sound ends when the component is
 * removed or the entity is despawned. It is not saved, so attach it in `dress`.
 *
 * ```ts
 * import { AudioMixer, installAudio, SoundSource } from "@basalt/audio";
 * import { Game } from "@basalt/core";
 * import { Transform } from "@basalt/scene";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installAudio({ sounds: ["fire"] })] });
 * game.world.spawn([Transform, new SoundSource("fire", { loop: true, range: 12 })]);
 * game.step();
 * assertEquals(game.world.resource(AudioMixer).loops, ["fire"]);
 * ```
 */
export class SoundSource {
  /** Keeps it out of digests, snapshots and saves. */
  static readonly transient = true;
  /** The sound's name. To play another sound, add a new `SoundSource`. */
  readonly name: string;
  /** Whether it repeats. */
  readonly loop: boolean;
  /** The bus that it plays on. */
  readonly bus: AudioBus;
  #volume: number;
  #pitch: number | readonly [min: number, max: number];
  #range: number;

  /** Makes a source, which starts in the first frame that an entity has it. */
  constructor(name: string, options: SoundSourceOptions = {}) {
    const action = "make a SoundSource";
    checkName(action, name);
    checkOptions(action, options, [...SOUND_OPTIONS, "loop"]);
    const { loop = false } = options;
    checkBoolean(action, "loop", loop);
    const { volume, pitch, range, bus } = settingsOf(action, options);
    this.name = name;
    this.loop = loop;
    this.bus = bus;
    this.#volume = volume;
    this.#pitch = pitch;
    this.#range = range;
  }

  /** Multiplies the file's amplitude. It can be changed while the sound plays. */
  get volume(): number {
    return this.#volume;
  }

  set volume(volume: number) {
    checkVolume(CHANGE, volume);
    this.#volume = volume;
  }

  /** The playback rate. A number applies at once. A range is used once, when the sound starts. */
  get pitch(): number | readonly [min: number, max: number] {
    return this.#pitch;
  }

  set pitch(pitch: number | readonly [min: number, max: number]) {
    checkPitch(CHANGE, pitch);
    this.#pitch = pitch;
  }

  /** The distance at which it has faded to silence. It can be changed while the sound plays. */
  get range(): number {
    return this.#range;
  }

  set range(range: number) {
    checkRange(CHANGE, range);
    this.#range = range;
  }
}

import type { World } from "@basalt/core";
import { checkNonNegative, checkOptions, isRerunning } from "@basalt/core/support";
import { Mixer } from "./mixer/mixer.ts";
import type { PlayedSound } from "./mixer/played_log.ts";
import { checkBoolean, checkVolume } from "./sound_options.ts";

/** Options for {@linkcode AudioMixer.playMusic}. */
export interface MusicOptions {
  /** The seconds in which this track fades in, and the previous one fades out. By default 0. */
  readonly fade?: number;
  /** Multiplies the file's amplitude. By default 1. */
  readonly volume?: number;
  /** Whether it repeats. By default true. */
  readonly loop?: boolean;
  /** Whether it goes on while the game is paused, as for a title screen. By default false. */
  readonly whilePaused?: boolean;
}

/**
 * The transient resource that plays music, and lists the sounds that were played.
 *
 * ```ts
 * import { AudioMixer, installAudio } from "@basalt/audio";
 * import { Game } from "@basalt/core";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installAudio({ sounds: ["day", "night"] })] });
 * const mixer = game.world.resource(AudioMixer);
 * mixer.playMusic("day");
 * mixer.playMusic("night", { fade: 2 });
 * assertEquals(mixer.music, "night");
 * ```
 */
export class AudioMixer {
  /** Keeps it out of digests, snapshots and saves. */
  static readonly transient = true;
  /** The feature that inserts it. */
  static readonly installedBy = "installAudio({ sounds })";
  readonly #world: World;
  readonly #mixer: Mixer;

  /**
   * `installAudio` makes the mixer. Get it with `world.resource(AudioMixer)`.
   *
   * @internal
   */
  constructor(world: World) {
    this.#world = world;
    this.#mixer = world.resource(Mixer);
  }

  /**
   * The last 1,024 sounds and tracks that the game started, oldest first, in a new array. It
   * includes those that could not be heard, so it is the same with or without a device.
   */
  get played(): readonly PlayedSound[] {
    return this.#mixer.log.list();
  }

  /** The sound of each looping `SoundSource` in the last frame, whether or not it can be heard. */
  get loops(): readonly string[] {
    return this.#mixer.sources.loopNames();
  }

  /** The track that `playMusic` last chose, unless `stopMusic` was called since. */
  get music(): string | undefined {
    return this.#mixer.music.name;
  }

  /** How many sounds the device is playing, not counting music. It is 0 without a device. */
  get voiceCount(): number {
    return this.#mixer.voices.playingCount;
  }

  /** Empties `played`. */
  clearPlayed(): void {
    this.#mixer.log.clear();
  }

  /**
   * Cross-fades to a track. If it is the current track, this only sets its `volume` and
   * `whilePaused`, so a system may call it in every frame.
   */
  playMusic(name: string, options: MusicOptions = {}): void {
    const action = "play music";
    checkOptions(action, options, ["fade", "volume", "loop", "whilePaused"]);
    const { fade = 0, volume = 1, loop = true, whilePaused = false } = options;
    checkNonNegative(action, "fade", fade);
    checkVolume(action, volume);
    checkBoolean(action, "loop", loop);
    checkBoolean(action, "whilePaused", whilePaused);
    if (!isRerunning(this.#world)) this.#mixer.playMusic(name, { fade, volume, loop, whilePaused });
  }

  /** Fades the music out over `fade` seconds, which is 0 by default. */
  stopMusic(options: Pick<MusicOptions, "fade"> = {}): void {
    checkOptions("stop the music", options, ["fade"]);
    const { fade = 0 } = options;
    checkNonNegative("stop the music", "fade", fade);
    if (!isRerunning(this.#world)) this.#mixer.stopMusic(fade);
  }
}

import type { Entity, Vec3Like, World } from "@basalt/core";
import { checkName, checkOptions, checkVector, isRerunning, refuse } from "@basalt/core/support";
import { Mixer } from "./mixer/mixer.ts";
import { settingsOf, SOUND_OPTIONS, type SoundOptions } from "./sound_options.ts";

/** Options for {@linkcode playSound}. */
export interface PlaySoundOptions extends SoundOptions {
  /**
   * An entity that the sound follows, or a point in the world. If the entity is despawned, the
   * sound finishes where it last was. Without `at`, the sound has no position and does not fade.
   */
  readonly at?: Entity | Vec3Like;
}

const ACTION = "play a sound";
const OPTIONS = ["at", ...SOUND_OPTIONS];

/**
 * Plays a sound once, starting at the end of this frame. Any system may call it, including a rule
 * in a fixed step. It does nothing in a game without `installAudio`, such as a server, or while a
 * client or the timeline runs past steps again.
 *
 * ```ts
 * import { AudioMixer, installAudio, playSound } from "@basalt/audio";
 * import { Game } from "@basalt/core";
 * import { Transform } from "@basalt/scene";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installAudio({ sounds: ["step"] })] });
 * const hero = game.world.spawn([Transform({ x: 3 })]);
 * playSound(game.world, "step", { at: hero, volume: 0.8, pitch: [0.9, 1.1], range: 16 });
 * assertEquals(game.world.resource(AudioMixer).played[0].position, [3, 0, 0]);
 * ```
 */
export function playSound(world: World, name: string, options: PlaySoundOptions = {}): void {
  if (typeof world?.tryResource !== "function") {
    refuse(ACTION, "the first argument", "the world", world);
  }
  checkName(ACTION, name);
  if (Object.hasOwn(options ?? {}, "loop")) {
    throw new TypeError(
      `Cannot ${ACTION}: there is no option "loop", because playSound plays once. ` +
        "Give an entity a new SoundSource(name, { loop: true }), or use playMusic",
    );
  }
  checkOptions(ACTION, options, OPTIONS);
  const settings = settingsOf(ACTION, options);
  const { at } = options;
  if (Array.isArray(at) || ArrayBuffer.isView(at)) checkVector(ACTION, "at", at as Vec3Like);
  else if (typeof at === "object" && at !== null) {
    throw new RangeError(
      `Cannot ${ACTION}: at must be an entity or [x, y, z], but is another kind of object. ` +
        "For a Transform, pass its entity, or its x, y and z in an array",
    );
  } else if (at !== undefined && !Number.isSafeInteger(at)) {
    refuse(ACTION, "at", "an entity or [x, y, z]", at);
  }
  if (!isRerunning(world)) world.tryResource(Mixer)?.playOnce(name, settings, at);
}

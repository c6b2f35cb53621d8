import { type Feature, Schedules, type World } from "@basalt/core";
import { checkOptions, checkWhole, oncePerGame, refuse, watchRestores } from "@basalt/core/support";
import { Volumes } from "@basalt/scene";
import { AudioMixer } from "./audio_mixer.ts";
import { type Sounds, SoundTable, tableOf } from "./load/sounds.ts";
import { Mixer } from "./mixer/mixer.ts";
import { contextOf } from "./output/device.ts";

/** Options for {@linkcode installAudio}. */
export interface InstallAudioOptions {
  /** What `loadSounds` returned. A test may give only the names, and those sounds are silent. */
  readonly sounds: Sounds | readonly string[];
  /** How many sounds can play at once, not counting music. From 1 to 256, and by default 32. */
  readonly maxVoices?: number;
  /** An `AudioContext` or `OfflineAudioContext` to play into. By default the page's shared one. */
  readonly context?: { readonly currentTime: number };
}

const MOST_VOICES = 256;

/**
 * Makes the feature that plays sound. It inserts the `AudioMixer` resource, and `Volumes` if the
 * world has none. In a browser, sound starts at the player's first click, tap or key press.
 *
 * ```ts
 * import { AudioMixer, installAudio } from "@basalt/audio";
 * import { Game } from "@basalt/core";
 *
 * using game = Game.boot({ features: [installAudio({ sounds: ["theme"] })] });
 * game.world.resource(AudioMixer).playMusic("theme");
 * ```
 */
export function installAudio(options: InstallAudioOptions): Feature {
  const action = "install audio";
  if (options instanceof SoundTable || options instanceof Promise || Array.isArray(options)) {
    const sounds = options instanceof Promise ? "sounds: await loadSounds(files)" : "sounds";
    throw new TypeError(
      `Cannot ${action}: it takes the sounds as an option. Write installAudio({ ${sounds} })`,
    );
  }
  checkOptions(action, options, ["sounds", "maxVoices", "context"]);
  const { sounds, maxVoices = 32 } = options;
  const table = tableOf(action, sounds);
  checkWhole(action, "maxVoices", maxVoices, 1);
  if (maxVoices > MOST_VOICES) refuse(action, "maxVoices", `at most ${MOST_VOICES}`, maxVoices);
  const context = contextOf(action, options.context);

  const install: Feature = (game) => {
    const { world } = game;
    if (!world.hasResource(Volumes)) world.insert(new Volumes());
    const mixer = world.insert(new Mixer(world, table, maxVoices, context));
    world.insert(new AudioMixer(world));
    const kindOfRestore = watchRestores(world);
    game.addSystem(Schedules.frameStart, skipRestoredSounds, { transient: true })
      .addSystem(Schedules.renderSync, mixAudio, { transient: true })
      .onRestore(() => mixer.afterRestore(kindOfRestore()));
  };
  return oncePerGame(install, { name: "audio", options: { sounds, maxVoices, context } });
}

function skipRestoredSounds(world: World): void {
  world.resource(Mixer).sources.skipRestored();
}

function mixAudio(world: World): void {
  world.resource(Mixer).update();
}

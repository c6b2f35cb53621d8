/**
 * Sound for a Basalt game, on Web Audio. A **one-shot** plays once, and a `SoundSource` lasts as
 * long as its entity. Each sound goes through a **bus**, which has its own volume: effects, music
 * or interface. Sound never changes a digest. Without a browser nothing is heard, and the
 * `AudioMixer` lists what was played.
 *
 * ```ts
 * import { AudioMixer, installAudio, playSound } from "@basalt/audio";
 * import { Game } from "@basalt/core";
 * import { assertEquals } from "@std/assert";
 *
 * // A page passes `await loadSounds({ step: "step.ogg", night: "night.mp3" })`.
 * using game = Game.boot({ features: [installAudio({ sounds: ["step", "night"] })] });
 * const mixer = game.world.resource(AudioMixer);
 * playSound(game.world, "step", { at: [4, 0, 0], pitch: [0.9, 1.1] });
 * mixer.playMusic("night", { fade: 2 });
 * assertEquals(mixer.played.map(({ name }) => name), ["step", "night"]);
 * ```
 *
 * @module
 */
export { AudioMixer, type MusicOptions } from "./audio_mixer.ts";
export { installAudio, type InstallAudioOptions } from "./install_audio.ts";
export { loadSounds, type LoadSoundsOptions, type SoundFile } from "./load/load_sounds.ts";
export type { Sounds } from "./load/sounds.ts";
export type { PlayedSound } from "./mixer/played_log.ts";
export { playSound, type PlaySoundOptions } from "./play_sound.ts";
export type { AudioBus, SoundOptions } from "./sound_options.ts";
export { SoundSource, type SoundSourceOptions } from "./sound_source.ts";

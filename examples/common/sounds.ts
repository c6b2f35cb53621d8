/** The examples' sounds. `deno task sounds` writes the files. */
import { loadSounds } from "@basalt/audio";

/** Each path is a literal, so that `serve` and `build` publish its file. */
const FILES = {
  shot: import.meta.resolve("./sounds/shot.wav"),
  hit: import.meta.resolve("./sounds/hit.wav"),
  explosion: import.meta.resolve("./sounds/explosion.wav"),
  freeze: import.meta.resolve("./sounds/freeze.wav"),
  swing: import.meta.resolve("./sounds/swing.wav"),
  hurt: import.meta.resolve("./sounds/hurt.wav"),
  coin: import.meta.resolve("./sounds/coin.wav"),
  pickup: import.meta.resolve("./sounds/pickup.wav"),
  build: import.meta.resolve("./sounds/build.wav"),
  dig: import.meta.resolve("./sounds/dig.wav"),
  place: import.meta.resolve("./sounds/place.wav"),
  step: import.meta.resolve("./sounds/step.wav"),
  jump: import.meta.resolve("./sounds/jump.wav"),
  land: import.meta.resolve("./sounds/land.wav"),
  rock: import.meta.resolve("./sounds/rock.wav"),
  splash: import.meta.resolve("./sounds/splash.wav"),
  click: import.meta.resolve("./sounds/click.wav"),
  refuse: import.meta.resolve("./sounds/refuse.wav"),
  horn: import.meta.resolve("./sounds/horn.wav"),
  win: import.meta.resolve("./sounds/win.wav"),
  lose: import.meta.resolve("./sounds/lose.wav"),
  // These loop without a seam: an ambient sound, and two pieces of music.
  wind: import.meta.resolve("./sounds/wind.wav"),
  calm: import.meta.resolve("./sounds/calm.wav"),
  battle: import.meta.resolve("./sounds/battle.wav"),
};

export type SoundName = keyof typeof FILES;

/** Loads the sounds that a game names, or all of them, for `installAudio({ sounds })`. */
export function loadExampleSounds(
  names: readonly SoundName[] = Object.keys(FILES) as SoundName[],
): ReturnType<typeof loadSounds> {
  return loadSounds(Object.fromEntries(names.map((name) => [name, FILES[name]])));
}

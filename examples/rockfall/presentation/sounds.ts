import { AudioMixer, playSound, SoundSource } from "@basalt/audio";
import { type GameBuilder, onEnter, Schedules, type Vec3, type World } from "@basalt/core";
import type { SoundName } from "../../common/sounds.ts";
import {
  PickupCollected,
  PlayerHit,
  PlayerJumped,
  RockBroken,
  RockReleased,
  ShotFired,
} from "../events.ts";
import { Status } from "../shared.ts";

export const SOUNDS: readonly SoundName[] = [
  "shot",
  "jump",
  "hurt",
  "land",
  "rock",
  "coin",
  "pickup",
  "click",
  "win",
  "lose",
  "wind",
  "battle",
];

/** The top of the slope is about 40 m from the camera, and should still be heard. */
const RANGE = 130;
const ROCK_PITCH = { small: 1.3, medium: 1, large: 0.75 } as const;

export function installSounds(game: GameBuilder): void {
  game.addSystem(Schedules.startup, startWind, { transient: true })
    .addSystem(Schedules.update, playEvents)
    .addSystem(Schedules.update, chooseMusic)
    .addSystem(onEnter(Status.won), playResult, { transient: true })
    .addSystem(onEnter(Status.lost), playResult, { transient: true });
}

function startWind(world: World): void {
  world.spawn([new SoundSource("wind", { loop: true, volume: 0.4 })], { transient: true });
}

function playEvents(world: World): void {
  function play(name: SoundName, at: Vec3, volume = 1, pitch = 1): void {
    playSound(world, name, { at, volume, pitch: [0.94 * pitch, 1.06 * pitch], range: RANGE });
  }
  for (const { position } of world.events(ShotFired)) play("shot", position, 0.5);
  for (const { position } of world.events(PlayerJumped)) play("jump", position);
  for (const { position } of world.events(PlayerHit)) play("hurt", position);
  for (const { position, size } of world.events(RockReleased)) {
    play("land", position, 1, ROCK_PITCH[size]);
  }
  for (const { position, size } of world.events(RockBroken)) {
    play("rock", position, 1, ROCK_PITCH[size]);
  }
  for (const { position, kind } of world.events(PickupCollected)) {
    play(kind === "gem" ? "coin" : "pickup", position);
  }
}

function playResult(world: World): void {
  playSound(world, world.state(Status) === Status.won ? "win" : "lose", { bus: "interface" });
}

function chooseMusic(world: World): void {
  const mixer = world.resource(AudioMixer);
  if (world.state(Status) === Status.playing) mixer.playMusic("battle", { fade: 1, volume: 0.45 });
  else mixer.stopMusic({ fade: 0.5 });
}

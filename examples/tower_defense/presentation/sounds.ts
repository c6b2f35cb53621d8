import { AudioMixer, playSound } from "@basalt/audio";
import { type Entity, type GameBuilder, onEnter, Schedules, type World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import type { SoundName } from "../../common/sounds.ts";
import { Health } from "../creeps.ts";
import { TowerBought, WaveStarted } from "../events.ts";
import { levelOf } from "../level.ts";
import { CommandRefused, Standing, Status } from "../shared.ts";
import { Bolt, Burst, Shell } from "../towers.ts";

export const SOUNDS: readonly SoundName[] = [
  "swing",
  "land",
  "explosion",
  "freeze",
  "coin",
  "hurt",
  "build",
  "horn",
  "click",
  "refuse",
  "win",
  "lose",
  "calm",
  "battle",
];

export function installSounds(game: GameBuilder): void {
  game.addSystem(Schedules.update, playEvents)
    .addSystem(Schedules.update, chooseMusic)
    .addSystem(onEnter(Status.won), playResult, { transient: true })
    .addSystem(onEnter(Status.lost), playResult, { transient: true })
    .observe(Bolt, { onAdd: (world, bolt) => playAt(world, bolt, "swing", 0.35) })
    .observe(Shell, { onAdd: (world, shell) => playAt(world, shell, "land", 0.6) })
    .observe(Burst, {
      onAdd: (world, burst, { frosty }) =>
        playAt(world, burst, frosty ? "freeze" : "explosion", 0.4),
    })
    .observe(Health, {
      onRemove: (world, creep, { health }) =>
        playAt(world, creep, health > 0 ? "hurt" : "coin", 0.6),
    });
}

/** The whole island is in view, so a sound is panned but does not fade with distance. */
function playAt(world: World, entity: Entity, name: SoundName, volume: number): void {
  const { x, y, z } = world.get(entity, Transform);
  playSound(world, name, { at: [x, y, z], volume, pitch: [0.92, 1.08], range: Infinity });
}

function playEvents(world: World): void {
  for (const { spot } of world.events(TowerBought)) playAt(world, spot, "build", 1);
  if (world.events(WaveStarted).length > 0) playSound(world, "horn", { volume: 0.7 });
  if (world.events(CommandRefused).length > 0) playSound(world, "refuse", { bus: "interface" });
}

function playResult(world: World): void {
  playSound(world, world.state(Status) === Status.won ? "win" : "lose", { bus: "interface" });
}

/** The second half of the waves has faster music. */
function chooseMusic(world: World): void {
  const mixer = world.resource(AudioMixer);
  if (world.state(Status) !== Status.playing) return mixer.stopMusic({ fade: 0.5 });
  const isLate = world.resource(Standing).wave > levelOf(world).waves.length / 2;
  mixer.playMusic(isLate ? "battle" : "calm", { fade: 2, volume: 0.5 });
}

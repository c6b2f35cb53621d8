import { AudioMixer, installAudio, playSound, SoundSource } from "@basalt/audio";
import { type Feature, type GameBuilder, Schedules, type World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { cameraOf } from "../../common/framing.ts";
import { loadExampleSounds, type SoundName } from "../../common/sounds.ts";
import { BlockBroken, Build, CommandObeyed, CommandRefused, CrateRefused } from "../events.ts";
import { middleOf } from "../figure.ts";
import { findMoves, Moved } from "./motion.ts";
import { Viewpoint } from "./view.ts";

const SOUNDS: readonly SoundName[] = [
  "dig",
  "rock",
  "place",
  "step",
  "jump",
  "land",
  "splash",
  "click",
  "refuse",
  "wind",
  "calm",
];

/** How each kind of mover sounds. Robots are light, and crates are heavy. */
const MOVERS = {
  player: { volume: 0.7, pitch: [0.9, 1.1], range: 24 },
  walker: { volume: 0.5, pitch: [1.4, 1.6], range: 14 },
  crate: { volume: 1, pitch: [0.7, 0.85], range: 30 },
} as const;
const EDITS = { pitch: [0.88, 1.12], range: 36 } as const;

const WIND_VOLUME = 0.35;
/** The wind fades out over this many metres below the top of the blocks. */
const WIND_DEPTH = 8;

/** The features that make the game's sound. Append them to those of `presentation`. */
export async function loadAudio(): Promise<Feature[]> {
  return [installAudio({ sounds: await loadExampleSounds(SOUNDS) }), installSounds];
}

function installSounds(game: GameBuilder): void {
  game.addSystem(Schedules.startup, startAmbience, { transient: true })
    .addSystem(Schedules.update, playEdits)
    .addSystem(Schedules.update, playRefusals)
    .addSystem(Schedules.update, playMoves, { after: findMoves })
    .addSystem(Schedules.update, fadeWind);
}

function startAmbience(world: World): void {
  world.resource(AudioMixer).playMusic("calm", { fade: 3, volume: 0.35 });
  world.spawn([new SoundSource("wind", { loop: true, volume: 0 })], { transient: true });
}

/** A client does not predict edits, so it hears each once, when the server reports it. */
function playEdits(world: World): void {
  for (const { voxel, material } of world.events(BlockBroken)) {
    playSound(world, material === "stone" ? "rock" : "dig", { at: middleOf(voxel), ...EDITS });
  }
  for (const { command } of world.events(CommandObeyed)) {
    if (command instanceof Build) {
      playSound(world, "place", { at: middleOf(command.voxel), ...EDITS });
    }
  }
}

/** A player hears only their own. */
function playRefusals(world: World): void {
  const { seat } = world.resource(Viewpoint);
  const refused = [
    ...world.events(CrateRefused),
    ...world.events(CommandRefused).map(({ command }) => command),
  ];
  if (seat !== undefined && refused.some((each) => each.seat === seat)) {
    playSound(world, "refuse", { bus: "interface", volume: 0.6 });
  }
}

function playMoves(world: World): void {
  for (const { mover, move, at } of world.events(Moved)) {
    playSound(world, move, { at, ...MOVERS[mover] });
  }
}

function fadeWind(world: World): void {
  const { x, y, z } = world.get(cameraOf(world), Transform);
  const depth = world.resource(VoxelWorld).heightAt(Math.floor(x), Math.floor(z)) - y;
  const wanted = WIND_VOLUME * Math.max(0, Math.min(1, 1 - depth / WIND_DEPTH));
  const wind = world.single(SoundSource);
  wind.volume += (wanted - wind.volume) * Math.min(1, 2 * world.dt);
}

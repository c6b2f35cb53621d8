/** Sound effects for the rules' events, groans from the horde, and music for day and night. */
import { AudioMixer, playSound, SoundSource } from "@basalt/audio";
import { every, type GameBuilder, Schedules, type World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { BLOCKS } from "../blocks.ts";
import * as events from "../events.ts";
import { Zombie } from "../horde.ts";
import { Calendar } from "../nights.ts";
import { Player } from "../players.ts";
import { middleOf } from "../shared.ts";
import { Stepped } from "./animation.ts";
import { eyeOf, Viewpoint } from "./viewpoint.ts";

const NEARBY = { pitch: [0.88, 1.12], range: 28 } as const;
const GROAN_RANGE = 30;

export function installSounds(game: GameBuilder): void {
  game.addSystem(Schedules.startup, startCrickets, { transient: true })
    .addSystem(Schedules.update, playBlocks)
    .addSystem(Schedules.update, playFigures)
    .addSystem(Schedules.update, playNews)
    .addSystem(Schedules.update, playGroan, { runIf: every(0.5), transient: true })
    .addSystem(Schedules.update, playAmbience);
}

function startCrickets(world: World): void {
  world.spawn([new SoundSource("crickets", { loop: true, volume: 0 })], { transient: true });
}

function playBlocks(world: World): void {
  for (const { voxel } of world.events(events.BlockStruck)) {
    playSound(world, "dig", { ...NEARBY, at: middleOf(voxel), volume: 0.5 });
  }
  for (const { voxel, material } of world.events(events.BlockBroken)) {
    playSound(world, BLOCKS[material]?.tier ? "rock" : "dig", { ...NEARBY, at: middleOf(voxel) });
  }
  for (const { voxel } of world.events(events.BlockPlaced)) {
    playSound(world, "place", { ...NEARBY, at: middleOf(voxel) });
  }
}

function playFigures(world: World): void {
  const blocks = world.resource(VoxelWorld);
  for (const { player } of world.events(Stepped)) {
    if (!world.isAlive(player)) continue;
    const [x, y, z] = world.get(player, Transform).getPosition();
    const isOnGround = blocks.isSolid(Math.floor(x), Math.floor(y - 0.2), Math.floor(z));
    const sound = blocks.fluidAt([x, y + 0.1, z]) ? "splash" : isOnGround ? "step" : undefined;
    if (sound) playSound(world, sound, { ...NEARBY, at: player, volume: 0.6 });
  }
  for (
    const [type, sound] of [[events.Swung, "swing"], [events.Shot, "bow"], [
      events.Ate,
      "pickup",
    ]] as const
  ) {
    for (const { player } of world.events(type)) playSound(world, sound, { ...NEARBY, at: player });
  }
  for (const { victim, at } of world.events(events.Hurt)) {
    const isPlayer = world.isAlive(victim) && world.has(victim, Player);
    playSound(world, isPlayer ? "hurt" : "hit", { ...NEARBY, at });
  }
  for (const { at } of world.events(events.ZombieDied)) {
    playSound(world, "groan", { ...NEARBY, at, pitch: [1.5, 1.8], volume: 0.6 });
  }
}

/** What has no place: the nights, and the viewer's own fortunes. */
function playNews(world: World): void {
  const isOwn = ({ seat }: { seat: number }) => seat === world.resource(Viewpoint).seat;
  if (world.events(events.PickedUp).some(isOwn)) playSound(world, "pickup", { volume: 0.25 });
  if (world.events(events.Crafted).some(isOwn)) playSound(world, "build", { bus: "interface" });
  if (world.events(events.Refused).some(isOwn)) {
    playSound(world, "refuse", { bus: "interface", volume: 0.6 });
  }
  if (world.events(events.NightFell).length > 0) playSound(world, "horn", { pitch: 0.7 });
  for (const { isSurvived } of world.events(events.NightEnded)) {
    playSound(world, isSurvived ? "win" : "lose");
  }
}

/** A few zombies groan now and then, and a horde does all the time. */
function playGroan(world: World): void {
  const { x, y, z } = eyeOf(world);
  const near = world.query(Zombie).entities().filter((zombie) => {
    const at = world.get(zombie, Transform);
    return Math.hypot(at.x - x, at.y - y, at.z - z) < GROAN_RANGE;
  });
  if (!world.transientRandom.chance(Math.min(1, near.length / 8))) return;
  const at = world.transientRandom.pick(near);
  playSound(world, "groan", { at, range: GROAN_RANGE, pitch: [0.75, 1.25] });
}

function playAmbience(world: World): void {
  const { isNight, hours } = world.resource(Calendar);
  world.resource(AudioMixer).playMusic(isNight ? "battle" : "calm", { fade: 3, volume: 0.3 });
  const { x, y, z } = eyeOf(world);
  const { sky } = world.resource(VoxelWorld).lightAt(Math.floor(x), Math.floor(y), Math.floor(z));
  const wanted = hours > 17.5 || hours < 5.5 ? 0.25 * sky / 15 : 0;
  const crickets = world.single(SoundSource);
  crickets.volume += (wanted - crickets.volume) * Math.min(1, world.dt);
}

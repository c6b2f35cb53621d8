/** Particles: fragments of blocks, blood, smoke, and the flames of torches. */
import { every, type GameBuilder, Schedules, tag, type Vec3, type World } from "@basalt/core";
import { burst, particleEffect, ParticleEmitter } from "@basalt/render/effects";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { Chips, Smoke } from "../../common/particles.ts";
import { BlockBroken, BlockPlaced, BlockStruck, Hurt, ZombieDied } from "../events.ts";
import { Player } from "../players.ts";
import { middleOf } from "../shared.ts";
import { eyeOf } from "./viewpoint.ts";

/** Torches have flames within this many metres of the camera: along the ground, and in height. */
const FLAME_RANGE = { level: 20, height: 8 };

export const Rubble = particleEffect({
  ...Chips.options,
  mesh: "box",
  shape: { box: [1, 1, 1] },
  direction: "outward",
  speed: [1, 3],
  size: [0.11, 0.1, 0],
});
export const Blood = particleEffect({ ...Chips.options, mesh: "box", size: [0.08, 0.07, 0] });
export const Flame = particleEffect({
  shape: { sphere: 0.04 },
  direction: [0, 1, 0],
  life: [0.4, 0.8],
  speed: [0.2, 0.6],
  color: [0xffd070, 0xff7018, 0xc02800],
  size: [0.3, 0.16, 0.03],
  blending: "additive",
});
const Halo = particleEffect({
  speed: 0,
  color: 0xff8a30,
  size: 1.5,
  opacity: [0, 0.1, 0],
  blending: "additive",
});
const Blaze = particleEffect({ ...Flame.options, shape: { box: [0.6, 1.6, 0.6] } });

const TorchFlame = tag("TorchFlame", { transient: true });

export function installEffects(game: GameBuilder): void {
  game.addSystem(Schedules.update, showBlocks)
    .addSystem(Schedules.update, showFights)
    .addSystem(Schedules.update, lightTorches, { runIf: every(0.25), transient: true });
}

function showBlocks(world: World): void {
  function crumble({ voxel, material }: BlockBroken | BlockStruck, count: number): void {
    const { color } = world.resource(VoxelWorld).materials.get(material);
    burst(world, Rubble, { at: middleOf(voxel), color, count });
  }
  for (const event of world.events(BlockStruck)) crumble(event, 6);
  for (const event of world.events(BlockBroken)) crumble(event, 28);
  for (const { voxel } of world.events(BlockPlaced)) {
    burst(world, Smoke, { at: middleOf(voxel), color: 0xe8e0d0, count: 6, size: 0.4 });
  }
}

function showFights(world: World): void {
  for (const { victim, at } of world.events(Hurt)) {
    const isPlayer = world.isAlive(victim) && world.has(victim, Player);
    burst(world, Blood, { at, color: isPlayer ? 0xd02820 : 0x86c840, count: 12 });
  }
  for (const { at, isBurned } of world.events(ZombieDied)) {
    burst(world, Smoke, { at, color: 0x707a68, count: 5, size: 0.7 });
    if (isBurned) burst(world, Blaze, { at, count: 14, size: 2.5, speed: 3 });
  }
}

/** Torches are blocks, so this keeps an emitter at each of those near the camera. */
function lightTorches(world: World): void {
  const unlit = new Map(torchesNearCamera(world).map((voxel) => [voxel.join(), voxel]));
  world.query(Transform).having(TorchFlame).each((flame, at) => {
    if (!unlit.delete(at.getPosition().map(Math.floor).join())) world.despawn(flame);
  });
  for (const [x, y, z] of unlit.values()) {
    const at = Transform({ x: x + 0.5, y: y + 0.74, z: z + 0.5 });
    const flame = new ParticleEmitter(Flame, { rate: 10, prewarm: true });
    const parent = world.spawn([at, TorchFlame, flame], { transient: true });
    const halo = new ParticleEmitter(Halo, { rate: 5, prewarm: true });
    world.spawn([Transform, halo], { transient: true, parent });
  }
}

function torchesNearCamera(world: World): Vec3[] {
  const blocks = world.resource(VoxelWorld);
  const torch = blocks.materials.get("torch").id;
  const { x: eyeX, y: eyeY, z: eyeZ } = eyeOf(world);
  const { level, height } = FLAME_RANGE;
  const found: Vec3[] = [];
  for (let z = Math.floor(eyeZ) - level; z <= eyeZ + level; z++) {
    for (let y = Math.floor(eyeY) - height; y <= eyeY + height; y++) {
      for (let x = Math.floor(eyeX) - level; x <= eyeX + level; x++) {
        if (blocks.get(x, y, z) === torch) found.push([x, y, z]);
      }
    }
  }
  return found;
}

/**
 * Plays a game with Rapier and a large voxel world for ten times its history's window. It prints the
 * timeline's `bytes`, and the memory that stopping it frees. It needs `--v8-flags=--expose-gc`.
 *
 * @module
 */
import { Game, type GameBuilder, Schedules, type World } from "@basalt/core";
import { Collider, installPhysics, loadRapier, RigidBody } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { installVoxels, Voxels, VoxelWorld } from "@basalt/voxel";

function makeBlocks(): VoxelWorld {
  return new VoxelWorld({ chunksX: 32, chunksY: 4, chunksZ: 32, terrain: { seed: 7 } });
}

function build(world: World): void {
  const { random } = world;
  const blocks = world.resource(VoxelWorld);
  blocks.edit(random.int(0, 512), random.int(0, 64), random.int(0, 512), Voxels.sand);
}

function installPile(game: GameBuilder): void {
  game.addSystem(Schedules.fixedUpdate, build);
  game.world.spawn([Transform({ y: -1 }), Collider.box(500, 1, 500)]);
  game.world.spawnMany(
    100,
    (x) => [Transform({ x, y: 5 }), RigidBody.dynamic(), Collider.ball(0.4)],
  );
}

function usedBytes(): number {
  const { gc } = globalThis as unknown as { gc(): void };
  // Array buffers are freed by the collection after the one that finds them dead.
  for (let round = 0; round < 3; round++) gc();
  const { heapUsed, external } = Deno.memoryUsage();
  return heapUsed + external;
}

const [seconds, maxBytes] = Deno.args.map(Number);
const physics = installPhysics({ rapier: await loadRapier() });
using game = Game.boot({ features: [installVoxels(makeBlocks), physics, installPile] });
const timeline = game.keepHistory({ seconds, maxBytes });
let mostBytes = 0;
while (game.world.tick < 10 * 60 * seconds) {
  game.step();
  mostBytes = Math.max(mostBytes, timeline.bytes);
}
const { bytes } = timeline;
const before = usedBytes();
timeline.stop();
console.log(JSON.stringify({ bytes, mostBytes, freedBytes: before - usedBytes() }));

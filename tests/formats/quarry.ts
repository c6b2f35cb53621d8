/**
 * The game that made the voxel files in this folder. Never change it.
 *
 * @module
 */
import { type GameBuilder, Schedules, type World } from "@basalt/core";
import {
  installVoxelNavigation,
  installVoxels,
  raycast,
  VoxelMaterials,
  VoxelNavigation,
  VoxelWorld,
} from "@basalt/voxel";

const materials = new VoxelMaterials([{ name: "brick" }]);

function makeWorld(): VoxelWorld {
  return new VoxelWorld({
    chunksX: 3,
    chunksY: 2,
    chunksZ: 3,
    materials,
    terrain: { seed: "quarry", groundHeight: 15.5 },
  });
}

function dig(world: World): void {
  const blocks = world.resource(VoxelWorld);
  const { random } = world;
  const hit = raycast(blocks, [24, 40, 24], [random.range(-1, 1), -1, random.range(-1, 1)]);
  if (hit) {
    blocks.fillSphere(hit.voxel, 1 + hit.distance % 1, random.chance(0.7) ? "empty" : "brick");
  }
}

function pave(world: World): void {
  const [last] = world.resource(VoxelNavigation).findPath([1, 32, 1], [24, 32, 24], {
    partial: true,
  })!.slice(-1);
  world.resource(VoxelWorld).edit(Math.floor(last.x), last.y - 1, Math.floor(last.z), "brick");
}

function installQuarry(game: GameBuilder): void {
  game.addSystem(Schedules.postPhysics, dig);
}

export const QUARRY = { features: [installVoxels(makeWorld), installQuarry] };

/** The same with paths, which a later version may improve, so no file depends on them. */
export const PAVED_QUARRY = {
  features: [
    QUARRY.features,
    installVoxelNavigation(),
    (game: GameBuilder) => game.addSystem(Schedules.fixedUpdate, pave),
  ],
};

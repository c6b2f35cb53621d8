/** The game that wrote physics_traffic.basalt: two characters on paths meet in a door. */
import { type Feature, type GameBuilder, Schedules, type World } from "@basalt/core";
import { Character, installPhysics, loadRapier } from "@basalt/physics";
import { followPath, installVoxelCollision } from "@basalt/physics/voxel";
import { Transform } from "@basalt/scene";
import {
  installVoxelNavigation,
  installVoxels,
  type PathPoint,
  VoxelNavigation,
  VoxelWorld,
} from "@basalt/voxel";

export class Errand {
  constructor(readonly path: PathPoint[] = []) {}
}

function makeRooms(): VoxelWorld {
  const blocks = new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1 });
  blocks.fillBox([0, 0, 0], [16, 1, 16], "grass");
  blocks.fillBox([8, 1, 0], [9, 5, 16], "stone");
  blocks.fillBox([8, 1, 8], [9, 3, 9], "empty");
  return blocks;
}

function sendWalkers(world: World): void {
  for (const [x, goalX] of [[5, 12], [12, 5]]) {
    const path = world.resource(VoxelNavigation).findPath([x, 1, 8.5], [goalX, 1, 8.5]);
    world.spawn([Transform({ x, y: 1, z: 8.5 }), new Character(), new Errand(path)]);
  }
}

function walk(world: World): void {
  world.query(Errand).each((walker, { path }) => followPath(world, walker, path, 4));
}

function installErrands(game: GameBuilder): void {
  game.register({ Errand })
    .addSystem(Schedules.startup, sendWalkers)
    .addSystem(Schedules.fixedUpdate, walk);
}

export const DOORWAY: Feature[] = [
  installVoxels(makeRooms),
  installVoxelNavigation(),
  installPhysics({ rapier: await loadRapier() }),
  installVoxelCollision(),
  installErrands,
];

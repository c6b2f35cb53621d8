/** A chase whose searches are slow. `crowd.save.basalt` is its save after `playToSave`. */
import { type Feature, type Game, Schedules } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { ChunkLoader, installVoxels, VoxelWorld } from "@basalt/voxel";
import { CrowdAgent, installCrowd } from "@basalt/voxel/crowd";

const installChase: Feature = (game) =>
  game.addSystem(Schedules.startup, (world) => {
    const blocks = world.resource(VoxelWorld);
    blocks.fillBox([-16, 0, -16], [32, 1, 32], "stone");
    const target = world.spawn([Transform({ x: 2, y: 1, z: 2 }), ChunkLoader({ radius: 16 })]);
    world.spawn([Transform({ x: -14, y: 1, z: 28 }), CrowdAgent({ target })]);
    world.spawn([Transform({ x: 24, y: 1, z: -9 }), CrowdAgent({ target })]);
  }, { name: "startChase" });

export const HORDE: readonly Feature[] = [
  installVoxels(() => VoxelWorld.endless({ chunksY: 1 })),
  installCrowd({ searchSteps: 200 }),
  installChase,
];

/** Stops in the middle of a search, just after an edit to a chunk that it has read. */
export function playToSave(game: Game): void {
  game.step(5);
  game.world.resource(VoxelWorld).fillBox([5, 1, -3], [6, 4, 4], "stone");
  game.step(2);
}

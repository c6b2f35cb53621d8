/** A real character follows paths over slabs and stairs. */
import { Game } from "@basalt/core";
import { Character, installPhysics, loadRapier } from "@basalt/physics";
import { followPath, installVoxelCollision } from "@basalt/physics/voxel";
import { Transform } from "@basalt/scene";
import {
  ChunkLoader,
  installVoxelNavigation,
  installVoxels,
  type Vec3,
  VoxelMaterials,
  VoxelNavigation,
  VoxelWorld,
} from "@basalt/voxel";
import { assert, assertAlmostEquals } from "@std/assert";

const rapier = await loadRapier();
const materials = new VoxelMaterials([
  { name: "slab", shape: "slab" },
  { name: "stairs", shape: "stairs" },
]);

/** A flight of stairs across a chunk border, up to a landing with a slab on it. */
function makeWorld(x: number): VoxelWorld {
  const blocks = VoxelWorld.endless({ chunksY: 1, materials });
  blocks.fillBox([x - 8, 0, -8], [x + 8, 1, 8], "stone");
  blocks.fillBox([x + 1, 1, -3], [x + 6, 4, 3], "stone");
  for (let step = 0; step < 3; step++) {
    blocks.fillBox([x - 2 + step, 1, -1], [x - 1 + step, 1 + step, 0], "stone");
    blocks.edit(x - 2 + step, 1 + step, -1, "stairs", { facing: "east" });
  }
  blocks.edit(x + 4, 4, 1, "slab");
  return blocks;
}

for (const x of [0, -1024]) {
  Deno.test(`a character walks a path up stairs to a slab and back, without jumping, at x = ${x}`, () => {
    using game = Game.boot({
      features: [
        installPhysics({ rapier }),
        installVoxels(() => makeWorld(x)),
        installVoxelCollision(),
        installVoxelNavigation({ climb: 0.5, drop: 0.5 }),
      ],
    });
    const { world } = game;
    const start: Vec3 = [x - 5.5, 1, 4.5];
    const walker = world.spawn([
      Transform({ x: start[0], y: start[1], z: start[2] }),
      new Character(),
      ChunkLoader({ radius: 16 }),
    ]);
    game.step(10);
    for (const goal of [[x + 4.5, 4.5, 1.5], start] as Vec3[]) {
      const path = world.resource(VoxelNavigation).findPath(world.get(walker, Transform), goal)!;
      for (let step = 0; !followPath(world, walker, path, 3); step++) {
        assert(step < 600, `stuck before ${JSON.stringify(path[0])}`);
        game.step();
        assert(world.get(walker, Character).verticalSpeed <= 0, "it jumped");
      }
      game.step(20);
      const at = world.get(walker, Transform);
      [at.x, at.y, at.z].forEach((value, axis) => assertAlmostEquals(value, goal[axis], 0.1));
    }
  });
}

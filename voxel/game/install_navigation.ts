import type { Feature, World } from "@basalt/core";
import { oncePerGame } from "@basalt/core/support";
import { CHUNK_SIZE } from "../chunk/chunk.ts";
import { type NavigationAgent, resolveAgent } from "../navigation/agent.ts";
import type { NavigationArea } from "../navigation/area.ts";
import { VoxelNavigation } from "../navigation/voxel_navigation.ts";
import { VoxelWorld } from "../world/voxel_world.ts";
import { loadedColumnsOf } from "./chunk_loader.ts";

/**
 * Makes the feature that holds a `VoxelNavigation` as a resource. Each query sees the game's blocks as they
 * are at that moment, after any edit or restore. It needs `installVoxels`, in any order. In an endless
 * world it covers the chunks that `ChunkLoader`s load.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installVoxelNavigation, installVoxels, VoxelNavigation, VoxelWorld } from "@basalt/voxel";
 * import { assert } from "@std/assert";
 *
 * const makeWorld = () => new VoxelWorld({ chunksX: 2, chunksY: 1, chunksZ: 2, terrain: { seed: 7 } });
 * using game = Game.boot({ features: [installVoxels(makeWorld), installVoxelNavigation()] });
 * assert(game.world.resource(VoxelNavigation).isReachable([1, 16, 1], [30, 16, 30]));
 * ```
 */
export function installVoxelNavigation(agent: NavigationAgent = {}): Feature {
  const resolved = resolveAgent("install voxel navigation", agent);
  const advice = "For a second size of agent, insert a subclass of VoxelNavigation";
  const install: Feature = ({ world }) => {
    if (world.hasResource(VoxelNavigation)) {
      throw new Error(`Cannot install voxel navigation: the game has inserted its own. ${advice}`);
    }
    world.insert(
      new VoxelNavigation(() => blocksOf(world), resolved, { areas: () => loadedAreasOf(world) }),
    );
  };
  return oncePerGame(install, { name: "voxel navigation", options: resolved, advice });
}

/**
 * The areas that a game's `ChunkLoader`s load just now, for a `VoxelNavigation` of your own. Each is
 * placed at the middle of its loader's chunk column.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { Transform } from "@basalt/scene";
 * import { ChunkLoader, installVoxels, loadedAreasOf, VoxelWorld } from "@basalt/voxel";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installVoxels(() => VoxelWorld.endless({ chunksY: 1 }))] });
 * game.world.spawn([Transform({ x: -3 }), ChunkLoader({ radius: 32 })]);
 * assertEquals(loadedAreasOf(game.world), [{ x: -8, z: 8, radius: 32 }]);
 * ```
 */
export function loadedAreasOf(world: World): NavigationArea[] {
  return loadedColumnsOf(world).places.map(({ x, z, radius }) => ({
    x: (x + 0.5) * CHUNK_SIZE,
    z: (z + 0.5) * CHUNK_SIZE,
    radius,
  }));
}

function blocksOf(world: World): VoxelWorld {
  const blocks = world.tryResource(VoxelWorld);
  if (blocks) return blocks;
  throw new Error(
    "Cannot navigate: the game has no VoxelWorld. Add installVoxels(...) to its features",
  );
}

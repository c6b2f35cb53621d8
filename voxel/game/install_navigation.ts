import type { Feature, World } from "@basalt/core";
import { oncePerGame } from "@basalt/core/support";
import { type NavigationAgent, resolveAgent } from "../navigation/agent.ts";
import { VoxelNavigation } from "../navigation/voxel_navigation.ts";
import { VoxelWorld } from "../world/voxel_world.ts";

/**
 * Makes the feature that holds a `VoxelNavigation` as a resource. Each query sees the game's blocks as they
 * are at that moment, after any edit or restore. It needs `installVoxels`, in any order.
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
    world.insert(new VoxelNavigation(() => blocksOf(world), resolved));
  };
  return oncePerGame(install, { name: "voxel navigation", options: resolved, advice });
}

function blocksOf(world: World): VoxelWorld {
  const blocks = world.tryResource(VoxelWorld);
  if (blocks) return blocks;
  throw new Error(
    "Cannot navigate: the game has no VoxelWorld. Add installVoxels(...) to its features",
  );
}

/**
 * Crowds that walk over a voxel world. Agents with one target share one search, avoid each other and
 * follow edits. It needs no physics.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { Transform } from "@basalt/scene";
 * import { installVoxels, VoxelWorld } from "@basalt/voxel";
 * import { CrowdAgent, installCrowd } from "@basalt/voxel/crowd";
 * import { assertEquals } from "@std/assert";
 *
 * const makeWorld = () => new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1 });
 * using game = Game.boot({ features: [installVoxels(makeWorld), installCrowd()] });
 * const { world } = game;
 * world.resource(VoxelWorld).fillBox([0, 0, 0], [16, 1, 16], "grass");
 * const player = world.spawn([Transform({ x: 12, y: 1, z: 12 })]);
 * const zombie = world.spawn([Transform({ x: 2, y: 1, z: 2 }), CrowdAgent({ target: player })]);
 * game.step(300);
 * assertEquals(world.get(zombie, CrowdAgent).status, "arrived");
 * ```
 *
 * @module
 */
export {
  type AgentStatus,
  CrowdAgent,
  type CrowdAgentFields,
  type CrowdAgentMethods,
} from "./crowd_agent.ts";
export { CrowdStats } from "./crowd_stats.ts";
export { AgentArrived, AgentBlocked } from "./events.ts";
export { type CrowdOptions, installCrowd } from "./install_crowd.ts";

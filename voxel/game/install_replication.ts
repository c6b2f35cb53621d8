import { type Feature, Phases, schedule, Schedules, type World } from "@basalt/core";
import { attempt, oncePerGame } from "@basalt/core/support";
import { applyPatch, type VoxelPatch, writePatch } from "../save/voxel_patch.ts";
import { internalsOf, VoxelWorld } from "../world/voxel_world.ts";
import { VoxelsChanged } from "./install_voxels.ts";

/** The event that takes a server's edits to its clients. List it in a protocol's `events`. */
export class VoxelsPatched {
  /** The engine makes these. What they hold is private, and may change between versions. */
  constructor(readonly data: unknown) {}
}

/** The world that the clients have. It is saved, so that a restore does not count as a new world. */
class ReplicatedWorld {
  blocks: VoxelWorld | undefined = undefined;
}

/**
 * Makes the feature that keeps each client's blocks the same as the server's, whatever edits them. The
 * server and its clients all install it, along with `installVoxels`.
 *
 * ```ts
 * import { protocol } from "@basalt/core/net";
 * import { installVoxelReplication, installVoxels, VoxelsPatched, VoxelWorld } from "@basalt/voxel";
 *
 * export const features = [installVoxels(() => VoxelWorld.endless({ chunksY: 4 })), installVoxelReplication()];
 * export const BLOCKS = protocol("Blocks", {
 *   resources: [{ type: VoxelWorld, onJoin: true }],
 *   events: [VoxelsPatched],
 * });
 * ```
 */
export function installVoxelReplication(): Feature {
  return oncePerGame(install, { name: "voxel replication", options: {} });
}

/** A client skips every schedule but the engine's, so whether this one runs tells it from a server. */
const ServerOnly = /* @__PURE__ */ schedule("voxel.serverOnly");

const install: Feature = (game) => {
  let isServer = false;

  function applyVoxelPatches(world: World): void {
    const events = world.events(VoxelsPatched);
    if (events.length === 0) return;
    isServer = false;
    world.runSchedule(ServerOnly);
    if (!isServer) { for (const { data } of events) apply(world, data as VoxelPatch | VoxelWorld); }
  }

  game.world.insert(new ReplicatedWorld());
  game.register({ "voxel.VoxelsPatched": VoxelsPatched, "voxel.ReplicatedWorld": ReplicatedWorld })
    .addSystem(Schedules.startup, noteFirstWorld, { name: "noteFirstVoxelWorld" })
    .addSystem(ServerOnly, () => void (isServer = true), { name: "noteServer" })
    .addSystem(Phases.activation, applyVoxelPatches, { name: "applyVoxelPatches" })
    .addSystem(Schedules.postPhysics, emitVoxelPatches, { name: "emitVoxelPatches" });
};

function noteFirstWorld(world: World): void {
  if (!world.hasResource(VoxelWorld)) {
    throw new Error(
      "Cannot replicate voxels: the game has no VoxelWorld. Add installVoxels(...) to its features",
    );
  }
  world.resource(ReplicatedWorld).blocks = world.resource(VoxelWorld);
}

function emitVoxelPatches(world: World): void {
  const changes = world.events(VoxelsChanged);
  const replicated = world.resource(ReplicatedWorld);
  const blocks = world.tryResource(VoxelWorld);
  if (!blocks) return;
  if (blocks !== replicated.blocks) {
    replicated.blocks = blocks;
    return world.emit(new VoxelsPatched(blocks));
  }
  const { grid } = internalsOf("replicate voxels", blocks);
  for (const each of changes) world.emit(new VoxelsPatched(writePatch(grid, each)));
}

function apply(world: World, data: VoxelPatch | VoxelWorld): void {
  if (data instanceof VoxelWorld) return void world.insert(data);
  const action = "apply the server's edits";
  const { grid } = internalsOf(action, world.resource(VoxelWorld));
  attempt(action, () => applyPatch(grid, data));
}

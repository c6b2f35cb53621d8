import type { Vec3, World } from "@basalt/core";
import type { ClientView, ReplicatedStream, StreamSender } from "@basalt/core/net";
import { attempt, checkOptions, checkWhole, refuse } from "@basalt/core/support";
import { type Pose, Transform, worldPoseOf } from "@basalt/scene";
import { installationOf } from "../game/install_voxels.ts";
import { VoxelWorld } from "../world/voxel_world.ts";
import { ClientChunks } from "./client_chunks.ts";
import type { VoxelMessage } from "./message.ts";
import { receiveEdits } from "./receive_edits.ts";
import { WorldEdits } from "./world_edits.ts";

/** Options for {@linkcode voxelEdits}. Only the server's have any effect. */
export interface VoxelEditsOptions {
  /**
   * How far from its player a client gets edits, in metres, measured on the level. By default it is the
   * radius of the protocol's `interest`, or `Infinity` if there is none.
   */
  readonly radius?: number;
  /**
   * How many bytes of the chunks that a client lacks go in one update. New edits may take as many again.
   * The chunks wait while more than this is queued on the client's connection. By default 8,192.
   */
  readonly bytesPerUpdate?: number;
}

/**
 * Makes the stream that gives each client the server's blocks around its player, whatever edits them.
 * The server and its clients need only `installVoxels`.
 *
 * ```ts
 * import { protocol } from "@basalt/core/net";
 * import { voxelEdits } from "@basalt/voxel";
 *
 * export const BLOCKS = protocol("Blocks", { streams: [voxelEdits()] });
 * ```
 */
export function voxelEdits(options: VoxelEditsOptions = {}): ReplicatedStream {
  const action = "replicate blocks";
  checkOptions(action, options, ["radius", "bytesPerUpdate"]);
  const { radius, bytesPerUpdate = 8192 } = options;
  if (radius !== undefined && !(typeof radius === "number" && radius > 0)) {
    refuse(action, "radius", "a number above 0, or Infinity", radius);
  }
  checkWhole(action, "bytesPerUpdate", bytesPerUpdate, 1);
  return {
    name: "voxel.edits",
    openSender(world) {
      attempt(action, () => installationOf(world));
      return openSender(world, radius, bytesPerUpdate);
    },
    receive(world, data) {
      attempt("receive the server's blocks", () => receiveEdits(world, data as VoxelMessage));
    },
  };
}

function openSender(
  world: World,
  radius: number | undefined,
  bytesPerUpdate: number,
): StreamSender {
  let edits: WorldEdits | undefined;
  return {
    beginUpdate() {
      const blocks = world.tryResource(VoxelWorld);
      if (blocks === edits?.blocks) return edits?.beginUpdate();
      edits?.dispose();
      edits = blocks && new WorldEdits(blocks);
    },
    openClient() {
      /** It is `null` once the client knows that there is no world. */
      let chunks: ClientChunks | null | undefined;
      return {
        take(view): VoxelMessage | undefined {
          if (!edits) {
            const isNews = chunks !== null;
            chunks = null;
            return isNews ? [null, [], [], []] : undefined;
          }
          if (chunks?.edits !== edits) chunks = new ClientChunks(edits, bytesPerUpdate);
          return chunks.take(positionOf(world, view), radius ?? view.radius, view.backlogBytes);
        },
      };
    },
    dispose: () => edits?.dispose(),
  };
}

// Scratch space, which holds nothing from one call to the next.
const pose = {} as Pose;

/** A protocol whose interest is not by radius gives no position, so then it is the player's `Transform`. */
function positionOf(world: World, { position, player }: ClientView): Readonly<Vec3> | undefined {
  if (!position && player !== undefined && world.has(player, Transform)) {
    const { x, y, z } = worldPoseOf(world, player, pose);
    position = [x, y, z];
  }
  return position?.every(Number.isFinite) ? position : undefined;
}

import type { VoxelMaterialOptions } from "../material/material.ts";
import { definitionsOf } from "../material/materials.ts";
import { describeTerrain, type VoxelSave } from "../save/voxel_save.ts";
import { internalsOf, type VoxelWorld } from "../world/voxel_world.ts";

/** What a client needs to make the server's world, without its edits. */
export interface WorldDescription extends Pick<VoxelSave, "chunks" | "terrain"> {
  /** The server's table, whose codes the records use. */
  readonly materials: readonly VoxelMaterialOptions[];
}

/** One client's part of one update. The client applies the items in this order. */
export type VoxelMessage = [
  /** A world that replaces the client's, `null` if the server has none, or `undefined` to go on. */
  description: WorldDescription | null | undefined,
  /** The indexes of the chunks whose edits the client must forget. */
  dropped: number[],
  /** Records of the edits that were made since the last update. */
  patches: Uint8Array[],
  /** Whole records of the chunks that the client lacked, or had out of date. */
  arrivals: Uint8Array[],
];

export function describeWorld(blocks: VoxelWorld): WorldDescription {
  const { chunksX, chunksY, chunksZ, isEndless } = blocks;
  return {
    chunks: isEndless ? [0, chunksY, 0] : [chunksX, chunksY, chunksZ],
    terrain: describeTerrain(internalsOf("describe a world", blocks).terrain),
    materials: definitionsOf(blocks.materials),
  };
}

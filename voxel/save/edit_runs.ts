/**
 * A **run** is three numbers: a chunk's first voxel, a length and a block. A save gives
 * edits as runs, and names their blocks in a **palette**.
 *
 * @module
 */
import { show } from "@basalt/core/support";
import { type Chunk, VOLUME } from "../chunk/chunk.ts";
import type { BlockTable, CodedBlock } from "../material/blocks.ts";
import { blockTableOf, type VoxelMaterials } from "../material/materials.ts";

/** Where a chunk differs from its base, in ascending runs of block codes. */
export function findRuns({ data }: Chunk, { data: base }: Chunk): number[] {
  const runs: number[] = [];
  let runEnd = -1;
  for (let voxel = 0; voxel < VOLUME; voxel++) {
    if (data[voxel] === base[voxel]) continue;
    if (voxel === runEnd && data[voxel - 1] === data[voxel]) runs[runs.length - 2]++;
    else runs.push(voxel, 1, data[voxel]);
    runEnd = voxel + 1;
  }
  return runs;
}

/** Each list is a chunk's x, y and z, and then runs. Replaces their codes with indexes in a new palette. */
export function extractPalette(
  lists: readonly number[][],
  { byCode }: BlockTable,
): { materials: string[]; variants: string[] } {
  const palette = new Map<number, number>();
  for (const list of lists) {
    for (let at = 5; at < list.length; at += 3) {
      if (!palette.has(list[at])) palette.set(list[at], palette.size);
      list[at] = palette.get(list[at])!;
    }
  }
  const used = [...palette.keys()].map((code) => byCode[code]);
  return {
    materials: used.map(({ material }) => material.name),
    variants: used.map(({ variant }) => variant),
  };
}

/** Its errors give only the cause. */
export function findBlock(materials: VoxelMaterials, name: string, variant: string): CodedBlock {
  if (!materials.has(name)) {
    throw new Error(`it has the material ${show(name)}, which the material table lacks`);
  }
  const variants = blockTableOf(materials).variants[materials.idOf(name)];
  const block = variants.find((each) => each.variant === variant);
  if (block) return block;
  throw new Error(
    `it has ${show(name)} with the facing or level ${
      show(variant)
    }, which that material cannot have. ` +
      "Give the material the shape or the fluid options that it had when the save was made",
  );
}

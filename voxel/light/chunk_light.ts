/**
 * A **chunk's light** is a byte for each voxel, in `voxelOf` order: `sky << 4 | block`. Once handed out
 * it is never written again, so chunks that are lit evenly share one array.
 *
 * @module
 */
import { VOLUME } from "../chunk/chunk.ts";
import { MAX_LIGHT } from "../material/material.ts";

/** The light in a voxel. */
export interface VoxelLight {
  /** From 0 to 15, which is under the open sky. It does not depend on the time of day. */
  readonly sky: number;
  /** From 0 to 15: the light of blocks that emit. */
  readonly block: number;
}

/** The light of a chunk column, from the bottom up. */
export type ColumnLight = readonly Uint8Array[];

/** Where each kind of light starts in a voxel's byte. */
export const SKY_SHIFT = 4;
export const BLOCK_SHIFT = 0;

export const FULL_SKY = MAX_LIGHT << SKY_SHIFT;

/** How many steps light can take from its source. */
export const LIGHT_RANGE = MAX_LIGHT - 1;

const uniformLights: Uint8Array[] = [];
const voxelLights: VoxelLight[] = [];

/** The one array that stands for all chunks with this byte in every voxel. */
export function uniformLight(packed: number): Uint8Array {
  return uniformLights[packed] ??= new Uint8Array(VOLUME).fill(packed);
}

/** The shared array that equals a chunk's light, if that is the same everywhere. */
export function asUniform(light: Uint8Array): Uint8Array | undefined {
  const words = wordsOf(light);
  const repeated = Math.imul(light[0], 0x01010101);
  for (let word = 0; word < words.length; word++) if (words[word] !== repeated) return undefined;
  return uniformLight(light[0]);
}

/** A chunk's light, four voxels at a time. */
export function wordsOf(light: Uint8Array): Int32Array {
  return new Int32Array(light.buffer, light.byteOffset, VOLUME / 4);
}

export function unpackLight(packed: number): VoxelLight {
  return voxelLights[packed] ??= Object.freeze({
    sky: packed >> SKY_SHIFT,
    block: packed & MAX_LIGHT,
  });
}

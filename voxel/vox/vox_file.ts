import type { Vec3 } from "@basalt/core";
import { refuse } from "@basalt/core/support";
import type { VoxelBox } from "../chunk/layout.ts";

/** What a `.vox` file holds, as plain data with +Y up. */
export interface VoxFile {
  /** The models, in the file's order. */
  readonly models: readonly VoxModel[];
  /** The places where they stand, hidden ones included, in the scene graph's order. */
  readonly instances: readonly VoxInstance[];
  /** 256 colours as `0xRRGGBB`, by palette index. No voxel has index 0. */
  readonly palette: readonly number[];
}

/** A box of voxels, with its corner at its own origin. */
export interface VoxModel {
  /** Its width, height and depth, each up to 256. */
  readonly size: Readonly<Vec3>;
  /** Four bytes for each filled voxel: x, y, z and its palette index. */
  readonly voxels: Uint8Array;
}

/** A model at a place in the scene: the model's point `p` lies at `rotation * p + translation`. */
export interface VoxInstance {
  /** Its model's index in `models`. */
  readonly model: number;
  /** Its own name, or else that of the nearest group around it that has one. */
  readonly name: string | undefined;
  /** Its own layer, or else that of the nearest group around it that has one. */
  readonly layer: { readonly id: number; readonly name: string | undefined } | undefined;
  /** Whether it, a group around it, or the layer of any of those is hidden. */
  readonly hidden: boolean;
  /** A 3x3 matrix of 0, 1 and -1, row by row. It mirrors where the file does. */
  readonly rotation: readonly number[];
  /** Where the model's origin lies, in whole voxels. */
  readonly translation: Readonly<Vec3>;
  /** The box that the model takes up in the scene, filled or not. */
  readonly bounds: VoxelBox;
}

/** Refuses what is plainly no `VoxFile`, such as the bytes of one. */
export function checkVoxFile(action: string, file: VoxFile): void {
  if (![file?.models, file?.instances, file?.palette].every(Array.isArray)) {
    refuse(action, "the file", "what readVox gives", file);
  }
}

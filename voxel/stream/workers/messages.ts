/**
 * What the main thread and a chunk worker send each other. The worker says that it is ready, is told to
 * open a world, and then answers each job in turn.
 *
 * @module
 */
import type { VoxelMaterialOptions } from "../../material/material.ts";
import type { MeshOptions } from "../../mesh/mesh_chunk.ts";
import type { MeshData } from "../../mesh/mesh_data.ts";
import type { VoxelSave } from "../../save/voxel_save.ts";
import type { PackedChunk, PackedLight } from "./packing.ts";

/** Replaces the worker's world with one that has no edits. A bounded one starts empty. */
export interface OpenRequest {
  readonly kind: "basalt.open";
  /** Infinite along x and z for an endless world. */
  readonly size: readonly [chunksX: number, chunksY: number, chunksZ: number];
  readonly materials: readonly VoxelMaterialOptions[];
  readonly terrain: VoxelSave["terrain"];
  /** What `sampleTerrain` gives on the main thread. */
  readonly sample: string;
  readonly mesh: MeshOptions;
}

/** A column's chunks from the bottom up. One that is `undefined` is as the generator makes it. */
export interface ColumnBlocks {
  readonly x: number;
  readonly z: number;
  readonly chunks: readonly (PackedChunk | undefined)[];
}

/** Asks for the meshes of some chunks of one column. */
export interface JobRequest {
  readonly kind: "basalt.job";
  readonly x: number;
  readonly z: number;
  readonly heights: readonly number[];
  /** The columns nearby that the worker's world must be given first. */
  readonly updates: readonly ColumnBlocks[];
  /** Whether to send back the column as it was generated, and its light. */
  readonly wantsColumn: boolean;
  readonly wantsLight: boolean;
}

export interface JobReply {
  readonly kind: "basalt.done";
  /** For each of the job's `heights`. */
  readonly meshes: readonly (readonly MeshData[])[];
  readonly column: readonly PackedChunk[] | undefined;
  readonly light: PackedLight | undefined;
}

export type Request = OpenRequest | JobRequest;

export type Reply =
  | JobReply
  | { readonly kind: "basalt.ready" }
  | { readonly kind: "basalt.failed"; readonly cause: string };

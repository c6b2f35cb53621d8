/**
 * What the main thread and a chunk worker send each other. The worker says that it is ready, is told to
 * open a world, and then answers each batch of jobs in turn.
 *
 * @module
 */
import type { VoxelMaterialOptions } from "../../material/material.ts";
import type { MeshOptions } from "../../mesh/mesh_chunk.ts";
import type { VoxelSave } from "../../save/voxel_save.ts";
import type { PackedColumn } from "./packed_column.ts";

/** Replaces the worker's world with one that has no edits. A bounded one starts empty. */
export interface OpenRequest {
  readonly kind: "basalt.open";
  /** Infinite along x and z for an endless world. */
  readonly size: readonly [chunksX: number, chunksY: number, chunksZ: number];
  readonly cachedColumns: number;
  readonly materials: readonly VoxelMaterialOptions[];
  readonly terrain: VoxelSave["terrain"];
  /** What `sampleTerrain` gives on the main thread. */
  readonly sample: string;
  readonly mesh: MeshOptions;
}

/** A column's chunks. One that is left out is as the generator makes it. */
export interface ColumnBlocks {
  readonly x: number;
  readonly z: number;
  readonly chunks: PackedColumn;
}

/** Asks for the meshes of some chunks of one column. */
export interface Job {
  readonly x: number;
  readonly z: number;
  readonly heights: readonly number[];
  /** The columns nearby that the worker's world must be given first. */
  readonly updates: readonly ColumnBlocks[];
  /** Whether to send back the column as it was generated, and its light. */
  readonly wantsColumn: boolean;
  readonly wantsLight: boolean;
}

export interface JobResult {
  /** Those of each of the job's `heights`, packed. */
  readonly meshes: ArrayBuffer;
  readonly column: PackedColumn | undefined;
  readonly light: PackedColumn | undefined;
}

export type Request = OpenRequest | { readonly kind: "basalt.jobs"; readonly jobs: readonly Job[] };

export type Reply =
  | { readonly kind: "basalt.done"; readonly results: readonly JobResult[] }
  | { readonly kind: "basalt.ready" }
  | { readonly kind: "basalt.failed"; readonly cause: string };

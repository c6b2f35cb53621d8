/**
 * What the main thread and a chunk worker send each other. The worker says that it is ready, is told to
 * open a world, and then answers each job in turn.
 *
 * @module
 */
import type { VoxelMaterialOptions } from "../../material/material.ts";
import type { MeshOptions } from "../../mesh/mesh_chunk.ts";
import type { VoxelSave } from "../../save/voxel_save.ts";
import type { Remeshed } from "../remesh.ts";
import type { PackedChunk } from "./packed_chunk.ts";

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
  /** For each of `heights`, the light hash of the meshes that the renderer has. */
  readonly lightHashes: readonly number[];
  /** The columns nearby that the worker's world must be given first. */
  readonly updates: readonly ColumnBlocks[];
  /** Whether to send the generated column back too. */
  readonly wantsColumn: boolean;
}

export interface JobReply {
  readonly kind: "basalt.done";
  /** What `remesh` gave for each of the job's `heights`. */
  readonly results: readonly (Remeshed | undefined)[];
  readonly column: readonly PackedChunk[] | undefined;
}

export type Request = OpenRequest | JobRequest;

export type Reply =
  | JobReply
  | { readonly kind: "basalt.ready" }
  | { readonly kind: "basalt.failed"; readonly cause: string };

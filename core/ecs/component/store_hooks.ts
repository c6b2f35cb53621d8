/**
 * The extension points for a component that links entities, and keeps its data outside its store.
 * Relations are built on them. The hooks run while structural changes are being applied.
 *
 * @module
 */
import type { Entity } from "../entity/entity.ts";

/** Takes over adding and removing for one store, including its members and its observers. */
export interface StoreHooks {
  /** Calls the `onRemove` observers of what `add` would replace, before any part is written. */
  beforeAdd(row: number, target: Entity): void;
  /** Applies one part. Returns false if the part was dropped. */
  add(row: number, target: Entity): boolean;
  /** Calls the `onAdd` observers. It runs after the last part of the spawn or bundle. */
  afterAdd(row: number): void;
  /** Removes the link to one target, or all of the row's links if `target` is `NO_ENTITY`. */
  remove(row: number, target: Entity): void;
}

/** Takes part in every despawn. */
export interface DespawnHooks {
  /** Whether any entity must be despawned along with the one in `row`. */
  hasDependents(row: number): boolean;
  /** The rows of those entities, in an order that depends only on the present state. */
  dependentsOf(row: number): number[];
  /** Runs after the components' `onRemove` observers, while every entity can still be read. */
  beforeDespawn(row: number): void;
}

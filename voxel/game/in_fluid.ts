import { type ComponentType, type Tag, tag, type World } from "@basalt/core";

/**
 * Is on each simulation entity that is in a fluid, as of the end of the last step. The engine adds and
 * removes it. An entity counts as a point at its `Transform`, unless physics knows its extent.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { Transform } from "@basalt/scene";
 * import { InFluid, installVoxels, VoxelMaterials, VoxelWorld } from "@basalt/voxel";
 * import { assert } from "@std/assert";
 *
 * const materials = new VoxelMaterials([{ name: "water", fluid: {} }]);
 * const makeWorld = () => new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1, materials });
 * using game = Game.boot({ features: [installVoxels(makeWorld)] });
 * game.world.resource(VoxelWorld).edit(0, 0, 0, "water");
 * const fish = game.world.spawn([Transform({ x: 0.5, y: 0.5, z: 0.5 })]);
 * game.step();
 * assert(game.world.has(fish, InFluid));
 * ```
 */
export const InFluid: Tag = /* @__PURE__ */ tag("voxel.InFluid");

const claimedTypes = new WeakMap<World, ComponentType[]>();

/**
 * Says that the calling feature adds and removes `InFluid` itself, for the entities that have any of
 * `types`. `installVoxels` then leaves those alone. Call it during boot, before or after that.
 *
 * ```ts
 * import { type GameBuilder, tag } from "@basalt/core";
 * import { claimInFluid } from "@basalt/voxel";
 *
 * const Ship = tag("Ship");
 * export function installShips(game: GameBuilder): void {
 *   claimInFluid(game.world, [Ship]);
 * }
 * ```
 */
export function claimInFluid(world: World, types: readonly ComponentType[]): void {
  // The query refuses anything that is not a component type.
  world.query(...types);
  claimedTypes.set(world, [...new Set([...claimedTypes.get(world) ?? [], ...types])]);
}

export function claimedTypesOf(world: World): readonly ComponentType[] {
  return claimedTypes.get(world) ?? [];
}

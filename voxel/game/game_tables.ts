/**
 * A game's worlds use its first world's material table, or that table as its generators extend it.
 * A client that lacks some of its server's blocks uses a **served** table instead: a copy of the server's.
 *
 * @module
 */
import { hasFluid } from "../fluid/fluid_flow.ts";
import type { VoxelMaterialOptions } from "../material/material.ts";
import { originOf, VoxelMaterials, withMaterials } from "../material/materials.ts";
import type { ColumnGenerator } from "../terrain/column_generator.ts";
import { isColumnGenerator, type TerrainGenerator } from "../terrain/generator.ts";

/** A generator's name and version. */
export type GeneratorId = readonly [name: string, version: number];

export class GameTables {
  /** Whether the game needs the systems of fluids. Only the generators that it lists count. */
  readonly hasFluid: boolean;
  readonly #generators: readonly ColumnGenerator[];
  readonly #servedTables = new WeakSet<VoxelMaterials>();
  #lastServed: { readonly text: string; readonly table: VoxelMaterials } | undefined;

  constructor(
    readonly first: VoxelMaterials,
    listed: readonly TerrainGenerator[],
    all: readonly TerrainGenerator[],
  ) {
    this.#generators = all.filter(isColumnGenerator);
    this.hasFluid = hasFluid(first) ||
      listed.filter(isColumnGenerator).some((each) =>
        hasFluid(withMaterials(first, each.materials))
      );
  }

  /** The same definitions give the same table again, so that a rejoin or a restore reuses the terrain. */
  served(definitions: readonly VoxelMaterialOptions[]): VoxelMaterials {
    const text = JSON.stringify(definitions);
    if (this.#lastServed?.text !== text) {
      this.#lastServed = { text, table: new VoxelMaterials(definitions) };
      this.#servedTables.add(this.#lastServed.table);
    }
    return this.#lastServed.table;
  }

  /** The served table that a world's table is, or extends. */
  servedBaseOf(table: VoxelMaterials): VoxelMaterials | undefined {
    const base = originOf(table)?.base ?? table;
    return this.#servedTables.has(base) ? base : undefined;
  }

  /** The generators that extended the first table into a world's, in order. Empty if its own alone did. */
  extendersOf(table: VoxelMaterials, own: ColumnGenerator | undefined): GeneratorId[] {
    if (table === withMaterials(this.first, own?.materials)) return [];
    const extenders: GeneratorId[] = [];
    for (let each = table; each !== this.first;) {
      const origin = originOf(each);
      const generator = origin && this.#generators.find((one) => one.materials === origin.needed);
      if (!generator) {
        throw new Error("a game's worlds must all share its first world's material table");
      }
      extenders.unshift([generator.name, generator.version]);
      each = origin.base;
    }
    return extenders;
  }

  /** It skips a generator that the game no longer has, which matters only if an edit uses its materials. */
  extendedBy(extenders: readonly GeneratorId[]): VoxelMaterials {
    return extenders.reduce((table, [name, version]) => {
      const generator = this.#generators.find((each) =>
        each.name === name && each.version === version
      );
      return withMaterials(table, generator?.materials);
    }, this.first);
  }

  /** Refuses a table whose fluids the game has no systems for. */
  checkFluids(table: VoxelMaterials): void {
    if (this.hasFluid || table === this.first || !hasFluid(table)) return;
    throw new Error(
      "the world's generator adds a fluid, and this game was booted without any. " +
        "List that generator in installVoxels(makeWorld, { generators }), even if it is built in",
    );
  }
}

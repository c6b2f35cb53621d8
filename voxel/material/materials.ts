/**
 * A **material** is a kind of block. Its **id** is its place in a table.
 * Saves hold names instead, so a game may reorder its table.
 *
 * @module
 */
import { checkName, checkOptions, refuse, show } from "@basalt/core/support";
import { BlockTable, MAX_CODES } from "./blocks.ts";
import {
  MATERIAL_OPTIONS,
  resolveMaterial,
  type VoxelMaterial,
  type VoxelMaterialOptions,
} from "./material.ts";

/** The ids of the materials that every table starts with. */
export const Voxels: {
  /** Air. */
  readonly empty: 0;
  /** What lies under the soil. */
  readonly stone: 1;
  /** The soil. */
  readonly dirt: 2;
  /** The top of the soil. */
  readonly grass: 3;
  /** The soil of low ground. */
  readonly sand: 4;
} = Object.freeze({ empty: 0, stone: 1, dirt: 2, grass: 3, sand: 4 });

const BUILT_IN: readonly VoxelMaterialOptions[] = [
  { name: "empty", color: 0, solid: false, transparent: true },
  { name: "stone", color: 0x85888c },
  { name: "dirt", color: 0x7d5a3c },
  { name: "grass", color: 0x5c9e45 },
  { name: "sand", color: 0xdccb8f },
];

/** It is set in the class, which alone can see its private field. */
export let blockTableOf: (materials: VoxelMaterials) => BlockTable;

/**
 * The built-in materials, and then a game's own. It never changes, so any number of worlds can share one.
 *
 * ```ts
 * import { VoxelMaterials, VoxelWorld } from "@basalt/voxel";
 * import { assertEquals } from "@std/assert";
 *
 * const materials = new VoxelMaterials([{ name: "water", color: 0x3070d0, solid: false, transparent: true }]);
 * const blocks = new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1, materials });
 * blocks.edit(0, 0, 0, "water");
 * assertEquals(blocks.get(0, 0, 0), materials.idOf("water"));
 * ```
 */
export class VoxelMaterials {
  /** Every material, by id. */
  readonly all: readonly VoxelMaterial[];
  readonly #ids = new Map<string, number>(BUILT_IN.map(({ name }, id) => [name, id]));
  readonly #blocks: BlockTable;

  static {
    blockTableOf = (materials) => materials.#blocks;
  }

  /** Makes a table of up to 65,536 materials, the built-in ones included. */
  constructor(materials: readonly VoxelMaterialOptions[] = []) {
    const action = "make a material table";
    if (!Array.isArray(materials)) refuse(action, "the materials", "a list", materials);
    const all = BUILT_IN.map(resolveMaterial);
    const given = new Set<string>();
    for (const options of materials) {
      checkOptions(action, options, MATERIAL_OPTIONS);
      const { name } = options;
      const id = this.#ids.get(name) ?? all.length;
      checkName(action, name);
      if (id === Voxels.empty) {
        throw new Error(`Cannot ${action}: "empty" is air, and cannot change`);
      }
      if (given.has(name)) {
        throw new Error(`Cannot ${action}: there is already a ${show(name)}`);
      }
      if (id === MAX_CODES) {
        throw new RangeError(`Cannot ${action}: the limit is ${MAX_CODES} materials`);
      }
      all[id] = resolveMaterial({ ...BUILT_IN[id], ...options }, id);
      given.add(name);
      this.#ids.set(name, id);
    }
    this.all = Object.freeze(all);
    this.#blocks = new BlockTable(action, all);
  }

  /** Whether there is a material of that name. */
  has(name: string): boolean {
    return this.#ids.has(name);
  }

  /** A material, by its id or its name. Throws if there is none. */
  get(material: number | string): VoxelMaterial {
    const id = typeof material === "string" ? this.#ids.get(material) : material;
    if (Number.isInteger(id) && id! >= 0 && id! < this.all.length) return this.all[id!];
    throw new RangeError(
      `Cannot use the material ${
        show(material)
      }: the table has no such name or id. Add it to the world's VoxelMaterials`,
    );
  }

  /** A material's id. Throws if there is none of that name. */
  idOf(name: string): number {
    return this.get(name).id;
  }
}

const extendedTables = new WeakMap<VoxelMaterials, WeakMap<object, VoxelMaterials>>();

/** A table with those of `needed` that it lacks at its end. The same two always give the same table. */
export function withMaterials(
  table: VoxelMaterials,
  needed: readonly VoxelMaterialOptions[] = [],
): VoxelMaterials {
  const missing = needed.filter((options) => !table.has(options?.name));
  if (missing.length === 0) return table;
  if (!extendedTables.has(table)) extendedTables.set(table, new WeakMap());
  const known = extendedTables.get(table)!;
  if (!known.has(needed)) {
    const own = table.all.slice(1).map(({ id: _id, ...options }) => options);
    known.set(needed, new VoxelMaterials([...own, ...missing]));
  }
  return known.get(needed)!;
}

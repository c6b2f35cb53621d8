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

/** For each table, a game's definitions that no generator's definition has been merged with. */
const ownDefinitions = new WeakMap<VoxelMaterials, Map<string, VoxelMaterialOptions>>();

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
    const given = new Map<string, VoxelMaterialOptions>();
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
      given.set(name, { ...options });
      this.#ids.set(name, id);
    }
    for (const { name } of BUILT_IN) given.delete(name);
    ownDefinitions.set(this, given);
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
    const hint = material === "air" ? '. For air, use "empty"' : "";
    throw new RangeError(
      `Cannot use the material ${
        show(material)
      }: the table has no such name or id. Add it to the world's VoxelMaterials${hint}`,
    );
  }

  /** A material's id. Throws if there is none of that name. */
  idOf(name: string): number {
    return this.get(name).id;
  }
}

/** How {@linkcode withMaterials} made a table. */
export interface TableOrigin {
  readonly base: VoxelMaterials;
  readonly needed: readonly VoxelMaterialOptions[];
}

const extendedTables = new WeakMap<VoxelMaterials, WeakMap<object, VoxelMaterials>>();
const origins = new WeakMap<VoxelMaterials, TableOrigin>();

export function originOf(table: VoxelMaterials): TableOrigin | undefined {
  return origins.get(table);
}

/**
 * A table with a generator's materials. Those that it lacks go at its end, and those that the game defined
 * get the options that the game left out. The same two always give the same table.
 */
export function withMaterials(
  table: VoxelMaterials,
  needed?: readonly VoxelMaterialOptions[],
): VoxelMaterials {
  if (!needed) return table;
  if (!extendedTables.has(table)) extendedTables.set(table, new WeakMap());
  const known = extendedTables.get(table)!;
  if (!known.has(needed)) known.set(needed, extend(table, needed));
  return known.get(needed)!;
}

function extend(table: VoxelMaterials, needed: readonly VoxelMaterialOptions[]): VoxelMaterials {
  const definitions = definitionsOf(table);
  const own = new Map(ownDefinitions.get(table));
  for (const options of needed) {
    const given = own.get(options?.name);
    if (given) definitions[table.idOf(given.name) - 1] = { ...options, ...given };
    else if (!table.has(options?.name)) definitions.push(options);
    own.delete(options?.name);
  }
  const extended = new VoxelMaterials(definitions);
  if (JSON.stringify(extended.all) === JSON.stringify(table.all)) return table;
  ownDefinitions.set(extended, own);
  origins.set(extended, { base: table, needed });
  return extended;
}

/** What makes the same table again. Each gives every option, so that no generator can change it. */
export function definitionsOf(table: VoxelMaterials): VoxelMaterialOptions[] {
  return table.all.slice(1).map(({ id: _id, ...options }) => ({
    emits: 0,
    shape: "cube",
    fluid: undefined,
    ...options,
  }));
}

/**
 * A **material** is a kind of block. A voxel holds its material's **id**, which is its place in a table.
 * Saves hold names instead, so a game may reorder its table.
 *
 * @module
 */
import { checkName, checkOptions, refuse, show } from "@basalt/core/support";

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

/** The keys by which a renderer looks up a block's textures. */
export interface VoxelTextures {
  /** Of the face that looks up. */
  readonly top?: string;
  /** Of the four upright faces. */
  readonly side?: string;
  /** Of the face that looks down. */
  readonly bottom?: string;
}

/** A material, as a game defines it. */
export interface VoxelMaterialOptions {
  /** What saves call it. That of a built-in material replaces its looks, and keeps its id. */
  readonly name: string;
  /** As `0xRRGGBB`. By default white. */
  readonly color?: number;
  /** Whether it stops bodies, rays and walkers. By default it does. */
  readonly solid?: boolean;
  /** Whether what lies behind it shows. By default it does not. */
  readonly transparent?: boolean;
  /** One key for all faces, or a key for each. The top and the bottom default to the side's. */
  readonly textures?: string | VoxelTextures;
}

/** A material in a table. */
export interface VoxelMaterial extends Required<Omit<VoxelMaterialOptions, "textures">> {
  /** What voxels hold. */
  readonly id: number;
  /** Its texture keys, if it has any. */
  readonly textures: VoxelTextures;
}

const MAX_MATERIALS = 65_536;

const BUILT_IN: readonly VoxelMaterialOptions[] = [
  { name: "empty", color: 0, solid: false, transparent: true },
  { name: "stone", color: 0x85888c },
  { name: "dirt", color: 0x7d5a3c },
  { name: "grass", color: 0x5c9e45 },
  { name: "sand", color: 0xdccb8f },
];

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

  /** Makes a table of up to 65,536 materials, the built-in ones included. */
  constructor(materials: readonly VoxelMaterialOptions[] = []) {
    const action = "make a material table";
    if (!Array.isArray(materials)) refuse(action, "the materials", "a list", materials);
    const all = BUILT_IN.map(resolve);
    const given = new Set<string>();
    for (const options of materials) {
      checkOptions(action, options, ["name", "color", "solid", "transparent", "textures"]);
      const { name } = options;
      const id = this.#ids.get(name) ?? all.length;
      checkName(action, name);
      if (id === Voxels.empty) {
        throw new Error(`Cannot ${action}: "empty" is air, and cannot change`);
      }
      if (given.has(name)) {
        throw new Error(`Cannot ${action}: there is already a ${show(name)}`);
      }
      if (id === MAX_MATERIALS) {
        throw new RangeError(`Cannot ${action}: the limit is ${MAX_MATERIALS} materials`);
      }
      all[id] = resolve({ ...BUILT_IN[id], ...options }, id);
      given.add(name);
      this.#ids.set(name, id);
    }
    this.all = Object.freeze(all);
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

function resolve(options: VoxelMaterialOptions, id: number): VoxelMaterial {
  const { name, color = 0xffffff, solid = true, transparent = false, textures = {} } = options;
  const action = `define the material ${show(name)}`;
  const keys = typeof textures === "string" ? { side: textures } : textures;
  if (!Number.isInteger(color) || color < 0 || color > 0xffffff) {
    refuse(action, "color", "0xRRGGBB", color);
  }
  for (const [option, value] of Object.entries({ solid, transparent })) {
    if (typeof value !== "boolean") refuse(action, option, "true or false", value);
  }
  checkOptions(action, keys, ["top", "side", "bottom"]);
  const { side, top = side, bottom = side } = keys;
  for (const key of [top, side, bottom]) if (key !== undefined) checkName(action, key);
  return Object.freeze({
    id,
    name,
    color,
    solid,
    transparent,
    textures: Object.freeze({ top, side, bottom }),
  });
}

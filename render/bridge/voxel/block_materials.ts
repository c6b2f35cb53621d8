import { attempt, show } from "@basalt/core/support";
import type { VoxelMaterial, VoxelMaterials } from "@basalt/voxel";
import type { Assets } from "../assets/assets.ts";
import { disposablesOf } from "../node/disposables.ts";
import { type Material, MeshLambertMaterial, RepeatWrapping, type Texture } from "../three.ts";

/** What the faces that share a three.js material have in common. */
export interface BlockLook {
  /** Their texture, set to repeat, unless they have only colours. */
  readonly map: Texture | null;
  /** Whether what lies behind them shows. */
  readonly transparent: boolean;
}

export function defaultMaterial({ map, transparent }: BlockLook): Material {
  return new MeshLambertMaterial({
    map,
    transparent,
    vertexColors: true,
    opacity: transparent && !map ? 0.6 : 1,
  });
}

/** The three.js materials of one game's blocks, made as they are needed. */
export class BlockMaterials {
  readonly #made = new Map<string, Material>();

  constructor(readonly assets: Assets, readonly make: (look: BlockLook) => Material) {}

  /** Refuses a table that names a texture which the assets lack. */
  check(table: VoxelMaterials): void {
    for (const { name, textures } of table.all) {
      for (const key of Object.values(textures)) {
        if (key !== undefined) {
          attempt(`draw the block ${show(name)}`, () => this.assets.texture(key));
        }
      }
    }
  }

  readonly materialFor = (
    { transparent }: VoxelMaterial,
    texture: string | undefined,
  ): Material => {
    const key = `${transparent} ${texture ?? ""}`;
    if (!this.#made.has(key)) {
      const map = texture === undefined ? null : this.assets.texture(texture).clone();
      if (map) map.wrapS = map.wrapT = RepeatWrapping;
      this.#made.set(key, this.make({ map, transparent }));
    }
    return this.#made.get(key)!;
  };

  dispose(): void {
    for (const material of this.#made.values()) {
      disposablesOf(material).forEach((used) => used.dispose());
    }
  }
}

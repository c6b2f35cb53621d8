import { attempt, show } from "@basalt/core/support";
import type { VoxelMaterial, VoxelMaterials } from "@basalt/voxel";
import type { Assets } from "../assets/assets.ts";
import { disposablesOf } from "../node/disposables.ts";
import {
  ClampToEdgeWrapping,
  DoubleSide,
  type Material,
  MeshBasicMaterial,
  MeshLambertMaterial,
  RepeatWrapping,
  type Side,
  type Texture,
} from "../three.ts";
import { plantTexture } from "./plant_texture.ts";

/** What the faces that share a three.js material have in common. */
export interface BlockLook {
  /**
   * Their texture, unless they have only colours. It is set to repeat, except on a cross. A plain cross
   * has a built-in one.
   */
  readonly map: Texture | null;
  /** Whether what lies behind them shows. */
  readonly transparent: boolean;
  /** With `light`, the texture that gives their light. A `lightMapIntensity` of pi shows it in full. */
  readonly lightMap?: Texture;
  /** For a cross with a `map`: pixels with no more than this alpha are holes. */
  readonly alphaTest?: number;
  /** For a fluid, whose surface also shows from within: `THREE.DoubleSide`. */
  readonly side?: Side;
}

export function defaultMaterial(look: BlockLook): Material {
  const { map, transparent, lightMap, side } = look;
  const parameters = { ...look, vertexColors: true, opacity: transparent && !map ? 0.6 : 1 };
  // The scene's lights pass through rock, so blocks that have their own light ignore them.
  const material = lightMap
    ? new MeshBasicMaterial({ ...parameters, lightMapIntensity: Math.PI })
    : new MeshLambertMaterial(parameters);
  if (side !== DoubleSide || !transparent) return material;
  // With no depth written, a fluid's faces blend alike in any order. The offset puts them behind glass.
  return Object.assign(material, {
    opacity: map ? 1 : 0.88,
    depthWrite: false,
    forceSinglePass: true,
    polygonOffset: true,
    polygonOffsetFactor: 0.25,
    polygonOffsetUnits: 1,
  });
}

/** The three.js materials of one game's blocks, made as they are needed. */
export class BlockMaterials {
  readonly #made = new Map<string, Material>();

  constructor(
    readonly assets: Assets,
    readonly make: (look: BlockLook) => Material,
    readonly lightMap: Texture | undefined,
  ) {}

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
    { transparent, shape, fluid }: VoxelMaterial,
    texture: string | undefined,
  ): Material => {
    const { lightMap } = this;
    const hasHoles = shape === "cross" && (texture !== undefined || !transparent);
    const key = `${transparent} ${hasHoles} ${fluid !== undefined} ${texture ?? ""}`;
    if (!this.#made.has(key)) {
      const map = this.#mapFor(texture, hasHoles);
      // If a cross's texture repeated, its bottom row would show as a line along its top edge.
      if (map) map.wrapS = map.wrapT = hasHoles ? ClampToEdgeWrapping : RepeatWrapping;
      this.#made.set(
        key,
        this.make({
          map,
          transparent,
          ...lightMap && { lightMap },
          ...hasHoles && { alphaTest: 0.5 },
          ...fluid && { side: DoubleSide },
        }),
      );
    }
    return this.#made.get(key)!;
  };

  #mapFor(texture: string | undefined, hasHoles: boolean): Texture | null {
    if (texture !== undefined) return this.assets.texture(texture).clone();
    return hasHoles ? plantTexture() : null;
  }

  dispose(): void {
    for (const material of this.#made.values()) {
      disposablesOf(material).forEach((used) => used.dispose());
    }
  }
}

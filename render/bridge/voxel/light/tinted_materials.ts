/**
 * Models share their materials, but each stands in its own light. So a node is drawn with **tinted
 * copies**, each of which has its own colour and reads and writes everything else in its original.
 *
 * @module
 */
import type { Color, Material, Mesh, Object3D } from "../../three.ts";

type ColoredMaterial = Material & { color: Color };

const LIT = [
  "isMeshLambertMaterial",
  "isMeshPhongMaterial",
  "isMeshStandardMaterial",
  "isMeshToonMaterial",
];

/** What a copy keeps for itself. A renderer tells materials apart by the last three. */
const OWN_PROPERTIES = ["color", "id", "uuid", "_listeners"];

/** Whether a material responds to light. */
export function isLit(material: Material): material is ColoredMaterial {
  return LIT.some((flag) => flag in material);
}

class TintedCopy {
  readonly material: ColoredMaterial;
  /** The copy's colour as it was last set here. */
  readonly #written: Color;

  constructor(readonly original: ColoredMaterial, readonly owner: TintedMaterials) {
    this.material = original.clone();
    this.#written = original.color.clone();
    for (const key of Object.keys(original)) {
      if (OWN_PROPERTIES.includes(key)) continue;
      Object.defineProperty(this.material, key, {
        enumerable: true,
        get: () => Reflect.get(original, key),
        set: (value) => Reflect.set(original, key, value),
      });
    }
    copies.set(this.material, this);
  }

  tint(tint: Color): void {
    this.passOnColor();
    this.#written.copy(this.material.color.copy(this.original.color).multiply(tint));
  }

  /** A colour that the game has set through the mesh was meant for the original. */
  passOnColor(): void {
    const { color } = this.material;
    if (!color.equals(this.#written)) this.original.color.copy(color);
  }
}

const copies = new WeakMap<Material, TintedCopy>();

/** The tinted copies of one node's materials. */
export class TintedMaterials {
  readonly #byOriginal = new Map<Material, TintedCopy>();

  constructor(readonly node: Object3D) {}

  /** Multiplies the colour of each lit material, those that the game has put in since included. */
  tint(tint: Color): void {
    replaceMaterials(this.node, this.#copyOf);
    for (const copy of this.#byOriginal.values()) copy.tint(tint);
  }

  /** Gives the node its originals back. */
  dispose(): void {
    replaceMaterials(this.node, (material) => copies.get(material)?.original ?? material);
    for (const copy of this.#byOriginal.values()) {
      copy.passOnColor();
      copy.material.dispose();
    }
  }

  readonly #copyOf = (material: Material): Material => {
    const known = copies.get(material);
    if (known?.owner === this || !isLit(material)) return material;
    // The clone of a tinted node comes with that node's copies.
    const original = known?.original ?? material;
    if (!this.#byOriginal.has(original)) {
      this.#byOriginal.set(original, new TintedCopy(original, this));
    }
    return this.#byOriginal.get(original)!.material;
  };
}

function replaceMaterials(object: Object3D, replace: (material: Material) => Material): void {
  const mesh = object as Mesh;
  const { material, children } = mesh;
  if (Array.isArray(material)) {
    // Meshes may share the list, so it is not changed in place.
    if (material.some((each) => replace(each) !== each)) mesh.material = material.map(replace);
  } else if (material) mesh.material = replace(material);
  for (let index = 0; index < children.length; index++) replaceMaterials(children[index], replace);
}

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

/** How long an unused copy is kept, so that a material that comes and goes is not compiled again. */
const MAX_IDLE_COUNT = 300;

const originals = new WeakMap<Material, Material>();

/** Whether a material responds to light. */
export function isLit(material: Material): material is ColoredMaterial {
  return LIT.some((flag) => flag in material);
}

class TintedCopy {
  readonly material: ColoredMaterial;
  /** The copy's colour as it was last set here. */
  readonly #written: Color;
  /** How many times in a row its node has been tinted without it. */
  idleCount = 0;

  constructor(readonly original: ColoredMaterial) {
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
    // A game that gives a mesh a material of its own must not get the tint with it.
    Object.defineProperty(this.material, "clone", { value: () => original.clone() });
    originals.set(this.material, original);
  }

  tint(tint: Color): void {
    this.#passOnColor();
    this.#written.copy(this.material.color.copy(this.original.color).multiply(tint));
  }

  dispose(): void {
    this.#passOnColor();
    this.material.dispose();
  }

  /** A colour that the game has set through the mesh was meant for the original. */
  #passOnColor(): void {
    const { color } = this.material;
    if (!color.equals(this.#written)) this.original.color.copy(color);
  }
}

/** The tinted copies of one node's materials. */
export class TintedMaterials {
  readonly #byOriginal = new Map<Material, TintedCopy>();

  constructor(readonly node: Object3D) {}

  /** Multiplies the colour of each lit material, those that the game has put in since included. */
  tint(tint: Color): void {
    replaceMaterials(this.node, this.#copyOf);
    for (const copy of this.#byOriginal.values()) {
      if (copy.idleCount++ < MAX_IDLE_COUNT) copy.tint(tint);
      else if (this.#byOriginal.delete(copy.original)) copy.dispose();
    }
  }

  /** Gives the node its originals back. */
  dispose(): void {
    replaceMaterials(this.node, (material) => originals.get(material) ?? material);
    for (const copy of this.#byOriginal.values()) copy.dispose();
  }

  /** The material may be a copy already: this node's, or that of the node which it was cloned from. */
  readonly #copyOf = (material: Material): Material => {
    const original = originals.get(material) ?? material;
    let copy = this.#byOriginal.get(original);
    if (!copy) {
      if (!isLit(original)) return material;
      this.#byOriginal.set(original, copy = new TintedCopy(original));
    }
    copy.idleCount = 0;
    return copy.material;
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

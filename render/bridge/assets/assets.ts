/**
 * The **asset table** holds what a game draws with, by name. It is filled before boot, and any
 * number of games may share it.
 *
 * @module
 */
import { checkName, checkOptions, refuse, show } from "@basalt/core/support";
import { assetKey } from "@basalt/scene";
import { BufferGeometry, Material, Object3D, Texture } from "../three.ts";
import { type Disposable, disposablesOf } from "../node/disposables.ts";
import { builtInMaterials, builtInMeshes } from "./built_in.ts";
import { copyModel } from "./copy_model.ts";

/** What can be put in an {@linkcode Assets} table, by name. */
export interface AssetEntries {
  /** For a `Renderable`'s `mesh`. */
  readonly meshes?: Readonly<Record<string, BufferGeometry>>;
  /** For a `Renderable`'s `material`. */
  readonly materials?: Readonly<Record<string, Material>>;
  /** For the texture keys of voxels, and for a game's own materials. */
  readonly textures?: Readonly<Record<string, Texture>>;
  /** Whole objects, with their clips in `animations`, to be copied for a `NodeRef`. */
  readonly models?: Readonly<Record<string, Object3D>>;
}

/** The assets of one kind, by key. */
export class AssetMap<T> {
  readonly #entries = new Map<number, { readonly name: string; readonly asset: T }>();

  constructor(readonly noun: string, readonly type: new () => T, readonly typeName: string) {}

  get names(): string {
    return [...this.#entries.values()].slice(0, 30).map(({ name }) => name).join(", ") || "none";
  }

  find(key: number): T | undefined {
    return this.#entries.get(key)?.asset;
  }

  nameOf(key: number): string | undefined {
    return this.#entries.get(key)?.name;
  }

  get(name: string): T {
    const entry = this.#entries.get(assetKey(name));
    if (entry?.name === name) return entry.asset;
    throw new Error(
      `Cannot get the ${this.noun} ${
        show(name)
      }: the assets have none of that name. They have ${this.names}`,
    );
  }

  /** Checks some entries, and gives the function that adds them. */
  prepare(entries: Readonly<Record<string, T>> = {}): () => void {
    const action = `add a ${this.noun}`;
    const added = new Map<number, string>();
    for (const [name, asset] of Object.entries(entries)) {
      checkName(action, name);
      if (!(asset instanceof this.type)) {
        refuse(action, show(name), `a THREE.${this.typeName}`, asset);
      }
      const key = assetKey(name);
      const existingName = added.get(key) ?? this.#entries.get(key)?.name ?? name;
      if (existingName !== name) {
        throw new Error(
          `Cannot ${action}: ${show(name)} has the same key as ${show(existingName)}. Rename one`,
        );
      }
      added.set(key, name);
    }
    return () =>
      added.forEach((name, key) => this.#entries.set(key, { name, asset: entries[name] }));
  }
}

export class AssetStore {
  readonly meshes = new AssetMap<BufferGeometry>("mesh", BufferGeometry, "BufferGeometry");
  readonly materials = new AssetMap<Material>("material", Material, "Material");
  readonly textures = new AssetMap<Texture>("texture", Texture, "Texture");
  readonly models = new AssetMap<Object3D>("model", Object3D, "Object3D");
  /** What belongs to the table, and so stays on the GPU while nothing uses it. */
  readonly owned = new Set<Disposable>();
  /** Rises with each addition. */
  version = 0;
}

const stores = new WeakMap<Assets, AssetStore>();

export function storeOf(assets: Assets): AssetStore {
  return stores.get(assets)!;
}

/**
 * Meshes, materials, textures and models, by name. It starts with the meshes `box`, `sphere`,
 * `cylinder`, `cone` and `plane`, each of size 1, and the white materials `matte` and `unlit`.
 *
 * ```ts
 * import { Assets } from "@basalt/render";
 * import * as THREE from "@basalt/render/three";
 * import { assertEquals } from "@std/assert";
 *
 * const assets = new Assets({ meshes: { ring: new THREE.TorusGeometry(0.4, 0.1) } });
 * assertEquals(assets.mesh("ring").type, "TorusGeometry");
 * ```
 */
export class Assets {
  /** Keeps it out of digests, snapshots and saves. */
  static readonly transient = true;

  /** Makes a table of the built-in assets and these. */
  constructor(entries: AssetEntries = {}) {
    stores.set(this, new AssetStore());
    this.add({ meshes: builtInMeshes(), materials: builtInMaterials() }).add(entries);
  }

  /** Adds assets, in place of any of the same name. If one is refused, none is added. */
  add(entries: AssetEntries): this {
    checkOptions("add assets", entries, ["meshes", "materials", "textures", "models"]);
    const all = storeOf(this);
    const { meshes = {}, materials = {}, textures = {}, models = {} } = entries;
    const additions = [
      all.meshes.prepare(meshes),
      all.materials.prepare(materials),
      all.textures.prepare(textures),
      all.models.prepare(models),
    ];
    for (const addition of additions) addition();
    for (const entry of [meshes, materials, textures, models].flatMap(Object.values)) {
      for (const part of disposablesOf(entry)) all.owned.add(part);
    }
    all.version++;
    return this;
  }

  /** The geometry of a name. Like the calls below, it throws if there is none. */
  mesh(name: string): BufferGeometry {
    return storeOf(this).meshes.get(name);
  }

  /** The material of a name. */
  material(name: string): Material {
    return storeOf(this).materials.get(name);
  }

  /** The texture of a name. */
  texture(name: string): Texture {
    return storeOf(this).textures.get(name);
  }

  /** A new copy of a model, with its own nodes and skeleton, which shares its geometry, materials and clips. */
  model(name: string): Object3D {
    return copyModel(storeOf(this).models.get(name));
  }
}

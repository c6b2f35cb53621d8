import type { Column, Columns, Entity, Query, Row, Vec3, World } from "@basalt/core";
import {
  assetKey,
  assetNameOrigin,
  CullState,
  NO_ASSET,
  Renderable,
  type RenderableFields,
  Transform,
} from "@basalt/scene";
import type { AssetStore } from "../assets/assets.ts";
import { Attached, hiddenByOwner } from "../dress/attached.ts";
import { labelOf } from "../stage/label.ts";
import { Group, type Material, type Object3D } from "../three.ts";
import { Batch } from "./batch.ts";
import type { InstanceBuffer } from "./instance_buffer.ts";

/** How long an empty batch keeps its buffers, so that a mesh that comes and goes needs no new ones. */
const IDLE_FRAMES = 300;
const DEFAULT_MATERIAL = assetKey("matte");

const CHUNK_ROWS = 1024;

// Scratch space, which holds nothing from one chunk to the next.
const shown = new Int32Array(CHUNK_ROWS);

/** Sorts a world's renderables into batches, and fills them. */
export class Instances {
  readonly root: Group = Object.assign(new Group(), { name: "Renderables" });
  #batches: Batch[] = [];
  /** The first batch of each hash. */
  readonly #byHash = new Map<number, Batch>();
  #assetsVersion = -1;
  /** A row whose keys name nothing. */
  #unknown: Row | undefined;

  constructor(readonly world: World, readonly assets: AssetStore) {}

  /**
   * `isDrawn` decides for the entities that can be culled. If an entity's keys name nothing, it throws
   * once the rest are done.
   */
  sync(isDrawn: Column, origin: Readonly<Vec3>): void {
    const { world } = this;
    const all = world.query(Renderable, Transform);
    const looks = world.columns(Renderable);
    const isStale = this.#assetsVersion !== this.assets.version;
    this.#assetsVersion = this.assets.version;
    this.#drop((batch) => isStale || batch.idleFrames > IDLE_FRAMES);
    for (const batch of this.#batches) batch.count = 0;
    this.#unknown = undefined;

    this.#gather(all.without(CullState), looks, looks.visible);
    this.#gather(all.having(CullState), looks, isDrawn);
    for (const batch of this.#batches) batch.fill(world, origin);
    if (this.#unknown !== undefined) throw this.#refusal(this.#unknown);
  }

  get buffers(): InstanceBuffer[] {
    return this.#batches.flatMap(({ buffers }) => buffers);
  }

  /** The entity that was drawn as one instance of an object. */
  entityAt(object: Object3D, instance: number): Entity | undefined {
    const buffer = this.buffers.find((each) => each.object === object);
    return buffer && this.world.entityAt(buffer.rows[instance] as Row);
  }

  dispose(): void {
    this.#drop(() => true);
  }

  /** Only attached rows pay for a look at their parents. */
  #gather(query: Query<unknown[]>, looks: Columns<RenderableFields>, isVisible: Column): void {
    query.without(Attached).spans((start, end) => this.#sort(looks, isVisible, start, end));
    const isHidden = hiddenByOwner(this.world);
    query.having(Attached).spans((start, end) => {
      for (let row = start; row < end; row++) {
        if (!isHidden(row)) continue;
        this.#sort(looks, isVisible, start, row);
        start = row + 1 as Row;
      }
      this.#sort(looks, isVisible, start, end);
    });
  }

  #sort(looks: Columns<RenderableFields>, isVisible: Column, start: Row, end: Row): void {
    for (let first = start; first < end; first = first + CHUNK_ROWS as Row) {
      const last = Math.min(end, first + CHUNK_ROWS) as Row;
      this.#sortShown(looks, listShown(looks.visible, isVisible, first, last));
    }
  }

  /** Gives each run of `shown` that has the same keys to its batch. */
  #sortShown({ mesh, material, layers }: Columns<RenderableFields>, count: number): void {
    for (let from = 0, to = 0; from < count; from = to) {
      const row = shown[from] as Row;
      // Signed, since a larger number would be boxed.
      const meshKey = mesh[row] | 0;
      const materialKey = material[row] | 0;
      const mask = layers[row] | 0;
      for (to = from + 1; to < count; to++) {
        const next = shown[to] as Row;
        const differences = (mesh[next] ^ meshKey) | (material[next] ^ materialKey) |
          (layers[next] ^ mask);
        if (differences !== 0) break;
      }
      if (meshKey !== NO_ASSET) {
        this.#batchFor(meshKey, materialKey, mask, row)?.add(shown, from, to);
      }
    }
  }

  #batchFor(mesh: number, material: number, layers: number, row: Row): Batch | undefined {
    let batch = this.#byHash.get(hashOf(mesh, material));
    while (
      batch && (batch.mesh !== mesh || batch.material !== material || batch.layers !== layers)
    ) batch = batch.next;
    if (batch) return batch;

    const geometry = this.assets.meshes.find(mesh >>> 0);
    const surface = materialOf(this.assets, material);
    if (geometry && surface) {
      return this.#keep(new Batch(mesh, material, layers, this.root, geometry, surface));
    }
    this.#unknown ??= row;
  }

  #keep(batch: Batch): Batch {
    const hash = hashOf(batch.mesh, batch.material);
    batch.next = this.#byHash.get(hash);
    this.#byHash.set(hash, batch);
    this.#batches.push(batch);
    return batch;
  }

  #drop(isUnwanted: (batch: Batch) => boolean): void {
    const before = this.#batches;
    if (!before.some(isUnwanted)) return;
    this.#batches = [];
    this.#byHash.clear();
    for (const batch of before) {
      if (isUnwanted(batch)) batch.dispose();
      else this.#keep(batch);
    }
  }

  #refusal(row: Row): Error {
    const { world, assets: { meshes, materials, models } } = this;
    const looks = world.columns(Renderable);
    const mesh = looks.mesh[row];
    const hasMesh = meshes.find(mesh) !== undefined;
    const missing = hasMesh ? "material" : "mesh";
    const cause = assetNameOrigin(missing, looks[missing][row]);
    const { noun, names } = hasMesh ? materials : meshes;
    const model = hasMesh ? undefined : models.nameOf(mesh);
    const quotedName = cause ? ` ${JSON.stringify(cause.assetName)}` : "";
    const fix = model === undefined
      ? `Check the name${quotedName}, or add it to the Assets that installRender is given`
      : `That name is a model's: mount NodeRef(assets.model(${JSON.stringify(model)})), ` +
        "or load the file under meshes";
    return new Error(
      `Cannot draw ${labelOf(world, world.entityAt(row))}: ` +
        `its Renderable names a ${noun} that the assets lack. They have ${names}. ${fix}`,
      cause && { cause },
    );
  }
}

/** The material that a `Renderable`'s key names, if the assets have it. */
export function materialOf(assets: AssetStore, key: number): Material | undefined {
  return assets.materials.find(key === NO_ASSET ? DEFAULT_MATERIAL : key >>> 0);
}

/** Lists a chunk's rows that have both flags in `shown`, without a branch that would often be mispredicted. */
function listShown(visible: Column, isVisible: Column, start: Row, end: Row): number {
  let count = 0;
  for (let row = start; row < end; row++) {
    shown[count] = row;
    count += +(visible[row] * isVisible[row] !== 0);
  }
  return count;
}

function hashOf(mesh: number, material: number): number {
  return (Math.imul(mesh, 31) ^ material) >> 2;
}

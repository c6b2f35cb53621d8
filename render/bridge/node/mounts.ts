/**
 * A **mount** holds an entity's node in the scene. It has a group of its own, which takes the entity's
 * pose and visibility, so that the node's stay the game's.
 *
 * @module
 */
import { type Column, type Entity, type Row, rowOf, type World } from "@basalt/core";
import { CullState, Renderable, Transform, writeDrawnMatrices } from "@basalt/scene";
import type { AssetStore } from "../assets/assets.ts";
import { hiddenByOwner } from "../dress/attached.ts";
import { labelOf } from "../stage/label.ts";
import { Group, type Object3D, type SkinnedMesh } from "../three.ts";
import { type Disposable, disposablesOf } from "./disposables.ts";
import { NodeRef } from "./node_ref.ts";

interface Mount {
  readonly ref: NodeRef;
  readonly group: Group;
  readonly uses: ReadonlySet<Disposable>;
}

export class Mounts {
  readonly root: Group = Object.assign(new Group(), { name: "Nodes" });
  readonly #mounts = new Map<Entity, Mount>();
  readonly #entities = new WeakMap<Object3D, Entity>();
  /** How many mounts use each geometry, material and texture. */
  readonly #users = new Map<Disposable, number>();
  #matrices = new Float64Array(0);
  /** Is given a mount's group just before its node is taken out. */
  beforeUnmount: ((group: Object3D) => void) | undefined;

  constructor(readonly world: World, readonly assets: AssetStore) {}

  mount(entity: Entity, ref: NodeRef): void {
    // A restore hook may get here before the orphans are dropped.
    this.unmount(entity);
    const { node } = ref;
    const other = node.parent ? this.#entities.get(node.parent) : undefined;
    if (other !== undefined) {
      throw new Error(
        `Cannot mount a node on ${labelOf(this.world, entity)}: it is already on ${
          labelOf(this.world, other)
        }. ` +
          "Give each its own, with node.clone() or assets.model(name)",
      );
    }
    const group = new Group();
    const uses = disposablesOf(node);
    group.matrixAutoUpdate = false;
    this.root.add(group.add(node));
    this.#entities.set(group, entity);
    this.#mounts.set(entity, { ref, group, uses });
    for (const used of uses) this.#users.set(used, (this.#users.get(used) ?? 0) + 1);
  }

  /** Frees what no other mount uses, unless it is an asset. */
  unmount(entity: Entity): void {
    const mount = this.#mounts.get(entity);
    if (!mount) return;
    this.#mounts.delete(entity);
    this.beforeUnmount?.(mount.group);
    mount.group.traverse(disposeObject);
    mount.group.removeFromParent().clear();
    for (const used of mount.uses) {
      const users = this.#users.get(used)! - 1;
      if (users > 0) this.#users.set(used, users);
      else if (this.#users.delete(used) && !this.assets.owned.has(used)) used.dispose();
    }
  }

  /** A restore takes components away without calling observers. */
  dropOrphans(): void {
    for (const [entity, { ref }] of this.#mounts) {
      if (this.world.tryGet(entity, NodeRef) !== ref) this.unmount(entity);
    }
  }

  entityOf(object: Object3D): Entity | undefined {
    for (let above: Object3D | null = object; above; above = above.parent) {
      if (above.parent === this.root) return this.#entities.get(above);
    }
  }

  /** Gives each node its pose, and shows it unless the game hides it. `cull` comes next. */
  sync(): void {
    if (this.#mounts.size === 0) return;
    const { world } = this;
    const rows = world.query(NodeRef, Transform).rows();
    if (this.#matrices.length < 16 * rows.length) {
      this.#matrices = new Float64Array(32 * rows.length);
    }
    writeDrawnMatrices(world, rows, this.#matrices);
    for (let index = 0; index < rows.length; index++) {
      const group = this.#mounts.get(world.entityAt(rows[index]))?.group;
      if (!group) continue;
      group.matrix.fromArray(this.#matrices, 16 * index);
      group.matrixWorldNeedsUpdate = true;
    }

    const { visible } = world.columns(Renderable);
    const renderable = world.query(Renderable);
    const isHidden = hiddenByOwner(world);
    const isShown = (row: Row): boolean =>
      !isHidden(row) && !(renderable.includes(row) && visible[row] === 0);
    this.#mounts.forEach(({ group }, entity) => group.visible = isShown(rowOf(entity)));
  }

  /** Hides the node of each entity that can be culled and is not drawn. */
  cull(isDrawn: Column): void {
    if (this.#mounts.size === 0) return;
    const { world } = this;
    for (const row of world.query(NodeRef, CullState).rows()) {
      const group = isDrawn[row] === 0 && this.#mounts.get(world.entityAt(row))?.group;
      if (group) group.visible = false;
    }
  }

  dispose(): void {
    for (const entity of this.#mounts.keys()) this.unmount(entity);
  }
}

/** A GPU device keeps something for each object that it has drawn, such as a light's shadow map. */
export function disposeObject(object: Object3D): void {
  object.dispose();
  (object as Partial<SkinnedMesh>).skeleton?.dispose();
}

/** Relations as a plain list of pairs, which is searched in full for every answer. */
import { type Entity, isTransient, type Relation, rowOf } from "@basalt/core";

export interface ModelPair {
  readonly type: Relation;
  readonly source: Entity;
  readonly target: Entity;
}

export function isPresentation({ type, source }: ModelPair): boolean {
  return isTransient(source) || type.name.startsWith("Transient");
}

const byRow = (one: Entity, other: Entity) => rowOf(one) - rowOf(other);

export class RelationsModel {
  /** Each living entity, with its parent. */
  parents = new Map<Entity, Entity | undefined>();
  pairs: ModelPair[] = [];
  /** The sources that were given a dead target, which go after the other changes of a batch. */
  readonly #doomed: Entity[] = [];

  copy(): RelationsModel {
    return Object.assign(new RelationsModel(), {
      parents: new Map(this.parents),
      pairs: [...this.pairs],
    });
  }

  spawn(entity: Entity, parent: Entity | undefined): void {
    if (parent === undefined || this.parents.has(parent)) this.parents.set(entity, parent);
  }

  add(source: Entity, type: Relation, target: Entity): void {
    if (!this.parents.has(source)) return;
    this.remove(source, type, type.exclusive ? undefined : target);
    if (this.parents.has(target)) this.pairs.push({ type, source, target });
    else if (type.onTargetDespawn === "despawn") this.#doomed.push(source);
  }

  remove(source: Entity, type: Relation, target: Entity | undefined): void {
    this.pairs = this.pairs.filter((pair) =>
      pair.source !== source || pair.type !== type || pair.target !== (target ?? pair.target)
    );
  }

  despawn(entity: Entity): void {
    if (!this.parents.delete(entity)) return;
    const dependents = this.pairs
      .filter(({ type, target }) => target === entity && type.onTargetDespawn === "despawn");
    this.pairs = this.pairs.filter(({ source, target }) => source !== entity && target !== entity);
    for (const { source } of dependents) this.despawn(source);
    for (const [child, parent] of this.parents) if (parent === entity) this.despawn(child);
  }

  endBatch(): void {
    for (const entity of this.#doomed.splice(0)) this.despawn(entity);
  }

  /** Presentation stays on the entities that both states have, if the two are of one lineage. */
  restore(saved: RelationsModel, isRelated: boolean): void {
    for (const entity of [...this.parents.keys()]) {
      if (isTransient(entity) || (isRelated && saved.parents.has(entity))) continue;
      // Only the presentation is affected, because the simulation is about to be replaced.
      this.pairs = this.pairs.filter(isPresentation);
      for (const child of this.parents.keys()) {
        if (!isTransient(child)) this.parents.set(child, undefined);
      }
      this.despawn(entity);
    }
    const simulated = [...saved.parents].filter(([entity]) => !isTransient(entity));
    this.parents = new Map(
      [...this.parents].filter(([entity]) => isTransient(entity)).concat(simulated),
    );
    this.pairs = [
      ...this.pairs.filter(isPresentation),
      ...saved.pairs.filter((pair) => !isPresentation(pair)),
    ];
  }

  living(): Entity[] {
    return [...this.parents.keys()].sort(byRow);
  }

  targetsOf(source: Entity, type: Relation): Entity[] {
    return this.pairs.filter((pair) => pair.type === type && pair.source === source)
      .map(({ target }) => target).sort(byRow);
  }

  sourcesOf(target: Entity, type: Relation): Entity[] {
    return this.pairs.filter((pair) => pair.type === type && pair.target === target)
      .map(({ source }) => source).sort(byRow);
  }
}

import { show } from "../../errors/checks.ts";
import type { Applier } from "../change/applier.ts";
import type { Changes } from "../change/changes.ts";
import type { Relation } from "../component/component.ts";
import { layoutOf } from "../component/layout.ts";
import type { Store } from "../component/store.ts";
import type { Stores } from "../component/stores.ts";
import { type Entity, isTransient, type Row, rowOf } from "../entity/entity.ts";
import type { EntityTable } from "../entity/entity_table.ts";
import { PairPart } from "./pair_part.ts";
import type { PairTable } from "./pair_table.ts";
import { type RelationHost, RelationStore } from "./relation_store.ts";

/** The pairs of one relation that an entity is part of. */
export interface RelatedEntities {
  /** The relation's name. */
  readonly name: string;
  /** The entity's targets, in row order. */
  readonly targets: Entity[];
  /** The entities that have it as a target, in row order. */
  readonly sources: Entity[];
}

/** A world's relations. It attaches a `RelationStore` to the store of each, and answers lookups. */
export class Relations {
  /** Ordered by name, so that the order of despawns does not depend on which was used first. */
  readonly all: RelationStore[] = [];
  readonly #stores: Stores;
  readonly #entities: EntityTable;
  readonly #clock: { readonly inFixedStep: boolean };

  constructor(applier: Applier, changes: Changes, clock: { readonly inFixedStep: boolean }) {
    const { despawner, observers } = applier;
    const host: RelationHost = {
      observers,
      sweep: () => despawner.sweep(),
      despawn: (entity) => changes.despawn(entity),
    };
    this.#stores = observers.stores;
    this.#entities = this.#stores.entities;
    this.#clock = clock;
    this.#stores.onCreated.push((store) => {
      if (!store.layout?.relation) return;
      const added = store.hooks = new RelationStore(store, host);
      const place = this.all.findLastIndex(({ type }) => type.name <= added.type.name) + 1;
      this.all.splice(place, 0, added);
      // A new list, because an observer may use a relation for the first time during a despawn.
      despawner.hooks = [...this.all];
    });
  }

  /** The relation that a store belongs to, if it is a relation's. */
  ofStore(store: Store): RelationStore | undefined {
    return store.hooks as RelationStore | undefined;
  }

  of(action: string, type: Relation): RelationStore {
    const relation = type?.kind === "relation" ? this.ofStore(this.#stores.of(type)) : undefined;
    return relation ?? refuseRelation(action, type);
  }

  has(source: Entity, pair: PairPart): boolean {
    return this.ofStore(this.#stores.ofLayout(pair.layout))!.has(source, pair.target);
  }

  targetOf(source: Entity, type: Relation): Entity | undefined {
    const { pairs } = this.of("get a target", type);
    const row = this.#entities.holds(source) ? pairs.lowestTarget(rowOf(source)) : -1;
    return row < 0 ? undefined : this.#entities.at(row);
  }

  targetsOf(source: Entity, type: Relation): Entity[] {
    const { pairs } = this.of("get the targets", type);
    const count = this.#entities.holds(source) ? pairs.listTargets(rowOf(source)) : 0;
    return this.#listed(pairs, count, false);
  }

  sourcesOf(target: Entity, type: Relation): Entity[] {
    const { pairs, store } = this.of("get the sources", type);
    const { inFixedStep } = this.#clock;
    const isHidden = inFixedStep && store.transient;
    const count = this.#entities.holds(target) && !isHidden ? pairs.listSources(rowOf(target)) : 0;
    return this.#listed(pairs, count, inFixedStep);
  }

  /** Every pair that an entity is part of, for tools. */
  around(entity: Entity): RelatedEntities[] {
    if (!this.#entities.holds(entity)) return [];
    return this.all.map(({ type, pairs }) => ({
      name: type.name,
      targets: this.#listed(pairs, pairs.listTargets(rowOf(entity)), false),
      sources: this.#listed(pairs, pairs.listSources(rowOf(entity)), false),
    })).filter(({ targets, sources }) => targets.length + sources.length > 0);
  }

  #listed({ listed }: PairTable, count: number, skipsTransient: boolean): Entity[] {
    const found: Entity[] = [];
    for (let index = 0; index < count; index++) {
      const row = listed[index] as Row;
      if (!(skipsTransient && isTransient(row))) found.push(this.#entities.at(row));
    }
    return found;
  }
}

function refuseRelation(action: string, type: unknown): never {
  const cause = type instanceof PairPart
    ? `that is one pair. Pass ${type.layout.name} itself`
    : `${layoutOf(type)?.name ?? show(type)} is not a relation. Pass what relation() returned`;
  throw new TypeError(`Cannot ${action}: ${cause}`);
}

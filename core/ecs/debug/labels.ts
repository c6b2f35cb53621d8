import { instanceAt, type Store } from "../component/store.ts";
import type { Stores } from "../component/stores.ts";
import { type Entity, formatEntity, generationOf, NO_ENTITY, rowOf } from "../entity/entity.ts";
import type { EntityTable } from "../entity/entity_table.ts";
import { show } from "../../errors/checks.ts";
import { Name } from "./name.ts";

const RECENT_COUNT = 256;

/** Describes entities, and why they cannot be read, for error messages. */
export class Labels {
  readonly #entities: EntityTable;
  readonly #names: Store;
  /** A few despawned entities and their names, since a stale handle is usually a recent one. */
  readonly #despawned: Entity[] = new Array(RECENT_COUNT).fill(NO_ENTITY);
  readonly #despawnedNames: string[] = new Array(RECENT_COUNT).fill("");

  constructor(stores: Stores) {
    this.#entities = stores.entities;
    this.#names = stores.of(Name);
  }

  /** Call it just before the entity in `row` is despawned. */
  remember(row: number): void {
    if (!this.#names.members.has(row)) return;
    this.#despawned[row % RECENT_COUNT] = this.#entities.at(row);
    this.#despawnedNames[row % RECENT_COUNT] = (instanceAt(this.#names.pages, row) as Name).value;
  }

  /** An entity's label, such as `entity 14v2 "grunt-3"`. */
  of(entity: Entity): string {
    if (entity === NO_ENTITY) return "NO_ENTITY";
    if (!isHandle(entity)) return show(entity);
    const row = rowOf(entity);
    const label = `entity ${formatEntity(entity)}`;
    if (this.#entities.holds(entity) && this.#names.members.has(row)) {
      return `${label} ${show((instanceAt(this.#names.pages, row) as Name).value)}`;
    }
    const index = row % RECENT_COUNT;
    return this.#despawned[index] === entity
      ? `${label} ${show(this.#despawnedNames[index])}`
      : label;
  }

  /** Why an entity cannot be read, or `undefined` if it can. */
  whyAbsent(entity: Entity): string | undefined {
    const entities = this.#entities;
    if (entity === NO_ENTITY) return "it refers to nothing";
    if (!isHandle(entity)) return "that is not an entity";
    const row = rowOf(entity);
    if (entities.holds(entity)) return entities.present.has(row) ? undefined : NOT_YET_APPLIED;
    return this.wasSpawned(entity) ? "it was despawned" : "it was never spawned in this world";
  }

  /** Whether this world has ever issued the handle. */
  wasSpawned(entity: Entity): boolean {
    const entities = this.#entities;
    if (!isHandle(entity)) return false;
    return rowOf(entity) < entities.slots.length && entity <= entities.at(rowOf(entity));
  }

  /** Throws if the value could never have been an entity, such as `undefined` or a row. */
  check(action: string, entity: Entity): void {
    if (entity === NO_ENTITY || isHandle(entity)) return;
    const fix = Number.isInteger(entity) ? ". If it is a row, pass world.entityAt(row)" : "";
    throw new TypeError(`Cannot ${action}: ${show(entity)} is not an entity${fix}`);
  }
}

export const NOT_YET_APPLIED = "its spawn has not applied yet";

function isHandle(value: Entity): boolean {
  return Number.isSafeInteger(value) && generationOf(value) > 0;
}

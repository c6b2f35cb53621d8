import { type Entity, NO_ENTITY, rowOf } from "../../../ecs/entity/entity.ts";
import type { Schema } from "../../protocol/schema.ts";
import type { Publication, Publisher } from "../publisher.ts";

/** What the server knows about one replicated entity, for choosing and encoding clients' shares. */
export class Entry {
  /** Its place in the catalog in this update, or -1 once it has stopped replicating. */
  index = 0;
  /** Whether it has a parent, and that parent's entry if the parent is replicated. */
  hasParent = false;
  parent: Entry | undefined = undefined;
  /** Whether it has a component that is not private. */
  isPublic = true;
  /** The indexes of the private channels that it holds. */
  readonly privateIndexes: number[] = [];
  /** The player that owns it. It is set only if the protocol sends something `to: "player"`. */
  owner: Entity = NO_ENTITY;
  /** The next entry that enters and leaves together with this one. */
  nextInGroup: Entry | undefined = undefined;
  /** Once it has stopped replicating, the last `Selection` turn in which the client had it. */
  hadTurn = 0;

  constructor(readonly id: number, readonly entity: Entity) {}
}

/** An entry for each replicated entity. */
export class Catalog {
  /** By ascending id. The first has the id 0, and stands for the resources and states. */
  readonly entries: Entry[] = [new Entry(0, NO_ENTITY)];
  /** The entries by their indexes in the last update. It is `entries` itself if none was removed. */
  previousEntries: readonly Entry[] = this.entries;
  /** How many of `entries` were there in the last update. The new ones follow them. */
  keptCount = 1;
  /** The entries that have a replicated parent, each after that parent. */
  readonly children: Entry[] = [];
  readonly #schema: Schema;
  /** By row, the entry of the entity that is there. */
  readonly #byRow: (Entry | undefined)[] = [];
  readonly #byId = new Map([[0, this.entries[0]]]);
  /** The entries that stopped replicating in this update, by entity. */
  readonly #removed = new Map<Entity, Entry>();
  readonly #needsOwners: boolean;
  #parentsVersion = -1;
  #lastFound = 0;

  constructor(readonly publisher: Publisher) {
    const schema = this.#schema = publisher.schema;
    this.#needsOwners = schema.recipients.includes("player") ||
      schema.events.some(({ to }) => to === "player");
  }

  withId(id: number): Entry | undefined {
    return this.#byId.get(id);
  }

  /** The index of the entry with an id, which must exist. */
  indexOf(id: number): number {
    // Records mostly come in the order of ids, so try the entry after the last one found.
    const next = this.entries[this.#lastFound + 1];
    return this.#lastFound = (next?.id === id ? next : this.#byId.get(id)!).index;
  }

  of(entity: Entity): Entry | undefined {
    const entry = this.#byRow[rowOf(entity)];
    return entry?.entity === entity ? entry : undefined;
  }

  /** Like `of`, but it also finds an entity that stopped replicating in this update. */
  recent(entity: Entity): Entry | undefined {
    return this.of(entity) ?? this.#removed.get(entity);
  }

  /** The nearest player among a living entity and its ancestors, or `NO_ENTITY`. */
  ownerOf(entity: Entity): Entity {
    const { ecs: { parents, entities }, playerStore } = this.#schema;
    for (let row = rowOf(entity); row >= 0; row = parents.parentRow(row)) {
      if (playerStore!.members.has(row)) return entities.at(row);
    }
    return NO_ENTITY;
  }

  update({ addedIds, removedIds, holders }: Publication): void {
    const { entries } = this;
    const { ecs: { parents }, privateIndexes } = this.#schema;
    if (this.#removed.size > 0) this.#removed.clear();
    this.previousEntries = removedIds.length > 0 ? entries.slice() : entries;
    if (removedIds.length > 0) this.#remove(removedIds);
    this.keptCount = entries.length;
    for (const id of addedIds) this.#add(id);
    if (addedIds.length + removedIds.length > 0 || parents.version !== this.#parentsVersion) {
      this.#parentsVersion = parents.version;
      this.#linkParents();
    }
    if (privateIndexes.length > 0) this.#findPrivate(holders);
    for (let index = 1; this.#needsOwners && index < entries.length; index++) {
      entries[index].owner = this.ownerOf(entries[index].entity);
    }
  }

  #add(id: number): void {
    const entry = new Entry(id, this.publisher.entityOf(id) as Entity);
    const row = rowOf(entry.entity);
    entry.index = this.entries.push(entry) - 1;
    while (this.#byRow.length < row) this.#byRow.push(undefined);
    this.#byRow[row] = entry;
    this.#byId.set(id, entry);
  }

  #remove(ids: readonly number[]): void {
    const { entries } = this;
    for (const id of ids) {
      const entry = this.#byId.get(id)!;
      entry.index = -1;
      entry.parent = entry.nextInGroup = undefined;
      this.#byId.delete(id);
      this.#byRow[rowOf(entry.entity)] = undefined;
      this.#removed.set(entry.entity, entry);
    }
    let count = 0;
    for (const entry of entries) if (entry.index >= 0) entries[entry.index = count++] = entry;
    entries.length = count;
  }

  #linkParents(): void {
    const { entries, children } = this;
    const { parents } = this.#schema.ecs;
    children.length = 0;
    for (let index = 1; index < entries.length; index++) {
      const entry = entries[index];
      const parentRow = parents.parentRow(rowOf(entry.entity));
      entry.hasParent = parentRow >= 0;
      entry.parent = entry.hasParent ? this.#byRow[parentRow] : undefined;
    }
    if (parents.size === 0) return;
    for (let index = 1; index < entries.length; index++) {
      if (!entries[index].parent) this.#listChildren(entries[index]);
    }
    for (let index = 0; index < children.length; index++) this.#listChildren(children[index]);
  }

  #listChildren({ entity }: Entry): void {
    const { parents } = this.#schema.ecs;
    let row = parents.firstChildRow(rowOf(entity));
    for (; row >= 0; row = parents.nextSiblingRow(row)) {
      const child = this.#byRow[row];
      if (child) this.children.push(child);
    }
  }

  #findPrivate(holders: Publication["holders"]): void {
    const { entries } = this;
    const { publicIndexes, privateIndexes } = this.#schema;
    for (let index = 1; index < entries.length; index++) {
      const entry = entries[index];
      entry.isPublic = false;
      while (entry.privateIndexes.length > 0) entry.privateIndexes.pop();
    }
    for (const index of publicIndexes) {
      for (const entity of holders[index]) {
        if (entity !== NO_ENTITY) this.#byRow[rowOf(entity)]!.isPublic = true;
      }
    }
    for (const index of privateIndexes) {
      for (const entity of holders[index]) this.#byRow[rowOf(entity)]!.privateIndexes.push(index);
    }
  }
}

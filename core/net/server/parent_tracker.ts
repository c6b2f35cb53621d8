import { type Entity, rowOf } from "../../ecs/entity/entity.ts";
import { REMOVED } from "../protocol/update.ts";
import type { Schema } from "../protocol/schema.ts";
import type { Ids, Wire } from "../protocol/wire.ts";

/** The last record sent for one child. */
interface Sent {
  /** 0 for a parent that is not replicated. */
  readonly parentId: number;
  /** Increases with each record, so it gives the order of siblings on a client. */
  readonly serial: number;
  round: number;
}

/** The mask of a parent record's one field. */
const PARENT_FIELD = 1;

/**
 * Finds the changes to the hierarchy since the last update. A client moves each child that it gets
 * a record for to the end of its siblings, as `setParent` does. So records are sent for the first
 * child that is new or out of order, and for every child after it.
 */
export class ParentTracker {
  /** Keyed by id, and ordered by serial. */
  readonly #sent = new Map<number, Sent>();
  readonly #channelIndex: number;
  #version = -1;
  #serial = 0;
  #round = 0;

  /** A tracker for one client takes the order of siblings from `whole`, which tracks them all. */
  constructor(readonly schema: Schema, readonly ids: Ids, readonly whole?: ParentTracker) {
    this.#channelIndex = schema.channels.indexOf(schema.parents);
  }

  /** Whether `changes` is sure to find nothing. */
  isUpToDate(hasEntitySetChanged: boolean): boolean {
    const { version, size } = this.schema.ecs.parents;
    return (version === this.#version && !hasEntitySetChanged) || size + this.#sent.size === 0;
  }

  /** Returns records for the hierarchy changes among the replicated `entities`. */
  changes(entities: Iterable<number>, hasEntitySetChanged: boolean): Wire[] {
    const { parents } = this.schema.ecs;
    const records: Wire[] = [];
    if (this.isUpToDate(hasEntitySetChanged)) return records;
    this.#version = parents.version;
    this.#round++;
    if (parents.size > 0) {
      for (const [parent, children] of this.#childrenByParent(entities)) {
        this.#compare(parent, children, records);
      }
    }
    for (const [id, { round }] of this.#sent) {
      if (round === this.#round) continue;
      this.#sent.delete(id);
      if (this.ids.entityOf(id) !== 0) records.push(id, this.#channelIndex, REMOVED);
    }
    return records;
  }

  /** Returns records for the whole hierarchy, as of the last call to `changes`. */
  fullState(): Wire[] {
    const records: Wire[] = [];
    for (const [id, { parentId }] of this.#sent) {
      records.push(id, this.#channelIndex, PARENT_FIELD, parentId);
    }
    return records;
  }

  /** The ids of each parent's replicated children, unordered. */
  #childrenByParent(entities: Iterable<number>): Map<Entity, number[]> {
    const byParent = new Map<Entity, number[]>();
    for (const entity of entities) {
      const parent = this.schema.world.parentOf(entity as Entity);
      if (parent === undefined) continue;
      if (!byParent.has(parent)) byParent.set(parent, []);
      byParent.get(parent)!.push(this.ids.idOf(entity));
    }
    return byParent;
  }

  #compare(parent: Entity, children: number[], records: Wire[]): void {
    const parentId = this.ids.idOf(parent);
    const hasOrder = parentId !== 0 && children.length > 1;
    if (hasOrder) this.#sortSiblings(parent, children);
    let lastSerial = 0;
    for (const id of children) {
      let sent = this.#sent.get(id);
      if (sent?.parentId !== parentId || (hasOrder && sent.serial < lastSerial)) {
        sent = { parentId, serial: ++this.#serial, round: 0 };
        this.#sent.delete(id);
        this.#sent.set(id, sent);
        records.push(id, this.#channelIndex, PARENT_FIELD, parentId);
      }
      sent.round = this.#round;
      lastSerial = sent.serial;
    }
  }

  #sortSiblings(parent: Entity, children: number[]): void {
    if (this.whole) {
      const all = this.whole.#sent;
      return void children.sort((one, other) => all.get(one)!.serial - all.get(other)!.serial);
    }
    const { parents, entities } = this.schema.ecs;
    let row = parents.firstChildRow(rowOf(parent));
    for (let count = 0; count < children.length; row = parents.nextSiblingRow(row)) {
      const id = this.ids.idOf(entities.at(row));
      if (id !== 0) children[count++] = id;
    }
  }
}

/**
 * A **structural change** is a spawn, a despawn, an add, a remove or a reparent. Each is checked
 * when it is requested, and **deferred** while a system, an iteration or an observer is running, so
 * that the world never changes during a loop. Otherwise it applies at once.
 *
 * @module
 */
import type { Bundle, Part } from "../component/component.ts";
import type { Store } from "../component/store.ts";
import type { Labels } from "../debug/labels.ts";
import { type Entity, isTransient, NO_ENTITY, type Row, rowOf } from "../entity/entity.ts";
import type { EntityTable, RowPool } from "../entity/entity_table.ts";
import { checkNonNegative, checkOptions, checkWhole, show } from "../../errors/checks.ts";
import type { AddOptions, SpawnOptions } from "../../game/world.ts";
import { refuseSeparateTarget } from "../relation/extra_argument.ts";
import { PairPart, TO_TRANSIENT, WITH_TIMER } from "../relation/pair_part.ts";
import type { Applier } from "./applier.ts";
import {
  ADD,
  type ChangeBuffer,
  DESPAWN,
  FOREVER,
  REMOVE,
  REMOVE_PAIR,
  REPARENT,
  SPAWN,
} from "./change_buffer.ts";
import type { Tracer } from "./observers.ts";

const SPAWN_OPTIONS = ["parent", "ownedBy", "transient"];
const ADD_OPTIONS = ["removeAfter"];

/** Takes requests for structural changes, and decides when they apply. */
export class Changes {
  /** Set by the scheduler, which applies the changes when the system returns. */
  inSystem = false;
  /** How many iterations, or other users of `hold`, are running. */
  holds = 0;
  readonly #applier: Applier;
  readonly #buffer: ChangeBuffer;
  readonly #entities: EntityTable;
  readonly #labels: Labels;
  /**
   * The parents after the pending changes, so that the call that would create a cycle can throw.
   */
  readonly #pendingParentOf = new Map<Entity, Entity>();
  readonly #pendingParents = new Set<Entity>();

  constructor(applier: Applier) {
    this.#applier = applier;
    this.#buffer = applier.buffer;
    this.#entities = applier.buffer.stores.entities;
    this.#labels = applier.observers.labels;
  }

  get tracer(): Tracer | undefined {
    return this.#applier.observers.tracer;
  }

  get deferring(): boolean {
    return this.inSystem || this.holds > 0;
  }

  hold(): void {
    this.holds++;
  }

  release(): void {
    this.holds--;
    if (!this.deferring) this.apply();
  }

  apply(): void {
    if (this.#buffer.length === 0) return;
    this.holds++;
    try {
      this.#applier.applyAll();
    } finally {
      this.holds--;
      if (this.#pendingParentOf.size > 0) {
        this.#pendingParentOf.clear();
        this.#pendingParents.clear();
      }
    }
  }

  spawn(parts: Part, options: SpawnOptions | undefined): Entity {
    const entity = options === undefined
      ? this.#queueSpawn(parts, this.#entities.simulation, NO_ENTITY, NO_ENTITY)
      : this.#queueSpawn(
        parts,
        this.#poolFor(options),
        options.parent ?? NO_ENTITY,
        options.ownedBy ?? NO_ENTITY,
      );
    if (!this.deferring) this.apply();
    return entity;
  }

  spawnMany(
    count: number,
    partsFor: (index: number) => Bundle,
    options: SpawnOptions = {},
  ): Entity[] {
    checkWhole("spawn many", "count", count);
    if (typeof partsFor !== "function") {
      throw new TypeError(
        `Cannot spawn many: expected a function that gives the parts, but got ${show(partsFor)}`,
      );
    }
    const pool = this.#poolFor(options);
    const { parent = NO_ENTITY, ownedBy = NO_ENTITY } = options;
    pool.checkRoom(count);
    const spawned: Entity[] = [];
    this.hold();
    try {
      for (let index = 0; index < count; index++) {
        spawned.push(this.#queueSpawn(partsFor(index), pool, parent, ownedBy));
      }
    } catch (error) {
      // Their records stay in the buffer, and are skipped as those of any dead entity are.
      for (const entity of spawned) this.#entities.release(rowOf(entity));
      throw error;
    } finally {
      this.release();
    }
    return spawned;
  }

  despawn(entity: Entity): void {
    const row = this.#entities.liveRow(entity);
    if (row < 0) return this.#labels.check("despawn", entity);
    this.#entities.markDespawning(row);
    this.#buffer.setHeader(this.#buffer.extend(2), DESPAWN, row);
    if (!this.deferring) this.apply();
  }

  add(entity: Entity, part: Part, options: AddOptions | undefined): void {
    const removeAfter = options === undefined ? FOREVER : removeAfterOf(part, options);
    const buffer = this.#buffer;
    const row = this.#entities.liveRow(entity);
    const flags = (isTransient(row as Row) ? TO_TRANSIENT : 0) |
      (removeAfter === FOREVER ? 0 : WITH_TIMER);
    const at = this.#appendRecord("add", 4, part, flags);
    if (row < 0) {
      buffer.length = at;
      return this.#labels.check("add", entity);
    }
    const { numbers } = buffer;
    buffer.setHeader(at, ADD, row);
    numbers[at + 2] = buffer.length;
    numbers[at + 3] = removeAfter;
    if (!this.deferring) this.apply();
  }

  remove(entity: Entity, store: Store): void {
    const row = this.#entities.liveRow(entity);
    if (row < 0) return this.#labels.check("remove", entity);
    this.#queue(REMOVE, row, store.index);
  }

  removePair(entity: Entity, pair: PairPart): void {
    const row = this.#entities.liveRow(entity);
    if (row < 0) return this.#labels.check("remove", entity);
    const buffer = this.#buffer;
    const { index } = buffer.stores.ofLayout(pair.layout);
    const at = buffer.extend(4);
    buffer.setHeader(at, REMOVE_PAIR, row);
    buffer.numbers[at + 2] = index;
    buffer.numbers[at + 3] = pair.target;
    if (!this.deferring) this.apply();
  }

  setParent(child: Entity, parent: Entity = NO_ENTITY): void {
    this.#labels.check("set a parent", child);
    this.#checkLink("parent", isTransient(child), parent);
    const entities = this.#entities;
    if (!entities.isAlive(child) || (parent !== NO_ENTITY && !entities.isAlive(parent))) return;
    if (this.#wouldCycle(child, parent)) throw this.#applier.cycleError(child, parent);
    this.#noteParent(child, parent);
    this.#queue(REPARENT, rowOf(child), parent);
  }

  #queue(kind: number, row: number, argument: number): void {
    const buffer = this.#buffer;
    const at = buffer.extend(3);
    buffer.setHeader(at, kind, row);
    buffer.numbers[at + 2] = argument;
    if (!this.deferring) this.apply();
  }

  #queueSpawn(parts: Part, pool: RowPool, parent: Entity, owner: Entity): Entity {
    pool.checkRoom(1);
    const buffer = this.#buffer;
    const at = this.#appendRecord("spawn", 5, parts, pool.transient ? TO_TRANSIENT : 0);
    const { numbers } = buffer;
    const row = this.#entities.claim(pool);
    const entity = this.#entities.at(row);
    buffer.setHeader(at, SPAWN, row);
    numbers[at + 2] = buffer.length;
    numbers[at + 3] = parent;
    numbers[at + 4] = owner;
    if (parent !== NO_ENTITY) this.#noteParent(entity, parent);
    return entity;
  }

  /** Leaves room for a header and appends the parts: all of them, or nothing. */
  #appendRecord(action: string, headerLength: number, parts: Part, flags: number): number {
    const buffer = this.#buffer;
    const at = buffer.extend(headerLength);
    try {
      buffer.appendPart(action, parts, flags);
    } catch (error) {
      buffer.length = at;
      throw error;
    }
    return at;
  }

  #poolFor(options: SpawnOptions): RowPool {
    if (options?.constructor !== Object && Object(options).constructor !== undefined) {
      throw new TypeError(
        `Cannot spawn: the options must be a plain object, but are ${show(options)}. ` +
          "Put all the parts in one list, as in spawn([a, b])",
      );
    }
    checkOptions("spawn", options, SPAWN_OPTIONS);
    const transient = options.transient === true;
    this.#checkLink("parent", transient, options.parent ?? NO_ENTITY);
    this.#checkLink("owner", transient, options.ownedBy ?? NO_ENTITY);
    return transient ? this.#entities.transient : this.#entities.simulation;
  }

  #checkLink(role: "parent" | "owner", fromTransient: boolean, target: Entity): void {
    this.#labels.check(role === "parent" ? "set a parent" : "set an owner", target);
    if (fromTransient || !isTransient(target)) return;
    throw new Error(
      `Cannot make ${
        this.#labels.of(target)
      } the ${role} of a simulation entity: it is transient, ` +
        "and presentation must not feed back. Spawn both as transient",
    );
  }

  #noteParent(child: Entity, parent: Entity): void {
    if (!this.deferring) return;
    this.#pendingParentOf.set(child, parent);
    this.#pendingParents.add(parent);
  }

  #wouldCycle(child: Entity, parent: Entity): boolean {
    const { parents } = this.#applier;
    const entities = this.#entities;
    // Attaching a leaf needs no walk, which keeps the building of a long chain linear.
    if (parents.firstChildRow(rowOf(child)) < 0 && !this.#pendingParents.has(child)) {
      return child === parent;
    }
    for (let ancestor = parent; entities.holds(ancestor);) {
      if (ancestor === child) return true;
      const row = parents.parentRow(rowOf(ancestor));
      ancestor = this.#pendingParentOf.get(ancestor) ?? (row < 0 ? NO_ENTITY : entities.at(row));
    }
    return false;
  }
}

function removeAfterOf(part: Part, options: AddOptions): number {
  if (typeof options === "number" || options instanceof PairPart) refuseSeparateTarget("add", part);
  checkOptions("add", options, ADD_OPTIONS);
  if (options.removeAfter === undefined) return FOREVER;
  checkNonNegative("add", "removeAfter", options.removeAfter);
  return options.removeAfter;
}

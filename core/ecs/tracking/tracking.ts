/**
 * **Change detection** tells a **reader**, such as a system or the host, what has happened to a
 * **tracked** type since it last asked. A reader has a **cursor** for each type and question, with
 * its own copy of what it has seen. So no answer depends on who else asks, or on how often they do.
 *
 * @module
 */
import type { Changes } from "../change/changes.ts";
import type { Observers } from "../change/observers.ts";
import type { Class, ComponentType } from "../component/component.ts";
import type { Store } from "../component/store.ts";
import type { Stores } from "../component/stores.ts";
import { type Entity, isTransient, rowOf } from "../entity/entity.ts";
import type { Resources } from "../resource/resources.ts";
import { Cursor, type Question } from "./cursor.ts";
import { Reader } from "./reader.ts";

const ACTIONS = { added: "use added on", changed: "use changed on", removed: "use removed on" };

/** What change detection needs of its world. */
export interface TrackingHost {
  readonly stores: Stores;
  readonly resources: Resources;
  readonly observers: Observers;
  readonly changes: Changes;
  readonly clock: { readonly frame: number; readonly inFixedStep: boolean };
}

/** A world's tracked types, and all cursors over them. */
export class Tracking {
  readonly #host: TrackingHost;
  readonly #hostReader = new Reader(false);
  /** Asks in place of the host, during `askAs`. */
  #hostPart: Reader | undefined;
  /** It has an entry for each tracked store. */
  readonly #cursorsByStore = new Map<Store, Cursor[]>();
  /** The readers that have a cursor. */
  readonly #readers = new Set<Reader>();

  /** `systemReader` returns the reader of the running system, if there is one. */
  constructor(host: TrackingHost, readonly systemReader: () => Reader | undefined) {
    this.#host = host;
  }

  get trackedStores(): Iterable<Store> {
    return this.#cursorsByStore.keys();
  }

  get hasReaders(): boolean {
    return this.#readers.size > 0;
  }

  /** Tracks all of the types, or none if one is invalid. */
  track(types: readonly ComponentType[]): void {
    const stores = types.map((type) => this.#host.stores.of(type));
    for (const store of stores) this.#refuseResource("track", store);
    for (const store of stores) {
      if (this.#cursorsByStore.has(store)) continue;
      const cursors: Cursor[] = [];
      this.#cursorsByStore.set(store, cursors);
      store.onRemoved = (word, mask) => {
        for (const cursor of cursors) cursor.noteRemoved(word, mask);
      };
    }
  }

  /** Throws if a class has become a resource since it was tracked. */
  checkTracked(): void {
    for (const store of this.trackedStores) this.#refuseResource("track", store);
  }

  /** Calls `job`. Outside systems, its questions are those of `reader`, or else the host's own. */
  askAs<T>(reader: Reader | undefined, job: () => T): T {
    const outer = this.#hostPart;
    this.#hostPart = reader;
    try {
      return job();
    } finally {
      this.#hostPart = outer;
    }
  }

  /**
   * Call it when a question is put. The host has no runs, so each question starts one, unless an
   * iteration may be using the last answer.
   */
  begin(question: Question, store: Store): void {
    this.#refuseResource(ACTIONS[question], store);
    if (!this.#cursorsByStore.has(store)) throw this.#untracked(ACTIONS[question], store);
    if (this.#host.changes.deferring || this.#hostPart) return;
    const cursor = this.#hostReader.find(store, question);
    if (cursor) cursor.answeredIn = -1;
  }

  /** The cursor of whoever is asking, with its answer for the present run. */
  ask(question: Question, store: Store): Cursor {
    const host = this.#host;
    if (host.observers.isNotifying) {
      throw new Error(
        `Cannot use ${question} on ${host.stores.nameOf(store)} in an observer: ` +
          "only a system or the host remembers what it has seen. Ask in a system",
      );
    }
    this.#hostReader.run = host.clock.frame;
    const reader = this.systemReader() ?? this.#hostPart ?? this.#hostReader;
    const cursor = reader.find(store, question) ?? this.#addFirstCursor(reader, store, question);
    if (cursor.answeredIn === reader.run) return cursor;
    // The simulation does not see a transient type, so that answer stays empty.
    if (!(reader.isSimulated && store.transient)) cursor.answer(!reader.isInCondition);
    cursor.answeredIn = reader.run;
    return cursor;
  }

  removed(store: Store): readonly Entity[] {
    this.begin("removed", store);
    const { removed, isSimulated } = this.ask("removed", store);
    if (isSimulated || !this.#host.clock.inFixedStep) return removed;
    return store.transient ? [] : removed.filter((entity) => !isTransient(entity));
  }

  /** Makes a component count as changed, with the prefabs that include it and a prefab's members. */
  markChanged(entity: Entity, store: Store): void {
    const host = this.#host;
    host.observers.labels.check("mark a change", entity);
    this.#refuseResource("mark a change to", store);
    const isPresentation = this.systemReader()?.isSimulated === false;
    const row = store.isOn(entity) ? rowOf(entity) : -1;
    const inPrefabs = this.#mark(store, "prefabs", row, isPresentation);
    const inMembers = store.parts.length > 0 && this.#mark(store, "parts", row, isPresentation);
    if (!inPrefabs && !inMembers) throw this.#untracked("mark a change to", store);
  }

  /** The store must be tracked. */
  addCursor(reader: Reader, store: Store, question: Question): Cursor {
    const cursor = new Cursor(store, question, reader.isSimulated, this.#host.stores.registry);
    reader.cursors.push(cursor);
    this.#readers.add(reader);
    this.#cursorsByStore.get(store)!.push(cursor);
    return cursor;
  }

  /** Drops the cursors of a reader, except those that `shouldKeep` picks. */
  dropCursors(reader: Reader, shouldKeep: (cursor: Cursor) => boolean = () => false): void {
    for (const cursor of reader.cursors.splice(0)) {
      const siblings = this.#cursorsByStore.get(cursor.store)!;
      if (shouldKeep(cursor)) reader.cursors.push(cursor);
      else siblings.splice(siblings.indexOf(cursor), 1);
    }
    if (reader.cursors.length === 0) this.#readers.delete(reader);
  }

  /** Drops every simulated cursor that a restore has not just written. */
  dropSimulatedExcept(restored: ReadonlySet<Cursor>): void {
    for (const reader of this.#readers) {
      if (reader.isSimulated) this.dropCursors(reader, (cursor) => restored.has(cursor));
    }
  }

  /**
   * A restore removes components without telling anyone. This tells transient readers of the
   * entities that it is about to remove.
   */
  beforeRestore(survives: (row: number) => boolean): void {
    for (const cursor of this.#allCursors()) {
      if (cursor.isSimulated) continue;
      cursor.beginRestore();
      cursor.noteLost(survives);
    }
  }

  /** Tells transient readers of the components that a restore took from the other entities. */
  afterRestore(): void {
    for (const cursor of this.#allCursors()) {
      if (!cursor.isSimulated) cursor.noteLost((row, store) => store.members.has(row));
    }
  }

  /**
   * Returns a function that puts back what the simulation has seen of one entity. A client needs it
   * to run past steps again.
   */
  keepSeen(entity: Entity): () => void {
    const { entities } = this.#host.stores;
    const putBacks = this.#allCursors().filter(({ isSimulated }) => isSimulated)
      .map((cursor) => cursor.keepRow(rowOf(entity)));
    return () => {
      if (entities.isAlive(entity)) { for (const putBack of putBacks) putBack(); }
    };
  }

  /** A reader that is told of an entity must be able to learn of its removal, whenever it asks. */
  #addFirstCursor(reader: Reader, store: Store, question: Question): Cursor {
    const isHidden = reader.isSimulated && store.transient;
    if (question !== "removed" && !isHidden && !reader.find(store, "removed")) {
      const removed = this.addCursor(reader, store, "removed");
      removed.isUnasked = true;
      removed.markAsSeen();
    }
    return this.addCursor(reader, store, question);
  }

  #allCursors(): Cursor[] {
    return [...this.#cursorsByStore.values()].flat();
  }

  /** Marks a row, or none for -1, in a store and its relatives. Returns whether any is tracked. */
  #mark(store: Store, next: "prefabs" | "parts", row: number, isPresentation: boolean): boolean {
    const cursors = this.#cursorsByStore.get(store);
    let isTracked = cursors !== undefined;
    for (let index = 0; row >= 0 && index < (cursors?.length ?? 0); index++) {
      const cursor = cursors![index];
      if (cursor.question !== "changed" || (isPresentation && cursor.isSimulated)) continue;
      cursor.forget(row >> 5, 1 << row);
    }
    for (const relative of store[next]) {
      if (store.transient && !relative.transient) isPresentation = true;
      if (this.#mark(relative, next, row, isPresentation)) isTracked = true;
    }
    return isTracked;
  }

  #refuseResource(action: string, store: Store): void {
    if (!store.isClass || !this.#host.resources.byType.has(store.type as Class)) return;
    throw new TypeError(
      `Cannot ${action} ${
        this.#host.stores.nameOf(store)
      }: it is a resource, and change detection ` +
        "covers only components. Put it on an entity instead, or emit an event when it changes",
    );
  }

  #untracked(action: string, store: Store): Error {
    const name = this.#host.stores.nameOf(store);
    return new Error(
      `Cannot ${action} ${name}: it is not tracked. Call game.track(${name}) in a feature`,
    );
  }
}

import type { ComponentType } from "../component/component.ts";
import type { Visitor } from "../component/generated_code.ts";
import type { Store } from "../component/store.ts";
import type { Stores } from "../component/stores.ts";
import type { Bitset } from "../entity/bitset.ts";
import type { Entity, Row } from "../entity/entity.ts";
import type { Cursor } from "../tracking/cursor.ts";
import { refuseSecondType } from "../tracking/second_type.ts";
import type { Tracking } from "../tracking/tracking.ts";
import { Matches, SIMULATED, TRANSIENT } from "./matches.ts";
import type { Query } from "./query.ts";
import { EachRunner } from "./visit.ts";

/** What a query needs of its world. */
export interface QueryHost {
  readonly retired: boolean;
  readonly stores: Stores;
  readonly tracking: Tracking;
  readonly clock: { readonly inFixedStep: boolean };
  readonly changes: { readonly deferring: boolean; hold(): void; release(): void };
}

interface Filter {
  /** The components whose values `each` passes to its callback. */
  readonly values: readonly Store[];
  readonly having: readonly Store[];
  readonly without: readonly Store[];
  readonly kinds: number;
  /** Absent from most queries, whose matches are then the same for whoever asks. */
  readonly questions?: readonly (readonly [ChangeClause, Store])[];
}

type ChangeClause = "added" | "changed";

type Clause = "values" | "having" | "without";

/** Each query caches the narrower queries made from it, so repeating a call allocates nothing. */
export class CachedQuery implements Query<unknown[]> {
  readonly #host: QueryHost;
  readonly #filter: Filter;
  readonly #narrower: Record<Clause, Map<ComponentType, CachedQuery>> = {
    values: new Map(),
    having: new Map(),
    without: new Map(),
  };
  readonly #byKinds: CachedQuery[] = [];
  #inStep: Matches | undefined;
  #elsewhere: Matches | undefined;
  #byQuestion: Record<ChangeClause, Map<Store, CachedQuery>> | undefined;
  /** The matches of a query with questions, outside a step and in one, by a reader's cursor. */
  #byCursor: WeakMap<Cursor, Matches[]> | undefined;
  #each: EachRunner | undefined;
  #eachUntil: EachRunner | undefined;

  constructor(
    host: QueryHost,
    filter: Filter = { values: [], having: [], without: [], kinds: SIMULATED | TRANSIENT },
  ) {
    this.#host = host;
    this.#filter = filter;
  }

  narrow(clause: Clause, types: readonly ComponentType[]): CachedQuery {
    // deno-lint-ignore no-this-alias
    let query: CachedQuery = this;
    for (let index = 0; index < types.length; index++) {
      query = query.#narrower[clause].get(types[index]) ?? query.#derive(clause, types[index]);
    }
    return query;
  }

  having(...types: ComponentType[]): CachedQuery {
    return this.narrow("having", types);
  }

  without(...types: ComponentType[]): CachedQuery {
    return this.narrow("without", types);
  }

  changed(type: ComponentType): CachedQuery {
    if (arguments.length > 1) refuseSecondType("changed");
    return this.#asking("changed", type);
  }

  added(type: ComponentType): CachedQuery {
    if (arguments.length > 1) refuseSecondType("added");
    return this.#asking("added", type);
  }

  simulated(): CachedQuery {
    return this.#only(SIMULATED);
  }

  transient(): CachedQuery {
    return this.#only(TRANSIENT);
  }

  each(visit: Visitor): void {
    this.#visit(this.#each ??= new EachRunner(this.#filter.values, false), visit);
  }

  eachUntil(visit: Visitor): Entity | undefined {
    return this.#visit(this.#eachUntil ??= new EachRunner(this.#filter.values, true), visit);
  }

  rows(): readonly Row[] {
    return this.#matches().refresh().rows(!this.#host.changes.deferring);
  }

  spans(visit: (start: Row, end: Row) => void): void {
    const { spans, spansLength } = this.#matches().refresh();
    const { changes } = this.#host;
    changes.hold();
    try {
      for (let span = 0; span < spansLength; span += 2) {
        visit(spans[span] as Row, spans[span + 1] as Row);
      }
    } finally {
      changes.release();
    }
  }

  count(): number {
    return this.#matches().refresh().count;
  }

  includes(row: Row): boolean {
    return this.#matches().includes(row);
  }

  first(): Entity | undefined {
    const { spans, count } = this.#matches().refresh();
    return count === 0 ? undefined : this.#host.stores.entities.at(spans[0]);
  }

  single(): Entity {
    const count = this.count();
    if (count === 1) return this.first()!;
    const { values, having, without } = this.#filter;
    const names = (stores: readonly Store[]): string =>
      stores.map((store) => this.#host.stores.nameOf(store)).join(", ");
    const wanted = values.length + having.length > 0
      ? ` with ${names([...values, ...having])}`
      : "";
    const unwanted = without.length > 0 ? ` without ${names(without)}` : "";
    throw new Error(
      `Cannot get the single entity${wanted}${unwanted}: ${count} match. ` +
        "Use a query's first() when there may be none or several",
    );
  }

  entities(): Entity[] {
    const { entities } = this.#host.stores;
    return this.#matches().refresh().rows(false).map((row) => entities.at(row));
  }

  /** Hidden from the types, so this only explains the mistake to JavaScript callers. */
  [Symbol.iterator](): never {
    throw new TypeError("Cannot loop over a query itself: use each(), entities() or rows()");
  }

  #visit(runner: EachRunner, visit: Visitor): Entity | undefined {
    const { stores, changes } = this.#host;
    const matches = this.#matches().refresh();
    changes.hold();
    try {
      // A spawn may replace the table's array, but it cannot change the slots of these rows.
      return runner.run(stores.entities.slots, matches, visit);
    } finally {
      changes.release();
    }
  }

  #derive(clause: Clause, type: ComponentType): CachedQuery {
    const stores = [...this.#filter[clause], this.#host.stores.of(type)];
    const query = new CachedQuery(this.#host, { ...this.#filter, [clause]: stores });
    this.#narrower[clause].set(type, query);
    return query;
  }

  #asking(clause: ChangeClause, type: ComponentType): CachedQuery {
    const store = this.#host.stores.of(type);
    this.#host.tracking.begin(clause, store);
    const queries = (this.#byQuestion ??= { added: new Map(), changed: new Map() })[clause];
    if (!queries.has(store)) {
      const filter = this.#filter;
      const having = filter.values.includes(store) ? filter.having : [...filter.having, store];
      const questions = [...filter.questions ?? [], [clause, store] as const];
      queries.set(store, new CachedQuery(this.#host, { ...filter, having, questions }));
    }
    return queries.get(store)!;
  }

  #only(kind: number): CachedQuery {
    return this.#byKinds[kind] ??= new CachedQuery(this.#host, {
      ...this.#filter,
      kinds: this.#filter.kinds & kind,
    });
  }

  #matches(): Matches {
    if (this.#host.retired) {
      throw new Error("Cannot use a query from before a restart: ask the world for it again");
    }
    if (this.#filter.questions !== undefined) return this.#matchesOfReader(this.#filter.questions);
    return this.#host.clock.inFixedStep
      ? this.#inStep ??= this.#makeMatches(true)
      : this.#elsewhere ??= this.#makeMatches(false);
  }

  #matchesOfReader(questions: NonNullable<Filter["questions"]>): Matches {
    const { tracking, clock: { inFixedStep } } = this.#host;
    let cursor!: Cursor;
    for (const [clause, store] of questions) cursor = tracking.ask(clause, store);
    const byCursor = this.#byCursor ??= new WeakMap();
    if (!byCursor.has(cursor)) byCursor.set(cursor, []);
    const cached = byCursor.get(cursor)!;
    const index = Number(inFixedStep);
    // A restore may have replaced some of the reader's cursors, and kept the others.
    for (let at = 0; at < questions.length - 1 && cached[index]; at++) {
      if (cached[index].required[at] !== tracking.ask(...questions[at]).rows) delete cached[index];
    }
    return cached[index] ??= this.#makeMatches(
      inFixedStep,
      questions.map(([clause, store]) => tracking.ask(clause, store).rows),
    );
  }

  /** In a fixed step, queries see neither transient entities nor transient components. */
  #makeMatches(inStep: boolean, answers: readonly Bitset[] = []): Matches {
    const { values, having, without } = this.#filter;
    const wanted = [...values, ...having];
    let { kinds } = this.#filter;
    if (inStep) kinds &= wanted.some((store) => store.transient) ? 0 : SIMULATED;
    return new Matches(
      wanted.length > 0
        ? [...answers, ...wanted.map((store) => store.members)]
        : [this.#host.stores.entities.present],
      without.filter((store) => !(inStep && store.transient)).map((store) => store.members),
      kinds,
    );
  }
}

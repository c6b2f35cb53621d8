import { checkName, checkOptions, show } from "../../errors/checks.ts";
import { OrderGraph } from "./order_graph.ts";
import type { SystemSet } from "./schedule.ts";
import type { OneOrMany, RunCondition, SetOptions, System, SystemOptions } from "./system.ts";
import { SystemRecord } from "./system_record.ts";

const SET_OPTIONS = ["before", "after", "inSet", "runIf"];
const SYSTEM_OPTIONS = [...SET_OPTIONS, "name", "transient", "reads", "writes", "independentOf"];

/** A system or a set in the graph. A set has two nodes, with its members between them. */
export interface Entry {
  readonly label: string;
  readonly start: number;
  readonly end: number;
  readonly sets: SystemSet[];
  readonly conditions: RunCondition[];
}

export interface SystemEntry extends Entry {
  readonly record: SystemRecord;
  readonly options: SystemOptions;
}

export function listOf<T>(value: OneOrMany<T> | undefined): readonly T[] {
  return value === undefined ? [] : Array.isArray(value) ? value : [value as T];
}

/** Collects one schedule's systems and sets, and puts the systems in order. */
export class SchedulePlan {
  readonly graph: OrderGraph = new OrderGraph();
  readonly #systems: SystemEntry[] = [];
  readonly #systemsByFunction = new Map<System, Map<string, SystemEntry>>();
  readonly #sets = new Map<SystemSet, Entry>();
  /** Kept until the end, since they may name systems that a later feature adds. */
  readonly #orderings: [Entry, SetOptions][] = [];

  constructor(readonly name: string) {}

  addSystem(run: System, options: SystemOptions): void {
    if (typeof run !== "function") {
      throw new TypeError(`Cannot add a system to ${this.name}: ${show(run)} is not a function`);
    }
    const label = options?.name ?? (run.name || "anonymous");
    const action = `add ${label} to ${this.name}`;
    checkOptions(action, options, SYSTEM_OPTIONS);
    checkName(action, label);
    checkConstraints(action, options);
    const byName = this.#systemsByFunction.get(run) ?? new Map<string, SystemEntry>();
    if (byName.has(label)) {
      throw new Error(
        `Cannot ${action}: it is there already. To run it twice, give one a name option`,
      );
    }
    const node = this.graph.addNode();
    const record = new SystemRecord(run, label, this.name, options.transient);
    const entry = { label, start: node, end: node, sets: [], conditions: [], record, options };
    this.#systems.push(entry);
    this.#systemsByFunction.set(run, byName.set(label, entry));
    this.#constrain(entry, options);
  }

  /** Makes the sets run one after another, each with `options`. */
  configureSets(sets: readonly SystemSet[], options: SetOptions): void {
    const action = `configure sets in ${this.name}`;
    checkOptions(action, options, SET_OPTIONS);
    checkConstraints(action, options);
    checkEach(action, "the list", sets, isSet, "system sets");
    const entries = sets.map((set) => this.#entryOf(set));
    entries.forEach((entry, index) => {
      if (index > 0) this.graph.addEdge(entries[index - 1].end, entry.start);
      this.#constrain(entry, options);
    });
  }

  /** The systems in running order. Call it once, after every feature is installed. */
  resolve(): SystemEntry[] {
    for (const [entry, { before, after }] of this.#orderings) {
      for (const later of this.#targets(entry, "before", before)) {
        this.graph.addEdge(entry.end, later.start);
      }
      for (const earlier of this.#targets(entry, "after", after)) {
        this.graph.addEdge(earlier.end, entry.start);
      }
    }
    const byNode = new Map(this.#systems.map((entry) => [entry.start, entry]));
    // A set's start and end nodes are sorted as early as possible, so that they never delay a
    // system.
    const sorted = this.graph.sort((node) => !byNode.has(node));
    const cycle = this.graph.findCycle(sorted);
    if (cycle.length > 0) throw this.#cycleError(cycle);
    for (const entry of this.#systems) {
      const inherited = [...this.setsOf(entry)].reverse().flatMap((set) =>
        this.#entryOf(set).conditions
      );
      entry.record.conditions = [...inherited, ...entry.conditions];
    }
    return sorted.flatMap((node) => byNode.get(node) ?? []);
  }

  /** The sets that an entry is in, directly or through other sets, innermost first. */
  setsOf(entry: Entry): Set<SystemSet> {
    const sets = new Set(entry.sets);
    for (const set of sets) for (const outer of this.#entryOf(set).sets) sets.add(outer);
    return sets;
  }

  #constrain(entry: Entry, options: SetOptions): void {
    entry.conditions.push(...listOf(options.runIf));
    for (const set of listOf(options.inSet)) {
      const outer = this.#entryOf(set);
      entry.sets.push(set);
      this.graph.addEdge(outer.start, entry.start);
      this.graph.addEdge(entry.end, outer.end);
    }
    this.#orderings.push([entry, options]);
  }

  #entryOf(set: SystemSet): Entry {
    let entry = this.#sets.get(set);
    if (!entry) {
      const start = this.graph.addNode();
      const end = this.graph.addNode();
      this.graph.addEdge(start, end);
      this.#sets.set(
        set,
        entry = { label: `the set ${set.name}`, start, end, sets: [], conditions: [] },
      );
    }
    return entry;
  }

  #targets(from: Entry, relation: string, targets: SetOptions["before"]): Entry[] {
    return listOf(targets).flatMap((target): Entry[] => {
      if (isSet(target)) return [this.#entryOf(target)];
      const found = this.#systemsByFunction.get(target);
      if (found) return [...found.values()];
      throw new Error(
        `Cannot run ${from.label} ${relation} ${
          show(target)
        }: that system is not in ${this.name}. ` +
          "Add it there, or order by a system set if it is optional",
      );
    });
  }

  #cycleError(cycle: readonly number[]): Error {
    const entries = [...this.#systems, ...this.#sets.values()];
    const onCycle = new Set(
      cycle.map((node) => entries.find(({ start, end }) => start === node || end === node)!),
    );
    const labels = [...onCycle].map((entry) => {
      const members = this.#systems.filter(({ sets }) =>
        sets.some((set) => this.#entryOf(set) === entry)
      );
      return members.length > 0
        ? `${entry.label} (${members.map(({ label }) => label).join(", ")})`
        : entry.label;
    });
    return new Error(
      `Cannot order the systems of ${this.name}: there is a cycle, ${
        [...labels, labels[0]].join(" -> ")
      }. ` +
        "Drop one of those before, after or set constraints",
    );
  }
}

function isSet(value: unknown): value is SystemSet {
  return (value as SystemSet | undefined)?.kind === "set";
}

function isFunction(value: unknown): boolean {
  return typeof value === "function";
}

function checkConstraints(action: string, options: SystemOptions): void {
  for (const key of ["before", "after", "independentOf"] as const) {
    checkEach(
      action,
      key,
      options[key],
      (value) => isSet(value) || isFunction(value),
      "systems or system sets",
    );
  }
  for (const key of ["reads", "writes"] as const) {
    checkEach(action, key, options[key], (value) => Object(value) === value, "types");
  }
  checkEach(action, "inSet", options.inSet, isSet, "system sets");
  checkEach(action, "runIf", options.runIf, isFunction, "functions of the world");
}

function checkEach(
  action: string,
  option: string,
  values: unknown,
  accepts: (value: unknown) => boolean,
  wanted: string,
): void {
  for (const value of listOf(values)) {
    if (!accepts(value)) {
      throw new TypeError(`Cannot ${action}: ${option} takes ${wanted}, but has ${show(value)}`);
    }
  }
}

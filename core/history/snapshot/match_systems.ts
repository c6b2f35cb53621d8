import type { SystemRecord } from "../../loop/schedule/system_record.ts";

/** For each event class, how many of the kept events are unread. */
export type Cursors = readonly (readonly [name: string, unread: number])[];

/** The range of ticks or frames for which `every` is keeping events, if any. */
export type Hold = readonly [from: number, at: number] | null;

export interface SystemState {
  readonly schedule: string;
  readonly name: string;
  readonly transient: boolean;
  /** Whether it is part of the simulation: not transient, and a step or the host has run it. */
  readonly simulated: boolean;
  readonly cursors: Cursors;
  readonly intervals: readonly (readonly [period: number, elapsed: number])[];
  readonly tickHold: Hold;
  readonly frameHold: Hold;
}

type System = Pick<SystemState, "schedule" | "transient" | "name">;

/** A name this short is assumed to be minified, so another build may give it to another system. */
const MINIFIED_LENGTH = 2;

/**
 * Finds the saved state of each of a game's systems. Systems are matched by name first. The rest
 * are matched in order if a schedule has equally many left on each side, as in a renamed or
 * minified build. Transient systems match only each other, so that a client and a server agree on
 * the rest.
 *
 * `changeReaders`, the saved systems that use change detection, asks for the match for change
 * cursors. A wrong match would hide changes, while none only repeats them. So the rest are then
 * matched only if minifying explains all of their names.
 */
export function matchSystems(
  records: readonly SystemRecord[],
  saved: readonly SystemState[],
  changeReaders?: ReadonlySet<SystemState>,
): readonly (SystemState | undefined)[] {
  const isSame = (one: System, other: System): boolean =>
    one.name === other.name && one.schedule === other.schedule && one.transient === other.transient;
  if (
    records.length === saved.length &&
    records.every((record, index) => isSame(record, saved[index]))
  ) return saved;

  const matched = new Map<SystemRecord, SystemState>();
  const left = new Set(saved);
  for (const keyOf of [nameKey, placeKey]) {
    for (const key of new Set(records.map(keyOf))) {
      const ours = records.filter((record) => keyOf(record) === key && !matched.has(record));
      const theirs = [...left].filter((system) => keyOf(system) === key);
      if (ours.length !== theirs.length) continue;
      const isMatch = changeReaders === undefined ||
        ours.every((record, index) => mayBeSameName(record.name, theirs[index].name));
      if (isMatch) ours.forEach((record, index) => matched.set(record, theirs[index]));
      for (const system of theirs) left.delete(system);
    }
  }

  const unmatched = new Set(records.filter((record) => !matched.has(record)).map(nameKey));
  for (const system of left) {
    if (!unmatched.has(nameKey(system))) continue;
    if (!hasState(system) && !changeReaders?.has(system)) continue;
    const what = hasState(system) ? "a timer or unread events" : "the changes seen so far";
    throw new Error(
      `it has ${what} for the system ${system.name} in ${system.schedule}, and this game ` +
        "has several that could be it. Give each system that was added since a name option",
    );
  }
  return records.map((record) => matched.get(record));
}

function mayBeSameName(one: string, other: string): boolean {
  return one === other || Math.min(one.length, other.length) <= MINIFIED_LENGTH;
}

function placeKey({ schedule, transient }: System): string {
  return `${transient} ${schedule}`;
}

function nameKey(system: System): string {
  return `${placeKey(system)} ${system.name.length > MINIFIED_LENGTH ? system.name : "anonymous"}`;
}

function hasState({ simulated, intervals, cursors }: SystemState): boolean {
  return simulated && (intervals.length > 0 || cursors.some(([, unread]) => unread > 0));
}

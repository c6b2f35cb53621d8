import { layoutOf } from "../../ecs/component/layout.ts";
import { listOf, type SchedulePlan, type SystemEntry } from "./schedule_plan.ts";
import type { SystemConflict } from "./system.ts";

/** The pairs of systems whose result depends on the order in which their features were listed. */
export function findConflicts(
  plan: SchedulePlan,
  ordered: readonly SystemEntry[],
  nameOf: (type: object) => string,
): SystemConflict[] {
  const declared = ordered.filter(({ options }) => options.reads || options.writes).map((
    entry,
  ) => ({
    entry,
    writes: expand(entry.options.writes),
    accesses: expand([...listOf(entry.options.reads), ...listOf(entry.options.writes)]),
  }));
  const isDeclaredIndependent = (one: SystemEntry, other: SystemEntry): boolean =>
    listOf(one.options.independentOf).some((target) =>
      typeof target === "function" ? target === other.record.run : plan.setsOf(other).has(target)
    );

  if (declared.length < 2) return [];

  // Sets of systems are bit masks over `declared`, so that ordered and unrelated pairs are skipped.
  const later = plan.graph.reachability(declared.map(({ entry }) => entry.start));
  const writers = usersOf(declared.map(({ writes }) => writes));
  const accessors = usersOf(declared.map(({ accesses }) => accesses));
  return declared.flatMap((first, index) => {
    let conflicting = 0n;
    for (const type of first.accesses) {
      conflicting |= (first.writes.has(type) ? accessors : writers).get(type) ?? 0n;
    }
    return bitsFrom(conflicting & ~later[index], index + 1).flatMap((other): SystemConflict[] => {
      const second = declared[other];
      const a = first.entry;
      const b = second.entry;
      if (isDeclaredIndependent(a, b) || isDeclaredIndependent(b, a)) return [];
      const shared = [...first.accesses].filter((type) =>
        second.writes.has(type) || (first.writes.has(type) && second.accesses.has(type))
      );
      return [{ schedule: plan.name, systems: [a.label, b.label], types: shared.map(nameOf) }];
    });
  });
}

/** For each type, a bit for each of the sets that has it. */
function usersOf(sets: readonly Set<object>[]): Map<object, bigint> {
  const users = new Map<object, bigint>();
  sets.forEach((types, index) => {
    for (const type of types) users.set(type, (users.get(type) ?? 0n) | 1n << BigInt(index));
  });
  return users;
}

/** The indices of the bits that are set, from `first` upwards. */
function bitsFrom(bits: bigint, first: number): number[] {
  const digits = (bits >> BigInt(first)).toString(2);
  const last = first + digits.length - 1;
  return Array.from(digits.matchAll(/1/g), ({ index }) => last - index).reverse();
}

export function describeConflict({ schedule, systems, types }: SystemConflict): string {
  return `${systems[0]} and ${systems[1]} both use ${
    types.join(", ")
  } in ${schedule}, and one writes, ` +
    "but nothing orders them. Add before or after, or independentOf if the order does not matter";
}

/** Accessing a prefab counts as accessing its members. */
function expand(types: readonly object[] | undefined): Set<object> {
  const all = new Set(listOf(types));
  for (const type of all) for (const member of layoutOf(type)?.members ?? []) all.add(member.type);
  return all;
}

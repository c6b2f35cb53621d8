import { layoutOf } from "../component/layout.ts";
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
    touches: expand([...listOf(entry.options.reads), ...listOf(entry.options.writes)]),
  }));
  const excuses = (one: SystemEntry, other: SystemEntry): boolean =>
    listOf(one.options.independentOf).some((target) =>
      typeof target === "function" ? target === other.record.run : plan.setsOf(other).has(target)
    );

  return declared.flatMap((first, index) => {
    const later = plan.graph.reachableFrom(first.entry.end);
    return declared.slice(index + 1).flatMap((second): SystemConflict[] => {
      const a = first.entry, b = second.entry;
      if (later.has(b.start) || excuses(a, b) || excuses(b, a)) return [];
      const shared = [...first.touches].filter((type) =>
        second.writes.has(type) || (first.writes.has(type) && second.touches.has(type))
      );
      if (shared.length === 0) return [];
      return [{ schedule: plan.name, systems: [a.label, b.label], types: shared.map(nameOf) }];
    });
  });
}

export function describeConflict({ schedule, systems, types }: SystemConflict): string {
  return `${systems[0]} and ${systems[1]} both use ${
    types.join(", ")
  } in ${schedule}, and one writes, ` +
    "but nothing orders them. Add before or after, or independentOf if the order does not matter";
}

/** Touching a prefab touches its members. */
function expand(types: readonly object[] | undefined): Set<object> {
  const all = new Set(listOf(types));
  for (const type of all) for (const member of layoutOf(type)?.members ?? []) all.add(member.type);
  return all;
}

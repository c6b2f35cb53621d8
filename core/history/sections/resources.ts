import * as v from "valibot";
import type { Class } from "../../ecs/component/component.ts";
import { buildGraph } from "../graph/build_graph.ts";
import { captureGraph } from "../graph/capture_graph.ts";
import { expectDistinct } from "../save/check_graph.ts";
import { text } from "../save/schemas.ts";
import { savedName } from "../snapshot/roots.ts";
import type { Owners, StateSection } from "./section.ts";

/** Its roots are the resources. */
export interface ResourcesPart {
  /** In the order that they were inserted. */
  readonly resources: readonly string[];
  /**
   * Every registered class. It distinguishes a removed resource from one whose class did not exist
   * yet.
   */
  readonly knownClasses: readonly string[];
}

type Uses = "resources" | "registry" | "bootResources";

const RESOURCE_ROOTS = { describe: () => " (a resource)" };

export const resourcesSection: StateSection<ResourcesPart, Uses> = {
  schema: () => ({ resources: v.array(text), knownClasses: v.array(text) }),

  capture({ resources, registry }, { roots }) {
    const names: string[] = [];
    roots.add(RESOURCE_ROOTS, (list) => {
      for (const [type, resource] of resources.byType) {
        if (registry.isTransient(type)) continue;
        names.push(savedName(registry, type));
        list.push(resource);
      }
    });
    return { resources: names, knownClasses: [...registry.classes.keys()] };
  },

  check({ resources }, roots) {
    for (const name of resources) roots.expect(1, name);
    expectDistinct(resources);
  },

  prepareRestore(owners, state, { roots, resolver, afterwards }) {
    const restored = new Map<Class, object>();
    for (const name of state.resources) {
      const { type, instances: [resource] } = roots.takeInstances(name, 1);
      if (resource) restored.set(type, resource);
    }
    for (const [type, graph] of owners.bootResources) {
      const wasKnown = restored.has(type) ||
        state.knownClasses.includes(owners.registry.byType.get(type)!.name);
      if (!wasKnown) restored.set(type, buildGraph(graph, resolver)[0] as object);
    }
    return () => afterwards.push(...replaceResources(owners, restored));
  },
};

/**
 * Records the initial value of each registered resource. It is the default when loading a save from
 * before the resource existed. Call it before `startup` as well as after, because the entities that
 * `startup` spawns will not be in such a save.
 */
export function keepBootResources({ resources, registry, bootResources }: Owners<Uses>): void {
  for (const [type, resource] of resources.byType) {
    if (bootResources.has(type) || !registry.byType.has(type) || registry.isTransient(type)) {
      continue;
    }
    try {
      bootResources.set(type, captureGraph([resource], { registry, nameRoot: () => ["", ""] }));
    } catch {
      // A game that takes no snapshots need not be capturable. The first snapshot reports the
      // error.
    }
  }
}

/** Puts the restored resources in place, and returns the jobs that dispose the old ones. */
function replaceResources(
  { resources, registry }: Owners<Uses>,
  restored: ReadonlyMap<Class, object>,
): (() => void)[] {
  const before = [...resources.byType];
  const waiting = [...restored].reverse();
  resources.byType.clear();
  // Transient resources keep their places among the others, since that is the order of disposal.
  for (const [type, resource] of before) {
    const isKept = registry.isTransient(type) || !registry.byType.has(type);
    if (isKept) resources.byType.set(type, resource);
    else if (waiting.length > 0) resources.byType.set(...waiting.pop()!);
  }
  while (waiting.length > 0) resources.byType.set(...waiting.pop()!);

  // A plain resource is not disposed, since its copy replaces it. One with a codec may hold a
  // native handle.
  return before.reverse()
    .filter(([type, old]) => resources.byType.get(type) !== old)
    .filter(([type]) => !restored.has(type) || registry.byType.get(type)!.codec)
    .map(([type, old]) => () => resources.dispose(type, old));
}

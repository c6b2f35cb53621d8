import type { Class } from "../../ecs/component/component.ts";
import { buildGraph } from "../graph/build_graph.ts";
import { captureGraph } from "../graph/capture_graph.ts";
import type { Runtime } from "../../game/runtime.ts";
import type { ClassResolver } from "./class_resolver.ts";
import type { GameState } from "./game_state.ts";

/**
 * Keeps each registered resource as it is first seen: the default for a save from before it existed.
 * Call it before `startup` as well as after, since what that spawns will not be in such a save.
 */
export function keepBootResources({ resources, registry, bootResources }: Runtime): void {
  for (const [type, resource] of resources.byType) {
    if (bootResources.has(type) || !registry.byType.has(type) || registry.isTransient(type)) {
      continue;
    }
    try {
      bootResources.set(type, captureGraph([resource], { registry, nameRoot: () => ["", ""] }));
    } catch {
      // A game that takes no snapshots is not held to their rules. The first one will say why.
    }
  }
}

/**
 * Works out the resources after a restore. The function that it gives puts them in place, and gives
 * the jobs that dispose what was let go.
 */
export function prepareResources(
  runtime: Runtime,
  state: GameState,
  saved: readonly [Class, object[]][],
  resolver: ClassResolver,
): () => (() => void)[] {
  const { resources, registry, bootResources } = runtime;
  const restored = new Map(
    saved.flatMap(([type, found]) => found.map((resource) => [type, resource] as const)),
  );
  for (const [type, graph] of bootResources) {
    if (restored.has(type) || state.knownClasses.includes(registry.byType.get(type)!.name)) {
      continue;
    }
    restored.set(type, buildGraph(graph, resolver)[0] as object);
  }
  return () => {
    const before = [...resources.byType];
    const waiting = [...restored].reverse();
    resources.byType.clear();
    // Transient resources keep their places among the others, since that is the order of disposal.
    for (const [type, resource] of before) {
      if (registry.isTransient(type) || !registry.byType.has(type)) {
        resources.byType.set(type, resource);
      } else if (waiting.length > 0) resources.byType.set(...waiting.pop()!);
    }
    while (waiting.length > 0) resources.byType.set(...waiting.pop()!);
    // A plain resource lives on in its copy. One with a codec may hold something native.
    return before.reverse()
      .filter(([type, old]) =>
        resources.byType.get(type) !== old &&
        (!restored.has(type) || registry.byType.get(type)!.codec)
      )
      .map(([type, old]) => () => resources.dispose(type, old));
  };
}

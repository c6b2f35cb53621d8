import type { Class } from "../../ecs/component/component.ts";
import { runAll } from "../../errors/run_all.ts";
import type { RestoreContext, StateOwners } from "../sections/section.ts";
import type { Capture } from "./capture.ts";
import { ClassResolver } from "./class_resolver.ts";
import { SECTIONS } from "./game_state.ts";
import { RootReader } from "./roots.ts";

/**
 * Builds and checks everything without changing the game, and throws if the state is incompatible.
 * Returns a function that writes the state and cannot fail. That function returns the jobs that run
 * game code, which the caller must run last.
 */
export function prepareSections(
  owners: StateOwners,
  { state, stores: capturedStores }: Capture,
): () => (() => void)[] {
  const resolver = new ClassResolver(owners, state.knownFields);
  try {
    const roots = new RootReader(state.graph, resolver);
    const context: RestoreContext = { roots, resolver, capturedStores, stores: [], afterwards: [] };
    const writes = SECTIONS.map((section) => section.prepareRestore(owners, state, context));
    return () => {
      for (const write of writes) write();
      return context.afterwards;
    };
  } catch (error) {
    const disposals = resolver.decoded.map((made) => () =>
      owners.resources.dispose(made.constructor as Class, made)
    );
    runAll([() => {
      throw error;
    }, ...disposals]);
    throw error;
  }
}

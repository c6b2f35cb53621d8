import { refuse } from "@basalt/core/support";
import type * as RAPIER from "@dimforge/rapier3d-compat";

/** The module of `@dimforge/rapier3d-compat`, or of `@dimforge/rapier3d-deterministic-compat`. */
export interface Rapier {
  /** Starts its WebAssembly. */
  init(): Promise<void>;
  /** Its version, once it has started. */
  version(): string;
}

/** The same module, as the rest of this package uses it. */
export type RapierApi = typeof RAPIER;

/** Rapier's `init` decodes its WebAssembly again on every call. */
const started = new WeakSet<Rapier>();

/**
 * Loads and starts Rapier, which takes about a quarter of a second and needs no permission. Given a module,
 * such as the deterministic build's, it starts that one instead. Any number of games can share the result.
 */
export async function loadRapier(module?: Rapier): Promise<Rapier> {
  const rapier = module ?? await import("@dimforge/rapier3d-compat");
  if (!started.has(rapier)) await rapier.init();
  started.add(rapier);
  return rapier;
}

export function apiOf(action: string, rapier: Rapier): RapierApi {
  if (typeof rapier?.version !== "function") {
    refuse(action, "rapier", "what await loadRapier() gave", rapier);
  }
  try {
    rapier.version();
  } catch (cause) {
    throw new Error(`Cannot ${action}: Rapier has not started. Pass await loadRapier(module)`, {
      cause,
    });
  }
  return rapier as RapierApi;
}

import type { Class } from "../../ecs/component/component.ts";
import type { Registration } from "../../ecs/registry/type_registry.ts";
import type { Ecs } from "../../ecs/ecs.ts";

/** Temporary changes to what a game has registered. */
export interface Overrides {
  /** Registers a class under a name. */
  register(type: Class, name: string): void;
  /** Makes a class transient, so that a capture skips it. */
  skip(type: Class): void;
  /** Gives a registered class a second name, for a load. */
  alias(name: string, registration: Registration): void;
}

/** Runs a job, and then undoes the overrides that it made. */
export function withOverrides<T>(
  { registry, stores }: Pick<Ecs, "registry" | "stores">,
  job: (overrides: Overrides) => T,
): T {
  const undoSteps: (() => void)[] = [];
  const changedTypes = new Set<Class>();

  function set<Key>(map: Map<Key, Registration>, key: Key, registration: Registration): void {
    const before = map.get(key);
    undoSteps.push(() => before ? map.set(key, before) : map.delete(key));
    map.set(key, registration);
  }

  try {
    return job({
      register(type, name) {
        const registration = { type, name, version: 1 };
        set(registry.byType, type, registration);
        set(registry.classes, name, registration);
      },
      skip(type) {
        set(registry.byType, type, { type, name: type.name, version: 1, transient: true });
        changedTypes.add(type);
        stores.noteRegistered(type);
      },
      alias: (name, registration) => set(registry.classes, name, registration),
    });
  } finally {
    for (const undo of undoSteps.reverse()) undo();
    for (const type of changedTypes) stores.noteRegistered(type);
  }
}

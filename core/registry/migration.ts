import type { Class } from "../component/component.ts";
import { messageOf } from "../errors/checks.ts";
import { type Registration, shownName } from "./type_registry.ts";

/** Whether data of `savedVersion` must be migrated. Throws if it must and cannot be. */
export function needsMigration(
  name: string,
  savedVersion: number,
  registration: Registration | undefined,
): boolean {
  const version = registration?.version ?? 1;
  if (savedVersion === version) return false;
  if (savedVersion < version && registration?.migrate) return true;
  throw new Error(
    `its ${shownName(name)} is of version ${savedVersion}, ` +
      (savedVersion > version
        ? `newer than this game's ${version}`
        : `and this game's version ${version} has no migrate function`),
  );
}

export function migrate(registration: Registration, saved: unknown, savedVersion: number): unknown {
  try {
    return registration.migrate!(saved, savedVersion);
  } catch (cause) {
    throw new Error(
      `migrating ${registration.name} from version ${savedVersion} failed: ${messageOf(cause)}`,
      { cause },
    );
  }
}

export function migrateFields(
  registration: Registration,
  saved: object,
  savedVersion: number,
): Record<string, unknown> {
  const fields = migrate(registration, saved, savedVersion);
  if (typeof fields === "object" && fields !== null) return fields as Record<string, unknown>;
  throw new TypeError(`the migrate function of ${registration.name} must return the new fields`);
}

/** A class's fields with their defaults, made anew. Empty if the class has no way to give them. */
export function defaultsOf({ type, defaults }: Registration): Record<string, unknown> {
  if (defaults) return defaults() as Record<string, unknown>;
  try {
    return Reflect.construct(type as Class, []);
  } catch {
    // Its constructor needs arguments.
    return {};
  }
}

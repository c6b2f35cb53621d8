import type { Class } from "../component/component.ts";
import { messageOf, show } from "../../errors/checks.ts";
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

/** A class's fields with their defaults, newly created. Empty if the class cannot provide them. */
export function defaultsOf({ type, defaults }: Registration): Record<string, unknown> {
  return defaults ? defaults() as Record<string, unknown> : tryToMake(type as Class, []) ?? {};
}

/**
 * The fields that were added to a class after a save was made. `known` lists the fields that had
 * defaults then, and `saved` lists those in the save. Throws if using the defaults would lose or
 * invent data.
 */
export function addedFields(
  registration: Registration,
  known: readonly string[],
  saved: readonly string[],
): string[] {
  const { name, type } = registration;
  const defaults = defaultsOf(registration);
  const added = Object.keys(defaults).filter((key) => !known.includes(key) && !saved.includes(key));
  if (registration.defaults || added.length === 0) return added;

  const lost = known.find((key) => saved.includes(key) && !Object.hasOwn(defaults, key));
  if (lost !== undefined) {
    throw new Error(
      `its ${name} has the field ${show(lost)}, where this game's has ${show(added[0])}. ` +
        `Register ${name} with a version and a migrate function that handles it`,
    );
  }
  // A field that is set from a constructor argument is empty only when no arguments are passed.
  const given = tryToMake(type as Class, new Array((type as Class).length).fill(1)) ?? defaults;
  const needed = added.find((key) => isEmpty(defaults[key]) && !isEmpty(given[key]));
  if (needed === undefined) return added;
  throw new Error(
    `its ${name} lacks the field ${
      show(needed)
    }, which has no default. Register ${name} with a defaults function`,
  );
}

function isEmpty(value: unknown): boolean {
  return value === undefined || Number.isNaN(value);
}

function tryToMake(type: Class, args: readonly unknown[]): Record<string, unknown> | undefined {
  try {
    return Reflect.construct(type, args);
  } catch {
    // Its constructor needs other arguments.
    return undefined;
  }
}

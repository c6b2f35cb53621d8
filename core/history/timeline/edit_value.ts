/** Which values an edit may put in a field. */
import type { TypeRegistry } from "../../ecs/registry/type_registry.ts";
import { isObject } from "../../ecs/tracking/same_contents.ts";
import { show } from "../../errors/checks.ts";

/** A field keeps its kind. `initial` is what it holds in a new instance, which may allow null. */
export function checkKind(name: string, old: unknown, value: unknown, initial?: unknown): void {
  if (value !== null && !["number", "string", "boolean"].includes(typeof value)) {
    throw new TypeError(
      `the value must be a number, a string, a boolean or null, but is ${show(value)}`,
    );
  }
  if (Number.isNaN(value)) throw new TypeError(`${name} cannot be set to NaN`);
  if (isObject(old)) throw new TypeError(`${name} is an object. Name one of its fields`);
  if (value === null && (old === null || initial === null)) return;
  const example = old ?? initial;
  if (example === null || example === undefined) return;
  if (value !== null && typeof example === typeof value) return;
  const kind = isObject(example) ? "an object" : `a ${typeof example}`;
  throw new TypeError(`${name} must be ${kind}, but the value is ${show(value)}`);
}

/** Throws if a typed array would hold another number. A float may be rounded, but not overflow. */
export function checkFits(name: string, array: ArrayBufferView, value: number): void {
  const [stored] = new (array.constructor as typeof Int32Array)([value]);
  const isRounded = array.constructor.name.startsWith("Float") && Number.isFinite(stored);
  if (stored === value || isRounded) return;
  throw new RangeError(`${name} cannot hold ${show(value)}: it would become ${stored}`);
}

/** What a field holds in a new instance of the holder's class, if one can be made. */
export function initialValueOf(
  registry: TypeRegistry,
  holder: object,
  key: string | number,
): unknown {
  const registration = registry.byType.get(holder.constructor);
  if (!registration) return undefined;
  try {
    return Reflect.get(registration.defaults?.() ?? Reflect.construct(holder.constructor, []), key);
  } catch {
    // Its constructor needs arguments.
    return undefined;
  }
}

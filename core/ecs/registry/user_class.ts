import type { Class } from "../component/component.ts";
import { show } from "../../errors/checks.ts";

const BUILT_IN: ReadonlySet<unknown> = new Set([Object, Array, Function, Promise, Map, Set, Date]);

const engineClasses = new WeakMap<object, string>();

/** Prevents an engine class from being used as a user's class. `fix` says what to pass instead. */
export function reserveClass(type: object, fix: string): void {
  engineClasses.set(type, fix);
}

/** The advice for an error about an instance of a reserved class. */
export function adviceFor(value: unknown): string | undefined {
  return engineClasses.get(Object(value).constructor);
}

/** Whether `value` is a class that can be a component, resource or event type. */
export function isUserClass(value: unknown): value is Class {
  return typeof value === "function" && value.prototype?.constructor === value &&
    !BUILT_IN.has(value) && !engineClasses.has(value);
}

/** The class of a resource or an event. */
export function classOf(action: string, value: unknown): Class {
  const type = typeof value === "object" ? value?.constructor : undefined;
  if (isUserClass(type)) return type;
  const fix = isUserClass(value)
    ? `Pass new ${value.name}(...)`
    : "Pass an instance of a class of your own";
  throw new TypeError(`Cannot ${action}: ${show(value)} has no class to go by. ${fix}`);
}

export function checkClass(action: string, type: unknown): void {
  if (!isUserClass(type)) throw new TypeError(`Cannot ${action}: ${show(type)} is not a class`);
}

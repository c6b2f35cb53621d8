/**
 * Compares the values of a class's fields. Identity alone cannot tell whether an object was
 * replaced: after a restore, a field holds a copy of a module's constant, and assigning the constant
 * again must be no change, as it was before. So two objects that a snapshot would copy are the same
 * if their contents are.
 *
 * @module
 */
import { differs } from "../../math/differs.ts";
import { Opaque } from "../../values/opaque.ts";
import type { TypeRegistry } from "../registry/type_registry.ts";

export class ContentComparer {
  /** To the simulation, a transient object is `undefined`, as it is in a snapshot. */
  constructor(readonly registry: TypeRegistry, readonly isSimulated: boolean) {}

  /** The value as this reader may see it. */
  visible(value: unknown): unknown {
    if (!this.isSimulated || !isObject(value)) return value;
    const type = Object.getPrototypeOf(value)?.constructor;
    return type && this.registry.isTransient(type) ? undefined : value;
  }

  /** It uses no recursion, so any depth and any cycle work. */
  areSame(one: unknown, other: unknown): boolean {
    if (!isObject(one) && !isObject(other)) return isSameValue(one, other);
    const pairs = [one, other];
    const compared = new Map<object, Set<object>>();
    while (pairs.length > 0) {
      const right = this.visible(pairs.pop());
      const left = this.visible(pairs.pop());
      if (isSameValue(left, right)) continue;
      if (!isObject(left) || !isObject(right)) return false;
      const partners = compared.get(left) ?? new Set();
      if (partners.has(right)) continue;
      compared.set(left, partners.add(right));
      if (!this.#pairContents(left, right, pairs)) return false;
    }
    return true;
  }

  /** Lists the pairs of values that must be the same, or returns false if the two cannot be. */
  #pairContents(left: object, right: object, pairs: unknown[]): boolean {
    if (Object.getPrototypeOf(left) !== Object.getPrototypeOf(right)) return false;
    const leftContents = this.#contentsOf(left);
    const rightContents = this.#contentsOf(right);
    if (leftContents === undefined || leftContents.length !== rightContents!.length) return false;
    for (let index = 0; index < leftContents.length; index++) {
      const leftItem = leftContents[index];
      const rightItem = rightContents![index];
      if (isObject(leftItem) || isObject(rightItem)) pairs.push(leftItem, rightItem);
      else if (!isSameValue(leftItem, rightItem)) return false;
    }
    return true;
  }

  /** Returns `undefined` for an object that no snapshot copies, which is the same only as itself. */
  #contentsOf(object: object): ArrayLike<unknown> | undefined {
    const type = Object.getPrototypeOf(object)?.constructor;
    if (type === undefined || type === Object) return Object.entries(object).flat();
    if (type === Array) return object as unknown[];
    if (type === Date) return [(object as Date).getTime()];
    if (type === ArrayBuffer) return new Uint8Array(object as ArrayBuffer);
    if (type === Set) return [...object as Set<unknown>].filter((item) => this.#isKept(item));
    if (type === Map) {
      return [...object as Map<unknown, unknown>].filter(([key]) => this.#isKept(key)).flat();
    }
    if (object instanceof DataView) {
      return new Uint8Array(object.buffer, object.byteOffset, object.byteLength);
    }
    if (ArrayBuffer.isView(object)) return object as Uint8Array;
    // Digests ignore its data, so the simulation must too.
    if (type === Opaque) return this.isSimulated ? [] : undefined;
    const registration = this.registry.byType.get(type);
    if (registration === undefined || this.registry.isTransient(type)) return undefined;
    if (registration.codec) return [registration.codec.encode(object)];
    return Object.entries(object).sort(([one], [other]) => one < other ? -1 : 1).flat();
  }

  /** A snapshot drops the entries of a set or a map that have a transient key. */
  #isKept(key: unknown): boolean {
    return key === undefined || this.visible(key) !== undefined;
  }
}

export function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

/** Compares objects by identity, and numbers as columns do. */
export function isSameValue(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  return typeof one === "number" && typeof other === "number" && !differs(one, other);
}

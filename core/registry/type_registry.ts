import type { ComponentType } from "../component/component.ts";
import { layoutOf } from "../component/layout.ts";
import { show } from "../errors/checks.ts";
import { isUserClass } from "./user_class.ts";

/** The stable names that a game has given its types. They survive a minifier; class names do not. */
export class TypeRegistry {
  readonly #names = new Map<unknown, string>();
  readonly #types = new Map<string, ComponentType>();

  register(types: Readonly<Record<string, ComponentType>>): void {
    if (types?.constructor !== Object && Object(types).constructor !== undefined) {
      throw new TypeError(
        `Cannot register ${show(types)}: types need names. Pass an object, as in { Health, Score }`,
      );
    }
    const entries = Object.entries(types);
    for (const [name, type] of entries) {
      const action = `Cannot register ${show(name)}`;
      if (!isUserClass(type) && !layoutOf(type)) {
        throw new TypeError(`${action}: ${show(type)} is not a class or a component type`);
      }
      if ((this.#types.get(name) ?? type) !== type) {
        throw new Error(`${action}: another type has that name. Give one of them a different key`);
      }
      const earlier = this.#names.get(type) ?? entries.find((entry) => entry[1] === type)![0];
      if (earlier !== name) {
        throw new Error(`${action}: it is already registered as ${show(earlier)}`);
      }
    }
    for (const [name, type] of entries) {
      this.#names.set(type, name);
      this.#types.set(name, type);
    }
  }

  nameOf(type: { readonly name: string }): string {
    return layoutOf(type)?.name ?? this.#names.get(type) ?? (type.name || "an anonymous class");
  }

  isTransient(type: object): boolean {
    return (type as { transient?: unknown }).transient === true;
  }
}

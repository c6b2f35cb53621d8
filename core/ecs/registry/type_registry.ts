import type { Class, ComponentType } from "../component/component.ts";
import { layoutOf } from "../component/layout.ts";
import { Name } from "../debug/name.ts";
import { checkOptions, checkWhole, show } from "../../errors/checks.ts";
import { GameRandom } from "../../math/game_random.ts";
import { GameTimer } from "../../values/game_timer.ts";
import { GameTween } from "../../values/game_tween.ts";
import { Machine } from "../../values/machine.ts";
import { Opaque } from "../../values/opaque.ts";
import { Routine } from "../../values/routine.ts";
import type { TypeOptions } from "./type_options.ts";
import { isUserClass } from "./user_class.ts";

/** A type as a game has registered it. */
export interface Registration extends TypeOptions {
  /** The name used in saves. */
  readonly name: string;
  readonly version: number;
}

/** Keeps the engine's own classes from taking names that a game may want. */
const ENGINE_PREFIX = "basalt.";
const ENGINE_CLASSES: Record<string, Class> = {
  Name,
  GameRandom,
  GameTimer,
  GameTween,
  Machine,
  Opaque,
  Routine,
};

export const OPAQUE_NAME = `${ENGINE_PREFIX}Opaque`;

const OPTIONS = ["type", "transient", "codec", "version", "migrate", "defaults"];

/** The stable names that a game has given its types. They survive a minifier; class names do not. */
export class TypeRegistry {
  readonly byType: Map<unknown, Registration> = new Map();
  readonly classes: Map<string, Registration> = new Map();
  readonly #keys = new Map<string, ComponentType>();

  constructor() {
    for (const [name, type] of Object.entries(ENGINE_CLASSES)) {
      this.#add({ type, name: ENGINE_PREFIX + name, version: 1 });
    }
  }

  /** Registers all of the types, or none if one is invalid, and returns them. */
  register(types: Readonly<Record<string, ComponentType | TypeOptions>>): ComponentType[] {
    if (types?.constructor !== Object && Object(types).constructor !== undefined) {
      throw new TypeError(
        `Cannot register ${show(types)}: types need names. Pass an object, as in { Health, Score }`,
      );
    }
    const added = new Map<ComponentType, [key: string, Registration]>();
    for (const [key, given] of Object.entries(types)) {
      const action = `register ${show(key)}`;
      const options = optionsOf(action, given);
      const { type } = options;
      const known = added.get(type)?.[1] ?? this.byType.get(type);
      const name = layoutOf(type)?.name ?? key;
      if (given === type && known?.name.startsWith(ENGINE_PREFIX)) continue;
      if ((this.#keys.get(key) ?? type) !== type || key.startsWith(ENGINE_PREFIX)) {
        throw new Error(
          `Cannot ${action}: another type has that name. Give one of them a different key`,
        );
      }
      if (known && known.name !== name) {
        throw new Error(`Cannot ${action}: it is already registered as ${show(known.name)}`);
      }
      added.set(type, [key, { version: 1, ...known, ...options, name }]);
    }
    for (const [type, [key, registration]] of added) {
      this.#keys.set(key, type);
      this.#add(registration);
    }
    return [...added.keys()];
  }

  /** A type's name in messages. */
  nameOf(type: { readonly name: string }): string {
    return shownName(this.byType.get(type)?.name ?? (type.name || "an anonymous class"));
  }

  /** Whether it was registered with a package's prefix, as in `physics.Collider`. */
  isOfPackage(type: object): boolean {
    if (this.byType.get(type)?.name.startsWith(ENGINE_PREFIX)) return true;
    return [...this.#keys].some(([key, each]) => each === type && key.includes("."));
  }

  isTransient(type: object): boolean {
    return layoutOf(type)?.transient ?? this.byType.get(type)?.transient ??
      (type as { transient?: unknown }).transient === true;
  }

  #add(registration: Registration): void {
    this.byType.set(registration.type, registration);
    if (!layoutOf(registration.type)) this.classes.set(registration.name, registration);
  }
}

/** A saved name as messages show it. */
export function shownName(name: string): string {
  return name.startsWith(ENGINE_PREFIX) ? name.slice(ENGINE_PREFIX.length) : name;
}

function optionsOf(action: string, given: ComponentType | TypeOptions): TypeOptions {
  const hasOptions = typeof given === "object" && given?.constructor === Object && "type" in given;
  const options = hasOptions ? given : { type: given as ComponentType };
  const layout = layoutOf(options.type);
  if (!layout && !isUserClass(options.type)) {
    throw new TypeError(
      `Cannot ${action}: ${show(options.type)} is not a class or a component type`,
    );
  }
  checkOptions(action, options, layout ? ["type", "version", "migrate"] : OPTIONS);
  const { codec, version, migrate, defaults } = options as TypeOptions;
  if ("version" in options) checkWhole(action, "version", version!, 1);
  const functions = {
    migrate,
    defaults,
    ...codec && { "codec.encode": codec.encode ?? null, "codec.decode": codec.decode ?? null },
  };
  for (const [name, value] of Object.entries(functions)) {
    if (value === undefined || typeof value === "function") continue;
    throw new TypeError(`Cannot ${action}: ${name} must be a function, but is ${show(value)}`);
  }
  if (migrate && !(version! > 1)) {
    throw new TypeError(
      `Cannot ${action}: migrate would never run. Give it a version of 2 or more`,
    );
  }
  return options;
}

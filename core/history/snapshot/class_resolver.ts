import type { Class } from "../../ecs/component/component.ts";
import { messageOf, show } from "../../errors/checks.ts";
import { defineField, type InstanceFactory, type Resolver } from "../graph/build_graph.ts";
import type { Shape } from "../graph/graph.ts";
import {
  addedFields,
  defaultsOf,
  migrate,
  migrateFields,
  needsMigration,
} from "../../ecs/registry/migration.ts";
import type { Registration, TypeRegistry } from "../../ecs/registry/type_registry.ts";
import type { StateValue } from "../../loop/state/state.ts";
import type { StateMachines, StateSlot } from "../../loop/state/state_machines.ts";
import type { KnownFields } from "../save/schemas.ts";

const KEEP_STATES = "A game must keep the states of its old saves, even unused";

/** Finds a game's classes and states by their saved names, and brings old instances up to date. */
export class ClassResolver implements Resolver {
  /** The instances that codecs have made, so that they can be disposed if the restore fails. */
  readonly decoded: object[] = [];
  readonly registry: TypeRegistry;
  readonly #states: StateMachines;
  readonly #knownFields: Map<string, readonly string[]>;

  constructor(
    { registry, states }: { readonly registry: TypeRegistry; readonly states: StateMachines },
    knownFields: KnownFields = [],
  ) {
    this.registry = registry;
    this.#states = states;
    this.#knownFields = new Map(knownFields);
  }

  registrationOf(name: string): Registration {
    const registration = this.registry.classes.get(name);
    if (registration) return registration;
    throw new Error(
      `it has the class ${show(name)}, which this game has not registered. ` +
        "If it is this game's and no longer needed, register an empty class of that name as transient",
    );
  }

  factoryOf(shape: Shape): InstanceFactory {
    const registration = this.registrationOf(shape.name);
    const { name, type, codec } = registration;
    // A class that has since become transient is built as plain data, for the caller to drop.
    if (this.registry.isTransient(type)) {
      return { prototype: Object.prototype, decode: () => ({}) };
    }
    const isOld = needsMigration(name, shape.version, registration);
    if ((shape.kind === "codec") !== (codec !== undefined)) {
      throw new Error(
        `its ${name} was saved ${codec ? "without" : "with"} a codec, unlike this game's`,
      );
    }
    if (codec) {
      return {
        decode: (data) =>
          this.#decode(registration, isOld ? migrate(registration, data, shape.version) : data),
      };
    }
    const { prototype } = type as Class;
    const known = this.#knownFields.get(shape.name);
    if (isOld) {
      return {
        prototype,
        finish: (instance) => migrateInstance(registration, instance, shape.version),
      };
    }
    const added = known ? addedFields(registration, known, shape.keys) : [];
    return added.length === 0
      ? { prototype }
      : { prototype, finish: (instance) => addDefaults(registration, instance, added) };
  }

  slotOf(setName: string): StateSlot {
    for (const slot of this.#states.slots.values()) {
      if (slot.current.setName === setName) return slot;
    }
    throw new Error(
      `it has the states ${show(setName)}, which this game has not added. ${KEEP_STATES}`,
    );
  }

  stateOf(setName: string, name: string): StateValue {
    const { set } = this.slotOf(setName).current;
    if (Object.hasOwn(set, name)) return set[name] as StateValue;
    throw new Error(
      `it has the state ${show(name)}, which this game's ${setName} lacks. ${KEEP_STATES}`,
    );
  }

  #decode({ name, type, codec }: Registration, data: unknown): object {
    let instance: object;
    try {
      instance = codec!.decode(data);
    } catch (cause) {
      throw new Error(`the codec of ${name} failed: ${messageOf(cause)}`, { cause });
    }
    if (instance?.constructor !== type) {
      throw new TypeError(`the codec of ${name} decoded ${show(instance)}, not a ${name}`);
    }
    this.decoded.push(instance);
    return instance;
  }
}

/** In place, since other objects already refer to the instance. */
function migrateInstance(
  registration: Registration,
  instance: Record<string, unknown>,
  version: number,
): void {
  const fields = migrateFields(registration, { ...instance }, version);
  for (const key of Object.keys(instance).reverse()) delete instance[key];
  for (const [key, value] of Object.entries({ ...defaultsOf(registration), ...fields })) {
    defineField(instance, key, value);
  }
}

function addDefaults(registration: Registration, instance: object, keys: readonly string[]): void {
  const defaults = defaultsOf(registration);
  for (const key of keys) {
    if (!Object.hasOwn(instance, key)) defineField(instance, key, defaults[key]);
  }
}

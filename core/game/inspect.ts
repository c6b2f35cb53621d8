import type { Class } from "../ecs/component/component.ts";
import { type Entity, rowOf } from "../ecs/entity/entity.ts";
import type { World } from "./world.ts";
import { ecsOf, loopOf } from "./layers.ts";
import { describeInstance } from "../ecs/debug/describe.ts";

/**
 * Read access to a world for tools, in addition to `world.describe`. It stays valid after a
 * restart.
 */
export interface Inspection {
  /** An entity's handle and `Name`, such as `entity 14v2 "grunt-3"`. */
  labelOf(entity: Entity): string;
  /** The names of an entity's components. */
  componentsOf(entity: Entity): string[];
  /**
   * The names of those of its components that are transient.
   *
   * @internal
   */
  transientComponentsOf(entity: Entity): string[];
  /**
   * Each component's instance, or a copy of its fields, with the names of its `entity` fields. It
   * leaves out relations.
   *
   * @internal
   */
  valuesOf(entity: Entity): { name: string; value: object; entityFields: string[] }[];
  /**
   * Each relation in which an entity has targets or sources, by name, with those in row order.
   *
   * @internal
   */
  relationsOf(entity: Entity): { name: string; targets: Entity[]; sources: Entity[] }[];
  /**
   * Whether a value is the handle of an entity that this world has, or has had.
   *
   * @internal
   */
  isEntity(value: unknown): value is Entity;
  /** The resources, in the order that they were inserted. */
  resources(): object[];
  /** The current state of each set, by the set's name. */
  states(): Map<string, string>;
  /** The name of a resource's or an event's class. */
  nameOf(instance: object): string;
  /** An instance's fields as text, a few levels deep. No getter runs, and it never throws. */
  describe(instance: object): string;
}

/** Gives read access to a world, for a tool such as an inspector. */
export function inspect(world: World): Inspection {
  return {
    labelOf: (entity) => ecsOf(world).labels.of(entity),
    componentsOf(entity) {
      const { stores, labels } = ecsOf(world);
      if (labels.whyAbsent(entity)) return [];
      return stores.all.filter(({ members }) => members.has(rowOf(entity)))
        .map((store) => stores.nameOf(store));
    },
    transientComponentsOf(entity) {
      const { stores, labels } = ecsOf(world);
      if (labels.whyAbsent(entity)) return [];
      return stores.all.filter(({ members, transient }) => transient && members.has(rowOf(entity)))
        .map((store) => stores.nameOf(store));
    },
    valuesOf(entity) {
      const { stores, labels } = ecsOf(world);
      if (labels.whyAbsent(entity)) return [];
      const row = rowOf(entity);
      const held = stores.all.filter(({ members, layout }) =>
        members.has(row) && !layout?.relation
      );
      return held.map((store) => {
        const { isClass, ownFields } = store;
        // A prefab's fields are listed under its parts.
        const fields = ownFields.length > 0 ? store.copyAt(row) : {};
        return {
          name: stores.nameOf(store),
          value: isClass ? store.valueAt(row) as object : fields,
          entityFields: ownFields.filter(({ kind }) => kind === "entity").map(({ name }) => name),
        };
      });
    },
    relationsOf: (entity) => ecsOf(world).relations.around(entity),
    isEntity: (value): value is Entity => ecsOf(world).labels.wasSpawned(value as Entity),
    resources: () => [...ecsOf(world).resources.byType.values()],
    states: () =>
      new Map(
        [...loopOf(world).states.slots.values()].map((
          { current },
        ) => [current.setName, current.name]),
      ),
    nameOf: (instance) => ecsOf(world).registry.nameOf(instance.constructor as Class),
    describe: describeInstance,
  };
}

import type { ComponentType, Entity, ValueOf, World } from "@basalt/core";
import { checkOptions, refuse } from "@basalt/core/support";
import type { Selected } from "./kept.ts";
import { type SelectOptions, useSelection } from "./use_world.ts";

/** Which entity a widget follows. Give one of the two. */
export interface EntityTarget {
  /** The entity itself. `undefined` counts as gone. */
  readonly entity?: Entity;
  /** The first entity that has all these components, found afresh in each frame. */
  readonly matching?: readonly ComponentType[];
}

/** What to read of which entity. */
export interface EntitySelection<C extends ComponentType, T>
  extends EntityTarget, SelectOptions<T> {
  /** The component to read. */
  readonly component: C;
  /** Picks the value out of the component. A view is borrowed, so give its fields and not itself. */
  readonly select: (value: ValueOf<C>, entity: Entity, world: World) => T;
}

/** Options for {@linkcode useEntity}. */
export interface EntityOptions<C extends ComponentType, T, A> extends EntitySelection<C, T> {
  /** What to give while the entity or its component is gone. By default `undefined`. */
  readonly absent?: A;
}

export const ABSENT = Symbol("absent");

/** A value from one entity's component. The widget renders only when it changes, comes or goes. */
export function useEntity<C extends ComponentType, T, A = undefined>(
  options: EntityOptions<C, T, A>,
): Selected<T> | A {
  const action = "read an entity";
  checkOptions(action, options, [
    "entity",
    "matching",
    "component",
    "select",
    "absent",
    "equals",
    "every",
  ]);
  checkTarget(action, options);
  const { component, select, absent, equals, every } = options;
  if (typeof select !== "function") refuse(action, "select", "a function", select);
  const value = useSelection<unknown>(options.entity, (world) => {
    const entity = findTarget(world, options, component);
    return entity === undefined ? ABSENT : select(world.get(entity, component), entity, world);
  }, {
    every,
    equals: equals &&
      ((previous, next) =>
        previous === ABSENT || next === ABSENT
          ? previous === next
          : equals(previous as Selected<T>, next as Selected<T>)),
  });
  return value === ABSENT ? absent as A : value as Selected<T>;
}

export function checkTarget(action: string, target: EntityTarget): void {
  const { entity, matching } = target;
  if ("entity" in target === (matching !== undefined)) {
    throw new TypeError(`Cannot ${action}: give either entity or matching`);
  }
  if (matching !== undefined && !Array.isArray(matching)) {
    refuse(action, "matching", "a list of components", matching);
  }
  if (entity !== undefined && !Number.isSafeInteger(entity)) {
    refuse(action, "entity", "an entity", entity);
  }
}

/** The target, while it has a component. */
export function findTarget(
  world: World,
  { entity, matching }: EntityTarget,
  component: ComponentType,
): Entity | undefined {
  if (matching) return world.query(component).having(...matching).first();
  return entity !== undefined && world.has(entity, component) ? entity : undefined;
}

import type { ComponentType, Entity, ValueOf, World } from "@basalt/core";
import { checkOptions, refuse } from "@basalt/core/support";
import type { Selected } from "./captured_value.ts";
import { type SelectOptions, useSelection } from "./use_world.ts";

/** Which entity a widget follows. Set exactly one of the two fields. */
export interface EntityTarget {
  /** The entity's handle. `undefined` counts as a missing entity. */
  readonly entity?: Entity;
  /** Follows the first entity that has all these components, looked up again in each frame. */
  readonly matching?: readonly ComponentType[];
}

/** The entity, the component and the value to read. */
export interface EntitySelection<C extends ComponentType, T>
  extends EntityTarget, SelectOptions<T> {
  /** The component to read. */
  readonly component: C;
  /**
   * Selects the value from the component. A view is temporary, so return its fields, not the view.
   */
  readonly select: (value: ValueOf<C>, entity: Entity, world: World) => T;
}

/** Options for {@linkcode useEntity}. */
export interface EntityOptions<C extends ComponentType, T, A> extends EntitySelection<C, T> {
  /** The result while the entity or its component is missing. By default `undefined`. */
  readonly absent?: A;
}

export const ABSENT = Symbol("absent");

/**
 * Returns a value from one entity's component. The widget re-renders only when the value changes,
 * appears or disappears.
 */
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

/** Returns the target entity if it has the component. */
export function findTarget(
  world: World,
  { entity, matching }: EntityTarget,
  component: ComponentType,
): Entity | undefined {
  if (matching) return world.query(component).having(...matching).first();
  return entity !== undefined && world.has(entity, component) ? entity : undefined;
}

/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { type Entity, isTransient } from "@basalt/core";
import { inspect } from "@basalt/core/support";
import type { ComponentChildren } from "preact";
import { useGame } from "../read/game_scope.ts";
import { useWorld } from "../read/use_world.ts";
import { EntityLink, LiveFields, Value } from "./value_tree.tsx";

/** More children than this are shown as an expandable list. */
const MAX_LINKED_CHILDREN = 10;

/** Shows an entity's place in the hierarchy and its components, updated in every frame. */
export function EntityDetails({ entity }: { readonly entity: Entity }): ComponentChildren {
  const { world } = useGame();
  const { labelOf, valuesOf } = inspect(world);
  const components = useWorld(() => world.isAlive(entity) ? valuesOf(entity) : undefined, {
    equals: () => false,
  });
  if (!components) return <p>{world.describe(entity)}</p>;
  const parent = world.parentOf(entity);
  const owner = world.ownerOf(entity);
  const children = world.childrenOf(entity);
  const sorted = components.filter(({ name }) => name !== "Name")
    .sort((a, b) => a.name.localeCompare(b.name));
  return (
    <>
      <h3>{labelOf(entity)}{isTransient(entity) && " (transient)"}</h3>
      {parent !== undefined && (
        <p>
          parent: <EntityLink entity={parent} />
        </p>
      )}
      {owner !== undefined && (
        <p>
          owner: <EntityLink entity={owner} />
        </p>
      )}
      {children.length > MAX_LINKED_CHILDREN
        ? (
          <p>
            children: <Value value={children} />
          </p>
        )
        : children.map((child) => (
          <p key={child}>
            child: <EntityLink entity={child} />
          </p>
        ))}
      {sorted.map(({ name, value, entityFields }) => (
        <pre key={name}>
          <strong>{name}</strong>{" "}
          {!isEmpty(value) && <LiveFields value={value} entityFields={entityFields} />}
        </pre>
      ))}
    </>
  );
}

/** Whether a value is a plain object with no fields, like the value of a tag. */
function isEmpty(value: object): boolean {
  return Object.getPrototypeOf(value) === Object.prototype && Object.keys(value).length === 0;
}

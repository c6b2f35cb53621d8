/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { type Entity, isTransient } from "@basalt/core";
import { inspect, stateTypesOf } from "@basalt/core/support";
import { type ComponentChildren, Fragment } from "preact";
import { useGame } from "../read/game_scope.ts";
import { useWorld } from "../read/use_world.ts";
import { EntityLinks } from "./entity_links.tsx";
import { FieldButton, LiveFields } from "./value_tree.tsx";

/** Shows an entity's place in the hierarchy, relations and components, updated in every frame. */
export function EntityDetails({ entity }: { readonly entity: Entity }): ComponentChildren {
  const { world } = useGame();
  const { labelOf, relationsOf, transientComponentsOf, valuesOf } = inspect(world);
  const components = useWorld(() => world.isAlive(entity) ? valuesOf(entity) : undefined, {
    equals: () => false,
  });
  if (!components) return <p>{world.describe(entity)}</p>;
  const types = stateTypesOf(world, "components");
  const sorted = components.filter(({ name }) => name !== "Name")
    .sort((a, b) => a.name.localeCompare(b.name));
  // All of a transient entity is presentation, so none of it is set apart.
  const transientNames = isTransient(entity) ? [] : transientComponentsOf(entity);
  const transient = sorted.filter(({ name }) => transientNames.includes(name));

  function show({ name, value, entityFields }: typeof sorted[number]): ComponentChildren {
    const hasHistory = types.has(name) && !isTransient(entity);
    const field = hasHistory ? { entity, typeName: name, path: [] } : undefined;
    return (
      <pre key={name}>
        <FieldButton field={field}><strong>{name}</strong></FieldButton>{" "}
        {!isEmpty(value) && <LiveFields {...{ value, field, entityFields }} />}
      </pre>
    );
  }

  return (
    <>
      <h3>{labelOf(entity)}{isTransient(entity) && " (transient)"}</h3>
      <EntityLinks label="parent:" entities={[world.parentOf(entity)]} />
      <EntityLinks label="owner:" entities={[world.ownerOf(entity)]} />
      <EntityLinks label="child:" listLabel="children:" entities={world.childrenOf(entity)} />
      {relationsOf(entity).map(({ name, targets, sources }) => (
        <Fragment key={name}>
          <EntityLinks label={`${name} →`} entities={targets} />
          <EntityLinks label={`${name} ←`} entities={sources} />
        </Fragment>
      ))}
      {sorted.filter((component) => !transient.includes(component)).map(show)}
      {transient.length > 0 && (
        <details>
          <summary>Transient components ({transient.length})</summary>
          {transient.map(show)}
        </details>
      )}
    </>
  );
}

/** Whether a value is a plain object with no fields, like the value of a tag. */
function isEmpty(value: object): boolean {
  return Object.getPrototypeOf(value) === Object.prototype && Object.keys(value).length === 0;
}

import type { Store } from "../component/store.ts";
import { type Entity, isTransient, rowOf } from "../entity/entity.ts";
import { messageOf, show } from "../../errors/checks.ts";
import type { Ecs } from "../ecs.ts";
import { NOT_YET_APPLIED } from "./labels.ts";
import { Name } from "./name.ts";

const MAX_DEPTH = 3;
const MAX_ITEMS = 20;

/** The error for asking an entity for a component that it does not have. */
export function missingComponent(
  { labels, stores }: Pick<Ecs, "labels" | "stores">,
  action: string,
  entity: Entity,
  store: Store,
): Error {
  const name = stores.nameOf(store);
  const absence = labels.whyAbsent(entity);
  const cause = absence === undefined
    ? `it has no ${name}. Use tryGet for a component that may be absent`
    : absence === NOT_YET_APPLIED
    ? `${absence}. It will when the system or the each returns; until then, set values in its parts`
    : `${absence}. Use tryGet for an entity that may be gone`;
  return new Error(`Cannot ${action} ${name} of ${labels.of(entity)}: ${cause}`);
}

/** A heading with the entity's handle, and then a line for each link and each component. */
export function describeEntity(
  ecs: Pick<Ecs, "labels" | "entities" | "stores" | "parents" | "owners" | "relations">,
  entity: Entity,
): string {
  const { labels, entities, stores, parents, owners } = ecs;
  const absence = labels.whyAbsent(entity);
  if (absence) return `${labels.of(entity)}: ${absence}`;
  const row = rowOf(entity);
  const lines = [labels.of(entity)];
  if (isTransient(entity)) lines[0] += " (transient)";
  if (!entities.isAlive(entity)) lines[0] += " (being despawned)";
  for (
    const [role, linkedRow] of [["parent", parents.parentRow(row)], [
      "owner",
      owners.parentRow(row),
    ]] as const
  ) {
    if (linkedRow >= 0) lines.push(`${role}: ${labels.of(entities.at(linkedRow))}`);
  }
  const children: string[] = [];
  for (let child = parents.firstChildRow(row); child >= 0; child = parents.nextSiblingRow(child)) {
    children.push(labels.of(entities.at(child)));
  }
  if (children.length > 0) lines.push(`children: ${list(children, String)}`);
  for (const { name, targets, sources } of ecs.relations.around(entity)) {
    const labelsOf = (others: Entity[]): string => list(others, (other) => labels.of(other));
    if (targets.length > 0) lines.push(`${name} -> ${labelsOf(targets)}`);
    if (sources.length > 0) lines.push(`${name} <- ${labelsOf(sources)}`);
  }
  const components = stores.all.filter((store) =>
    store.members.has(row) && store.type !== Name && !store.layout?.relation
  );
  lines.push(...components.map((store) => describeComponent(ecs, store, row)).sort());
  return lines.join("\n  ");
}

function describeComponent(
  { stores, labels }: Pick<Ecs, "labels" | "stores">,
  store: Store,
  row: number,
): string {
  const name = stores.nameOf(store);
  if (store.isClass) return `${name} ${describeInstance(store.valueAt(row) as object)}`;
  if (store.ownFields.length === 0) return name;
  const values = store.copyAt(row);
  const fields = store.ownFields.map(({ name, kind }) =>
    `${name}: ${kind === "entity" ? labels.of(values[name] as Entity) : values[name]}`
  );
  return `${name} { ${fields.join(", ")} }`;
}

export function describeInstance(instance: object): string {
  try {
    return formatFields(instance, 1);
  } catch (error) {
    return `(unreadable: ${messageOf(error)})`;
  }
}

function format(value: unknown, depth: number): string {
  if (typeof value !== "object" || value === null) return show(value);
  if (depth >= MAX_DEPTH) return "...";
  if (!(Symbol.iterator in value) || "next" in value) return formatFields(value, depth + 1);
  const items: unknown[] = [];
  for (const item of value as Iterable<unknown>) if (items.push(item) > MAX_ITEMS) break;
  return `[${list(items, (item) => format(item, depth + 1))}]`;
}

/** Reads descriptors, so that no getter runs. */
function formatFields(value: object, depth: number): string {
  const fields = Object.entries(Object.getOwnPropertyDescriptors(value)).filter(([, field]) =>
    "value" in field
  );
  return fields.length === 0
    ? "{}"
    : `{ ${list(fields, ([name, field]) => `${name}: ${format(field.value, depth)}`)} }`;
}

function list<T>(items: readonly T[], text: (item: T) => string): string {
  return items.slice(0, MAX_ITEMS).map(text).join(", ") + (items.length > MAX_ITEMS ? ", ..." : "");
}

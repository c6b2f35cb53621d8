/**
 * A **channel** reads and writes one replicated type in one game, as a row of wire values. A
 * **holder** is an entity that has that type. A **mask** has one bit for each field of a channel.
 *
 * @module
 */
import type { Part } from "../../ecs/component/component.ts";
import type { Field } from "../../ecs/component/field.ts";
import type { Entity } from "../../ecs/entity/entity.ts";
import { show } from "../../errors/checks.ts";
import type { Ids, Wire } from "./wire.ts";

/** Limited so that a mask stays a small integer. */
export const MAX_FIELDS = 30;

/** The only field of a class that is sent whole, because it has a codec or unknown fields. */
export const WHOLE = "*";

export interface Channel {
  /** Its name, and everything else about it that the server and the client must agree on. */
  readonly description: string;
  readonly fields: readonly string[];
  /** The mask of the fields that are interpolated. */
  readonly interpolatedFields: number;
  /** The mask of the fields that hold entities. A relation has none. */
  readonly entityFields?: number;
  /** For columns: the column of each field. A prefab shares these with its members. */
  readonly columns?: readonly Field[];
  /** The entities that have this type. A resource or a state is held by `NO_ENTITY`. */
  holders(): readonly Entity[];
  isHeldBy(entity: Entity): boolean;
  read(entity: Entity, into: Wire[], ids: Ids): void;
  /** For a component: the part that `add` adds. */
  partOf?(values: readonly Wire[], ids: Ids): Part;
  /** For a component: whether `add` would replace a value that an `onRemove` observes. */
  addRunsOnRemove?(entity: Entity): boolean;
  add(entity: Entity, values: readonly Wire[], ids: Ids): void;
  write(entity: Entity, values: readonly Wire[], mask: number, ids: Ids): void;
  /** Writes only the `entityFields`, or those of them in `mask`, and never replaces the component. */
  writeEntities?(entity: Entity, values: readonly Wire[], ids: Ids, mask?: number): void;
  remove(entity: Entity): void;
}

export function fullMask({ fields }: Channel): number {
  return (1 << fields.length) - 1;
}

/** Returns the mask of the named fields. Throws only the cause, and the caller adds context. */
export function maskOf(type: string, fields: readonly string[], names: readonly string[]): number {
  if (!Array.isArray(names)) {
    throw new TypeError(`${type} needs a list of fields, not ${show(names)}`);
  }
  const unknown = names.find((name) => !fields.includes(name));
  if (unknown !== undefined) {
    throw new TypeError(
      `${type} has no field ${show(unknown)}. It has ${fields.join(", ") || "none"}`,
    );
  }
  return names.reduce((mask, name) => mask | 1 << fields.indexOf(name), 0);
}

export function describeFields(type: string, version: number, fields: readonly string[]): string {
  if (fields.length <= MAX_FIELDS) return `${type} ${version} (${fields.join(", ")})`;
  throw new RangeError(
    `${type} has ${fields.length} fields, and the limit is ${MAX_FIELDS}. Pick some with fields`,
  );
}

import type { FieldKind } from "../../ecs/component/component.ts";
import type { ColumnArray } from "../../ecs/component/field.ts";
import type { Store } from "../../ecs/component/store.ts";
import type { TypeRegistry } from "../../ecs/registry/type_registry.ts";
import { pack, simulatedRows } from "./packing.ts";

export interface FieldState {
  readonly name: string;
  readonly kind: FieldKind;
  readonly values: ColumnArray;
}

/** A component type that some simulation entity has. */
export interface ComponentState {
  readonly name: string;
  /** Whether it is a class, whose instances are among the graph's roots. */
  readonly isClass: boolean;
  /** The version of its columns. Those of classes are in the graph's shapes. */
  readonly version: number;
  readonly spans: Int32Array;
  readonly fields: readonly FieldState[];
}

export function captureComponent(
  registry: TypeRegistry,
  store: Store,
  name: string,
): ComponentState {
  const { isClass } = store;
  const rows = simulatedRows(store.members);
  const fields = (store.layout?.savedIndices ?? []).map((index) => {
    const field = store.ownFields[index];
    return { name: field.name, kind: field.kind, values: pack(rows, field, store.arrays[index]) };
  });
  const version = isClass ? 1 : registry.byType.get(store.type)?.version ?? 1;
  return { name, isClass, version, spans: rows.sharedSpans(), fields };
}

import { instanceAt, type Store } from "../component/store.ts";
import type { TypeRegistry } from "../registry/type_registry.ts";
import type { RelationStore } from "../relation/relation_store.ts";
import { isObject } from "./same_contents.ts";

export type Fields = Record<string, unknown>;

/** Returns the fields to compare for a row. They are valid until its next call. */
export type FieldReader = (row: number) => Fields;

/** Returns `undefined` for a type that is neither a class nor a relation. */
export function fieldReaderOf(store: Store, registry: TypeRegistry): FieldReader | undefined {
  if (store.layout?.relation) return targetReader(store.hooks as RelationStore);
  if (!store.isClass) return undefined;
  const { pages } = store;
  const codec = registry.byType.get(store.type)?.codec;
  if (codec === undefined) return (row) => instanceAt(pages, row) as Fields;
  // A codec says what an instance's state is: it may have private fields, or unsaved ones.
  return (row) => {
    const data: unknown = codec.encode(instanceAt(pages, row)!);
    return isObject(data) && data.constructor === Object ? data as Fields : { data };
  };
}

/** A relation has one field: the source's only target, or the text of several. */
function targetReader({ pairs, store: { entities } }: RelationStore): FieldReader {
  const fields: { targets: number | string } = { targets: 0 };
  return (row) => {
    const count = pairs.listTargets(row);
    let targets: number | string = entities.at(pairs.listed[0]);
    for (let index = 1; index < count; index++) {
      targets = `${targets} ${entities.at(pairs.listed[index])}`;
    }
    fields.targets = targets;
    return fields;
  };
}

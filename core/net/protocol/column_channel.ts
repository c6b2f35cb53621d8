import type { ColumnType, Part } from "../../ecs/component/component.ts";
import { BOOL, ENTITY, F32, F64, type Field } from "../../ecs/component/field.ts";
import type { Layout } from "../../ecs/component/layout.ts";
import type { Store } from "../../ecs/component/store.ts";
import { type Entity, rowOf } from "../../ecs/entity/entity.ts";
import type { World } from "../../game/world.ts";
import { ecsOf } from "../../game/layers.ts";
import { type Channel, describeFields, maskOf } from "./channel.ts";
import type { ReplicatedType } from "./protocol.ts";
import type { Ids, Wire } from "./wire.ts";

/** The channel of a tag, a column component or a prefab. */
export class ColumnChannel implements Channel {
  readonly description: string;
  readonly fields: readonly string[];
  readonly interpolatedFields: number;
  readonly entityFields: number;
  readonly columns: readonly Field[];
  readonly #store: Store;
  /** For each field, its index in the store's arrays, and its type code. */
  readonly #arrayIndexes: readonly number[];
  readonly #codes: readonly number[];

  constructor(readonly world: World, readonly layout: Layout, options: ReplicatedType) {
    const { name } = layout;
    const { stores, registry } = ecsOf(world);
    const all = layout.fields.filter(({ transient }) => !transient);
    maskOf(name, all.map((field) => field.name), options.fields ?? []);
    if (options.entities) throw new TypeError(`${name} has columns: give them the kind "entity"`);
    const sent = all.filter((field) => options.fields?.includes(field.name) ?? true);
    const floats = sent.filter(({ code }) => code <= F32).map((field) => field.name);
    maskOf(`the float part of ${name}`, floats, options.interpolate ?? []);

    this.columns = sent;
    this.fields = sent.map((field) => field.name);
    this.interpolatedFields = maskOf(name, this.fields, options.interpolate ?? floats);
    const links = sent.filter(({ code }) => code === ENTITY).map((field) => field.name);
    this.entityFields = maskOf(name, this.fields, links);
    this.description = describeFields(
      name,
      registry.byType.get(layout.type)?.version ?? 1,
      sent.map((field) => `${field.name}: ${field.kind}`),
    );
    this.#store = stores.of(layout.type);
    this.#arrayIndexes = sent.map((field) => layout.fields.indexOf(field));
    this.#codes = sent.map(({ code }) => code);
  }

  holders(): Entity[] {
    return this.world.query(this.layout.type).simulated().entities();
  }

  isHeldBy(entity: Entity): boolean {
    return this.world.has(entity, this.layout.type);
  }

  read(entity: Entity, into: Wire[], ids: Ids): void {
    const row = rowOf(entity);
    const { arrays } = this.#store;
    for (let field = 0; field < this.#arrayIndexes.length; field++) {
      const array = arrays[this.#arrayIndexes[field]];
      const code = this.#codes[field];
      // An access that meets every kind of typed array is slow, so the commonest has its own.
      if (code === F64) into[field] = array[row];
      else into[field] = code === ENTITY ? ids.idOf(array[row]) : array[row];
    }
  }

  add(entity: Entity, values: readonly Wire[], ids: Ids): void {
    this.world.add(entity, this.partOf(values, ids));
  }

  addRunsOnRemove(entity: Entity): boolean {
    const isObserved = (store: Store): boolean => store.removalOrder >= 0 && store.isOn(entity);
    return isObserved(this.#store) || this.#store.parts.some(isObserved);
  }

  partOf(values: readonly Wire[], ids: Ids): Part {
    const { kind, type } = this.layout;
    const entries = this.fields.map((name, field) => {
      const value = values[field] as number;
      const code = this.#codes[field];
      return [name, code === ENTITY ? ids.entityOf(value) : code === BOOL ? value !== 0 : value];
    });
    return kind === "tag" ? type as Part : (type as ColumnType)(Object.fromEntries(entries));
  }

  write(entity: Entity, values: readonly Wire[], mask: number, ids: Ids): void {
    const row = rowOf(entity);
    const { arrays } = this.#store;
    for (let field = 0; field < this.#arrayIndexes.length; field++) {
      if (!(mask & 1 << field)) continue;
      const value = values[field] as number;
      const array = arrays[this.#arrayIndexes[field]];
      const code = this.#codes[field];
      // As in `read`.
      if (code === F64) array[row] = value;
      else array[row] = code === ENTITY ? ids.entityOf(value) : value;
    }
  }

  writeEntities(entity: Entity, values: readonly Wire[], ids: Ids, mask = this.entityFields): void {
    this.write(entity, values, mask, ids);
  }

  remove(entity: Entity): void {
    this.world.remove(entity, this.layout.type);
  }
}

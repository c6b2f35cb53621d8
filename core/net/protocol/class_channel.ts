import type { Class } from "../../ecs/component/component.ts";
import { type Entity, NO_ENTITY } from "../../ecs/entity/entity.ts";
import { messageOf } from "../../errors/checks.ts";
import { defaultsOf } from "../../ecs/registry/migration.ts";
import type { Registration } from "../../ecs/registry/type_registry.ts";
import type { World } from "../../game/world.ts";
import { ecsOf, loopOf } from "../../game/layers.ts";
import { type Channel, describeFields, maskOf, WHOLE } from "./channel.ts";
import type { ReplicatedType } from "./protocol.ts";
import { fromWire, type Ids, mapEntities, toWire, type Wire, type WireTypes } from "./wire.ts";

type Instance = Record<string, unknown>;

function registrationOf({ registry }: WireTypes, type: Class): Registration {
  const registration = registry.byType.get(type);
  if (registration) return registration;
  throw new TypeError(`${type.name} is not registered. Call game.register({ ${type.name} })`);
}

/** Converts the instances of one class to and from rows of wire values. */
export class InstanceSerializer {
  readonly description: string;
  readonly fields: readonly string[];
  readonly isWhole: boolean;
  readonly #types: WireTypes;
  readonly #registration: Registration;
  readonly #entityFields: readonly string[];

  constructor(world: World, type: Class, options: Pick<ReplicatedType, "fields" | "entities">) {
    this.#types = { registry: ecsOf(world).registry, states: loopOf(world).states };
    const registration = this.#registration = registrationOf(this.#types, type);
    const { name, version, codec } = registration;
    const { fields, entities = [] } = options;
    if (codec && (fields || entities.length > 0)) {
      throw new TypeError(`${name} has a codec, so it takes neither fields nor entities`);
    }
    const known = codec ? [] : Object.keys(defaultsOf(registration));
    if (known.length > 0) maskOf(name, known, fields ?? []);
    this.isWhole = fields === undefined && known.length === 0;
    this.fields = fields ?? (this.isWhole ? [WHOLE] : known);
    if (!this.isWhole) maskOf(name, this.fields, entities);
    this.#entityFields = entities;
    this.description = describeFields(name, version, this.fields) +
      entities.map((field) => `, with entities in ${field}`).join("");
  }

  read(instance: object, into: Wire[], ids: Ids): void {
    let field = 0;
    try {
      if (this.isWhole) into[0] = toWire(this.#types, this.#withMappedEntities(instance, ids.idOf));
      for (; !this.isWhole && field < this.fields.length; field++) {
        const name = this.fields[field];
        const value = (instance as Instance)[name];
        const isEntity = this.#entityFields.includes(name);
        into[field] = toWire(this.#types, isEntity ? mapEntities(value, ids.idOf) : value);
      }
    } catch (cause) {
      const place = this.#registration.name + (this.isWhole ? "" : `.${this.fields[field]}`);
      throw new Error(`Cannot replicate ${place}: ${messageOf(cause)}`, { cause });
    }
  }

  create(values: readonly Wire[], ids: Ids): object {
    if (this.isWhole) {
      return this.#withMappedEntities(fromWire(this.#types, values[0]) as object, ids.entityOf);
    }
    const { prototype } = this.#registration.type as Class;
    const instance = Object.assign(Object.create(prototype), defaultsOf(this.#registration));
    this.write(instance, values, -1, ids);
    return instance;
  }

  write(instance: object, values: readonly Wire[], mask: number, ids: Ids): void {
    for (let field = 0; field < this.fields.length; field++) {
      if (!(mask & 1 << field)) continue;
      const name = this.fields[field];
      const value = fromWire(this.#types, values[field]);
      const isEntity = this.#entityFields.includes(name);
      (instance as Instance)[name] = isEntity ? mapEntities(value, ids.entityOf) : value;
    }
  }

  /** `mask` has only fields that hold entities. */
  writeEntities(instance: object, values: readonly Wire[], mask: number, ids: Ids): void {
    if (!this.isWhole) return this.write(instance, values, mask, ids);
    const source = this.create(values, ids) as Instance;
    for (const name of this.#entityFields) (instance as Instance)[name] = source[name];
  }

  #withMappedEntities(instance: object, map: (from: number) => number): object {
    if (this.#entityFields.length === 0) return instance;
    const copy = Object.assign(Object.create(Object.getPrototypeOf(instance)), instance);
    for (const name of this.#entityFields) copy[name] = mapEntities(copy[name], map);
    return copy;
  }
}

/** The channel of a class component. */
export class ClassChannel implements Channel {
  readonly description: string;
  readonly fields: readonly string[];
  readonly interpolatedFields: number;
  readonly entityFields: number;
  readonly serializer: InstanceSerializer;

  constructor(readonly world: World, readonly type: Class, options: ReplicatedType) {
    this.serializer = new InstanceSerializer(world, type, options);
    this.description = this.serializer.description;
    this.fields = this.serializer.fields;
    this.interpolatedFields = maskOf(type.name, this.fields, options.interpolate ?? []);
    const { entities = [] } = options;
    this.entityFields = this.serializer.isWhole
      ? Math.min(1, entities.length)
      : maskOf(type.name, this.fields, entities);
  }

  holders(): Entity[] {
    return this.world.query(this.type).simulated().entities();
  }

  isHeldBy(entity: Entity): boolean {
    return this.world.has(entity, this.type);
  }

  instanceOf(entity: Entity): object {
    return this.world.get(entity, this.type);
  }

  read(entity: Entity, into: Wire[], ids: Ids): void {
    this.serializer.read(this.instanceOf(entity), into, ids);
  }

  add(entity: Entity, values: readonly Wire[], ids: Ids): void {
    this.world.add(entity, this.partOf(values, ids));
  }

  addRunsOnRemove(entity: Entity): boolean {
    const store = ecsOf(this.world).stores.of(this.type);
    return store.removalOrder >= 0 && store.isOn(entity);
  }

  partOf(values: readonly Wire[], ids: Ids): object {
    return this.serializer.create(values, ids);
  }

  write(entity: Entity, values: readonly Wire[], mask: number, ids: Ids): void {
    if (this.serializer.isWhole) this.add(entity, values, ids);
    else this.serializer.write(this.instanceOf(entity), values, mask, ids);
  }

  writeEntities(entity: Entity, values: readonly Wire[], ids: Ids, mask = this.entityFields): void {
    this.serializer.writeEntities(this.instanceOf(entity), values, mask, ids);
  }

  remove(entity: Entity): void {
    this.world.remove(entity, this.type);
  }
}

/** The channel of a resource. */
export class ResourceChannel extends ClassChannel {
  override holders(): Entity[] {
    return this.isHeldBy() ? [NO_ENTITY] : [];
  }

  override isHeldBy(): boolean {
    return this.world.hasResource(this.type);
  }

  override instanceOf(): object {
    return this.world.resource(this.type);
  }

  override add(_entity: Entity, values: readonly Wire[], ids: Ids): void {
    this.world.insert(this.partOf(values, ids));
  }

  override remove(): void {
    this.world.removeResource(this.type);
  }
}

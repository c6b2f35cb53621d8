/**
 * The address of a value in a game's state. It stays valid when a seek replaces the objects, or a
 * code edit the types.
 */
import type { Change, Class, ComponentType, Entity, Game, World } from "@basalt/core";
import { inspect, stateTypesOf } from "@basalt/core/support";
import { timelineOf, travel } from "./time_travel.ts";

export interface Field {
  /** The entity whose component holds it. A resource's field has none. */
  readonly entity?: Entity;
  readonly typeName: string;
  /** The keys that lead to it. With none it is the whole component. */
  readonly path: readonly (string | number)[];
}

export type Editable = number | string | boolean;

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const MAX_QUOTED = 40;

/** A name such as `Pack.items[2].weight`. */
export function nameOfField({ typeName, path }: Field): string {
  return typeName + path.map((key) => typeof key === "number" ? `[${key}]` : `.${key}`).join("");
}

/** A name that no other field has. */
export function keyOfField({ entity, typeName, path }: Field): string {
  return JSON.stringify([entity, typeName, path]);
}

export function labelOfOwner(world: World, { entity }: Field): string {
  return entity === undefined ? "resource" : inspect(world).labelOf(entity);
}

function findType(world: World, { entity, typeName }: Field): ComponentType | undefined {
  return stateTypesOf(world, entity === undefined ? "resources" : "components").get(typeName);
}

function typeOf(world: World, field: Field): ComponentType {
  const type = findType(world, field);
  if (type) return type;
  throw new Error(`The game has no ${field.typeName} at this tick`);
}

/** The field's present value, or `undefined` if it does not exist at this tick. */
export function readField(world: World, field: Field): unknown {
  const { entity, path } = field;
  const type = findType(world, field);
  if (!type || entity !== undefined && !world.isAlive(entity)) return undefined;
  let value: unknown = entity === undefined
    ? world.resource(type as Class)
    : world.tryGet(entity, type);
  for (const key of path) {
    if (typeof value !== "object" || value === null) return undefined;
    value = value instanceof Map ? value.get(key) : Reflect.get(value, key);
  }
  return value;
}

export function lastChangeOf(game: Game, field: Field): Change | undefined {
  const { entity, path } = field;
  const type = typeOf(game.world, field);
  const timeline = timelineOf(game);
  const keys = path.length > 0 ? path : undefined;
  return entity === undefined
    ? timeline.lastChange(type as Class, keys)
    : timeline.lastChange(entity, type, keys);
}

export function editField(game: Game, field: Field, value: Editable): void {
  const { entity, path } = field;
  const type = typeOf(game.world, field);
  travel(game, (timeline) => {
    if (entity === undefined) timeline.edit(type as Class, path, value);
    else timeline.edit(entity, type, path, value);
  });
}

export function isEditable(value: unknown): value is Editable {
  return ["number", "string", "boolean"].includes(typeof value);
}

/** Converts the text that was typed for a field to a number. */
export function parseNumber(text: string, name: string): number {
  const word = text.trim();
  const quoted = JSON.stringify(word.length > MAX_QUOTED ? `${word.slice(0, MAX_QUOTED)}…` : word);
  if (!DECIMAL.test(word)) {
    throw new TypeError(`Cannot set ${name}: ${quoted} is not a number. Write one like 12 or -0.5`);
  }
  if (Number.isFinite(Number(word))) return Number(word);
  throw new RangeError(`Cannot set ${name}: ${quoted} is too large`);
}

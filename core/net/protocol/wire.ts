/**
 * A **wire** value is a field in the form that is sent: a primitive, or an array that starts with
 * its kind. It is a deep copy, so the server also uses it to detect changes to the field.
 *
 * @module
 */
import type { Class } from "../../ecs/component/component.ts";
import { show } from "../../errors/checks.ts";
import { classify } from "../../history/graph/classify.ts";
import { bytesOf, VIEW_CLASSES } from "../../history/graph/graph.ts";
import type { StateValue } from "../../loop/state/state.ts";
import { differs } from "../../math/differs.ts";
import type { TypeRegistry } from "../../ecs/registry/type_registry.ts";
import type { StateMachines } from "../../loop/state/state_machines.ts";

export type Wire = undefined | null | boolean | number | string | Uint8Array | Wire[];

/** The registries in which classes and states are looked up by name. */
export interface WireTypes {
  readonly registry: TypeRegistry;
  readonly states: StateMachines;
}

const ARRAY = 0;
const OBJECT = 1;
const MAP = 2;
const SET = 3;
const DATE = 4;
const BIGINT = 5;
const BUFFER = 6;
const VIEW = 7;
const STATE = 8;
const INSTANCE = 9;
const CODEC = 10;
const MAX_DEPTH = 64;

export function isSame(one: Wire, other: Wire, tolerance = 0): boolean {
  if (one === other) return true;
  if (typeof one === "number" && typeof other === "number") {
    return !differs(one, other) || Math.abs(one - other) < tolerance;
  }
  if (typeof one !== "object" || typeof other !== "object") return false;
  if (one === null || other === null || one.length !== other.length) return false;
  for (let index = 0; index < one.length; index++) {
    if (!isSame(one[index], other[index], tolerance)) return false;
  }
  return true;
}

/** Accepts anything that a save can hold, except cycles. Throws only the cause. */
export function toWire(types: WireTypes, value: unknown, depth = 0): Wire {
  if (typeof value === "function" || typeof value === "symbol") {
    throw new TypeError(`it holds a ${typeof value}`);
  }
  if (typeof value === "bigint") return [BIGINT, String(value)];
  if (typeof value !== "object" || value === null) return value as Wire;
  if (depth > MAX_DEPTH) {
    throw new RangeError(`it has a cycle, or is over ${MAX_DEPTH} levels deep`);
  }
  const treatment = classify(value, types.registry);
  if (typeof treatment === "string") throw new TypeError(treatment);
  const list = (head: Wire[], items: Iterable<unknown>): Wire => {
    for (const item of items) head.push(toWire(types, item, depth + 1));
    return head;
  };
  switch (treatment.kind) {
    case "transient":
      return undefined;
    case "array":
      return list([ARRAY], value as unknown[]);
    case "set":
      return list([SET], value as Set<unknown>);
    case "map":
      return list([MAP], [...value as Map<unknown, unknown>].flat());
    case "date":
      return [DATE, (value as Date).getTime()];
    case "buffer":
      return [BUFFER, new Uint8Array(value as ArrayBuffer).slice()];
    case "view":
      return [VIEW, treatment.name, bytesOf(value as ArrayBufferView).slice()];
    case "state":
      return [STATE, (value as StateValue).setName, (value as StateValue).name];
    case "codec":
      return list([CODEC, treatment.name], [treatment.codec!.encode(value)]);
    case "instance":
      return list([INSTANCE, treatment.name], Object.entries(value).flat());
    default:
      return list([OBJECT], Object.entries(value).flat());
  }
}

export function fromWire(types: WireTypes, wire: Wire): unknown {
  if (!Array.isArray(wire)) return wire;
  const items = (from: number): unknown[] => wire.slice(from).map((item) => fromWire(types, item));
  const pairs = (from: number): [string, unknown][] =>
    items(from).flatMap((key, at, all) => at % 2 ? [] : [[key as string, all[at + 1]]]);
  const [kind, first, second] = wire;
  switch (kind) {
    case ARRAY:
      return items(1);
    case OBJECT:
      return Object.fromEntries(pairs(1));
    case MAP:
      return new Map(pairs(1));
    case SET:
      return new Set(items(1));
    case DATE:
      return new Date(first as number);
    case BIGINT:
      return BigInt(first as string);
    case BUFFER:
      return new Uint8Array(first as Uint8Array).buffer;
    case VIEW: {
      const View = VIEW_CLASSES.get(first as string)!;
      const { buffer, length } = new Uint8Array(second as Uint8Array);
      return new View(buffer, 0, length / (View.BYTES_PER_ELEMENT ?? 1));
    }
    case STATE:
      return [...types.states.slots.values()]
        .find(({ current }) => current.setName === first)!.current.set[second as string];
    case INSTANCE: {
      const { prototype } = types.registry.classes.get(first as string)!.type as Class;
      return Object.setPrototypeOf(Object.fromEntries(pairs(2)), prototype);
    }
    case CODEC:
      return types.registry.classes.get(first as string)!.codec!.decode(items(2)[0]);
    default:
      throw new TypeError(`there is no kind of value ${show(kind)}`);
  }
}

/**
 * Maps entities to and from the network **ids** that the server assigns. The id 0 means an entity
 * that is not replicated.
 */
export interface Ids {
  idOf(entity: number): number;
  entityOf(id: number): number;
}

/** Maps a field that holds an entity or an array of entities. `undefined` is left unchanged. */
export function mapEntities(value: unknown, map: (from: number) => number): unknown {
  if (Array.isArray(value)) return value.map((item) => mapEntities(item, map));
  return typeof value === "number" ? map(value) : value;
}

/**
 * Checks the arguments of a query. An error names what was passed in the game's own terms, and says
 * what to pass instead.
 *
 * @module
 */
import type { ComponentType, Vec3Like } from "@basalt/core";
import { checkOptions, refuse, show } from "@basalt/core/support";

export const AXES: readonly string[] = ["x", "y", "z"];

const FILTER_OPTIONS = ["having", "without", "exclude"];
const KINDS = new Map<unknown, string>([
  ["tag", "tag"],
  ["columns", "component"],
  ["prefab", "prefab"],
  ["relation", "relation"],
]);

type Fields = { readonly x: number; readonly y: number; readonly z: number };

export function checkFilter(action: string, filter: object): void {
  const isPlain = typeof filter === "object" && filter?.constructor === Object;
  if (!isPlain) {
    const rule = "like { having: [...] }";
    if (isType(filter)) {
      fail(action, "the filter", rule, describe(filter), `Pass { having: [${filter.name}] }`);
    }
    if (isQuery(filter)) {
      fail(action, "the filter", rule, "a query", "List its types in having and without");
    }
    if (typeof filter === "function") {
      fail(action, "the filter", rule, "a function", "Filter the result of within instead");
    }
    if (typeof filter !== "object" || filter === null || Symbol.iterator in filter) {
      refuse(action, "the filter", rule, filter);
    }
  }
  checkOptions(action, filter, FILTER_OPTIONS);
}

export function checkTypes(
  action: string,
  name: string,
  types: readonly ComponentType[],
): readonly ComponentType[] {
  if (Array.isArray(types)) return types;
  const fix = isType(types) ? `Pass ${name}: [${types.name}]` : undefined;
  fail(action, name, "a list of component types", describe(types), fix);
}

export function checkExclude(action: string, exclude: unknown): void {
  if (!Array.isArray(exclude)) {
    if (Number.isSafeInteger(exclude)) return;
    refuseExcluded(action, "exclude", "an entity, or an array of them", exclude);
  }
  for (let index = 0; index < exclude.length; index++) {
    if (Number.isSafeInteger(exclude[index])) continue;
    refuseExcluded(action, `exclude[${index}]`, "an entity", exclude[index]);
  }
}

function refuseExcluded(action: string, name: string, rule: string, value: unknown): never {
  const fix = isType(value)
    ? `To leave out the entities that have it, pass without: [${value.name}]`
    : undefined;
  fail(action, name, rule, describe(value), fix);
}

/** Copies a point into `out`, from `offset` on. It allows infinite coordinates, but not NaN. */
export function readPoint(
  action: string,
  name: string,
  point: Vec3Like | Fields,
  out: Float64Array,
  offset: number,
): void {
  const isObject = typeof point === "object" && point !== null;
  const list = point as Vec3Like;
  const isList = isObject && (Array.isArray(point) || ArrayBuffer.isView(point));
  if (isList ? list.length !== 3 : !isObject || !("x" in point)) {
    refusePoint(action, name, point);
  }
  const fields = point as Fields;
  out[offset] = checkCoordinate(action, name, 0, isList ? list[0] : fields.x);
  out[offset + 1] = checkCoordinate(action, name, 1, isList ? list[1] : fields.y);
  out[offset + 2] = checkCoordinate(action, name, 2, isList ? list[2] : fields.z);
}

function refusePoint(action: string, name: string, point: unknown): never {
  const rule = "[x, y, z], or an object with x, y and z";
  const isWorldTransform = typeof point === "object" && point !== null && "worldX" in point;
  if (!isWorldTransform && !Number.isSafeInteger(point)) refuse(action, name, rule, point);
  const found = isWorldTransform ? "a WorldTransform" : show(point);
  fail(action, name, rule, found, "For an entity's position, pass worldPoseOf(world, entity)");
}

function checkCoordinate(action: string, name: string, axis: number, value: number): number {
  if (typeof value !== "number" || Number.isNaN(value)) {
    refuse(action, `${name}'s ${AXES[axis]}`, "a number", value);
  }
  return value;
}

function fail(action: string, name: string, rule: string, found: string, fix?: string): never {
  const message = `Cannot ${action}: ${name} must be ${rule}, but is ${found}`;
  throw new RangeError(fix ? `${message}. ${fix}` : message);
}

function describe(value: unknown): string {
  if (isType(value)) return `the ${KINDS.get(Object(value).kind) ?? "class"} ${value.name}`;
  return isQuery(value) ? "a query" : show(value);
}

function isType(value: unknown): value is ComponentType {
  return KINDS.has(Object(value).kind) ||
    typeof value === "function" && /^class\b/.test(String(value));
}

function isQuery(value: unknown): boolean {
  return typeof Object(value).eachUntil === "function";
}

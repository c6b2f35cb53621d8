/**
 * A **field** is one typed value of a scene component. Each kind accepts the forms in which Blender
 * exports such a custom property.
 *
 * @module
 */
import { StrictMath, type Vec3, type Vec3Like } from "@basalt/core";
import { checkFinite, checkOptions, refuse, show } from "@basalt/core/support";
import type { GltfNode } from "./gltf.ts";
import type { LoadedGltf } from "./load_gltf.ts";
import { isRecord } from "../load/gltf_json.ts";

/** A field of a scene component, whose value is a `T`. {@linkcode field} makes them. */
export interface SceneField<T> {
  /** What an authored value must be, as messages say it. */
  readonly rule: string;
  /** Only for types: it is never there. */
  readonly value?: T;
}

/** The options of every field but a node. */
export interface FieldOptions<T> {
  /** Its value where none is authored. Without a default, the field is required. */
  readonly default?: T;
}

/** The options of a number or an integer. */
export interface RangeOptions extends FieldOptions<number> {
  /** The least that it may be. */
  readonly min?: number;
  /** The most that it may be. */
  readonly max?: number;
}

/** The kinds of field. */
export interface FieldKinds {
  /** A finite number. */
  number(options?: RangeOptions): SceneField<number>;
  /** A whole number. */
  integer(options?: RangeOptions): SceneField<number>;
  /** Authored as true or false, or as 1 or 0. */
  boolean(options?: FieldOptions<boolean>): SceneField<boolean>;
  /** Any text. */
  string(options?: FieldOptions<string>): SceneField<string>;
  /** One of some strings. */
  oneOf<const T extends string>(
    choices: readonly T[],
    options?: FieldOptions<NoInfer<T>>,
  ): SceneField<T>;
  /** Three numbers, as they were authored. */
  vector(options?: FieldOptions<Vec3Like>): SceneField<Vec3>;
  /** A colour as 0xRRGGBB, authored so, as `"#rrggbb"`, or as Blender's three or four linear numbers. */
  color(options?: FieldOptions<number>): SceneField<number>;
  /** Another node, authored as its name or as Blender's link to an object. Baking gives its entity. */
  node(options?: { readonly optional?: false }): SceneField<GltfNode>;
  /** A node that may be left out or empty, and is then `undefined`. */
  node(options: { readonly optional: boolean }): SceneField<GltfNode | undefined>;
}

/** What a parser gives for a value that breaks its rule. */
export const INVALID = Symbol("wrong");

type Parser<T> = (authored: unknown, gltf: LoadedGltf) => T | typeof INVALID;

export class Field<T> implements SceneField<T> {
  constructor(
    readonly rule: string,
    readonly parse: Parser<T>,
    /** What counts as authored where nothing is. A required field has none. */
    readonly fallback: unknown,
    readonly isNode = false,
  ) {}
}

function define<T>(
  rule: string,
  options: FieldOptions<unknown>,
  parse: (authored: unknown) => T | typeof INVALID,
  more: readonly string[] = [],
): SceneField<T> {
  checkOptions("make a field", options, ["default", ...more]);
  if (options.default !== undefined && parse(options.default) === INVALID) {
    refuse("make a field", "its default", rule, options.default);
  }
  return new Field(rule, parse, options.default);
}

function ranged(noun: string, isKind: (value: unknown) => boolean, options: RangeOptions) {
  const { min, max } = options;
  const low = min ?? -Infinity;
  const high = max ?? Infinity;
  if (min !== undefined) checkFinite("make a field", "min", min);
  if (max !== undefined) checkFinite("make a field", "max", max);
  if (low > high) refuse("make a field", "min", `at most its max of ${max}`, min);
  const range = min === undefined
    ? (max === undefined ? "" : ` of ${max} or less`)
    : (max === undefined ? ` of ${min} or more` : ` from ${min} to ${max}`);
  return define(noun + range, options, (authored) => {
    if (!isKind(authored)) return INVALID;
    const value = authored as number;
    const nearest = Math.min(Math.max(value, low), high);
    // Blender holds 0.1 in 32 bits, as 0.10000000149, which is still meant to pass a max of 0.1.
    const rounded = !Number.isInteger(nearest) && value === Math.fround(nearest);
    return value === nearest || (rounded && isKind(nearest)) ? nearest : INVALID;
  }, ["min", "max"]);
}

function isNumbers(value: unknown, ...lengths: number[]): value is number[] {
  return Array.isArray(value) && lengths.includes(value.length) && value.every(Number.isFinite);
}

function parseColor(authored: unknown): number | typeof INVALID {
  if (typeof authored === "string") {
    return /^#[0-9a-f]{6}$/i.test(authored) ? parseInt(authored.slice(1), 16) : INVALID;
  }
  if (typeof authored === "number") return (authored & 0xffffff) === authored ? authored : INVALID;
  if (!isNumbers(authored, 3, 4) || authored.some((each) => each < 0 || each > 1)) return INVALID;
  const [red, green, blue] = authored.map((linear) =>
    Math.round(
      255 *
        (linear <= 0.0031308 ? linear * 12.92 : 1.055 * StrictMath.pow(linear, 1 / 2.4) - 0.055),
    )
  );
  return red << 16 | green << 8 | blue;
}

function vector(options: FieldOptions<Vec3Like> = {}): SceneField<Vec3> {
  checkOptions("make a field", options, ["default"]);
  // A copy, since the caller may reuse its array.
  const given = options.default;
  const fallback = Array.isArray(given) || ArrayBuffer.isView(given) ? Array.from(given) : given;
  return define(
    "three numbers",
    { default: fallback },
    (value) => isNumbers(value, 3) ? [...value] as Vec3 : INVALID,
  );
}

function node(options: { readonly optional?: boolean } = {}): SceneField<GltfNode> {
  checkOptions("make a field", options, ["optional"]);
  const parse: Parser<GltfNode | undefined> = (authored, gltf) => {
    const isLink = isRecord(authored) && (authored.type ?? "Object") === "Object";
    const name = isLink ? authored.name : authored;
    if (name === "") return options.optional ? undefined : INVALID;
    return typeof name === "string" ? gltf.find(name) : INVALID;
  };
  const fallback = options.optional ? "" : undefined;
  return new Field("the name of a node", parse as Parser<GltfNode>, fallback, true);
}

/** Makes the fields of a scene component. */
export const field: FieldKinds = {
  number: (options = {}) => ranged("a number", Number.isFinite, options),
  integer: (options = {}) => ranged("a whole number", Number.isSafeInteger, options),
  boolean: (options = {}) =>
    define(
      "true, false, 1 or 0",
      options,
      (value) =>
        typeof value === "boolean" || value === 0 || value === 1 ? Boolean(value) : INVALID,
    ),
  string: (options = {}) =>
    define("a string", options, (value) => typeof value === "string" ? value : INVALID),
  oneOf(choices, options = {}) {
    if (!Array.isArray(choices) || !choices.length || choices.some((c) => typeof c !== "string")) {
      refuse("make a field", "its choices", "a list of one or more strings", choices);
    }
    const rule = `one of ${choices.map(show).join(", ")}`;
    return define(rule, options, (value) => choices.find((each) => each === value) ?? INVALID);
  },
  vector,
  color: (options = {}) =>
    define('a colour: "#rrggbb", or three or four numbers from 0 to 1', options, parseColor),
  node,
};

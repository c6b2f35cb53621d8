/**
 * A **scene component** is typed data that is authored on the nodes of a glTF file, as `extras`.
 *
 * @module
 */
import type { Bundle, Entity } from "@basalt/core";
import { attempt, checkName, messageOf, refuse, show } from "@basalt/core/support";
import { nodeLabel } from "../load/gltf_hierarchy.ts";
import { isRecord } from "../load/gltf_json.ts";
import { authoredFields, showAuthored } from "./authored.ts";
import { Field, INVALID, type SceneField } from "./field.ts";
import type { Gltf, GltfNode } from "./gltf.ts";
import { checkGltf, type LoadedGltf } from "./load_gltf.ts";
import { LoadedNode } from "./loaded_node.ts";

/** The fields of a scene component, by name. */
export type SceneFields = Readonly<Record<string, SceneField<unknown>>>;

/** The values of some fields, as they are read. */
export type SceneValues<F> = {
  -readonly [K in keyof F]: F[K] extends SceneField<infer T> ? T : never;
};

/** The values of some fields, as they are baked: each node has become its entity. */
export type BakedValues<F> = {
  -readonly [K in keyof F]: F[K] extends SceneField<infer T> ? (T extends GltfNode ? Entity : T)
    : never;
};

/** A component that is authored in glTF files. {@linkcode sceneComponent} declares one. */
export interface SceneComponent<V = unknown> {
  /** The name of its custom property. */
  readonly name: string;
  /** Its checked values on a node, or `undefined` if the node does not have it. */
  read(node: GltfNode): V | undefined;
  /** Each node of a file that has it, the root included, with its values. */
  readAll(gltf: Gltf): { readonly node: GltfNode; readonly values: V }[];
}

export type Values = Record<string, unknown>;

/** Names a node and its file. */
export function placeOf({ gltf, name, index }: GltfNode): string {
  return `${index < 0 ? "the scene" : nodeLabel(name, index)} of ${JSON.stringify(gltf.name)}`;
}

export class DeclaredComponent implements SceneComponent<Values> {
  constructor(
    readonly name: string,
    readonly fields: ReadonlyMap<string, Field<unknown>>,
    readonly parts: ((values: Values, node: GltfNode) => Bundle) | undefined,
  ) {}

  read(node: GltfNode): Values | undefined {
    if (!(node instanceof LoadedNode)) {
      throw new TypeError(
        `Cannot read ${this.name}: expected a glTF node, but got ${show(node)}. ` +
          "Use gltf.node(name) or gltf.nodeOf(object)",
      );
    }
    return attempt(`read ${placeOf(node)}`, () => this.valuesOf(node));
  }

  readAll(gltf: Gltf): { node: GltfNode; values: Values }[] {
    checkGltf(`read ${this.name}`, gltf);
    return [gltf.root, ...gltf.nodes].flatMap((node) => {
      const values = this.read(node);
      return values ? [{ node, values }] : [];
    });
  }

  /** As `read`, with errors that give only the cause. */
  valuesOf(node: GltfNode): Values | undefined {
    const authored = authoredFields(node.extras, this.name);
    if (!authored) return undefined;
    for (const key of authored.keys()) {
      if (this.fields.has(key)) continue;
      const known = [...this.fields.keys()].join(", ");
      throw new Error(
        `${this.name} has no field ${show(key)}. ${
          known ? `Its fields are ${known}` : "It has none"
        }`,
      );
    }
    return Object.fromEntries([...this.fields].map(([key, field]) => [
      key,
      valueOf(`${this.name}.${key}`, field, authored.get(key) ?? field.fallback, node.gltf),
    ]));
  }
}

function valueOf(path: string, field: Field<unknown>, authored: unknown, gltf: Gltf): unknown {
  if (authored === undefined) throw new Error(`${path} is missing. It must be ${field.rule}`);
  let value: unknown;
  try {
    value = field.parse(authored, gltf as LoadedGltf);
  } catch (cause) {
    throw new Error(`in ${path}, ${messageOf(cause)}`, { cause });
  }
  if (value !== INVALID) return value;
  throw new Error(`${path} must be ${field.rule}, but is ${showAuthored(authored)}`);
}

/**
 * Declares a component that is authored as custom properties. `parts` says what baking adds to the
 * entity of each node that has it, and can be left out of one that is only read.
 *
 * ```ts
 * import { field, sceneComponent } from "@basalt/render/gltf";
 * import { Velocity } from "@basalt/scene";
 *
 * const Lift = sceneComponent(
 *   "Lift",
 *   { speed: field.number({ min: 0, default: 1 }), way: field.oneOf(["up", "down"]) },
 *   ({ speed, way }) => [Velocity({ vy: way === "up" ? speed : -speed })],
 * );
 * ```
 */
export function sceneComponent<F extends SceneFields>(
  name: string,
  fields: F,
  parts?: (values: BakedValues<F>, node: GltfNode) => Bundle,
): SceneComponent<SceneValues<F>> {
  checkName("declare a scene component", name);
  const action = `declare the scene component ${show(name)}`;
  if (name.includes(".")) refuse(action, "its name", "without a dot", name);
  if (!isRecord(fields)) refuse(action, "its fields", "an object", fields);
  if (parts !== undefined && typeof parts !== "function") {
    refuse(action, "parts", "a function", parts);
  }
  const checked = new Map<string, Field<unknown>>();
  for (const [key, each] of Object.entries(fields)) {
    if (!(each instanceof Field)) refuse(action, key, "a field, such as field.number()", each);
    checked.set(key, each);
  }
  return new DeclaredComponent(
    name,
    checked,
    parts as DeclaredComponent["parts"],
  ) as SceneComponent<SceneValues<F>>;
}

/** Follows a file's indices from its scene, and checks each item that they lead to. */
import { show } from "@basalt/core/support";
import * as v from "valibot";
import { type GltfJson, invalid } from "./gltf_json.ts";
import { type ItemKind, type Schema, schemasOf } from "./gltf_schemas.ts";

/** The indices of the items that are needed. The others are never read, so they may be damaged. */
export type UsedItems = (kind: ItemKind) => readonly number[];

/** three.js reads all of these, whether or not the scene refers to them. */
const ALWAYS_READ = ["scenes", "nodes", "skins", "cameras", "animations"] as const;

export function checkReferences(json: GltfJson): UsedItems {
  const lights = json.extensions?.KHR_lights_punctual?.lights;
  const itemsOf = (kind: ItemKind): readonly unknown[] =>
    kind !== "lights" ? json[kind] : Array.isArray(lights) ? lights : [];

  const used = new Map<string, [kind: ItemKind, index: number]>();
  function use(kind: ItemKind, index: number): boolean {
    if (!Number.isInteger(index) || itemsOf(kind)[index] === undefined) return false;
    used.set(`${kind}[${index}]`, [kind, index]);
    return true;
  }
  const schemas = schemasOf((kind): Schema =>
    v.custom(
      (index) => use(kind, index as number),
      `the index of one of its ${itemsOf(kind).length} ${kind}`,
    )
  );

  for (const kind of ALWAYS_READ) for (const index of json[kind].keys()) use(kind, index);
  // The map grows as each item's references are checked.
  for (const [place, [kind, index]] of used) {
    const { issues } = v.safeParse(schemas[kind], itemsOf(kind)[index], { abortEarly: true });
    if (issues) throw invalid(describe(place, issues[0]));
  }
  return (wanted) => [...used.values()].flatMap(([kind, index]) => kind === wanted ? [index] : []);
}

function describe(item: string, { path, input, message }: v.BaseIssue<unknown>): string {
  const steps = (path ?? []).map(({ key }) => typeof key === "number" ? `[${key}]` : `.${key}`);
  const place = item + steps.join("");
  if (input === undefined) return `${place} is missing`;
  return `${place} must be ${message}, but is ${show(input)}`;
}

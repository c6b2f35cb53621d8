import type { Class } from "../../ecs/component/component.ts";
import type { Codec } from "../../ecs/registry/type_options.ts";
import type { TypeRegistry } from "../../ecs/registry/type_registry.ts";
import { adviceFor } from "../../ecs/registry/user_class.ts";
import { StateValue } from "../../loop/state/state.ts";
import { type Shape, VIEW_CLASSES } from "./graph.ts";

/** How to capture the objects of one prototype. */
export interface CaptureRule {
  readonly kind: Shape["kind"] | "transient";
  readonly name: string;
  readonly version: number;
  readonly codec?: Codec;
}

const BUILT_IN = new Map<object | null, Pick<CaptureRule, "kind" | "name">>([
  [null, { kind: "bare", name: "" }],
  [Object.prototype, { kind: "object", name: "" }],
  [Array.prototype, { kind: "array", name: "" }],
  [Set.prototype, { kind: "set", name: "" }],
  [Map.prototype, { kind: "map", name: "" }],
  [Date.prototype, { kind: "date", name: "" }],
  [ArrayBuffer.prototype, { kind: "buffer", name: "" }],
  [StateValue.prototype, { kind: "state", name: "" }],
  ...[...VIEW_CLASSES].map(([name, { prototype }]) => [prototype, { kind: "view", name }] as const),
]);

const CODEC_FIX = "Register it with a codec, or mark it transient";

/**
 * How to capture `sample` and other objects of its prototype, or the reason why they cannot be
 * captured.
 */
export function classify(sample: object, registry: TypeRegistry): CaptureRule | string {
  const prototype = Object.getPrototypeOf(sample);
  const builtIn = BUILT_IN.get(prototype);
  if (builtIn) return { ...builtIn, version: 1 };
  const type = prototype.constructor as Class | undefined;
  if (type?.prototype !== prototype) {
    return "its prototype is no class. Use a class, or a plain object";
  }
  if (registry.isTransient(type!)) return { kind: "transient", name: "", version: 1 };
  if (adviceFor(sample)) {
    return "it is a view, a tag or a part, not data. Keep an entity, a name or a world.copy";
  }
  const registration = registry.byType.get(type);
  if (!registration) return hiddenStateOf(type!) ?? adviceToRegister(type!);
  const { name, version, codec } = registration;
  if (codec) return { kind: "codec", name, version, codec };
  return hiddenStateOf(type!) ?? { kind: "instance", name, version };
}

export function adviceToRegister({ name }: { readonly name: string }): string {
  return `the class ${name} is not registered. Call game.register({ ${name} }) in a feature, ` +
    "or mark it transient";
}

const hiddenStates = new WeakMap<Class, string | undefined>();

/**
 * Reflection cannot see private fields or a built-in's internal slots, but the class's source shows
 * them.
 */
function hiddenStateOf(type: Class): string | undefined {
  if (hiddenStates.has(type)) return hiddenStates.get(type);
  let problem: string | undefined;
  for (
    let base = type.prototype;
    base && base !== Object.prototype;
    base = Object.getPrototypeOf(base)
  ) {
    const source = Function.prototype.toString.call(base.constructor ?? type);
    const { name } = base.constructor ?? type;
    const member = /\bthis\.(#[\p{ID_Continue}$]+)/u.exec(source)?.[1];
    if (member) {
      problem ??= `${name} has the private member ${member}, which cannot be copied. ${CODEC_FIX}`;
    }
    if (/\{\s*\[native code\]\s*\}$/.test(source)) {
      problem ??= `it is built on ${name}, whose insides cannot be copied. ${CODEC_FIX}`;
    }
  }
  hiddenStates.set(type, problem);
  return problem;
}

/** A property of `object` that walking its keys, or its items, would miss. */
export function hiddenPropertyOf(
  object: object,
  kind: Shape["kind"],
): [key: string, problem: string] | undefined {
  const isList = kind === "array";
  const hasKeys = kind === "object" || kind === "bare" || kind === "instance";
  if (kind === "view" || kind === "state" || kind === "codec") return undefined;
  const keys = Reflect.ownKeys(object);
  for (const key of isList ? keys.slice(keys.indexOf("length") + 1) : keys) {
    const { enumerable, get, set } = Object.getOwnPropertyDescriptor(object, key)!;
    const problem = !hasKeys
      ? `it is an extra property of ${isList ? "an" : "a"} ${kind}`
      : typeof key === "symbol"
      ? "its key is a symbol"
      : get || set
      ? "it is a getter or a setter"
      : enumerable
      ? undefined
      : "it is not enumerable";
    if (problem) return [String(key), `${problem}. Make it an ordinary field`];
  }
  return undefined;
}

/**
 * Finds a component among a node's custom properties. Errors here give only a cause.
 *
 * @module
 */
import { messageOf } from "@basalt/core/support";
import { isRecord } from "../load/gltf_json.ts";

/** A value as its author would write it. */
export function showAuthored(value: unknown): string {
  const text = typeof value === "number" ? String(value) : JSON.stringify(value);
  return text.length > 60 ? `${text.slice(0, 60)}...` : text;
}

/** The fields that are authored for a component, or `undefined` if the node does not have it. */
export function authoredFields(
  extras: Readonly<Record<string, unknown>>,
  component: string,
): Map<string, unknown> | undefined {
  const whole = Object.hasOwn(extras, component) ? extras[component] ?? undefined : undefined;
  if (whole === false || whole === 0) return undefined;
  let fields = whole === undefined ? undefined : new Map(Object.entries(groupOf(component, whole)));
  for (const key of Object.keys(extras)) {
    if (!key.startsWith(`${component}.`)) continue;
    const name = key.slice(component.length + 1);
    fields ??= new Map();
    if (fields.has(name)) throw new Error(`${key} is given twice, alone and within ${component}`);
    fields.set(name, extras[key]);
  }
  return fields;
}

function groupOf(component: string, whole: unknown): Record<string, unknown> {
  if (whole === true || whole === 1 || whole === "") return {};
  let group = whole;
  if (typeof whole === "string" && whole.trimStart().startsWith("{")) {
    try {
      group = JSON.parse(whole);
    } catch (cause) {
      throw new Error(`${component} is not valid JSON (${messageOf(cause)})`, { cause });
    }
  }
  if (isRecord(group)) return group;
  throw new Error(
    `${component} must be a group of fields, JSON for one, or true or false, but is ` +
      `${showAuthored(whole)}. Name a single value ${component}.field`,
  );
}

/**
 * The packages of a workspace, as its configuration files give them.
 *
 * @module
 */
import { join } from "node:path";

export interface Config {
  readonly name?: string;
  readonly version?: string;
  readonly workspace?: readonly string[];
  readonly exports?: string | Readonly<Record<string, string>>;
  readonly imports?: Readonly<Record<string, string>>;
}

export interface Package {
  readonly name: string;
  readonly version: string;
  readonly folder: string;
  /** The path of each entry point, by the name that imports it. */
  readonly entries: Readonly<Record<string, string>>;
}

export function configOf(folder: string): Config {
  return JSON.parse(Deno.readTextFileSync(join(folder, "deno.json")));
}

/** Each comes after those that it imports. */
export function packagesIn(root: string): Package[] {
  const members = (configOf(root).workspace ?? []).map((member) => join(root, member));
  const waiting = new Set(members.filter((folder) => configOf(folder).exports));
  const ordered: string[] = [];
  while (waiting.size > 0) {
    const names = [...waiting].map((folder) => configOf(folder).name);
    const ready = [...waiting].find((folder) =>
      !importsOf(folder).some((name) => names.includes(name))
    );
    if (ready === undefined) {
      throw new Error(
        `Cannot order the packages: each of ${
          names.join(", ")
        } imports one of them. Break the cycle`,
      );
    }
    waiting.delete(ready);
    ordered.push(ready);
  }
  // The root may import any member without declaring it.
  return [...ordered, root].map(packageAt);
}

function importsOf(folder: string): string[] {
  const targets = Object.values(configOf(folder).imports ?? {});
  return targets.flatMap((target) => /^jsr:\/?(@[^/]+\/[^@/]+)/.exec(target)?.[1] ?? []);
}

function packageAt(folder: string): Package {
  const { name = "", version = "", exports = {} } = configOf(folder);
  const entries = Object.entries(typeof exports === "string" ? { ".": exports } : exports)
    .map(([subpath, file]) => [name + subpath.slice(1), join(folder, file)]);
  return { name, version, folder, entries: Object.fromEntries(entries) };
}

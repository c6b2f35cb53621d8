/**
 * A game's modules, sorted into its *own*, which run again after each edit, and *libraries*: the
 * packages that those import, which a page loads once.
 */
import { parse } from "jsonc-parser";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { ancestorsOf, isWithin, readText, tryStat } from "../support/files.ts";
import { runDeno, type Scopes } from "./deno.ts";

/** The part of `deno info --json` that is read. */
interface Module {
  readonly specifier: string;
  readonly error?: string;
  readonly dependencies?: readonly {
    readonly specifier: string;
    readonly isDynamic?: boolean;
    readonly code?: { readonly specifier?: string; readonly span: { start: { line: number } } };
  }[];
}

export interface Import {
  /** The URL of the module that has it. */
  readonly from: string;
  readonly written: string;
  /** The URL that it leads to. */
  readonly target: string;
  readonly line: number;
  readonly isDynamic: boolean;
}

export interface Graph {
  /** The URL of the module that it starts from. */
  readonly entry: string;
  /** The URLs of all its modules, except those of npm packages. */
  readonly modules: ReadonlySet<string>;
  /** The paths of the game's own modules, with those that are missing or do not parse. */
  readonly ownFiles: readonly string[];
  readonly libraryImports: readonly Import[];
  /** The imports of its own files that Deno cannot load, each with Deno's reason. */
  readonly failedImports: readonly (Import & { readonly error: string })[];
  /** Resolves every import as the game's configuration does, except for the choice of backend. */
  readonly scopes: Scopes;
}

const CONFIG_NAMES = ["deno.json", "deno.jsonc", "package.json"];
const BACKEND = /^(jsr:\/?)?@basalt\/backend(@[^/]+)?$/;
const RELATIVE = /^\.{0,2}\//;

/** Every place where a file could configure the modules of a folder. */
export function configFilesOf(folder: string): string[] {
  return ancestorsOf(folder).flatMap((above) => CONFIG_NAMES.map((name) => join(above, name)));
}

export async function readModules(folder: string, args: string[]): Promise<Module[]> {
  return JSON.parse(await runDeno(folder, ["info", "--quiet", "--json", ...args])).modules;
}

/** `entry` is a URL. */
export async function readGraph(folder: string, entry: string, webGpu: boolean): Promise<Graph> {
  const modules = await readModules(folder, [entry]);
  const imports = new Map(modules.map((module) => [module.specifier, importsOf(module, webGpu)]));

  const own = new Set([entry]);
  const libraryImports: Import[] = [];
  const errors = new Map(modules.map(({ specifier, error }) => [specifier, error]));
  const failedImports: (Import & { error: string })[] = [];
  for (const url of own) {
    for (const use of imports.get(url) ?? []) {
      if (isLibrary(use, folder)) {
        libraryImports.push(use);
        continue;
      }
      own.add(use.target);
      const error = errors.get(use.target);
      if (error) failedImports.push({ ...use, error });
    }
  }

  const scopes: Scopes = {};
  for (const { from, written, target } of [...imports.values()].flat()) {
    // The bundler finds what is in node_modules itself, and picks its browser build.
    if (RELATIVE.test(written) || written === target || isInNodeModules(target)) continue;
    (scopes[from] ??= {})[written] = target;
  }
  const urls = new Set([...imports.keys()].filter((url) => !isFromNpm(url)));
  return {
    entry,
    modules: urls,
    ownFiles: localPathsOf(own),
    libraryImports,
    failedImports,
    scopes,
  };
}

/** The paths of those URLs that are files of this machine. */
export function localPathsOf(urls: Iterable<string>): string[] {
  return [...urls].filter((url) => url.startsWith("file:")).map((url) => fileURLToPath(url));
}

export function isFromNpm(target: string): boolean {
  return target.startsWith("npm:") || isInNodeModules(target);
}

function isInNodeModules(target: string): boolean {
  return target.includes("/node_modules/");
}

function importsOf({ specifier: from, dependencies = [] }: Module, webGpu: boolean): Import[] {
  return dependencies.flatMap(({ specifier: written, code, isDynamic = false }) => {
    if (!code?.specifier) return [];
    let target = code.specifier;
    if (BACKEND.test(written) || BACKEND.test(target)) {
      // Deno takes the unversioned name to a workspace's or a link's copy.
      const backend = BACKEND.test(target) ? target : "jsr:@basalt/backend";
      target = `${backend}/${webGpu ? "web-gpu" : "web"}`;
    }
    return [{ from, written, target, line: code.span.start.line + 1, isDynamic }];
  });
}

/** A name for a local file is a library's if it names the file's package, and else an alias. */
function isLibrary({ written, target }: Import, folder: string): boolean {
  if (!target.startsWith("file:") || isInNodeModules(target)) return true;
  const path = fileURLToPath(target);
  if (RELATIVE.test(written) || isWithin(folder, path)) return false;
  if (/^(jsr:|npm:|@basalt\/)/.test(written)) return true;
  const config = configFilesOf(dirname(path)).find(tryStat);
  const name: unknown = config && parse(readText(config))?.name;
  return typeof name === "string" && `${written}/`.startsWith(`${name}/`);
}

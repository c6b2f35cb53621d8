/**
 * A bundle is a set of **scripts** that **link** to each other: an entry, a chunk for each dynamic
 * import, and chunks of shared code. A script may also link to a worker, which is a bundle of its own,
 * to a package file or to a sound file.
 * Links are kept apart from the text, since `serve` and `build` each give the files other URLs.
 */
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import MagicString from "magic-string";
import { posix } from "node:path";
import type { BundledFile } from "./deno.ts";
import { findReferences, type Reference } from "./syntax.ts";

export interface Link extends Reference {
  /** The name of the script that it leads to, a package file's specifier, or a sound's URL. */
  readonly target: string;
}

export interface Script extends BundledFile {
  readonly links: readonly Link[];
}

/** Scripts by name. */
export type Scripts = ReadonlyMap<string, Script>;

/** The name of the script that a page starts with. */
export const MAIN_SCRIPT = "main.js";

/** Gives the target of a worker or a sound file, or `undefined` for one that is to be left as it is. */
export type PathResolver = (file: BundledFile, reference: Reference) => string | undefined;

/** Finds the links of a bundle's files, and gives the entry's script the name that is asked for. */
export function linkScripts(
  files: ReadonlyMap<string, BundledFile>,
  entry: { readonly url: string; readonly name: string },
  resolvePath: PathResolver,
): Scripts {
  const entryFile = `${posix.parse(new URL(entry.url).pathname).name}.js`;
  const nameOf = (file: string) => file === entryFile ? entry.name : safeName(file);
  function chunkAt({ specifier }: Reference): string | undefined {
    const file = specifier.slice("./".length);
    return specifier.startsWith("./") && files.has(file) ? nameOf(file) : undefined;
  }
  return new Map([...files].map(([name, file]) => [
    nameOf(name),
    withLinks(
      file,
      (reference) => isImport(reference) ? chunkAt(reference) : resolvePath(file, reference),
    ),
  ]));
}

export function isImport({ kind }: Reference): boolean {
  return kind === "static import" || kind === "dynamic import";
}

/** A script with a link for each package file, and each other reference that `targetOf` gives a name for. */
export function withLinks(
  file: BundledFile,
  targetOf: (reference: Reference) => string | undefined,
): Script {
  const links = findReferences(file.code).flatMap((reference) => {
    const target = reference.kind === "package file" ? reference.specifier : targetOf(reference);
    return target === undefined ? [] : [{ ...reference, target }];
  });
  return { ...file, links };
}

/** Decoding a large map takes a while, and a script may name dozens of sounds. */
const decodedMaps = new WeakMap<BundledFile, TraceMap>();

/** The bundler has merged the modules, so only the source map knows which one a reference came from. */
export function originOf(
  file: BundledFile,
  { whole }: Reference,
): { source: string | null; line: number | null } {
  if (!decodedMaps.has(file)) decodedMaps.set(file, new TraceMap(file.map));
  const lines = file.code.slice(0, whole.start).split("\n");
  const position = { line: lines.length, column: lines.at(-1)!.length };
  return originalPositionFor(decodedMaps.get(file)!, position);
}

/** A file name that needs no escaping in a URL. */
export function safeName(name: string): string {
  return name.replace(/[^\w.-]/g, "_");
}

/**
 * A script's text, with each link leading to `urlOf` its target. A dynamic import first waits for the
 * expression that `beforeImport` gives. No line moves, so the source map stays good.
 */
export function renderScript(
  { code, links }: Script,
  urlOf: (target: string) => string,
  beforeImport?: (target: string) => string,
): string {
  const text = new MagicString(code);
  for (const { kind, target, literal, whole, options } of links) {
    text.update(literal.start, literal.end, JSON.stringify(urlOf(target)));
    if (kind === "dynamic import" && beforeImport) {
      // The space separates it from a minified `await` or `return`.
      text.prependRight(whole.start, ` Promise.resolve(${beforeImport(target)}).then(()=>`);
      text.appendLeft(whole.end, ")");
    }
    if (kind !== "worker") continue;
    // A bundle is a module, whatever type the worker was started with.
    if (options) {
      text.prependRight(options.start, `${AS_MODULE}(`).appendLeft(options.end, ")");
    } else {
      text.appendLeft(whole.end - 1, ',{type:"module"}');
    }
  }
  return text.toString();
}

/** A `SharedWorker` takes its name in place of options. */
const AS_MODULE = '(o=>({...typeof o=="string"?{name:o}:o,type:"module"}))';

/** A script and all the scripts that it leads to, through the links that `follows` accepts. */
export function reachableFrom(
  scripts: Scripts,
  name: string,
  follows: (link: Link) => boolean = () => true,
): Set<string> {
  const names = new Set([name]);
  for (const name of names) {
    for (const link of scripts.get(name)!.links) {
      if ((isImport(link) || link.kind === "worker") && follows(link)) names.add(link.target);
    }
  }
  return names;
}

/** The two bundles of `serve`: libraries that a page keeps, and game code that it replaces. */
import { hashOf } from "../support/files.ts";
import { bundle, importMapFlag, TempFolder } from "./deno.ts";
import { type Graph, isFromNpm, localPathsOf, readModules } from "./graph.ts";
import { pathResolver } from "./module_paths.ts";
import { isImport, linkScripts, MAIN_SCRIPT, type Script, withLinks } from "./scripts.ts";
import type { Bundle } from "./standalone.ts";
import type { WorkerStart } from "./workers.ts";

/** The name of a library's entry in the bundle of libraries. */
export function libraryFile(target: string): string {
  return `library-${hashOf(target)}.js`;
}

/** What each library of the game is called in the game's bundle, and the URL that this means. */
export function externalsOf(graph: Graph): Map<string, string> {
  const externals = new Map<string, string>();
  for (const { written, target } of graph.libraryImports) {
    if (target.startsWith("node:")) continue;
    const isAmbiguous = graph.libraryImports.some((other) =>
      other.written === written && other.target !== target
    );
    externals.set(isFromNpm(target) || isAmbiguous ? libraryFile(target) : written, target);
  }
  return externals;
}

function writeEntries(temp: TempFolder, targets: readonly string[]): string[] {
  return targets.map((target) =>
    temp.write(
      libraryFile(target),
      `import * as whole from ${JSON.stringify(target)};
       export * from ${JSON.stringify(target)};
       export { whole as __whole };
       export default Reflect.get(whole, "default");`,
    )
  );
}

/** The paths of the libraries' modules that are local, as a clone of the engine's are. */
export async function listLibrarySources(
  folder: string,
  graph: Graph,
  targets: readonly string[],
): Promise<string[]> {
  using temp = new TempFolder();
  const imports = targets.map((target) => `import ${JSON.stringify(target)};`);
  const root = temp.write("all.js", imports.join("\n"));
  const modules = await readModules(folder, [importMapFlag(temp, graph.scopes), root]);
  return localPathsOf(modules.map(({ specifier }) => specifier).filter((url) => url !== root));
}

/**
 * One entry for each library, with what they share split off, so that no module is there twice. The
 * scripts keep the bundler's names, so their only links are to workers and copied files.
 */
export async function bundleLibraries(
  folder: string,
  graph: Graph,
  targets: readonly string[],
): Promise<Bundle> {
  const scripts = new Map<string, Script>();
  const workers: WorkerStart[] = [];
  if (targets.length === 0) return { scripts, workers };
  using temp = new TempFolder();
  const args = [importMapFlag(temp, graph.scopes), ...writeEntries(temp, targets)];
  const resolvePath = pathResolver(folder, graph, workers);
  for (const [name, file] of await bundle(folder, temp, args)) {
    // Most of these megabytes need no parsing.
    const script = /Worker\(|import\.meta\.resolve\(|", import\.meta\.url\)/.test(file.code)
      ? withLinks(file, (use) => isImport(use) ? undefined : resolvePath(file, use))
      : { ...file, links: [] };
    scripts.set(name, script);
  }
  return { scripts, workers };
}

/** The game's own modules, which import their libraries by name. */
export async function bundleOwnCode(folder: string, graph: Graph): Promise<Bundle> {
  using temp = new TempFolder();
  const scopes = structuredClone(graph.scopes);
  const externals = externalsOf(graph);
  for (const { from, written, target } of graph.libraryImports) {
    if (externals.has(written) || target.startsWith("node:")) continue;
    const key = written.startsWith(".") ? target : written;
    (scopes[from] ??= {})[key] = writeAdapter(temp, libraryFile(target));
  }
  const files = await bundle(folder, temp, [
    importMapFlag(temp, scopes),
    ...[...externals.keys()].map((name) => `--external=${name}`),
    graph.entry,
  ]);
  const workers: WorkerStart[] = [];
  const entry = { url: graph.entry, name: MAIN_SCRIPT };
  return { scripts: linkScripts(files, entry, pathResolver(folder, graph, workers)), workers };
}

/**
 * An npm package may be CommonJS, whose names are known only once it has run, so a browser could
 * not import them. Through a CommonJS module of our own, the bundler looks them up as they are used.
 * An `import()` finds them through `then`.
 */
function writeAdapter(temp: TempFolder, file: string): string {
  const slot = `globalThis[Symbol.for("${file}")]`;
  temp.write(`load-${file}`, `import { __whole } from "${file}"; ${slot} = __whole;`);
  temp.write(`${file}.cjs`, `module.exports = ${slot};`);
  return temp.write(
    `adapt-${file}`,
    `import "./load-${file}";
     export * from "./${file}.cjs";
     export default ${slot}.default;
     export const then = (resolve) => resolve(${slot});`,
  );
}

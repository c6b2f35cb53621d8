/** Bundles that hold their own libraries: a built game, and every worker. */
import { checkImports } from "./check_imports.ts";
import { bundle, importMapFlag, TempFolder } from "./deno.ts";
import type { Graph } from "./graph.ts";
import { pathResolver } from "./module_paths.ts";
import { linkScripts, MAIN_SCRIPT, type Script, type Scripts } from "./scripts.ts";
import { withImportMetaMain, type WorkerStart } from "./workers.ts";

export interface Bundle {
  readonly scripts: Scripts;
  /** The workers that its scripts start. */
  readonly workers: readonly WorkerStart[];
}

export interface StandaloneOptions {
  /** The name of the entry's script. */
  readonly name: string;
  readonly minify: boolean;
}

export async function bundleStandalone(
  folder: string,
  graph: Graph,
  { name, minify }: StandaloneOptions,
): Promise<Bundle> {
  using temp = new TempFolder();
  const flags = [...minify ? ["--minify"] : [], importMapFlag(temp, graph.scopes)];
  const files = await bundle(folder, temp, [...flags, graph.entry]);
  checkImports(graph, folder);
  const isWorker = name !== MAIN_SCRIPT;
  if (isWorker) files.forEach((file, key) => files.set(key, withImportMetaMain(file)));
  const workers: WorkerStart[] = [];
  const entry = { url: graph.entry, name };
  return { scripts: linkScripts(files, entry, pathResolver(folder, graph, workers)), workers };
}

/** The scripts of some workers, and of all the workers that those start. Each is bundled once. */
export async function bundleWorkers(
  starts: readonly WorkerStart[],
  bundleWorker: (start: WorkerStart) => Promise<Bundle>,
): Promise<Scripts> {
  const scripts = new Map<string, Script>();
  const queue = [...starts];
  for (const start of queue) {
    if (scripts.has(start.name)) continue;
    const bundled = await bundleWorker(start);
    for (const [name, script] of bundled.scripts) scripts.set(name, script);
    queue.push(...bundled.workers);
  }
  return scripts;
}

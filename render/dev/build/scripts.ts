/** The scripts of a built site. */
import { pathToFileURL } from "node:url";
import { readGraph } from "../bundle/graph.ts";
import { MAIN_SCRIPT, reachableFrom, renderScript, type Scripts } from "../bundle/scripts.ts";
import { type Bundle, bundleStandalone, bundleWorkers } from "../bundle/standalone.ts";
import { checkWorkerExists } from "../bundle/workers.ts";
import { hashOf } from "../support/files.ts";

export interface BuiltScript {
  readonly text: string;
  /** Its own file name, and those of the scripts that must arrive before it can run. */
  readonly needs: readonly string[];
}

export interface BuiltScripts {
  /** The file name of the one that runs the game's entry module. */
  readonly entry: string;
  readonly files: ReadonlyMap<string, BuiltScript>;
}

export async function buildScripts(
  folder: string,
  entryPath: string,
  webGpu: boolean,
): Promise<BuiltScripts> {
  const scripts = await bundleAll(folder, entryPath, webGpu);
  const fileNames = fileNamesOf(scripts);
  const fileNameOf = (name: string) => fileNames.get(name)!;
  const files = new Map<string, BuiltScript>();
  for (const [name, script] of scripts) {
    const needs = reachableFrom(scripts, name, ({ kind }) => kind === "static import");
    const text = renderScript(script, (target) => `./${fileNameOf(target)}`);
    files.set(fileNameOf(name), { text, needs: [...needs].map(fileNameOf) });
  }
  return { entry: fileNameOf(MAIN_SCRIPT), files };
}

async function bundleAll(folder: string, entryPath: string, webGpu: boolean): Promise<Scripts> {
  async function bundleModule(url: string, name: string): Promise<Bundle> {
    const graph = await readGraph(folder, url, webGpu);
    return await bundleStandalone(folder, graph, { name, minify: true });
  }
  const game = await bundleModule(pathToFileURL(entryPath).href, MAIN_SCRIPT);
  const workerScripts = await bundleWorkers(game.workers, (start) => {
    checkWorkerExists(start);
    return bundleModule(start.url, start.name);
  });
  const all = new Map([...game.scripts, ...workerScripts]);
  // The bundler also writes chunks for the dynamic imports of code that it has dropped as unused.
  return new Map([...reachableFrom(all, MAIN_SCRIPT)].map((name) => [name, all.get(name)!]));
}

/** A script's name changes with its code and with all that it leads to, so that no cache serves the old. */
function fileNamesOf(scripts: Scripts): Map<string, string> {
  // Without the bundler's own names, which depend on where the sources are on this machine.
  const hashes = new Map(
    [...scripts].map(([name, script]) => [name, hashOf(renderScript(script, () => ""))]),
  );
  const fileNames = new Map<string, string>();
  const taken = new Set<string>();
  for (const name of scripts.keys()) {
    const stem = name === MAIN_SCRIPT ? "game" : `game.${name.replace(/-\w+\.js$/, "")}`;
    let hash = [...reachableFrom(scripts, name)].map((other) => hashes.get(other)).join();
    let fileName: string;
    // Two modules with the same code are still two, each with its own variables.
    do {
      hash = hashOf(hash);
      fileName = `${stem}-${hash.slice(0, 8)}.js`;
    } while (taken.has(fileName));
    taken.add(fileName);
    fileNames.set(name, fileName);
  }
  return fileNames;
}

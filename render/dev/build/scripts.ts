/** The scripts of a built site. */
import { pathToFileURL } from "node:url";
import type { CopiedFiles } from "../bundle/copied_files.ts";
import { readGraph } from "../bundle/graph.ts";
import { readPackageFiles } from "../bundle/package_files.ts";
import { MAIN_SCRIPT, reachableFrom, renderScript, type Scripts } from "../bundle/scripts.ts";
import { readSoundFiles } from "../bundle/sound_files.ts";
import { type Bundle, bundleStandalone, bundleWorkers } from "../bundle/standalone.ts";
import { checkWorkerExists } from "../bundle/workers.ts";
import { hashOf } from "../support/files.ts";
import { downloadWithProgress, SMALL_FILE_BYTES } from "./loading/loading_screen.ts";

export interface BuiltScripts {
  /** The scripts and the package files and sounds that they name, by file name. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  /** The one that the page runs. */
  readonly entry: string;
  /** Those that the loading screen downloads before the game can run. */
  readonly preload: readonly string[];
  /** Those that only a dynamic import, a worker or a `fetch` needs. */
  readonly onDemand: ReadonlySet<string>;
}

export async function buildScripts(
  folder: string,
  entryPath: string,
  webGpu: boolean,
): Promise<BuiltScripts> {
  const scripts = await bundleAll(folder, entryPath, webGpu);
  const copiedFiles = new Map([
    ...await readPackageFiles(folder, scripts.values()),
    ...readSoundFiles(scripts.values()),
  ]);
  const fileNames = fileNamesOf(scripts, copiedFiles);
  const fileNameOf = (name: string) => fileNames.get(name)!;
  const filesNeededBy = (name: string) =>
    [...reachableFrom(scripts, name, ({ kind }) => kind === "static import")].map(fileNameOf);
  const encoder = new TextEncoder();
  const files = new Map<string, Uint8Array>([...scripts].map(([name, script]) => [
    fileNameOf(name),
    encoder.encode(renderScript(
      script,
      (target) => `./${fileNameOf(target)}`,
      (target) => downloadWithProgress(filesNeededBy(target)),
    )),
  ]));
  for (const [target, { bytes }] of copiedFiles) files.set(fileNameOf(target), bytes);

  const main = fileNameOf(MAIN_SCRIPT);
  const preload = filesNeededBy(MAIN_SCRIPT);
  const onDemand = new Set([...files.keys()].filter((name) => !preload.includes(name)));
  if (preload.every((name) => files.get(name)!.length < SMALL_FILE_BYTES)) {
    return { files, entry: main, preload: [], onDemand };
  }
  // Were the page to name the large script, the browser would download it beside the loading screen.
  const starter = `await ${downloadWithProgress(preload)};\nawait import("./${main}");\n`;
  const entry = `game.start-${hashOf(starter).slice(0, 8)}.js`;
  return { files: files.set(entry, encoder.encode(starter)), entry, preload, onDemand };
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
function fileNamesOf(scripts: Scripts, copiedFiles: CopiedFiles): Map<string, string> {
  const fileNames = new Map<string, string>();
  for (const [target, { name }] of copiedFiles) fileNames.set(target, `game.${name}`);
  const copiedFileNameOf = (target: string) => copiedFiles.get(target)?.name ?? "";
  // Without the bundler's own names, which depend on where the sources are on this machine.
  const hashes = new Map(
    [...scripts].map(([name, script]) => [name, hashOf(renderScript(script, copiedFileNameOf))]),
  );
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

import { pathToFileURL } from "node:url";
import { checkImports } from "../bundle/check_imports.ts";
import type { CopiedFiles } from "../bundle/copied_files.ts";
import { configFilesOf, type Graph, readGraph } from "../bundle/graph.ts";
import {
  bundleLibraries,
  bundleOwnCode,
  externalsOf,
  libraryFile,
  listLibrarySources,
} from "../bundle/hot_bundles.ts";
import { readPackageFiles } from "../bundle/package_files.ts";
import { MAIN_SCRIPT, renderScript, type Scripts } from "../bundle/scripts.ts";
import { readSoundFiles, soundPathsOf } from "../bundle/sound_files.ts";
import type { Bundle } from "../bundle/standalone.ts";
import { fingerprintOf, hashOf, tryStat } from "../support/files.ts";
import { messageOf } from "../support/user_error.ts";
import { OWN_CODE_PROLOGUE } from "./client.ts";
import { LiveWorkers } from "./live_workers.ts";
import type { Status } from "./messages.ts";
import { SourceMaps } from "./source_maps.ts";
import { type Fingerprints, fingerprintsOf, isCurrent } from "./fingerprints.ts";

const LIBRARY_FOLDER = ".basalt/";

interface Libraries extends Bundle {
  /** The URL of each, by its name in the game's bundle. */
  readonly externals: ReadonlyMap<string, string>;
  readonly fingerprints: Fingerprints;
  readonly version: string;
}

/** A game's two bundles and its workers, each made again only when its own sources have changed. */
export class LiveCode {
  /** The last code that could be bundled. */
  latest: Status["code"];
  /** Why the present files cannot be bundled, or "". */
  problem = "";
  readonly sourceMaps: SourceMaps = new SourceMaps();
  #entry: string | undefined;
  #fingerprints: Fingerprints = new Map();
  /** The game's own scripts and its workers', by file name. */
  #own: Scripts = new Map();
  #version = "";
  #copiedFiles: CopiedFiles = new Map();
  #libraries: Libraries | undefined;
  readonly #workers: LiveWorkers;

  constructor(private readonly folder: string, private readonly webGpu: boolean) {
    this.#workers = new LiveWorkers(folder, webGpu);
  }

  /** The paths of the files that it comes from, some of which may be missing. */
  get sources(): string[] {
    return [...this.#fingerprints.keys()];
  }

  /**
   * A script, its source map or a copied file. A script passes its URL's query on to those that it links to, so that
   * when the page runs the entry again, under another query, its chunks run again too.
   */
  file(name: string, query = ""): string | Uint8Array<ArrayBuffer> | undefined {
    for (const file of this.#copiedFiles.values()) {
      if (fileNameOf(file.name) === name) return file.bytes;
    }
    const isLibrary = name.startsWith(LIBRARY_FOLDER);
    const file = name.slice(isLibrary ? LIBRARY_FOLDER.length : 0).replace(/\.map$/, "");
    const script = (isLibrary ? this.#libraries?.scripts : this.#own)?.get(file);
    if (!script || name.endsWith(".map")) return script?.map;
    const top = isLibrary ? "../" : "./";
    const code = renderScript(script, (target) => {
      const copied = this.#copiedFiles.get(target);
      return top + (copied ? fileNameOf(copied.name) : fileNameOf(target) + query);
    });
    return `${isLibrary ? "" : OWN_CODE_PROLOGUE}${code}\n//# sourceMappingURL=${file}.map\n`;
  }

  /** A failure may have had a cause other than a file, such as an unreachable registry. */
  retryIfFailed(): void {
    if (this.problem) this.#entry = undefined;
  }

  async update(entry: string): Promise<void> {
    if (entry === this.#entry && isCurrent(this.#fingerprints)) return;
    this.#entry = entry;
    const configs = configFilesOf(this.folder).filter(tryStat);
    const before = fingerprintsOf([...this.sources, ...configs, entry]);
    // After a failure the graph may be partial, so everything that was watched stays watched.
    const fingerprints = new Map(before);
    this.#fingerprints = fingerprints;
    try {
      const graph = await readGraph(this.folder, pathToFileURL(entry).href, this.webGpu);
      for (const path of graph.ownFiles) {
        fingerprints.set(path, before.get(path) ?? fingerprintOf(path));
      }
      const own = await bundleOwnCode(this.folder, graph);
      checkImports(graph, this.folder);
      const libraries = await this.#librariesFor(graph, configs);
      const workers = await this.#workers.update(
        [...own.workers, ...libraries.workers],
        configs,
        fingerprints,
      );
      const scripts = [own, libraries, workers].flatMap(({ scripts }) => [...scripts.values()]);
      const soundFingerprints = fingerprintsOf(soundPathsOf(scripts));
      for (const [path, fingerprint] of soundFingerprints) fingerprints.set(path, fingerprint);
      const packageFiles = await readPackageFiles(
        this.folder,
        scripts,
        // A change of configuration, which may bring other versions, also brings other libraries.
        libraries === this.#libraries ? this.#copiedFiles : undefined,
      );
      this.#copiedFiles = new Map([...packageFiles, ...readSoundFiles(scripts)]);
      const ownFingerprints = graph.ownFiles.map((path) =>
        [path, fingerprints.get(path)!] as const
      );
      this.#fingerprints = new Map([
        ...libraries.fingerprints,
        ...workers.fingerprints,
        ...ownFingerprints,
        ...soundFingerprints,
      ]);
      this.#publish(new Map([...own.scripts, ...workers.scripts]), libraries);
    } catch (error) {
      this.problem = messageOf(error);
    }
  }

  /** Reuses the bundled libraries if it can, since new ones make the page reload. */
  async #librariesFor(graph: Graph, configs: readonly string[]): Promise<Libraries> {
    const externals = externalsOf(graph);
    const old = this.#libraries;
    const hasAll = [...externals].every(([name, url]) => old?.externals.get(name) === url);
    if (old && hasAll && isCurrent(old.fingerprints)) return old;
    const targets = [...new Set(externals.values())].sort();
    const fingerprints = fingerprintsOf([
      ...configs,
      ...await listLibrarySources(this.folder, graph, targets),
    ]);
    const bundled = await bundleLibraries(this.folder, graph, targets);
    const version = hashOf(JSON.stringify([[...externals].sort(), versionOf(bundled.scripts)]));
    return { ...bundled, externals, fingerprints, version };
  }

  #publish(own: Scripts, libraries: Libraries): void {
    this.#own = new Map([...own].map(([name, script]) => [fileNameOf(name), script]));
    const copiedNames = [...this.#copiedFiles.values()].map(({ name }) => name);
    // A sound that has changed has a new name, which only a new run of the code will fetch.
    this.#version = hashOf([versionOf(own), ...copiedNames].join());
    const maps = [...this.#own].map(([name, { map }]) => [name, map] as const);
    this.sourceMaps.add(this.#version, new Map(maps));
    this.#libraries = libraries;
    this.problem = "";
    const imports = [...libraries.externals]
      .map(([name, target]) => [name, LIBRARY_FOLDER + libraryFile(target)]);
    this.latest = {
      url: `${fileNameOf(MAIN_SCRIPT)}?version=${this.#version}`,
      libraries: libraries.version,
      imports: Object.fromEntries(imports),
    };
  }
}

/** Beside the page, as a built game's scripts are, so that `import.meta.url` leads to the same assets. */
function fileNameOf(script: string): string {
  return script === MAIN_SCRIPT ? ".game.js" : `.game.${script}`;
}

function versionOf(scripts: Scripts): string {
  return hashOf(JSON.stringify([...scripts].map(([name, { code }]) => [name, code])));
}

import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { checkImports } from "../bundle/check_imports.ts";
import { configFilesOf, type Graph, readGraph } from "../bundle/graph.ts";
import {
  bundleLibraries,
  bundleOwnCode,
  externalsOf,
  libraryFile,
  listLibrarySources,
} from "../bundle/hot_bundles.ts";
import { hashOf, stampOf, tryStat } from "../support/files.ts";
import { messageOf } from "../support/refusal.ts";
import type { Status } from "./client.ts";

/** Beside the page, as a built game's script is, so that `import.meta.url` leads to the same assets. */
const GAME_SCRIPT = ".game.js";
const LIBRARY_FOLDER = ".basalt/";
const PLACE_IN_GAME = /https?:\/\/\S*?\/(\.game\.js\?version=\w+)[^\s:]*:(\d+):(\d+)/g;

/** Some files by path, each as it was before it was read. */
type Stamps = ReadonlyMap<string, string>;

interface Libraries {
  /** The URL of each, by its name in the game's bundle. */
  readonly externals: ReadonlyMap<string, string>;
  readonly files: ReadonlyMap<string, string>;
  readonly stamps: Stamps;
  readonly version: string;
}

/** A game's two bundles, each made again only when its own sources have changed. */
export class LiveCode {
  /** The last code that could be bundled. */
  latest: Status["code"];
  /** Why the files as they are now cannot be, or "". */
  problem = "";
  #entry: string | undefined;
  #stamps: Stamps = new Map();
  #own: { code: string; map: string } | undefined;
  #libraries: Libraries | undefined;

  constructor(private readonly folder: string, private readonly webGpu: boolean) {}

  /** The paths of the files that it comes from, some of which may be missing. */
  get sources(): string[] {
    return [...this.#stamps.keys()];
  }

  file(name: string): string | undefined {
    if (name === `${GAME_SCRIPT}.map`) return this.#own?.map;
    if (name === GAME_SCRIPT && this.#own) {
      return `${this.#own.code}\n//# sourceMappingURL=${GAME_SCRIPT}.map\n`;
    }
    if (!name.startsWith(LIBRARY_FOLDER)) return undefined;
    return this.#libraries?.files.get(name.slice(LIBRARY_FOLDER.length));
  }

  /** A stack trace, with places in the game's bundle turned into places in its files. */
  explain(stack: string): string {
    if (!this.#own) return stack;
    const map = new TraceMap(this.#own.map);
    return stack.replace(PLACE_IN_GAME, (whole, url, line, column) => {
      // Older code may still be playing, and the map is of the latest.
      if (url !== this.latest?.url || line < 1 || column < 1) return whole;
      const place = originalPositionFor(map, { line: Number(line), column: column - 1 });
      return place.source === null ? whole : `${place.source}:${place.line}:${place.column + 1}`;
    });
  }

  /** A failure may have had a cause that is no file, such as a registry out of reach. */
  retryIfFailed(): void {
    if (this.problem) this.#entry = undefined;
  }

  async update(entry: string): Promise<void> {
    if (entry === this.#entry && isCurrent(this.#stamps)) return;
    this.#entry = entry;
    const configs = configFilesOf(this.folder).filter(tryStat);
    const before = stampsOf([...this.sources, ...configs, entry]);
    // After a failure the graph may be partial, so all that was watched stays so.
    const stamps = new Map(before);
    this.#stamps = stamps;
    try {
      const graph = await readGraph(this.folder, entry, this.webGpu);
      for (const path of graph.ownFiles) stamps.set(path, before.get(path) ?? stampOf(path));
      const own = await bundleOwnCode(this.folder, graph);
      checkImports(graph, this.folder);
      const libraries = await this.#librariesFor(graph, configs);
      const ownStamps = graph.ownFiles.map((path) => [path, stamps.get(path)!] as const);
      this.#stamps = new Map([...libraries.stamps, ...ownStamps]);
      this.#publish(own, libraries);
    } catch (error) {
      this.problem = messageOf(error);
    }
  }

  /** Those at hand, if they will do: a page has to load again to take others. */
  async #librariesFor(graph: Graph, configs: readonly string[]): Promise<Libraries> {
    const externals = externalsOf(graph), old = this.#libraries;
    const isEnough = [...externals].every(([name, url]) => old?.externals.get(name) === url);
    if (old && isEnough && isCurrent(old.stamps)) return old;
    const targets = [...new Set(externals.values())].sort();
    const stamps = stampsOf([...configs, ...await listLibrarySources(this.folder, graph, targets)]);
    const files = await bundleLibraries(this.folder, graph, targets);
    const scripts = [...files].filter(([name]) => name.endsWith(".js"));
    const version = hashOf(JSON.stringify([[...externals].sort(), scripts.sort()]));
    return { externals, files, stamps, version };
  }

  #publish(own: { code: string; map: string }, libraries: Libraries): void {
    this.#own = own;
    this.#libraries = libraries;
    this.problem = "";
    const imports = [...libraries.externals]
      .map(([name, target]) => [name, LIBRARY_FOLDER + libraryFile(target)]);
    this.latest = {
      url: `${GAME_SCRIPT}?version=${hashOf(own.code)}`,
      libraries: libraries.version,
      imports: Object.fromEntries(imports),
    };
  }
}

function stampsOf(paths: readonly string[]): Stamps {
  return new Map(paths.map((path) => [path, stampOf(path)]));
}

function isCurrent(stamps: Stamps): boolean {
  return [...stamps].every(([path, stamp]) => stampOf(path) === stamp);
}

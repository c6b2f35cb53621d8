import { localPathsOf, readGraph } from "../bundle/graph.ts";
import type { Scripts } from "../bundle/scripts.ts";
import { type Bundle, bundleStandalone, bundleWorkers } from "../bundle/standalone.ts";
import { checkWorkerExists, type WorkerStart } from "../bundle/workers.ts";
import { fingerprintOf } from "../support/files.ts";
import { type Fingerprints, isCurrent } from "./fingerprints.ts";

interface WorkerBundle extends Bundle {
  readonly fingerprints: Fingerprints;
}

/** A served game's workers, each bundled again only when its own sources have changed. */
export class LiveWorkers {
  /** By the URL of the worker's module. */
  #bundles = new Map<string, WorkerBundle>();

  constructor(private readonly folder: string, private readonly webGpu: boolean) {}

  /** Adds each file to `watched` before it is read, so that a failure is tried again after its fix. */
  async update(
    starts: readonly WorkerStart[],
    configs: readonly string[],
    watched: Map<string, string>,
  ): Promise<{ scripts: Scripts; fingerprints: Fingerprints }> {
    const bundles = new Map<string, WorkerBundle>();
    const scripts = await bundleWorkers(starts, async (start) => {
      const old = this.#bundles.get(start.url);
      const bundle = old && isCurrent(old.fingerprints)
        ? old
        : await this.#bundle(start, configs, watched);
      bundles.set(start.url, bundle);
      return bundle;
    });
    this.#bundles = bundles;
    return {
      scripts,
      fingerprints: new Map([...bundles.values()].flatMap(({ fingerprints }) => [...fingerprints])),
    };
  }

  async #bundle(
    start: WorkerStart,
    configs: readonly string[],
    watched: Map<string, string>,
  ): Promise<WorkerBundle> {
    const fingerprints = new Map<string, string>();
    function watch(paths: readonly string[]): void {
      for (const path of paths) {
        if (!watched.has(path)) watched.set(path, fingerprintOf(path));
        fingerprints.set(path, watched.get(path)!);
      }
    }
    watch([...configs, ...localPathsOf([start.url])]);
    checkWorkerExists(start);
    const graph = await readGraph(this.folder, start.url, this.webGpu);
    watch(localPathsOf(graph.modules));
    const options = { name: start.name, minify: false };
    return { ...await bundleStandalone(this.folder, graph, options), fingerprints };
  }
}
